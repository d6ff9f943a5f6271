#include "world/erosion/nodes.h"

#include "world/world.h"

enum {
    SIDE_SHIFT = 6,
    SIDE = 1 << SIDE_SHIFT,

    /* The rest of each coordinate is 16 bits of the key, so nodes beyond this are not remembered.
     */
    FURTHEST = (1 << (15 + SIDE_SHIFT)) - SIDE
};

struct trn_guide_nodes {
    trn_shared shared;
    _Atomic uint64_t entries[SIDE][SIDE]; /* a key, above the bits of a height */
};

trn_guide_nodes *trn_guide_nodes_create(const terrain_allocator *allocator, terrain_error *error)
{
    return trn_shared_create(allocator, sizeof(trn_guide_nodes), NULL, error);
}

/* 0, which an empty entry has, only for a node that is too far out. */
static uint64_t key_of(int32_t x, int32_t z)
{
    if (x < -FURTHEST || x > FURTHEST || z < -FURTHEST || z > FURTHEST)
        return 0;
    return (uint64_t)((x >> SIDE_SHIFT) + 0x8000) << 16 | (uint64_t)((z >> SIDE_SHIFT) + 0x8000);
}

static _Atomic uint64_t *entry_of(const terrain_world *world, int32_t x, int32_t z)
{
    return &world->state->guide_nodes->entries[z & (SIDE - 1)][x & (SIDE - 1)];
}

static int32_t vertex_of(int32_t node, int level)
{
    const int64_t vertex = node * ((int64_t)1 << level);
    return (int32_t)(vertex < -TRN_GRID_LIMIT  ? -TRN_GRID_LIMIT
                     : vertex > TRN_GRID_LIMIT ? TRN_GRID_LIMIT
                                               : vertex);
}

/* Nodes that the table lacks. */
typedef struct misses {
    trn_block block;
    int32_t x[TRN_BLOCK_SIZE], z[TRN_BLOCK_SIZE];
    float *heights[TRN_BLOCK_SIZE]; /* where each is wanted */
} misses;

/* What stands in for a heightmap's unreadable tile is not remembered. */
static void evaluate(const terrain_world *world, misses *missed)
{
    float heights[TRN_BLOCK_SIZE];
    const unsigned failures = trn_raster_failures();
    trn_world_recipe_heights(world, &missed->block, heights);
    const bool sound = trn_raster_failures() == failures;
    for (int i = 0; i < missed->block.count; i++) {
        *missed->heights[i] = heights[i];
        const uint64_t key = key_of(missed->x[i], missed->z[i]);
        if (sound && key)
            atomic_store_explicit(entry_of(world, missed->x[i], missed->z[i]),
                                  key << 32 | (uint32_t)trn_float_bits(heights[i]),
                                  memory_order_relaxed);
    }
    missed->block.count = 0;
}

void trn_guide_nodes_sample(const terrain_world *world, trn_rect nodes, float *heights)
{
    misses missed;
    trn_block *block = &missed.block;
    block->count = 0;
    block->level = world->state->recipe.erosion.guide_level;
    for (int32_t z = nodes.min_z; z <= nodes.max_z; z++) {
        for (int32_t x = nodes.min_x; x <= nodes.max_x; x++, heights++) {
            const uint64_t entry =
                atomic_load_explicit(entry_of(world, x, z), memory_order_relaxed);
            if (entry != 0 && entry >> 32 == key_of(x, z)) {
                *heights = trn_bits_float((int)(uint32_t)entry);
                continue;
            }
            missed.x[block->count] = x;
            missed.z[block->count] = z;
            missed.heights[block->count] = heights;
            block->x[block->count] = vertex_of(x, block->level);
            block->z[block->count++] = vertex_of(z, block->level);
            if (block->count == TRN_BLOCK_SIZE)
                evaluate(world, &missed);
        }
    }
    if (block->count)
        evaluate(world, &missed);
}
