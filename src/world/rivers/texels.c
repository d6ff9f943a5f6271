/* The texels of a block's vertices. They are sorted by the lattice's cells, and those of one cell
 * are carved together, from the few reaches that it lists. */
#include "world/rivers/carve.h"
#include "world/rivers/state.h"
#include "world/world.h"

enum {
    UNROUTED_PITCH = 256 /* grid steps, in place of the lattice's where there is none */
};

typedef struct sampler {
    const terrain_world *world;
    const trn_rivers *rivers;
    bool routed;          /* at this level, and no tile has failed */
    const trn_tile *tile; /* open, or NULL */
    trn_vicinity near;
} sampler;

/* Lists what is routed near a cell. */
static void enter_cell(sampler *self, trn_cell cell)
{
    trn_network *network = self->rivers->network;
    const trn_cell corner = trn_tile_corner(cell);
    if (self->tile && trn_cells_apart(self->tile->corner, corner) != 0) {
        trn_network_close(network, self->tile);
        self->tile = NULL;
    }
    if (!self->tile)
        self->tile = trn_network_open(network, self->world, corner);
    self->routed = self->tile != NULL;
    self->near.routed_count = 0;
    self->near.nodes = NULL;
    if (!self->tile)
        return;
    const trn_tile_node *nodes = trn_tile_near_nodes(self->tile, cell);
    const trn_reach *reaches = trn_network_reaches(network);
    uint32_t near = self->tile->near[cell.z - corner.z][cell.x - corner.x];
    self->near.nodes = near & TRN_NEAR_LAKE ? nodes : NULL;
    for (near &= TRN_NEAR_LAKE - 1; near; nodes += TRN_TILE_SIDE, near >>= TRN_NEAR_SIDE)
        for (uint32_t column = 0, bits = near % (1 << TRN_NEAR_SIDE); bits; column++, bits >>= 1)
            if (bits & 1)
                self->near.routed[self->near.routed_count++] = &reaches[nodes[column].reach];
}

static trn_rect rect_around(const trn_block *block)
{
    trn_rect rect = {block->x[0], block->z[0], block->x[0], block->z[0]};
    for (int i = 1; i < block->count; i++)
        rect = trn_rect_union(rect, (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]});
    return rect;
}

/* Narrows the game's reaches to those from the first to the last that come into `rect`. */
static void find_placed(sampler *self, trn_rect rect)
{
    const trn_reach *first = self->rivers->reaches, *end = first + self->rivers->reach_count;
    while (first < end && !trn_rects_overlap(first->rect, rect))
        first++;
    while (first < end && !trn_rects_overlap(end[-1].rect, rect))
        end--;
    self->near.placed = first;
    self->near.placed_count = (size_t)(end - first);
}

/* Some of a block's vertices, by index. */
typedef struct vertex_list {
    int count;
    uint8_t indices[TRN_BLOCK_SIZE];
} vertex_list;

/* Moves the vertices that lie in `rect` from one list to the other. */
static void take_vertices(const trn_block *block, trn_rect rect, vertex_list *left,
                          vertex_list *taken)
{
    const uint32_t side = (uint32_t)(rect.max_x - rect.min_x);
    int kept = 0, moved = 0;
    for (int i = 0, count = left->count; i < count; i++) {
        const uint8_t index = left->indices[i];
        const bool inside = ((uint32_t)block->x[index] - (uint32_t)rect.min_x <= side) &
                            ((uint32_t)block->z[index] - (uint32_t)rect.min_z <= side);
        taken->indices[moved] = left->indices[kept] = index;
        moved += inside;
        kept += !inside;
    }
    left->count = kept;
    taken->count = moved;
}

/* Writes the texels of the listed vertices, unless all are dry. */
static void carve_cell(sampler *self, const trn_block *block, const vertex_list *list,
                       trn_water_texel *texels)
{
    trn_vicinity *near = &self->near;
    if (!near->routed_count && !near->nodes && !near->placed_count && !near->lake_count)
        return;
    trn_block own;
    own.count = list->count;
    own.level = block->level;
    for (int i = 0; i < list->count; i++) {
        own.x[i] = block->x[list->indices[i]];
        own.z[i] = block->z[list->indices[i]];
    }
    trn_block_pad(&own);
    near->rect = rect_around(&own);
    trn_block_waters waters;
    if (!self->world->evaluator->carve(near, &own, &waters))
        return;
    for (int i = 0; i < list->count; i++)
        texels[list->indices[i]] =
            (trn_water_texel){waters.floor[i], waters.level[i], waters.cut[i], waters.motion[i]};
}

void trn_rivers_texels(const terrain_world *world, const trn_block *block, trn_water_texel *texels)
{
    const trn_rivers *rivers = world->state->rivers;
    sampler self = {
        world, rivers, trn_rivers_routed_at(rivers, block->level),
        .near = {&rivers->plan, .lakes = rivers->lakes, .lake_count = rivers->wanted.lake_count}};
    vertex_list left, taken;
    left.count = block->count;
    for (int i = 0; i < block->count; i++) {
        left.indices[i] = (uint8_t)i;
        texels[i] = TRN_DRY_TEXEL;
    }
    if (block->count <= 0)
        return;
    const trn_rect all = rect_around(block);
    find_placed(&self, all);
    const int32_t pitch = rivers->plan.pitch ? rivers->plan.pitch : UNROUTED_PITCH;
    while (left.count && (self.routed || self.near.placed_count || self.near.lake_count)) {
        const trn_cell cell = {trn_floor_divide(block->x[left.indices[0]], pitch),
                               trn_floor_divide(block->z[left.indices[0]], pitch)};
        const int32_t x = cell.x * pitch, z = cell.z * pitch;
        const trn_rect rect = {x, z, x + pitch - 1, z + pitch - 1};
        if (trn_rect_contains(rect, all)) {
            taken = left;
            left.count = 0;
        } else {
            take_vertices(block, rect, &left, &taken);
        }
        if (self.routed)
            enter_cell(&self, cell);
        carve_cell(&self, block, &taken, texels);
    }
    if (self.tile)
        trn_network_close(rivers->network, self.tile);
}

void trn_rivers_carve(const terrain_world *world, const trn_block *block, float *heights)
{
    trn_water_texel texels[TRN_BLOCK_SIZE];
    trn_rivers_texels(world, block, texels);
    for (int i = 0; i < block->count; i++)
        heights[i] = trn_carved_height(texels[i], heights[i]);
}
