/* Uncompressed samples: .r16, .raw, .r32 and .hgt, which have no header, and PFM. */
#include "io/heightmap/decode.h"

#include "base/text.h"
#include "io/path.h"

#include <math.h>
#include <string.h>

/* SRTM's mark for a missing sample. Files of floats use it too, or anything lower. */
#define VOID_HEIGHT (-32768.0f)
#define HIGHEST_HEIGHT 100000.0f

/* Evidence for a byte order: see gain_from_swapping. */
#define FEWEST_TO_JUDGE 64
#define CLEAR_GAIN 2.0
#define CERTAIN_GAIN 8.0

#define SPACES " \t\r\n"

typedef struct layout {
    uint64_t offset; /* of the first sample */
    uint64_t columns, rows;
    size_t stride; /* bytes from one sample to the next */
    bool big_endian, bottom_up;
} layout;

static float decode_sample(const unsigned char *bytes, terrain_heightmap_format format, bool big)
{
    if (format == TERRAIN_HEIGHTMAP_R16 || format == TERRAIN_HEIGHTMAP_HGT) {
        const int word = bytes[!big] << 8 | bytes[big];
        return (float)(format == TERRAIN_HEIGHTMAP_HGT && word > INT16_MAX ? word - 65536 : word);
    }
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 8 | bytes[big ? i : 3 - i];
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static terrain_result decode_row(const trn_decoder *decoder, const layout *shape,
                                 const unsigned char *bytes, float *values, terrain_error *error)
{
    for (size_t column = 0; column < shape->columns; column++) {
        const float value =
            decode_sample(bytes + column * shape->stride, decoder->format, shape->big_endian);
        if (value > HIGHEST_HEIGHT && isfinite(value))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "it holds a height above 100000 m; check layer%u.format and "
                            "layer%u.byte_order",
                            decoder->number, decoder->number);
        values[column] = value > VOID_HEIGHT && isfinite(value) ? value : NAN;
    }
    return TERRAIN_OK;
}

static terrain_result read_samples(trn_decoder *decoder, const layout *shape, terrain_error *error)
{
    TRN_TRY(trn_samples_create(decoder->allocator, shape->columns, shape->rows, &decoder->samples,
                               error));
    const trn_plane *plane = decoder->samples->levels;
    const size_t row_size = (size_t)shape->columns * shape->stride;
    unsigned char *bytes = trn_allocate(decoder->allocator, row_size, 1, error);
    terrain_result result = bytes ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
    for (int row = 0; row < plane->rows && result == TERRAIN_OK; row++) {
        float *values = trn_plane_row(plane, shape->bottom_up ? plane->rows - 1 - row : row);
        result = trn_input_read(&decoder->input, shape->offset + (uint64_t)row * row_size, bytes,
                                row_size, error);
        if (result == TERRAIN_OK)
            result = decode_row(decoder, shape, bytes, values, error);
    }
    trn_free(decoder->allocator, bytes);
    return result;
}

static terrain_result find_size(const trn_decoder *decoder, layout *shape, terrain_error *error)
{
    const uint64_t size = decoder->input.size, count = size / shape->stride;
    uint64_t columns = decoder->layer->columns, rows = decoder->layer->rows;
    const bool given = columns || rows;
    if (!given && decoder->format == TERRAIN_HEIGHTMAP_HGT && count == 1801 * 3601)
        columns = 1801; /* far north and south, one-second tiles have half the columns */
    else if (!given)
        columns = rows = (uint64_t)sqrt((double)count);
    shape->columns = columns || !rows ? columns : count / rows;
    shape->rows = rows || !columns ? rows : count / columns;
    if (shape->columns * shape->rows * shape->stride == size)
        return TERRAIN_OK;
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    "its %llu bytes are not %s of %zu-byte samples; unless it is truncated, %s "
                    "layer%u.columns and layer%u.rows",
                    (unsigned long long)size, given ? "the given number" : "a square",
                    shape->stride, given ? "correct" : "set", decoder->number, decoder->number);
}

static float swap_bytes(float level)
{
    return (float)(((unsigned)level & 255) << 8 | (unsigned)level >> 8);
}

/* How many times smoother the levels become with their bytes swapped; 0 if that changes nothing. It
 * is 1, which proves nothing, if there are few of them or one of their bytes is constant. */
static double gain_from_swapping(const trn_plane *plane)
{
    double as_read = 0.0, swapped = 0.0;
    unsigned changing_bits = 0;
    bool symmetric = true;
    for (int row = 0; row < plane->rows; row++) {
        const float *here = trn_plane_row(plane, row),
                    *above = trn_plane_row(plane, row - (row > 0));
        for (int column = 0; column < plane->columns; column++) {
            const float level = here[column], left = here[column - (column > 0)];
            const float other = swap_bytes(level);
            as_read += fabsf(level - left) + fabsf(level - above[column]);
            swapped += fabsf(other - swap_bytes(left)) + fabsf(other - swap_bytes(above[column]));
            changing_bits |= (unsigned)level ^ (unsigned)plane->values[0];
            symmetric &= level == other;
        }
    }
    if (symmetric || as_read == 0.0)
        return symmetric ? 0.0 : 1.0;
    const bool telling = plane->columns * plane->rows >= FEWEST_TO_JUDGE && changing_bits & 0xff &&
                         changing_bits & 0xff00;
    return telling ? as_read / swapped : 1.0;
}

