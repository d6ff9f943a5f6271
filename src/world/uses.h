/* What the text of a world's shaders depends on. */
#ifndef TRN_WORLD_USES_H
#define TRN_WORLD_USES_H

#include <terrain/world.h>

/* The TRN_USES_ bits of kernels/uses.h. While `previewed`, plates come from the GPU's own map. */
int trn_world_uses(const terrain_world *world, bool previewed);

/* The kinds of noise, sum and filter that the recipe uses, as the bits of TRN_KINDS. */
int trn_world_kinds(const terrain_world *world);

#endif
