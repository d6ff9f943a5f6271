/* The state of decoding one heightmap file, and what every format's decoder does with it. A decoder
 * reports the file as it is: decode.c makes heights and voids of that. */
#ifndef TRN_IO_HEIGHTMAP_DECODER_H
#define TRN_IO_HEIGHTMAP_DECODER_H

#include "io/image.h"
#include "world/heightmap/facts.h"

/* SRTM's mark for a missing sample. Files of floats use it too, or anything lower. */
#define TRN_VOID_HEIGHT (-32768.0f)

typedef struct trn_decoder {
    const terrain_allocator *allocator;
    const terrain_logger *logger;
    const terrain_importer *importer; /* or NULL */
    const terrain_reader *reader;
    terrain_progress progress;
    const terrain_heightmap_layer *layer;
    unsigned number;  /* of the layer, from 1, for messages that name a setting */
    const char *name; /* of the file; of its member, while an archive is read */
    bool only_header; /* stop once the size and the place are known */
    trn_input input;

    trn_map_facts facts;
    trn_plane plane;      /* NaN where the file has no value; freed by the caller */
    trn_image image;      /* a picture's decoder fills this instead */
    double scale, offset; /* from the plane's values to the file's unit */
    bool is_new;          /* 1.0 could not read it, or would give other heights */
    int percent;          /* that was last reported */
} trn_decoder;

typedef terrain_result trn_decode(trn_decoder *decoder, terrain_error *error);

static inline terrain_result trn_decoder_check_size(uint64_t columns, uint64_t rows,
                                                    terrain_error *error)
{
    if (columns >= 2 && rows >= 2 && columns <= TERRAIN_MAX_HEIGHTMAP_SIDE &&
        rows <= TERRAIN_MAX_HEIGHTMAP_SIDE)
        return TERRAIN_OK;
    return TRN_FAIL(
        error, TERRAIN_ERROR_LIMIT, "it has %llu x %llu samples; the limit is 2 to %d each way%s",
        (unsigned long long)columns, (unsigned long long)rows, TERRAIN_MAX_HEIGHTMAP_SIDE,
        columns < 2 || rows < 2 ? "" : ", so cut it into a folder of tiles");
}

/* Sizes the plane, and gives it values unless only the header is wanted. */
static inline terrain_result trn_decoder_begin(trn_decoder *decoder, uint64_t columns,
                                               uint64_t rows, terrain_error *error)
{
    TRN_TRY(trn_decoder_check_size(columns, rows, error));
    trn_plane *plane = &decoder->plane;
    *plane = (trn_plane){(int)columns, (int)rows, NULL};
    if (decoder->only_header)
        return TERRAIN_OK;
    plane->values = trn_allocate(decoder->allocator, trn_plane_size(plane), sizeof(float), error);
    return plane->values ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static inline void trn_decoder_holds_levels(trn_decoder *decoder, bool of_bytes)
{
    decoder->facts.in_levels = true;
    decoder->facts.white = TRN_HIGHEST_LEVEL;
    decoder->facts.one = of_bytes ? TRN_BYTE_LEVEL : 1.0;
}

/* A value from a file, or NaN for its `no_data`, which programs round to a float or not. */
static inline float trn_decoder_sample(double value, double no_data)
{
    if (!(fabs(value) <= FLT_MAX))
        return NAN;
    return fabs(no_data) <= FLT_MAX && (float)value == (float)no_data ? NAN : (float)value;
}

/* For a file that gives its map's unit as feet, and its heights' not at all. */
static inline void trn_decoder_doubt_feet(const trn_decoder *decoder)
{
    if (decoder->layer->unit == TERRAIN_UNIT_AUTO)
        trn_log(decoder->logger,
                "%s: its map is in feet, but its heights have no unit and are read as metres; set "
                "layer%u.unit to feet or meters",
                decoder->name, decoder->number);
}

/* Reports each whole percent once. Reading is about half of a load, and filtering the rest. */
static inline void trn_decoder_advance(trn_decoder *decoder, int64_t done, int64_t all)
{
    const int percent = (int)(50 * done / all);
    if (percent <= decoder->percent || !decoder->progress.report)
        return;
    decoder->percent = percent;
    decoder->progress.report(decoder->layer->file, 0.01f * (float)percent, decoder->progress.user);
}

#endif
