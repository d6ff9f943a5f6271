/* The world's copy of a terrain_grass_map. */
#ifndef TRN_WORLD_EDITS_GRASS_MAP_H
#define TRN_WORLD_EDITS_GRASS_MAP_H

#include "base/memory.h"
#include "world/edits/effect.h"

typedef struct trn_grass_map {
    trn_shared shared;
    terrain_region region;
    uint32_t columns, rows;
    uint64_t hash;
    uint8_t densities[];
} trn_grass_map;

/* Holds every vertex that the map covers. */
trn_rect trn_grass_map_rect(const trn_grass_map *map, double spacing);

/* Clears the grass that the map does not allow at world position (x, z). */
void trn_grass_map_apply(const trn_grass_map *map, double x, double z, trn_edit_texel *texel);

#endif
