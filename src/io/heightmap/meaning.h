/* What a layer's settings and its file together make of the samples, in metres. */
#ifndef TRN_IO_HEIGHTMAP_MEANING_H
#define TRN_IO_HEIGHTMAP_MEANING_H

#include "world/heightmap/samples.h"

/* The layer's `unit`, but LEVELS for floats from 0 to 1 that were given heights. `range` is that of
 * the file's samples. */
terrain_height_unit trn_heightmap_unit(const terrain_heightmap_layer *layer,
                                       const trn_map_facts *facts, trn_interval range);

/* Tells the log of heights that the layer sets in vain, or should set. */
void trn_heightmap_remark(const terrain_logger *logger, const terrain_heightmap_layer *layer,
                          unsigned number, const trn_samples *samples);

/* The metres between samples along X and Z. */
terrain_result trn_heightmap_spacing(const terrain_heightmap_layer *layer, unsigned number,
                                     const trn_samples *samples, double spacing[2],
                                     terrain_error *error);

#endif
