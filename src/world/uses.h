/* What the text of a world's shaders depends on. */
#ifndef TRN_WORLD_USES_H
#define TRN_WORLD_USES_H

#include <terrain/world.h>

/* The TRN_USES_ bits of kernels/uses.h. While `previewed`, plates come from the GPU's own map. */
int trn_world_uses(const terrain_world *world, bool previewed);

#endif
