/* One heightmap file, of any format, decoded into a plane. */
#ifndef TRN_IO_HEIGHTMAP_DECODE_H
#define TRN_IO_HEIGHTMAP_DECODE_H

#include "io/heightmap/decoder.h"

/* Decodes `decoder->input`, which it closes. The caller frees the plane, after a failure too. */
trn_decode trn_heightmap_decode;

/* Then fills its voids, and smooths it if the layer says so. */
terrain_result trn_heightmap_mend(trn_decoder *decoder, bool *has_sea, terrain_error *error);

/* The latitude and longitude of the south-west corner of an SRTM tile named like N44W072.hgt. False
 * for other names. */
bool trn_srtm_corner(const char *path, int corner[2]);

#endif
