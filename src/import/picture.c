/* BMP, TGA, JPEG, PGM and PPM, through stb_image. */
#include "import/formats.h"

#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNM
#include "io/stb_body.h"

enum {
    MOST_PIXELS_IN_A_BYTE = 1024, /* a flat progressive JPEG comes to about half of this */
    DECODER_STATE = 1 << 20       /* bytes: more than any decoder's tables take */
};

static terrain_result read_header(const trn_image_request *request, trn_image *image,
                                  terrain_error *error)
{
    decoding state = {
        .input = request->input, .allocator = request->allocator, .budget = DECODER_STATE};
    decoding *const outer = current;
    current = &state;
    const bool known = stbi_info_from_callbacks(&callbacks, &state, &image->columns, &image->rows,
                                                &image->channels);
    state.offset = 0;
    const bool deep = stbi_is_16_bit_from_callbacks(&callbacks, &state);
    current = outer;
    if (state.out_of_memory)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory");
    if (!known)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it has no valid header of a BMP, TGA, JPEG, PGM or PPM file");
    if (deep) /* stb_image would swap their bytes */
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "a PGM or PPM picture must have 8 bits; convert it to PNG");
    return TERRAIN_OK;
}

terrain_result trn_import_picture(const trn_image_request *request, trn_image *image,
                                  terrain_error *error)
{
    TRN_TRY(read_header(request, image, error));
    /* A BMP from the top down gives its height as negative. */
    const uint64_t columns = (uint64_t)llabs(image->columns), rows = (uint64_t)llabs(image->rows);
    TRN_TRY(trn_image_check_size(request, columns, rows, error));
    if (columns * rows > request->input->size * MOST_PIXELS_IN_A_BYTE)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is too short for its %u x %u pixels",
                        (unsigned)columns, (unsigned)rows);
    unsigned char first = 0;
    image->lossy =
        trn_input_peek(request->input, 0, &first, 1) && first == 0xff; /* as JPEG starts */
    image->channels = request->as_rgba8 ? 4 : image->channels;
    return stb_decode(request, 4 * (columns + 32) * (rows + 32) + DECODER_STATE, image, error);
}
