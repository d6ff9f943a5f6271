/* A finished map of the plates, and the raster that lays it over the world's grid. */
#ifndef TRN_WORLD_PLATES_MAP_H
#define TRN_WORLD_PLATES_MAP_H

#include "world/plates/plan.h"
#include "world/raster.h"

enum {
    TRN_PLATE_MAP_LEVELS = 12,
    TRN_PLATE_TILE_BITS = 3
};

/* Immutable, and shared by every raster with the same plan. */
typedef struct trn_plate_map {
    trn_shared shared;
    trn_plates_plan plan;
    float *levels[TRN_PLATE_MAP_LEVELS]; /* elevations; each level keeps every other cell */
    trn_interval *tiles; /* their range over each square of 2^TRN_PLATE_TILE_BITS cells a side */
    trn_interval range;
    uint8_t *ids;
} trn_plate_map;

typedef struct trn_plate_raster {
    trn_raster raster;
    trn_plate_map *map;
    trn_plate_scale scale;
    double cells_per_step; /* of the map, for each step of the grid */
    terrain_plate plates[TERRAIN_MAX_PLATES];
} trn_plate_raster;

/* From the plane of heights that the plan's last step wrote. NULL if memory runs out. */
trn_plate_map *trn_plate_map_create(const terrain_allocator *allocator, const trn_plates_plan *plan,
                                    const uint *heights, terrain_error *error);

/* Whether drifting the map for some more steps, or none, gives `plan`. */
bool trn_plate_map_leads_to(const trn_plate_map *map, const trn_plates_plan *plan);

/* Writes the plane of heights that the map was made from. */
void trn_plate_map_pack(const trn_plate_map *map, uint *heights);

/* Completes a raster whose map is set. */
void trn_plate_raster_place(trn_plate_raster *raster, float spacing, float size);

#endif
