/* Heights as one channel of floats, named Y, through OpenEXR's C library. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include "writers.h"

#include "support/failure.h"

#include <openexr.h>

static int64_t write_bytes(exr_const_context_t exr, void *file, const void *bytes, uint64_t count,
                           uint64_t offset, exr_stream_error_func_ptr_t complain)
{
    (void)exr, (void)complain;
    return fseeko(file, (off_t)offset, SEEK_SET) == 0
               ? (int64_t)fwrite(bytes, 1, (size_t)count, file)
               : -1;
}

static terrain_result check(exr_result_t code, terrain_error *error)
{
    if (code == EXR_ERR_SUCCESS)
        return TERRAIN_OK;
    return FAILURE(error, TERRAIN_ERROR_FILE, "cannot write the EXR: %s",
                   exr_get_default_error_message(code));
}

static terrain_result write_row(exr_context_t exr, grid *heights, int row,
                                exr_encode_pipeline_t *pipeline, terrain_error *error)
{
    exr_chunk_info_t chunk;
    TRY(grid_advance(heights, error));
    TRY(check(exr_write_scanline_chunk_info(exr, 0, row, &chunk), error));
    TRY(check(row ? exr_encoding_update(exr, 0, &chunk, pipeline)
                  : exr_encoding_initialize(exr, 0, &chunk, pipeline),
              error));
    exr_coding_channel_info_t *channel = pipeline->channels;
    channel->encode_from_ptr = (const uint8_t *)grid_row(heights);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = (int32_t)(heights->columns * sizeof(float));
    TRY(check(exr_encoding_choose_default_routines(exr, 0, pipeline), error));
    return check(exr_encoding_run(exr, 0, pipeline), error);
}

static terrain_result write_part(exr_context_t exr, grid *heights, exr_encode_pipeline_t *pipeline,
                                 terrain_error *error)
{
    int part;
    TRY(check(exr_add_part(exr, "heights", EXR_STORAGE_SCANLINE, &part), error));
    TRY(check(exr_initialize_required_attr_simple(exr, part, (int32_t)heights->columns,
                                                  (int32_t)heights->rows, EXR_COMPRESSION_ZIPS),
              error));
    TRY(check(exr_add_channel(exr, part, "Y", EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1),
              error));
    TRY(check(exr_write_header(exr), error));
    for (int row = 0; row < (int)heights->rows; row++)
        TRY(write_row(exr, heights, row, pipeline, error));
    return TERRAIN_OK;
}

terrain_result write_exr(grid *heights, FILE *file, terrain_error *error)
{
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = file;
    options.write_fn = write_bytes;
    exr_context_t exr;
    exr_encode_pipeline_t pipeline = {0};
    TRY(check(exr_start_write(&exr, "the EXR", EXR_WRITE_FILE_DIRECTLY, &options), error));
    const terrain_result result = write_part(exr, heights, &pipeline, error);
    if (pipeline.channels)
        exr_encoding_destroy(exr, &pipeline);
    const exr_result_t finished = exr_finish(&exr);
    return result == TERRAIN_OK ? check(finished, error) : result;
}
