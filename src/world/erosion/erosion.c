/* Finds the nodes that a block's guides are made from, and hands them to the evaluator. */
#include "world/erosion/erosion.h"

#include "base/assert.h"
#include "world/erosion/nodes.h"
#include "world/world.h"

enum {
    /* Enough for a block at the coarsest level that erosion shows on, where each vertex has a node
     * of its own: two rows of a page. */
    MOST_NODES = 4 * TRN_BLOCK_SIZE,
    /* Over more nodes than this, land is rarely all plain, and a bound is not worth looking for. */
    MOST_BOUNDING_NODES = 2 * TRN_BLOCK_SIZE
};

/* trn_vigor tends to the root of 1/2. */
#define MOST_VIGOR 0.7072f

/* Covers the rounding of the guide and of the octaves' sum. */
#define ROUNDING 1.001f

/* A rectangle of nodes, counted in nodes, and their heights row by row. */
typedef struct node_grid {
    trn_rect rect;
    int columns;
    float heights[MOST_NODES];
} node_grid;

static const trn_erosion *erosion_of(const terrain_world *world)
{
    return &world->state->recipe.erosion;
}

static bool shows_at(const trn_erosion *erosion, int level)
{
    return erosion->octave_count > 0 && trn_octave_fade(erosion->octaves[0].lattice, level) > 0.0f;
}

/* The nodes that the guides of the vertices in `rect` are made from. */
static trn_rect nodes_under(trn_rect rect, int level)
{
    return (trn_rect){(rect.min_x >> level) - 1, (rect.min_z >> level) - 1,
                      (rect.max_x >> level) + 2, (rect.max_z >> level) + 2};
}

static int64_t node_count(trn_rect nodes)
{
    return ((int64_t)nodes.max_x - nodes.min_x + 1) * ((int64_t)nodes.max_z - nodes.min_z + 1);
}

static void sample_nodes(const terrain_world *world, trn_rect nodes, node_grid *grid)
{
    TRN_ASSERT(node_count(nodes) <= MOST_NODES);
    grid->rect = nodes;
    grid->columns = nodes.max_x - nodes.min_x + 1;
    trn_guide_nodes_sample(world, nodes, grid->heights);
}

static const float *node_at(const node_grid *grid, int32_t x, int32_t z)
{
    return &grid->heights[(z - grid->rect.min_z) * grid->columns + (x - grid->rect.min_x)];
}

static trn_rect nodes_around(const trn_block *block, int i, int level)
{
    return nodes_under((trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]}, level);
}

/* Samples the nodes of as many vertices from `first` on as gain by sharing one rectangle, and
 * returns the end of that run. */
static int sample_run(const terrain_world *world, const trn_block *block, int first,
                      node_grid *grid)
{
    const int level = erosion_of(world)->guide_level;
    trn_rect nodes = nodes_around(block, first, level);
    int end = first + 1;
    for (; end < block->count; end++) {
        const trn_rect wider = trn_rect_union(nodes, nodes_around(block, end, level));
        const int64_t apart = (int64_t)(end - first + 1) * TRN_GUIDE_SIDE * TRN_GUIDE_SIDE;
        if (node_count(wider) > apart || node_count(wider) > MOST_NODES)
            break;
        nodes = wider;
    }
    sample_nodes(world, nodes, grid);
    return end;
}

static void copy_nodes(const node_grid *grid, const trn_block *block, int i, int level, int lane,
                       trn_block_nodes *nodes)
{
    const float *row = node_at(grid, (block->x[i] >> level) - 1, (block->z[i] >> level) - 1);
    TRN_UNROLL
    for (int z = 0; z < TRN_GUIDE_SIDE; z++, row += grid->columns) {
        TRN_UNROLL
        for (int x = 0; x < TRN_GUIDE_SIDE; x++)
            nodes->heights[z][x][lane] = row[x];
    }
}

static void find_guides(const terrain_world *world, const trn_block *block,
                        trn_block_guides *guides)
{
    const int level = erosion_of(world)->guide_level, lanes = trn_block_lanes(block);
    const int32_t mask = (1 << level) - 1;
    const float per_step = 1.0f / (float)(1 << level);
    trn_block_nodes nodes;
    int32_t differing = 0;
    for (int i = 0; i < lanes; i++) {
        nodes.u[i] = (float)(block->x[i] & mask) * per_step;
        nodes.v[i] = (float)(block->z[i] & mask) * per_step;
        differing |= (block->x[i] ^ block->x[0]) | (block->z[i] ^ block->z[0]);
    }
    nodes.in_one_cell = differing >> level == 0;
    node_grid grid;
    if (nodes.in_one_cell) {
        sample_nodes(world, nodes_around(block, 0, level), &grid);
        copy_nodes(&grid, block, 0, level, 0, &nodes);
    }
    for (int lane = 0, end = 0; !nodes.in_one_cell && lane < lanes; lane++) {
        const int i = lane < block->count ? lane : block->count - 1;
        if (lane == 0 || i == end)
            end = sample_run(world, block, i, &grid);
        copy_nodes(&grid, block, i, level, lane, &nodes);
    }
    world->evaluator->guides(&world->state->recipe, block, &nodes, guides);
}

