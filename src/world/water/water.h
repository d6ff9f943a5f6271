/* The water of a world: the one place that knows where the sea, lakes and rivers are. */
#ifndef TRN_WORLD_WATER_WATER_H
#define TRN_WORLD_WATER_WATER_H

#include "world/grid.h"
#include "world/water/sea.h"

/* Routed, or the game's own. */
static inline bool trn_has_rivers(const terrain_world_config *config)
{
    return config->rivers.enabled || config->water.course_count > 0;
}

static inline bool trn_has_fresh_water(const terrain_world_config *config)
{
    return trn_has_rivers(config) || config->water.lake_count > 0;
}

static inline bool trn_has_water(const terrain_world_config *config)
{
    return config->water.enabled || trn_has_fresh_water(config);
}

/* The water at each of a block's vertices, as its level draws them. */
void trn_world_waters(const terrain_world *world, const trn_block *block, trn_water *waters);

/* The water at a point, from the corners of its triangle. */
trn_water trn_world_water(const terrain_world *world, trn_grid_point point);

/* No water in `rect` lies higher than this, at any level. It may be TRN_NO_WATER. */
float trn_world_water_ceiling(const terrain_world *world, trn_rect rect);

/* The same for the water that a level draws on its mesh, which leaves out narrow rivers. Ground
 * that lies wholly above it needs no water drawn. */
float trn_world_drawn_water_ceiling(const terrain_world *world, trn_rect rect, int level);

#endif
