/* PNG heightmaps. stb_image checks little, so the file's structure, size and checksums are checked
 * here first, before anything large is allocated. */
#include "io/heightmap/decode.h"

#include "io/heightmap/stb.h"

#include <math.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_OVERHEAD = 12, /* length, type and checksum */
    COLOR_BIT = 2,       /* of the colour type */
    ALPHA_BIT = 4,
    PALETTE_TYPE = 3,
    BEST_COMPRESSION = 1032 /* that deflate can reach */
};

typedef struct png_header {
    uint32_t columns, rows;
    unsigned depth, color_type;
    uint64_t packed_size; /* of all IDAT chunks */
} png_header;

static uint32_t big_word(const unsigned char *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* `length` bytes from `offset` are followed by their CRC-32. */
static terrain_result check_sum(trn_input *input, uint64_t offset, uint64_t length,
                                const uint32_t table[256], terrain_error *error)
{
    unsigned char bytes[4096];
    uint32_t sum = UINT32_MAX;
    for (const uint64_t end = offset + length; offset < end;) {
        const size_t count = end - offset < sizeof bytes ? (size_t)(end - offset) : sizeof bytes;
        TRN_TRY(trn_input_read(input, offset, bytes, count, error));
        for (size_t i = 0; i < count; i++)
            sum = table[(sum ^ bytes[i]) & 255] ^ sum >> 8;
        offset += count;
    }
    TRN_TRY(trn_input_read(input, offset, bytes, 4, error));
    if (~sum != big_word(bytes))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is damaged: a PNG checksum is wrong");
    return TERRAIN_OK;
}

static terrain_result check_chunks(trn_input *input, png_header *header, terrain_error *error)
{
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320u : 0);
    }
    for (uint64_t offset = SIGNATURE_SIZE;;) {
        unsigned char start[8];
        TRN_TRY(trn_input_read(input, offset, start, sizeof start, error));
        const uint64_t length = big_word(start);
        if (start[4] < 'a') /* chunks that the picture depends on start with a capital */
            TRN_TRY(check_sum(input, offset + 4, length + 4, table, error));
        if (memcmp(start + 4, "IEND", 4) == 0)
            return TERRAIN_OK;
        if (memcmp(start + 4, "IDAT", 4) == 0)
            header->packed_size += length;
        offset += length + CHUNK_OVERHEAD;
    }
}

static terrain_result read_header(trn_input *input, png_header *header, terrain_error *error)
{
    static const char expected[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    unsigned char bytes[26];
    TRN_TRY(trn_input_read(input, 0, bytes, sizeof bytes, error));
    if (memcmp(bytes, expected, sizeof expected - 1) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is not a PNG file");
    *header = (png_header){big_word(bytes + 16), big_word(bytes + 20), bytes[24], bytes[25], 0};
    TRN_TRY(trn_samples_check_size(header->columns, header->rows, error));
    return check_chunks(input, header, error);
}

static uint64_t unpacked_size(const png_header *header)
{
    const unsigned type = header->color_type;
    const unsigned channels =
        type == PALETTE_TYPE ? 1 : (type & COLOR_BIT ? 3u : 1u) + (type & ALPHA_BIT ? 1u : 0u);
    return (uint64_t)header->columns * header->rows * channels * header->depth / 8;
}

static uint32_t level_at(const trn_image *image, size_t index)
{
    return image->deep ? ((const uint16_t *)image->pixels)[index]
                       : ((const uint8_t *)image->pixels)[index] * 257u;
}

static float decode_color(terrain_heightmap_format format, uint32_t red, uint32_t green,
                          uint32_t blue)
{
    if (format == TERRAIN_HEIGHTMAP_PNG)
        return (float)((299 * red + 587 * green + 114 * blue) / 1000.0);
    const double number = (red >> 8) << 16 | (green >> 8) << 8 | blue >> 8;
    if (number == 0.0) /* black is no data in both encodings */
        return NAN;
    return (float)(format == TERRAIN_HEIGHTMAP_TERRARIUM ? number / 256.0 - 32768.0
                                                         : (number - 100000.0) / 10.0);
}

static terrain_result convert(trn_decoder *decoder, const trn_image *image, terrain_error *error)
{
    TRN_TRY(trn_samples_create(decoder->allocator, (uint64_t)image->columns, (uint64_t)image->rows,
                               &decoder->samples, error));
    float *values = decoder->samples->levels[0].values;
    bool colored = false;
    for (size_t i = 0; i < (size_t)image->columns * (size_t)image->rows; i++) {
        if (image->channels == 1) {
            values[i] = (float)level_at(image, i);
            continue;
        }
        const uint32_t red = level_at(image, 3 * i), green = level_at(image, 3 * i + 1);
        const uint32_t blue = level_at(image, 3 * i + 2);
        values[i] = decode_color(decoder->format, red, green, blue);
        colored |= red != green || green != blue;
    }
    if (colored && decoder->layer->format == TERRAIN_HEIGHTMAP_AUTO)
        trn_log(decoder->logger,
                "%s: its colours are read as brightness; if they encode heights, set "
                "layer%u.format to terrain_rgb or terrarium",
                decoder->layer->file, decoder->number);
    return TERRAIN_OK;
}

terrain_result trn_decode_png(trn_decoder *decoder, terrain_error *error)
{
    png_header header;
    TRN_TRY(read_header(&decoder->input, &header, error));
    if (unpacked_size(&header) > header.packed_size * BEST_COMPRESSION)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is too short for its %u x %u pixels",
                        (unsigned)header.columns, (unsigned)header.rows);
    trn_image image = {.channels = header.color_type & COLOR_BIT ? 3 : 1,
                       .deep = header.depth == 16};
    if (image.channels == 1 && decoder->format != TERRAIN_HEIGHTMAP_PNG)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is grey, but layer%u.format names an encoding in colours",
                        decoder->number);

    /* Twice the deepest pixels and their padding, or the packed data: buffers grow by doubling. */
    const uint64_t budget =
        2 * (8 * (header.columns + UINT64_C(8)) * header.rows + header.packed_size) + 65536;
    TRN_TRY(trn_stb_decode(&decoder->input, decoder->allocator, budget, &image, error));
    const terrain_result result = convert(decoder, &image, error);
    trn_free(decoder->allocator, image.pixels);
    return result;
}
