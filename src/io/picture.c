#include "io/picture.h"

#include "io/importer.h"
#include "io/recognize.h"

terrain_result trn_picture_decode(const terrain_importer *importer, terrain_heightmap_format format,
                                  const trn_image_request *request, trn_image *image,
                                  terrain_error *error)
{
    trn_image_decode *decode = format == TERRAIN_HEIGHTMAP_PNG    ? trn_png_decode
                               : format == TERRAIN_HEIGHTMAP_WEBP ? importer->decode_webp
                                                                  : importer->decode_picture;
    return decode(request, image, error);
}

static terrain_result decode(const terrain_importer *importer, const char *path,
                             const trn_image_request *request, trn_image *image,
                             terrain_error *error)
{
    trn_file_kind kind = trn_recognize(path, request->input);
    if (kind.format == TERRAIN_HEIGHTMAP_PGM)
        kind.format = TERRAIN_HEIGHTMAP_PICTURE;
    if (kind.format != TERRAIN_HEIGHTMAP_PNG && kind.format != TERRAIN_HEIGHTMAP_WEBP &&
        kind.format != TERRAIN_HEIGHTMAP_PICTURE)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "it is %s file, and not a PNG, WebP, BMP, TGA, JPEG, PGM or PPM picture",
                        kind.title ? kind.title : "an unknown kind of");
    TRN_TRY(trn_check_readable(kind, importer, error));
    return trn_picture_decode(importer, kind.format, request, image, error);
}

terrain_result trn_picture_read(const terrain_world_config *config,
                                const terrain_allocator *allocator, const char *path,
                                const void *data, size_t size, uint32_t longest_side,
                                trn_picture *picture, terrain_error *error)
{
    trn_input input;
    trn_image image = {0};
    const trn_image_request request = {&input, allocator, longest_side, .as_rgba8 = true};
    terrain_result result = trn_input_open(path, data, size, &config->reader, &input, error);
    if (result == TERRAIN_OK)
        result = trn_input_gather(&input, allocator, error);
    if (result == TERRAIN_OK)
        result = decode(config->importer, path ? path : "", &request, &image, error);
    trn_input_close(&input);
    if (result == TERRAIN_OK)
        *picture = (trn_picture){image.columns, image.rows, image.pixels};
    else
        trn_free(allocator, image.pixels);
    return result;
}
