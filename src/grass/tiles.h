/* Splits the ground around the eye into tiles of grass: larger with distance, and each with the
 * same number of candidate blades. It walks down a quadtree, and stops at the first level whose
 * candidates are as dense as the blades at the tile's nearest point must be. */
#ifndef TRN_GRASS_TILES_H
#define TRN_GRASS_TILES_H

#include "field/selection.h"
#include "grass/sowing.h"
#include "grass/trails.h"
#include "scene/feature.h"

enum {
    TRN_MOST_TILES = 4096
};

/* All that tiles are chosen from. They are kept for as long as the ground's patches are. */
typedef struct trn_tiles_key {
    uint64_t culled; /* the update in which those were; 0 if the tiles came later */
    float near, end, density, longest, widest, all_round;
} trn_tiles_key;

typedef struct trn_tiles {
    trn_tiles_key key;
    double eye_height; /* that the tiles' heights count from */
    bool have_trails;
    int side; /* candidates along each */
    int count;
    /* In a magnified view: the most blades of each detail that they hold at the config's density.
     */
    float needs[TRN_BLADE_DETAILS];
    trn_tile list[TRN_MOST_TILES]; /* near to far */
} trn_tiles;

/* The length of the longest blade, in metres. */
float trn_longest_blade(const terrain_world_config *world);

/* Sets the sowing's eye, and chooses the tiles that may grow a visible blade at its density.
 * `range` is the share of the config's distances that the grass reaches. Returns whether the list
 * has changed. */
bool trn_tiles_choose(trn_tiles *tiles, const trn_context *context, const trn_selection *selection,
                      const trn_trails *trails, float range, trn_sowing *sowing);

#endif
