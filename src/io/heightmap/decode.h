/* Heightmap formats, decoded into samples. */
#ifndef TRN_IO_HEIGHTMAP_DECODE_H
#define TRN_IO_HEIGHTMAP_DECODE_H

#include "io/disk.h"
#include "world/heightmap/samples.h"

typedef struct trn_decoder {
    const terrain_allocator *allocator;
    const terrain_logger *logger;
    const terrain_heightmap_layer *layer;
    unsigned number; /* of the layer, from 1, for messages that name a setting */
    trn_input input;
    terrain_heightmap_format format;
    trn_samples *samples; /* the result; the caller releases it after a failure too */
} trn_decoder;

/* The format that a file's first bytes or its name show; TERRAIN_HEIGHTMAP_AUTO if neither does. */
terrain_heightmap_format trn_heightmap_recognize(const char *name, trn_input *input);

/* Decodes and finishes `decoder->samples`. */
terrain_result trn_heightmap_decode(trn_decoder *decoder, terrain_error *error);

/* These create `decoder->samples` and fill in its first level. */
terrain_result trn_decode_png(trn_decoder *decoder, terrain_error *error);
terrain_result trn_decode_bare(trn_decoder *decoder, terrain_error *error);
terrain_result trn_decode_pfm(trn_decoder *decoder, terrain_error *error);

/* The latitude of the middle of an SRTM tile named like N44W072.hgt. False for other names. */
bool trn_srtm_latitude(const char *path, float *latitude);

/* The metres between samples along X and Z, from the settings or else from the map. */
terrain_result trn_heightmap_spacing(const terrain_heightmap_layer *layer, unsigned number,
                                     const trn_samples *samples, double spacing[2],
                                     terrain_error *error);

#endif
