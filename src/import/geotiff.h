/* What GeoTIFF's tags, and GDAL's, say about a TIFF file's samples. */
#ifndef TRN_IMPORT_GEOTIFF_H
#define TRN_IMPORT_GEOTIFF_H

#include "io/heightmap/decoder.h"

#include <tiffio.h>

typedef struct trn_geotiff {
    double no_data;     /* NaN if there is none */
    bool south_up;      /* its first row is its southernmost */
    bool holds_heights; /* it has a place, a unit or a scale, so its integers are not levels */
} trn_geotiff;

/* Also sets the decoder's place, unit, scale and offset. */
terrain_result trn_geotiff_read(TIFF *tiff, uint32_t rows, trn_decoder *decoder, trn_geotiff *found,
                                terrain_error *error);

#endif
