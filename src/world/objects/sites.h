/* What the rules of placement read of the land: a coarse survey around one tile. */
#ifndef TRN_WORLD_OBJECTS_SITES_H
#define TRN_WORLD_OBJECTS_SITES_H

#include "world/grid.h"
#include "world/objects/rules.h"

/* Sites lie at the middles of 8 m squares, which reach one square beyond the tile on each side, so
 * they surround every candidate that can crowd one of the tile's. */
enum {
    TRN_SITE_STEP = 2 * TRN_MOST_CLEARANCE,
    TRN_SITES_ACROSS = TRN_OBJECT_TILE / TRN_SITE_STEP + 2,
    TRN_SITE_COUNT = TRN_SITES_ACROSS * TRN_SITES_ACROSS
};

typedef struct trn_sites {
    trn_object_site sites[TRN_SITE_COUNT];
    float rise_x[TRN_SITE_COUNT], rise_z[TRN_SITE_COUNT]; /* over one metre */
    uint8_t biomes[TRN_SITE_COUNT];
    bool near_water[TRN_SITE_COUNT]; /* so near that the true surface may be under it */
    trn_interval heights;
} trn_sites;

/* The level of the land that the rules read: the coarsest that keeps waves of two sites whole. */
int trn_rule_level(double spacing);

void trn_sites_survey(const terrain_world *world, int32_t tile_x, int32_t tile_z, trn_sites *sites);

/* The heights of the land as the rules see it: unedited, and without its finest octaves. `points`
 * holds x and z of each. */
void trn_rule_heights(const terrain_world *world, const double *points, int count, float *heights);

/* The share of the sky that crowns hide at a point of the unedited land, by the rules alone. */
float trn_world_canopy(const terrain_world *world, trn_grid_point point, uint32_t biome,
                       trn_object_site site);

#endif
