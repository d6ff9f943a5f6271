/* Where the valleys around a place are, for the mist to lie in. An endless world has no one height
 * at which that is, so the land is surveyed around each eye. The answer changes smoothly with the
 * place, over kilometres, and edits do not count. */
#ifndef TRN_WORLD_SKY_VALLEYS_H
#define TRN_WORLD_SKY_VALLEYS_H

#include "world/world.h"

typedef struct trn_valleys {
    float floor; /* the height of the low ground, or of the sea */
    float depth; /* of a mist that fills them, and leaves the hills clear */
} trn_valleys;

/* The heights that the last answer came from. It starts zeroed, and serves one world. */
typedef struct trn_valley_survey {
    bool filled;
    double column, row; /* the lattice cell that the place was in */
    uint64_t revision;
    float heights[TRN_BLOCK_SIZE];
} trn_valley_survey;

/* Renewing the survey costs a batch of 64 coarse heights, about every 400 m. */
trn_valleys trn_valleys_around(const terrain_world *world, double x, double z,
                               trn_valley_survey *survey);

/* The vertices that such a survey spans, and the level at which it reads them. */
trn_rect trn_valleys_window(const terrain_world *world, double x, double z, int *level);

#endif
