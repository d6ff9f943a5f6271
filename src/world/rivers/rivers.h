/* A world's rivers and lakes, routed and placed, for the rest of the library.
 *
 * - drainage.h: where water runs, node by node; and lakes.h: where it stands
 * - reach.h: a stretch of river, which shape.h makes
 * - tile.h: the reaches and lakes of a square of the land; and network.h: the cache of tiles
 * - placed.h: the game's own
 * - carve.h: what all those do to a vertex, which carver.h works out
 *
 * All but the first two functions are for worlds whose state has rivers. Those that take a place
 * route what they need first, which takes some milliseconds in a new region. */
#ifndef TRN_WORLD_RIVERS_RIVERS_H
#define TRN_WORLD_RIVERS_RIVERS_H

#include "base/dialect.h"
#include "kernels/water.h"
#include "world/grid.h"

typedef struct trn_rivers trn_rivers;
struct trn_reach;
struct trn_river_plan;

/* Makes the rivers of `world`, whose state must be whole but for them; NULL if it has none.
 * `previous` may be NULL; otherwise it lies on the same land, and what is unchanged is shared.
 * If all is, the result is `previous` itself. */
terrain_result trn_rivers_create(const terrain_world *world, trn_rivers *previous,
                                 trn_rivers **rivers, terrain_error *error);

/* Where two worlds' rivers, on the same land, may differ. Either may be NULL. */
trn_rect trn_rivers_difference(const trn_rivers *a, const trn_rivers *b);

/* Writes block->count texels. */
void trn_rivers_texels(const terrain_world *world, const trn_block *block, trn_water_texel *texels);

/* Takes the land's heights at a block's vertices to those with beds and valleys. */
void trn_rivers_carve(const terrain_world *world, const trn_block *block, float *heights);

/* As trn_channel_prepare. */
bool trn_rivers_prepare(const terrain_world *world, trn_rect rect, int level);

/* As trn_channel_touches. It routes nothing: land that is not routed yet may be touched. */
bool trn_rivers_may_touch(const terrain_world *world, trn_rect rect, int level);

/* What rivers and lakes may do in a rectangle. */
typedef struct trn_river_extent {
    bool touched;
    float lowest_bed, highest_water;
    float highest_drawn; /* without the channels that the level is too coarse to show */
} trn_river_extent;

/* For the vertices of `level`. It does not route a rectangle wider than a few tiles, and gives the
 * whole world's extent for it. */
trn_river_extent trn_rivers_extent(const terrain_world *world, trn_rect rect, int level);

/* Where they may take land that lies within `heights`. TRN_RECT_ALL holds at every level. */
trn_interval trn_rivers_range(const terrain_world *world, trn_rect rect, trn_interval heights);

typedef struct trn_reach_visitor {
    /* Whether to go into one tile's part of the rectangle, and route it if it is not `routed`.
     * NULL for always. */
    bool (*enters)(trn_rect part, bool routed, void *user);
    void (*visit)(const struct trn_reach *reach, void *user); /* it must ask nothing of the world */
    void *user;
} trn_reach_visitor;

/* Shows the game's reaches near `rect`, and the routed ones that start in the cells under it. */
void trn_rivers_visit(const terrain_world *world, trn_rect rect, const trn_reach_visitor *visitor);

const struct trn_river_plan *trn_rivers_plan(const trn_rivers *rivers);

#endif