/* Returns false, and writes nothing, if the whole block is left alone. */
static bool find_gullies(const terrain_world *world, const trn_block *block,
                         trn_block_gullies *gullies)
{
    if (!shows_at(erosion_of(world), block->level))
        return false;
    trn_block_guides guides;
    find_guides(world, block, &guides);
    bool rugged = false;
    for (int i = 0; i < block->count; i++)
        rugged |= guides.vigor[i] > 0.0f;
    if (rugged)
        world->evaluator->gullies(erosion_of(world), block, &guides, gullies);
    return rugged;
}

void trn_erode(const terrain_world *world, const trn_block *block, float *heights)
{
    trn_block_gullies gullies;
    if (find_gullies(world, block, &gullies))
        for (int i = 0; i < block->count; i++)
            heights[i] += gullies.heights[i];
}

void trn_world_ridges(const terrain_world *world, trn_block *block, float *ridges)
{
    trn_block_pad(block);
    trn_block_gullies gullies;
    const bool rugged = find_gullies(world, block, &gullies);
    for (int i = 0; i < block->count; i++)
        ridges[i] = rugged ? gullies.ridges[i] : 0.0f;
}

void trn_erosion_texels(const terrain_world *world, const trn_block *block, uint32_t (*texels)[4])
{
    trn_block_guides guides;
    find_guides(world, block, &guides);
    for (int i = 0; i < block->count; i++) {
        const trn_guide guide = {guides.slope_x[i], guides.slope_z[i], guides.crest[i],
                                 guides.vigor[i]};
        memcpy(texels[i], &guide, sizeof guide);
    }
}

/* The spline's weights are positive and total 1, so none of its sums exceeds its largest term. */
static float most_vigor(const terrain_world *world, const node_grid *grid, trn_rect nodes)
{
    const int pitch = grid->columns;
    float squares = 0.0f, bend_x = 0.0f, bend_z = 0.0f;
    for (int32_t z = nodes.min_z; z <= nodes.max_z; z++) {
        for (int32_t x = nodes.min_x; x <= nodes.max_x; x++) {
            const float *at = node_at(grid, x, z);
            if (x > nodes.min_x && x < nodes.max_x)
                bend_x = trn_max(bend_x, fabsf((at[1] - at[0]) - (at[0] - at[-1])));
            if (z > nodes.min_z && z < nodes.max_z)
                bend_z = trn_max(bend_z, fabsf((at[pitch] - at[0]) - (at[0] - at[-pitch])));
            if (x == nodes.max_x || z == nodes.max_z)
                continue;
            const float across = (at[1] - at[0]) + (at[pitch + 1] - at[pitch]);
            const float down = (at[pitch] - at[0]) + (at[pitch + 1] - at[1]);
            squares = trn_max(squares, across * across + down * down);
        }
    }
    const trn_erosion *erosion = erosion_of(world);
    const float run = world->state->recipe.spacing * (float)(1 << erosion->guide_level);
    return trn_vigor(ROUNDING * trn_ruggedness(0.25f * squares, bend_x + bend_z, run),
                     erosion->min_slope);
}

float trn_erosion_reach(const terrain_world *world, trn_rect rect, int level)
{
    const trn_erosion *erosion = erosion_of(world);
    if (!shows_at(erosion, level))
        return 0.0f;
    const trn_rect nodes = nodes_under(rect, erosion->guide_level);
    if (node_count(nodes) > MOST_BOUNDING_NODES)
        return ROUNDING * erosion->depth * MOST_VIGOR;
    node_grid grid;
    sample_nodes(world, nodes, &grid);
    return ROUNDING * erosion->depth * most_vigor(world, &grid, nodes);
}

void trn_erosion_reaches(const terrain_world *world, const trn_block *block, float radius,
                         float *reaches)
{
    memset(reaches, 0, (size_t)block->count * sizeof *reaches);
    if (!shows_at(erosion_of(world), 0))
        return;
    const int level = erosion_of(world)->guide_level;
    trn_rect known = {1, 1, 0, 0}; /* the nodes of the vertex before, which are often the same */
    for (int i = 0; i < block->count; i++) {
        const trn_rect rect = trn_rect_around(block->x[i], block->z[i], radius);
        const trn_rect nodes = nodes_under(rect, level);
        const bool same = trn_rect_contains(known, nodes) && trn_rect_contains(nodes, known);
        reaches[i] = same ? reaches[i - 1] : trn_erosion_reach(world, rect, 0);
        known = nodes;
    }
}
