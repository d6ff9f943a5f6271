/* What lies near one vertex: the river and the lake that may change it, each boiled down to a few
 * numbers. carve.h turns them into a texel. */
#ifndef TRN_WORLD_RIVERS_SITE_H
#define TRN_WORLD_RIVERS_SITE_H

#include "world/rivers/placed.h"
#include "world/rivers/tile.h"

/* Sums over the segments nearby, with a lane for each segment of a run. They are added in a fixed
 * order, so that a vertex gets the same bits whatever block it comes in. */
typedef struct trn_river_sums {
    bool any;
    float datum; /* that levels are measured from, to keep their precision */
    float weight[TRN_RUN_SEGMENTS], level[TRN_RUN_SEGMENTS], half_width[TRN_RUN_SEGMENTS];
    float flow_x[TRN_RUN_SEGMENTS], flow_z[TRN_RUN_SEGMENTS];
    float mean_edge[TRN_RUN_SEGMENTS], mean_away[TRN_RUN_SEGMENTS];
    float edge[TRN_RUN_SEGMENTS], away[TRN_RUN_SEGMENTS]; /* least, not summed */
} trn_river_sums;

typedef struct trn_river_site {
    float away; /* 0 at the water's edge and 1 where its valley ends, or more if there is none */
    float edge; /* metres to the nearest water; negative in the channel */
    float rounded_edge; /* the same, but like `away` without a crease inside each bend */
    float level, half_width, flow_x, flow_z;
} trn_river_site;

/* A flooded node counts up to this many cells off. Every point of a cell is nearer to its node. */
#define TRN_NODE_RADIUS 1.45f
#define TRN_RIM_WARP 0.15f /* cells along each axis: noise moves a rim this far at most */

#define TRN_POND_DEPTH 2.5f /* of the bowl in a sink */

/* The middle of a lake, in trn_lake_site.away. */
#define TRN_LAKE_MIDDLE (-1.5f)

typedef struct trn_lake_site {
    float away; /* 0 at its rim, which its water never passes, and 1 or more where it ends */
    float level;
    float bowl, cut; /* the share `cut` of the land above `bowl` is dug away */
} trn_lake_site;

#define TRN_NO_LAKE ((trn_lake_site){1.0f, TRN_NO_WATER, 0.0f, 0.0f})

/* `sums` starts with `any` false. `cell` is trn_level_cell's. */
void trn_river_add(trn_river_sums *sums, const trn_reach *reach, float spacing, float cell,
                   int32_t x, int32_t z);
trn_river_site trn_river_site_of(const trn_river_sums *sums);

/* `nodes` is trn_tile_near_nodes of the vertex's cell. */
trn_lake_site trn_routed_lake_site(const trn_river_plan *plan, const trn_tile_node *nodes,
                                   int32_t x, int32_t z);

trn_lake_site trn_placed_lake_site(const trn_river_plan *plan, const trn_placed_lake *lake,
                                   int32_t x, int32_t z);

#endif
