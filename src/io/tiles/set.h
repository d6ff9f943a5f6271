/* A folder of tiles, packed into a .tiles file without a name. Only one of its files is in memory
 * at a time. */
#ifndef TRN_IO_TILES_SET_H
#define TRN_IO_TILES_SET_H

#include "io/heightmap/decoder.h"

/* Packs the set that the layer names, and opens the result as `decoder->input`. */
trn_decode trn_tile_set_pack;

#endif
