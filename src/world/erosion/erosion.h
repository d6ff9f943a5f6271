/* A world's erosion: the stage after the recipe. kernels/erosion.h has the rule, and guide.h what
 * steers it. With erosion off, none of these does any work. */
#ifndef TRN_WORLD_EROSION_EROSION_H
#define TRN_WORLD_EROSION_EROSION_H

#include "world/grid.h"

/* Adds the gullies to the heights of a padded block. */
void trn_erode(const terrain_world *world, const trn_block *block, float *heights);

/* For each vertex of a block, which it pads: from -1 in a gully to 1 on a ridge, and 0 on a plain.
 * `ridges` holds TRN_BLOCK_SIZE. Shaders have the same as trn_erosion_ridge. */
void trn_world_ridges(const terrain_world *world, trn_block *block, float *ridges);

/* The most that erosion moves any vertex of `rect` at `level`, up or down. 0 on a plain. */
float trn_erosion_reach(const terrain_world *world, trn_rect rect, int level);

/* The same at level 0, within `radius` grid steps of each vertex of a block. */
void trn_erosion_reaches(const terrain_world *world, const trn_block *block, float radius,
                         float *reaches);

/* Writes the bits of a trn_guide for each vertex of a padded block: the erosion channel. */
void trn_erosion_texels(const terrain_world *world, const trn_block *block, uint32_t (*texels)[4]);

#endif