/* Land is far smoother in its own byte order. A .raw file comes either way, but others are
 * little-endian by custom, and it takes more to overrule that. */
static terrain_result settle_byte_order(const trn_decoder *decoder, terrain_error *error)
{
    const trn_plane *plane = decoder->samples->levels;
    const char *name = decoder->layer->file;
    const bool is_raw = trn_path_ends_with(name, ".raw");
    const double gain = gain_from_swapping(plane);
    if (is_raw && gain > 1.0 / CLEAR_GAIN && gain < CLEAR_GAIN)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "its byte order cannot be told; set layer%u.byte_order to little or big",
                        decoder->number);
    const bool big = gain >= (is_raw ? CLEAR_GAIN : CERTAIN_GAIN);
    if (gain >= CLEAR_GAIN)
        trn_log(decoder->logger, "%s: read as %s-endian; layer%u.byte_order overrides that", name,
                big ? "big" : "little", decoder->number);
    for (float *level = plane->values; big && level < trn_plane_row(plane, plane->rows); level++)
        *level = swap_bytes(*level);
    return TERRAIN_OK;
}

/* In the wrong byte order, whole metres all become vanishingly small. */
static terrain_result check_float_order(const trn_decoder *decoder, terrain_error *error)
{
    const trn_plane *plane = decoder->samples->levels;
    float largest = 0.0f;
    for (const float *value = plane->values; value < trn_plane_row(plane, plane->rows); value++)
        largest = fabsf(*value) > largest ? fabsf(*value) : largest;
    if (largest > 0.0f && largest < 1e-30f)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it seems to be big-endian; set layer%u.byte_order", decoder->number);
    return TERRAIN_OK;
}

terrain_result trn_decode_bare(trn_decoder *decoder, terrain_error *error)
{
    const bool unknown = decoder->layer->byte_order == TERRAIN_BYTE_ORDER_AUTO;
    layout shape = {
        .stride = decoder->format == TERRAIN_HEIGHTMAP_R32 ? 4 : 2,
        .big_endian = unknown ? decoder->format == TERRAIN_HEIGHTMAP_HGT
                              : decoder->layer->byte_order == TERRAIN_BYTE_ORDER_BIG,
    };
    TRN_TRY(find_size(decoder, &shape, error));
    TRN_TRY(read_samples(decoder, &shape, error));
    if (!unknown || decoder->format == TERRAIN_HEIGHTMAP_HGT)
        return TERRAIN_OK;
    return shape.stride == 2 ? settle_byte_order(decoder, error)
                             : check_float_order(decoder, error);
}

/* "Pf" or "PF", the width, the height, and a scale whose sign gives the byte order. */
static bool parse_pfm_header(const char *header, layout *shape)
{
    if (header[0] != 'P' || (header[1] != 'f' && header[1] != 'F'))
        return false;
    const char *next = header + 2;
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        next = trn_number_parse(next + strspn(next, SPACES), &numbers[i]);
        if (!next || !strspn(next, SPACES) ||
            (i < 2 && (numbers[i] < 0.0 || numbers[i] > 1e15 || numbers[i] != floor(numbers[i]))))
            return false;
    }
    *shape = (layout){
        .offset = (uint64_t)(next - header) + (next[0] == '\r' && next[1] == '\n' ? 2 : 1),
        .columns = (uint64_t)numbers[0],
        .rows = (uint64_t)numbers[1],
        .stride = header[1] == 'F' ? 12 : 4, /* of three channels, the first is used */
        .big_endian = numbers[2] > 0.0,
        .bottom_up = true,
    };
    return true;
}

terrain_result trn_decode_pfm(trn_decoder *decoder, terrain_error *error)
{
    char header[128] = "";
    const uint64_t size = decoder->input.size;
    TRN_TRY(trn_input_read(&decoder->input, 0, header,
                           size < sizeof header ? (size_t)size : sizeof header - 1, error));
    layout shape;
    if (!parse_pfm_header(header, &shape))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it does not start with a PFM header");
    TRN_TRY(trn_samples_check_size(shape.columns, shape.rows, error));
    const uint64_t needed = shape.offset + shape.columns * shape.rows * shape.stride;
    if (size < needed)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is truncated: it has %llu of %llu bytes",
                        (unsigned long long)size, (unsigned long long)needed);
    return read_samples(decoder, &shape, error);
}
