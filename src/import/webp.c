/* WebP, through libwebp. */
#include "import/formats.h"

#include <webp/decode.h>

static terrain_result decode(const trn_image_request *request, const uint8_t *bytes, size_t size,
                             trn_image *image, terrain_error *error)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK || features.has_animation)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it has no valid header of a still WebP picture");
    TRN_TRY(
        trn_image_check_size(request, (uint64_t)features.width, (uint64_t)features.height, error));
    const size_t count = (size_t)features.width * (size_t)features.height;
    *image = (trn_image){.columns = features.width,
                         .rows = features.height,
                         .channels = 4,
                         .lossy = features.format == 1,
                         .pixels = trn_allocate(request->allocator, count, 4, error)};
    if (!image->pixels)
        return TERRAIN_ERROR_MEMORY;
    if (!WebPDecodeRGBAInto(bytes, size, image->pixels, 4 * count, 4 * features.width))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "its WebP data is damaged or truncated");
    return TERRAIN_OK;
}

terrain_result trn_import_webp(const trn_image_request *request, trn_image *image,
                               terrain_error *error)
{
    if (request->input->size > TRN_LARGEST_CONTENT)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it is larger than the limit of 1.5 GB");
    const size_t size = (size_t)request->input->size;
    uint8_t *bytes = trn_allocate(request->allocator, size, 1, error);
    terrain_result result =
        bytes ? trn_input_read(request->input, 0, bytes, size, error) : TERRAIN_ERROR_MEMORY;
    if (result == TERRAIN_OK)
        result = decode(request, bytes, size, image, error);
    trn_free(request->allocator, bytes);
    return result;
}
