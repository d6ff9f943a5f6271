/* PNG files. stb_image checks little, so the file's structure, size and checksums are checked here
 * first, before anything large is allocated. */
#include "io/picture.h"

#define STBI_ONLY_PNG
#include "io/stb_body.h"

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
    bool has_clear_color;
} png_header;

static uint32_t big_word(const unsigned char *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* `length` bytes from `offset` are followed by their CRC-32. */
static terrain_result check_sum(const trn_input *input, uint64_t offset, uint64_t length,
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

static terrain_result check_chunks(const trn_input *input, png_header *header, terrain_error *error)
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
        header->has_clear_color |= memcmp(start + 4, "tRNS", 4) == 0;
        offset += length + CHUNK_OVERHEAD;
    }
}

static terrain_result read_header(const trn_image_request *request, png_header *header,
                                  terrain_error *error)
{
    const trn_input *input = request->input;
    static const char expected[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    unsigned char bytes[26];
    TRN_TRY(trn_input_read(input, 0, bytes, sizeof bytes, error));
    if (memcmp(bytes, expected, sizeof expected - 1) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is not a PNG file");
    *header =
        (png_header){big_word(bytes + 16), big_word(bytes + 20), bytes[24], bytes[25], 0, false};
    TRN_TRY(trn_image_check_size(request, header->columns, header->rows, error));
    return check_chunks(input, header, error);
}

static uint64_t unpacked_size(const png_header *header)
{
    const unsigned type = header->color_type;
    const unsigned channels =
        type == PALETTE_TYPE ? 1 : (type & COLOR_BIT ? 3u : 1u) + (type & ALPHA_BIT ? 1u : 0u);
    return (uint64_t)header->columns * header->rows * channels * header->depth / 8;
}

terrain_result trn_png_decode(const trn_image_request *request, trn_image *image,
                              terrain_error *error)
{
    png_header header;
    TRN_TRY(read_header(request, &header, error));
    if (unpacked_size(&header) > header.packed_size * BEST_COMPRESSION)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is too short for its %u x %u pixels",
                        (unsigned)header.columns, (unsigned)header.rows);
    const bool has_alpha = header.color_type & ALPHA_BIT || header.has_clear_color;
    image->channels = request->as_rgba8 ? 4 : (header.color_type & COLOR_BIT ? 3 : 1) + has_alpha;
    image->deep = header.depth == 16 && !request->as_rgba8;

    /* Twice the deepest pixels and their padding, or the packed data: buffers grow by doubling. */
    const uint64_t budget =
        2 * (8 * (header.columns + UINT64_C(8)) * header.rows + header.packed_size) + 65536;
    return stb_decode(request, budget, image, error);
}
