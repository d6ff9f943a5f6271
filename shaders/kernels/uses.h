/* What a world uses, as bits of TRN_FEATURES. Shaders are built without the rest. */
#ifndef TRN_KERNELS_USES_H
#define TRN_KERNELS_USES_H

#define TRN_USES_NOISE 0x1    /* shifted left by the kind */
#define TRN_USES_SUM 0x20     /* likewise */
#define TRN_USES_FILTER 0x200 /* likewise */
#define TRN_USES_BIOMES 0x20000
#define TRN_USES_RASTERS 0x40000
#define TRN_USES_EDITS 0x80000
#define TRN_USES_PLATES_PREVIEW 0x100000
#define TRN_USES_EROSION 0x200000
#define TRN_USES_RIVERS 0x400000
#define TRN_USES_PATHS 0x800000
#define TRN_USES_OBJECTS 0x1000000
#define TRN_USES_MAPS 0x2000000

#endif
