/* The functions of a heightmap's raster. */
#ifndef TRN_WORLD_HEIGHTMAP_SURFACE_H
#define TRN_WORLD_HEIGHTMAP_SURFACE_H

#include "world/heightmap/placement.h"

void trn_heightmap_sample(const trn_raster *raster, const trn_block *block, float *values,
                          float *presences);

void trn_heightmap_bound(const trn_raster *raster, trn_rect rect, trn_interval *values,
                         trn_interval *presences);

bool trn_heightmap_prepare(const trn_raster *raster, trn_rect rect, int level);

/* The heights of a range of sample values. */
trn_interval trn_heightmap_heights(const trn_heightmap *map, trn_interval samples);

#endif
