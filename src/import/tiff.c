/* TIFF and GeoTIFF, through libtiff, which undoes the compression, the predictor and the byte
 * order. Strips and tiles are both blocks here. The first band holds the heights, unless the file
 * is a picture in colours; an alpha band, or GDAL's mask, marks voids. */
#include "import/formats.h"
#include "import/geotiff.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_DIRECTORIES = 64, /* to look through for a mask, past the overviews */
    LARGEST_TABLE = 1 << 30
};

/* How one of the file's images is stored. */
typedef struct layout {
    uint32_t columns, rows, block_columns, block_rows;
    uint16_t bits, type, bands, photometric;
    int alpha; /* its band, or -1 */
    bool tiled, planar;
} layout;

typedef struct reading {
    trn_stream stream;
    trn_decoder *decoder;
    TIFF *tiff;
    layout shape;
    trn_geotiff geo;
    bool bottom_up;
    char complaint[200]; /* the library's first */
} reading;

/* Is given each sample of a band, and its index from the north-west corner. */
typedef void sample_taker(reading *state, int band, size_t index, double value);

static tmsize_t read_bytes(thandle_t stream, void *bytes, tmsize_t count)
{
    return (tmsize_t)trn_stream_read(stream, bytes, (size_t)count);
}

static toff_t seek(thandle_t stream, toff_t offset, int origin)
{
    return trn_stream_seek(stream, offset, origin);
}

static toff_t measure(thandle_t stream)
{
    return ((trn_stream *)stream)->input->size;
}

static int leave_open(thandle_t stream)
{
    (void)stream;
    return 0;
}

/* Returning 1 keeps a message from libtiff's global handlers. Warnings have no `user`. */
TRN_PRINTF(4, 0)
static int keep_complaint(TIFF *tiff, void *user, const char *module, const char *format,
                          va_list arguments)
{
    (void)tiff, (void)module;
    reading *state = user;
    if (state && !state->complaint[0])
        vsnprintf(state->complaint, sizeof state->complaint, format, arguments);
    return 1;
}

static terrain_result damaged(const reading *state, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is damaged or truncated%s%s",
                    state->complaint[0] ? "; libtiff says: " : "", state->complaint);
}

static layout layout_of(TIFF *tiff)
{
    layout shape = {.tiled = TIFFIsTiled(tiff), .photometric = PHOTOMETRIC_MINISBLACK, .alpha = -1};
    uint16_t planes, compression, extra_count, *extras;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &shape.columns);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &shape.rows);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &shape.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &shape.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &shape.type);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &shape.bands);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    shape.planar = planes == PLANARCONFIG_SEPARATE;
    if (extra_count && extra_count < shape.bands && extras[0] != EXTRASAMPLE_UNSPECIFIED)
        shape.alpha = shape.bands - extra_count;
    if (shape.photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG &&
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
        shape.photometric = PHOTOMETRIC_RGB;
    shape.block_columns = shape.columns;
    if (shape.tiled) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &shape.block_columns);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &shape.block_rows);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &shape.block_rows);
        shape.block_rows = shape.block_rows < shape.rows ? shape.block_rows : shape.rows;
    }
    return shape;
}

static terrain_result check_samples(const reading *state, terrain_error *error)
{
    const layout *shape = &state->shape;
    const bool whole = shape->type == SAMPLEFORMAT_UINT || shape->type == SAMPLEFORMAT_INT;
    const bool sized = shape->bits == 16 || shape->bits == 32 || shape->bits == 64 ||
                       (whole && (shape->bits == 8 || shape->photometric == PHOTOMETRIC_MASK));
    const bool plain = shape->photometric <= PHOTOMETRIC_MINISBLACK ||
                       shape->photometric == PHOTOMETRIC_MASK ||
                       (shape->photometric == PHOTOMETRIC_RGB && shape->bands >= 3);
    uint16_t compression;
    TIFFGetFieldDefaulted(state->tiff, TIFFTAG_COMPRESSION, &compression);
    if (!TIFFIsCODECConfigured(compression))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "this libtiff lacks its compression, number %u; convert it with: "
                        "gdal_translate FILE out.tif",
                        compression);
    if (!sized || !plain || (!whole && shape->type != SAMPLEFORMAT_IEEEFP))
        return TRN_FAIL(
            error, TERRAIN_ERROR_UNSUPPORTED,
            "its %u-bit samples are not grey or RGB in 8, 16, 32 or 64 bits; convert it "
            "with: gdal_translate -ot Float32 FILE out.tif",
            shape->bits);
    return TERRAIN_OK;
}

