/* The lakes and rivers that a game places. They are carved by the same rules as routed ones. */
#ifndef TRN_WORLD_RIVERS_PLACED_H
#define TRN_WORLD_RIVERS_PLACED_H

#include "base/dialect.h"
#include "kernels/water.h"
#include "world/rivers/reach.h"

/* Bays take up to about this share of a lake's radius. */
#define TRN_BAY_DEPTH 0.2f

typedef struct trn_placed_lake {
    terrain_lake wanted;
    float margin;    /* how far beyond its rim it shapes the land */
    trn_octave bays; /* noise that keeps it from being a circle */
    trn_rect rect;   /* the vertices that it may change */
} trn_placed_lake;

/* Refuses what the table of settings cannot, and counts the reaches of the game's rivers. */
terrain_result trn_placed_check(const terrain_world_config *config, size_t *reach_count,
                                terrain_error *error);

void trn_placed_lakes(const terrain_world_config *config, const trn_river_plan *plan,
                      trn_placed_lake *lakes);

/* Writes the reaches that were counted. `world` has the config that was checked. */
void trn_placed_reaches(const terrain_world *world, const trn_river_plan *plan, trn_reach *reaches);

#endif
