/* Where the valleys around a place are, for the mist to lie in. An endless world has no one height
 * at which that is, so the land is surveyed around each eye. The answer changes smoothly with the
 * place, over kilometres, and edits do not count. */
#ifndef TRN_WORLD_SKY_VALLEYS_H
#define TRN_WORLD_SKY_VALLEYS_H

#include <terrain/world.h>

typedef struct trn_valleys {
    float floor; /* the height of the low ground, or of the sea */
    float depth; /* of a mist that fills them, and leaves the hills clear */
} trn_valleys;

/* It costs a batch of 64 coarse heights. */
trn_valleys trn_valleys_around(const terrain_world *world, double x, double z);

#endif