/* A cut download is refused before anything large is allocated. */
static terrain_result check_blocks(const reading *state, terrain_error *error)
{
    const layout *shape = &state->shape;
    const uint64_t size = state->stream.input->size;
    const uint64_t block =
        shape->tiled ? TIFFTileSize64(state->tiff) : TIFFStripSize64(state->tiff);
    if (!block || block > TRN_LARGEST_CONTENT || shape->block_columns > shape->columns + 4096 ||
        shape->block_rows > shape->rows + 4096)
        return damaged(state, error);
    const uint32_t count =
        shape->tiled ? TIFFNumberOfTiles(state->tiff) : TIFFNumberOfStrips(state->tiff);
    uint64_t packed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t length = TIFFGetStrileByteCount(state->tiff, i);
        if (length > size || TIFFGetStrileOffset(state->tiff, i) > size - length)
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "it is truncated: it ends after %llu bytes", (unsigned long long)size);
        packed += length;
    }
    return packed && !state->complaint[0] ? TERRAIN_OK : damaged(state, error);
}

static double from_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? NAN
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double sample_at(const layout *shape, const void *row, size_t index)
{
    const bool is_float = shape->type == SAMPLEFORMAT_IEEEFP,
               is_signed = shape->type == SAMPLEFORMAT_INT;
    switch (shape->bits) {
    case 8:
        return is_signed ? ((const int8_t *)row)[index] : ((const uint8_t *)row)[index];
    case 16:
        return is_float    ? from_half(((const uint16_t *)row)[index])
               : is_signed ? ((const int16_t *)row)[index]
                           : ((const uint16_t *)row)[index];
    case 32:
        return is_float    ? (double)((const float *)row)[index]
               : is_signed ? (double)((const int32_t *)row)[index]
                           : (double)((const uint32_t *)row)[index];
    case 64:
        return is_float    ? ((const double *)row)[index]
               : is_signed ? (double)((const int64_t *)row)[index]
                           : (double)((const uint64_t *)row)[index];
    default: /* a mask's bits */
        return ((const uint8_t *)row)[index / 8] >> (7 - index % 8) & 1;
    }
}

/* A sparse file leaves out the blocks that hold no data. */
static terrain_result read_block(reading *state, int band, uint32_t left, uint32_t top, char *bytes,
                                 sample_taker *take, terrain_error *error)
{
    const layout *shape = &state->shape;
    TIFF *tiff = state->tiff;
    const uint16_t plane = shape->planar ? (uint16_t)band : 0;
    const uint32_t block = shape->tiled ? TIFFComputeTile(tiff, left, top, 0, plane)
                                        : TIFFComputeStrip(tiff, top, plane);
    const bool absent = TIFFGetStrileByteCount(tiff, block) == 0;
    if (!absent &&
        (shape->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, bytes, -1) < 0)
        return damaged(state, error);
    const double unwritten = isnan(state->geo.no_data) ? 0.0 : state->geo.no_data;
    const size_t row_size = (size_t)(shape->tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff));
    const size_t stride = shape->planar ? 1 : shape->bands,
                 first = shape->planar ? 0 : (size_t)band;
    for (uint32_t row = 0; row < shape->block_rows && top + row < shape->rows; row++) {
        const size_t from_north = state->bottom_up ? shape->rows - 1 - top - row : top + row;
        for (uint32_t column = 0; column < shape->block_columns && left + column < shape->columns;
             column++)
            take(state, band, from_north * shape->columns + left + column,
                 absent ? unwritten
                        : sample_at(shape, bytes + row * row_size, column * stride + first));
    }
    return TERRAIN_OK;
}

static terrain_result read_band(reading *state, int band, sample_taker *take, terrain_error *error)
{
    const layout *shape = &state->shape;
    const tmsize_t size = shape->tiled ? TIFFTileSize(state->tiff) : TIFFStripSize(state->tiff);
    char *bytes = trn_allocate(state->decoder->allocator, (size_t)size, 1, error);
    terrain_result result = bytes ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (uint32_t top = 0; top < shape->rows && result == TERRAIN_OK; top += shape->block_rows) {
        for (uint32_t left = 0; left < shape->columns && result == TERRAIN_OK;
             left += shape->block_columns)
            result = read_block(state, band, left, top, bytes, take, error);
        trn_decoder_advance(state->decoder, top, shape->rows);
    }
    trn_free(state->decoder->allocator, bytes);
    return result;
}

static void take_height(reading *state, int band, size_t index, double value)
{
    (void)band;
    const trn_map_facts *facts = &state->decoder->facts;
    const float sample = trn_decoder_sample(value, state->geo.no_data) * (float)facts->one;
    const bool inverted = facts->in_levels && state->shape.photometric == PHOTOMETRIC_MINISWHITE;
    state->decoder->plane.values[index] = inverted ? (float)facts->white - sample : sample;
}

