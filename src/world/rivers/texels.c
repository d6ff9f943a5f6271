/* The texels of a block's vertices. Each is worked out alone, from the few reaches that its cell
 * lists, so scattered points cost no more than a grid. */
#include "world/rivers/carve.h"
#include "world/rivers/state.h"
#include "world/world.h"

enum {
    NEAR_PLACED = 48 /* a block near more of the game's reaches than this looks at them all */
};

typedef struct sampler {
    const terrain_world *world;
    const trn_rivers *rivers;
    const trn_tile *tile; /* open, or NULL */
    trn_rect cell;        /* the vertices of the cell that the last vertex lay in */
    uint32_t near;
    float cell_size; /* of the level */
    const trn_tile_node *nodes;

    uint32_t near_lakes; /* a bit for each of the game's */
    size_t placed_count;
    const trn_reach *placed[NEAR_PLACED];
} sampler;

_Static_assert(TERRAIN_MAX_LAKES <= 32, "near_lakes has a bit for each");

/* False if its tile cannot be made. */
static bool enter_cell(sampler *self, int32_t x, int32_t z)
{
    const trn_river_plan *plan = &self->rivers->plan;
    const trn_cell cell = trn_cell_at(plan, x, z), corner = trn_tile_corner(cell);
    if (self->tile && trn_cells_apart(self->tile->corner, corner) != 0) {
        trn_network_close(self->rivers->network, self->tile);
        self->tile = NULL;
    }
    if (!self->tile)
        self->tile = trn_network_open(self->rivers->network, self->world, corner);
    self->near = 0;
    if (!self->tile)
        return false;
    self->cell = trn_cell_rect(plan, cell);
    self->near = self->tile->near[cell.z - corner.z][cell.x - corner.x];
    self->nodes = trn_tile_near_nodes(self->tile, cell);
    return true;
}

static void find_placed(sampler *self, const trn_block *block)
{
    const trn_rivers *rivers = self->rivers;
    if (rivers->wanted.lake_count == 0 && rivers->reach_count == 0)
        return;
    trn_rect rect = {block->x[0], block->z[0], block->x[0], block->z[0]};
    for (int i = 1; i < block->count; i++)
        rect = trn_rect_union(rect, (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]});
    for (uint32_t i = 0; i < rivers->wanted.lake_count; i++)
        self->near_lakes |= (uint32_t)trn_rects_overlap(rivers->lakes[i].rect, rect) << i;
    for (size_t i = 0; i < rivers->reach_count; i++)
        if (trn_rects_overlap(rivers->reaches[i].rect, rect) && self->placed_count++ < NEAR_PLACED)
            self->placed[self->placed_count - 1] = &rivers->reaches[i];
}

static trn_river_site river_at(const sampler *self, int32_t x, int32_t z)
{
    const trn_rivers *rivers = self->rivers;
    trn_river_sums sums;
    sums.any = false;
    uint32_t near = self->near & (TRN_NEAR_LAKE - 1);
    const trn_reach *routed = near ? trn_network_reaches(rivers->network) : NULL;
    for (int row = 0; near; row++, near >>= TRN_NEAR_SIDE)
        for (uint32_t column = 0, bits = near % (1 << TRN_NEAR_SIDE); bits; column++, bits >>= 1)
            if (bits & 1)
                trn_river_add(&sums, &routed[(self->nodes + row * TRN_TILE_SIDE)[column].reach],
                              rivers->plan.spacing, self->cell_size, x, z);
    const bool listed = self->placed_count <= NEAR_PLACED;
    for (size_t i = 0; i < (listed ? self->placed_count : rivers->reach_count); i++)
        trn_river_add(&sums, listed ? self->placed[i] : &rivers->reaches[i], rivers->plan.spacing,
                      self->cell_size, x, z);
    return trn_river_site_of(&sums);
}

/* Where lakes overlap, a vertex belongs to the one that it lies deepest in. */
static trn_lake_site lake_at(const sampler *self, int32_t x, int32_t z)
{
    const trn_river_plan *plan = &self->rivers->plan;
    trn_lake_site lake =
        self->near & TRN_NEAR_LAKE ? trn_routed_lake_site(plan, self->nodes, x, z) : TRN_NO_LAKE;
    for (uint32_t i = 0, bits = self->near_lakes; bits; i++, bits >>= 1) {
        const trn_lake_site placed =
            bits & 1 ? trn_placed_lake_site(plan, &self->rivers->lakes[i], x, z) : TRN_NO_LAKE;
        lake = placed.away < lake.away ? placed : lake;
    }
    return lake;
}

void trn_rivers_texels(const terrain_world *world, const trn_block *block, trn_water_texel *texels)
{
    sampler self;
    self.world = world;
    self.rivers = world->state->rivers;
    self.cell_size = trn_level_cell(&self.rivers->plan, block->level);
    self.tile = NULL;
    self.nodes = NULL;
    self.cell = (trn_rect){0};
    self.near = self.near_lakes = 0;
    self.placed_count = 0;
    find_placed(&self, block);
    bool routed = trn_rivers_routed_at(self.rivers, block->level);
    for (int i = 0; i < block->count; i++) {
        const int32_t x = block->x[i], z = block->z[i];
        if (routed && (!self.tile || !trn_rects_overlap(self.cell, (trn_rect){x, z, x, z})))
            routed = enter_cell(&self, x, z);
        texels[i] = self.near || self.near_lakes || self.placed_count
                        ? trn_carve(&self.rivers->plan, river_at(&self, x, z), lake_at(&self, x, z),
                                    x, z, block->level)
                        : TRN_DRY_TEXEL;
    }
    if (self.tile)
        trn_network_close(self.rivers->network, self.tile);
}

void trn_rivers_carve(const terrain_world *world, const trn_block *block, float *heights)
{
    trn_water_texel texels[TRN_BLOCK_SIZE];
    trn_rivers_texels(world, block, texels);
    for (int i = 0; i < block->count; i++)
        heights[i] = trn_carved_height(texels[i], heights[i]);
}
