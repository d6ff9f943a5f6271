/* Uncompressed samples: files without a header, and PFM and PGM, whose headers are a few words. */
#include "io/heightmap/formats.h"

#include "base/text.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct layout {
    uint64_t offset; /* of the first sample */
    uint64_t columns, rows;
    size_t width;  /* of a sample in bytes; 4 is a float */
    size_t stride; /* from one sample to the next */
    bool big_endian, is_signed, bottom_up;
} layout;

static void decode_row(const layout *shape, const unsigned char *bytes, float *values)
{
    const bool big = shape->big_endian;
    const int sign_bit = shape->is_signed ? 0x8000 : 0;
    for (size_t column = 0; column < shape->columns; column++, bytes += shape->stride) {
        if (shape->width == 1) {
            values[column] = (float)(bytes[0] * TRN_BYTE_LEVEL);
        } else if (shape->width == 2) {
            values[column] = (float)(((bytes[!big] << 8 | bytes[big]) ^ sign_bit) - sign_bit);
        } else {
            uint32_t bits = 0;
            for (int i = 0; i < 4; i++)
                bits = bits << 8 | bytes[big ? i : 3 - i];
            memcpy(&values[column], &bits, sizeof bits);
        }
    }
}

static terrain_result read_samples(trn_decoder *decoder, const layout *shape, terrain_error *error)
{
    TRN_TRY(trn_decoder_check_size(shape->columns, shape->rows, error));
    const size_t row_size = (size_t)shape->columns * shape->stride;
    const uint64_t size = decoder->input.size, needed = shape->offset + shape->rows * row_size;
    if (size < needed)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is truncated: it has %llu of %llu bytes",
                        (unsigned long long)size, (unsigned long long)needed);
    TRN_TRY(trn_decoder_begin(decoder, shape->columns, shape->rows, error));
    const trn_plane *plane = &decoder->plane;
    if (!plane->values)
        return TERRAIN_OK;
    unsigned char *bytes = trn_allocate(decoder->allocator, row_size, 1, error);
    terrain_result result = bytes ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (int row = 0; row < plane->rows && result == TERRAIN_OK; row++) {
        result = trn_input_read(&decoder->input, shape->offset + (uint64_t)row * row_size, bytes,
                                row_size, error);
        decode_row(shape, bytes,
                   trn_plane_row(plane, shape->bottom_up ? plane->rows - 1 - row : row));
        trn_decoder_advance(decoder, row + 1, plane->rows);
    }
    trn_free(decoder->allocator, bytes);
    return result;
}

/* Whether the file is the layer's number of samples, or else a square of them. */
static bool find_size(const trn_decoder *decoder, size_t width, layout *shape)
{
    const uint64_t count = decoder->input.size / width;
    uint64_t columns = decoder->layer->columns, rows = decoder->layer->rows;
    const bool given = columns || rows;
    if (!given && decoder->facts.format == TERRAIN_HEIGHTMAP_HGT && count == 1801 * 3601)
        columns = 1801; /* far north and south, one-second tiles have half the columns */
    else if (!given)
        columns = rows = (uint64_t)sqrt((double)count);
    shape->columns = columns || !rows ? columns : count / rows;
    shape->rows = rows || !columns ? rows : count / columns;
    shape->width = shape->stride = width;
    return shape->columns * shape->rows * width == decoder->input.size;
}

/* In wider samples, a byte is more like the one a sample later than like the very next. */
static bool holds_bytes(const trn_input *input)
{
    unsigned char bytes[8192];
    long steps[5] = {0};
    const uint64_t middle = input->size > 2 * sizeof bytes ? input->size / 2 : 0;
    const size_t count = trn_input_peek(input, middle, bytes, sizeof bytes);
    for (size_t i = 4; i < count; i++)
        for (size_t apart = 1; apart <= 4; apart *= 2)
            steps[apart] += abs(bytes[i] - bytes[i - apart]);
    return steps[1] <= steps[2] && steps[1] <= steps[4];
}

