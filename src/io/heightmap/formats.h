/* The decoders of the core's own formats. */
#ifndef TRN_IO_HEIGHTMAP_FORMATS_H
#define TRN_IO_HEIGHTMAP_FORMATS_H

#include "io/heightmap/decoder.h"

trn_decode trn_decode_bare, trn_decode_pfm, trn_decode_pgm, trn_decode_asc;

/* Settles the byte order and the sign of a plane that holds a file's 16-bit words. */
trn_decode trn_settle_words;

/* Makes a plane of the decoder's image: of its brightness, or of the metres in its colours. */
trn_decode trn_convert_image;

static inline bool trn_is_color_encoding(terrain_heightmap_format format)
{
    return format == TERRAIN_HEIGHTMAP_TERRAIN_RGB || format == TERRAIN_HEIGHTMAP_TERRARIUM;
}

/* Whether to correct something that 1.0 misread. If not, the log gets `fault` and the remedy. */
static inline bool trn_decoder_corrects(trn_decoder *decoder, const char *fault)
{
    if (decoder->layer->corrections || decoder->is_new)
        return decoder->is_new = true;
    trn_log(decoder->logger,
            "%s: %s; the heights stay as 1.0 read them until you set layer%u.corrections = true",
            decoder->name, fault, decoder->number);
    return false;
}

#endif
