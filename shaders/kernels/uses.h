/* What a world uses, as the bits of TRN_FEATURES. Shaders are built without the rest. The kinds of
 * noise, sum and filter have a word of their own: see kinds.h. Both are ints, with 31 bits. */
#ifndef TRN_KERNELS_USES_H
#define TRN_KERNELS_USES_H

#define TRN_USES_BIOMES (1 << 0)
#define TRN_USES_RASTERS (1 << 1)
#define TRN_USES_EDITS (1 << 2)
#define TRN_USES_PLATES_PREVIEW (1 << 3)
#define TRN_USES_EROSION (1 << 4)
#define TRN_USES_RIVERS (1 << 5)
#define TRN_USES_PATHS (1 << 6)
#define TRN_USES_OBJECTS (1 << 7)
#define TRN_USES_MAPS (1 << 8)

#endif