/* A .raw file that is not the right number of 16-bit samples may be of 8-bit ones. */
static terrain_result find_layout(trn_decoder *decoder, layout *shape, terrain_error *error)
{
    const terrain_heightmap_layer *layer = decoder->layer;
    const terrain_heightmap_format format = decoder->facts.format;
    const size_t width = format == TERRAIN_HEIGHTMAP_R32  ? 4
                         : format == TERRAIN_HEIGHTMAP_R8 ? 1
                                                          : 2;
    if (find_size(decoder, width, shape))
        return TERRAIN_OK;
    const bool may_differ =
        layer->format == TERRAIN_HEIGHTMAP_AUTO && trn_path_ends_with(decoder->name, ".raw");
    if (may_differ && find_size(decoder, 1, shape) && holds_bytes(&decoder->input)) {
        decoder->facts.format = TERRAIN_HEIGHTMAP_R8;
        return TERRAIN_OK;
    }
    const bool given = layer->columns || layer->rows;
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    "its %llu bytes are not %s of %zu-byte samples; unless it is truncated, %s "
                    "layer%u.columns and layer%u.rows, or name the samples with layer%u.format = "
                    "r8, r16, s16 or r32",
                    (unsigned long long)decoder->input.size,
                    given ? "the given number" : "a square", width, given ? "correct" : "set",
                    decoder->number, decoder->number, decoder->number);
}

/* In the wrong byte order, whole metres all become vanishingly small. */
static terrain_result check_float_order(const trn_decoder *decoder, terrain_error *error)
{
    float largest = 0.0f;
    for (size_t i = 0; i < trn_plane_size(&decoder->plane); i++) {
        const float value = decoder->plane.values[i];
        if (value > TRN_VOID_HEIGHT && isfinite(value))
            largest = fmaxf(largest, fabsf(value));
    }
    if (largest > 0.0f && largest < 1e-30f)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it seems to be big-endian; set layer%u.byte_order", decoder->number);
    return TERRAIN_OK;
}

terrain_result trn_decode_bare(trn_decoder *decoder, terrain_error *error)
{
    trn_map_facts *facts = &decoder->facts;
    const bool is_srtm = facts->format == TERRAIN_HEIGHTMAP_HGT;
    const bool unknown = decoder->layer->byte_order == TERRAIN_BYTE_ORDER_AUTO;
    layout shape = {
        .big_endian = unknown ? is_srtm : decoder->layer->byte_order == TERRAIN_BYTE_ORDER_BIG,
        .is_signed = is_srtm,
    };
    TRN_TRY(find_layout(decoder, &shape, error));
    if (is_srtm)
        facts->white = INT16_MAX;
    else if (shape.width < 4)
        trn_decoder_holds_levels(decoder, shape.width == 1);
    TRN_TRY(read_samples(decoder, &shape, error));
    if (!decoder->plane.values || is_srtm || shape.width == 1)
        return TERRAIN_OK;
    if (shape.width == 2)
        return trn_settle_words(decoder, error);
    return unknown ? check_float_order(decoder, error) : TERRAIN_OK;
}

/* Two letters, the width, the height and one more number, and then a blank. */
static bool read_header(const trn_input *input, char *kind, double *number, layout *shape)
{
    char header[1024] = "";
    trn_input_peek(input, 0, header, sizeof header - 1);
    const char *next = header + 2;
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        for (next += strspn(next, SPACES); *next == '#'; next += strspn(next, SPACES))
            next += strcspn(next, "\r\n");
        next = trn_number_parse(next, &numbers[i]);
        if (!next || !strspn(next, SPACES) ||
            (i < 2 && (numbers[i] < 0.0 || numbers[i] > 1e15 || numbers[i] != floor(numbers[i]))))
            return false;
    }
    *kind = header[1];
    *number = numbers[2];
    *shape = (layout){
        .offset = (uint64_t)(next - header) + (next[0] == '\r' && next[1] == '\n' ? 2 : 1),
        .columns = (uint64_t)numbers[0],
        .rows = (uint64_t)numbers[1],
    };
    return header[0] == 'P';
}

terrain_result trn_decode_pfm(trn_decoder *decoder, terrain_error *error)
{
    char kind;
    double scale;
    layout shape;
    if (!read_header(&decoder->input, &kind, &scale, &shape) || (kind != 'f' && kind != 'F'))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it does not start with a PFM header");
    shape.width = 4;
    shape.stride = kind == 'F' ? 12 : 4; /* of three channels, the first is used */
    shape.big_endian = scale > 0.0;
    shape.bottom_up = true;
    return read_samples(decoder, &shape, error);
}

/* stb_image would swap the bytes of 16-bit samples, and ignore the level that is white. */
terrain_result trn_decode_pgm(trn_decoder *decoder, terrain_error *error)
{
    char kind;
    double white;
    layout shape;
    if (!read_header(&decoder->input, &kind, &white, &shape) || kind != '5' ||
        !(white >= 1.0 && white <= TRN_HIGHEST_LEVEL))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it does not start with a binary PGM header");
    shape.width = shape.stride = white > UINT8_MAX ? 2 : 1;
    shape.big_endian = true;
    trn_decoder_holds_levels(decoder, shape.width == 1);
    decoder->facts.white = white * decoder->facts.one;
    return read_samples(decoder, &shape, error);
}