static void take_opacity(reading *state, int band, size_t index, double value)
{
    (void)band;
    if (value == 0.0)
        state->decoder->plane.values[index] = NAN;
}

static void take_color(reading *state, int band, size_t index, double value)
{
    const trn_image *image = &state->decoder->image;
    const size_t at = index * (size_t)image->channels + (size_t)(band < 3 ? band : 3);
    const uint16_t level = (uint16_t)(value >= 0.0 && value <= UINT16_MAX ? value : 0.0);
    if (image->deep)
        ((uint16_t *)image->pixels)[at] = level;
    else
        ((uint8_t *)image->pixels)[at] = (uint8_t)level;
}

static terrain_result read_colors(reading *state, terrain_error *error)
{
    const layout *shape = &state->shape;
    trn_image *image = &state->decoder->image;
    *image = (trn_image){.columns = (int)shape->columns,
                         .rows = (int)shape->rows,
                         .channels = shape->alpha >= 3 ? 4 : 3,
                         .deep = shape->bits == 16};
    image->pixels = trn_allocate(state->decoder->allocator, (size_t)shape->columns * shape->rows,
                                 (size_t)image->channels * shape->bits / 8, error);
    if (!image->pixels)
        return TERRAIN_ERROR_MEMORY;
    for (int channel = 0; channel < image->channels; channel++)
        TRN_TRY(read_band(state, channel < 3 ? channel : shape->alpha, take_color, error));
    return TERRAIN_OK;
}

static terrain_result read_mask(reading *state, terrain_error *error)
{
    const layout whole = state->shape;
    for (int i = 0; i < MOST_DIRECTORIES && TIFFReadDirectory(state->tiff); i++) {
        const layout *shape = &state->shape;
        state->shape = layout_of(state->tiff);
        if (shape->photometric != PHOTOMETRIC_MASK || shape->columns != whole.columns ||
            shape->rows != whole.rows)
            continue;
        state->geo.no_data = NAN;
        TRN_TRY(check_samples(state, error));
        TRN_TRY(check_blocks(state, error));
        return read_band(state, 0, take_opacity, error);
    }
    return state->complaint[0] ? damaged(state, error) : TERRAIN_OK;
}

static terrain_result read_image(reading *state, terrain_error *error)
{
    trn_decoder *decoder = state->decoder;
    const layout *shape = &state->shape;
    state->shape = layout_of(state->tiff);
    TRN_TRY(trn_decoder_check_size(shape->columns, shape->rows, error));
    TRN_TRY(check_samples(state, error));
    TRN_TRY(check_blocks(state, error));
    TRN_TRY(trn_geotiff_read(state->tiff, shape->rows, decoder, &state->geo, error));
    uint16_t orientation;
    TIFFGetFieldDefaulted(state->tiff, TIFFTAG_ORIENTATION, &orientation);
    if (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "it is stored turned or mirrored; save it upright");
    state->bottom_up =
        decoder->facts.place.projection ? state->geo.south_up : orientation == ORIENTATION_BOTLEFT;

    const bool could_be_levels =
        shape->type == SAMPLEFORMAT_UINT && (shape->bits == 8 || shape->bits == 16);
    if (could_be_levels && shape->photometric == PHOTOMETRIC_RGB)
        return read_colors(state, error);
    if (could_be_levels && !state->geo.holds_heights)
        trn_decoder_holds_levels(decoder, shape->bits == 8);
    else if (shape->type != SAMPLEFORMAT_IEEEFP)
        decoder->facts.white = fmin(
            ldexp(1.0, shape->bits - (shape->type == SAMPLEFORMAT_INT)) - 1.0, TRN_HIGHEST_LEVEL);
    TRN_TRY(trn_decoder_begin(decoder, shape->columns, shape->rows, error));
    if (!decoder->plane.values)
        return TERRAIN_OK;
    TRN_TRY(read_band(state, 0, take_height, error));
    if (shape->alpha > 0)
        TRN_TRY(read_band(state, shape->alpha, take_opacity, error));
    return read_mask(state, error);
}

terrain_result trn_import_tiff(trn_decoder *decoder, terrain_error *error)
{
    reading state = {.stream = {&decoder->input, 0}, .decoder = decoder};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_TABLE);
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_complaint, &state);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_complaint, NULL);
    /* It never writes, but wants a function for that. "m" is for no mapping into memory. */
    state.tiff = TIFFClientOpenExt("the file", "rm", &state.stream, read_bytes, read_bytes, seek,
                                   leave_open, measure, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!state.tiff)
        return damaged(&state, error);
    state.complaint[0] = '\0'; /* of tags that it could do without */
    const terrain_result result = read_image(&state, error);
    TIFFClose(state.tiff);
    return result;
}
