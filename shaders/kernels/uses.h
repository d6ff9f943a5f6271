/* What a world uses, as bits. Shaders are built without the rest. */
#ifndef TRN_KERNELS_USES_H
#define TRN_KERNELS_USES_H

#define TRN_USES_NOISE 0x1    /* shifted left by the kind */
#define TRN_USES_SUM 0x20     /* likewise */
#define TRN_USES_FILTER 0x200 /* likewise */
#define TRN_USES_BIOMES 0x20000
#define TRN_USES_RASTERS 0x40000
#define TRN_USES_EDITS 0x80000
#define TRN_USES_PLATES_PREVIEW 0x100000

#endif
