/* Where the rules put the objects of one tile, before any edit. */
#ifndef TRN_WORLD_OBJECTS_PLACEMENT_H
#define TRN_WORLD_OBJECTS_PLACEMENT_H

#include "world/objects/sites.h"

enum {
    TRN_STEPS_PER_METER = 64, /* feet lie on this lattice, so the GPU holds them exactly */
    TRN_TILE_STEPS = TRN_OBJECT_TILE * TRN_STEPS_PER_METER
};

typedef struct trn_seedling {
    uint64_t hash; /* the source of all its random choices */
    float vigor;   /* below 1 toward its tree line and at the edge of its wood */
    float shelter; /* 0 in the open and at a wood's edge, and 1 well inside */
    int16_t x, z;  /* in steps from the tile's corner */
    uint16_t cell; /* of its kind's lattice, inside the tile */
    uint16_t next; /* in its bucket, from 1 */
    uint8_t kind;
    bool near_water;
    bool stands; /* inside the tile, and crowded out by no other */
} trn_seedling;

/* How many candidates a tile can have. */
size_t trn_most_candidates(const trn_object_rules *rules);

/* Writes the candidates that thrive in and around a tile, and returns their number. The
 * minor kinds are left out unless it is `whole`. */
size_t trn_place_candidates(const terrain_world *world, int32_t tile_x, int32_t tile_z, bool whole,
                            const trn_sites *sites, trn_seedling *candidates);

#endif
