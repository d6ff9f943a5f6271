/* OpenEXR, through its C library: the first part's heights, from scanlines or tiles. */
#include "import/formats.h"

#include <openexr.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_CHANNELS = 64,
    LARGEST_TILE = 4096
};

typedef struct reading {
    trn_decoder *decoder;
    exr_context_t file;
    exr_attr_box2i_t window;
    int heights, alpha;    /* channels; alpha may be -1 */
    int32_t columns, rows; /* of a whole chunk */
    float *chunk;          /* each of its channels in turn */
    bool any_opaque;
    exr_decode_pipeline_t pipeline;
    char complaint[200]; /* the library's first */
} reading;

static int64_t read_bytes(exr_const_context_t file, void *user, void *bytes, uint64_t count,
                          uint64_t offset, exr_stream_error_func_ptr_t complain)
{
    (void)file, (void)complain;
    return (int64_t)trn_input_peek(&((reading *)user)->decoder->input, offset, bytes,
                                   (size_t)count);
}

static int64_t measure(exr_const_context_t file, void *user)
{
    (void)file;
    return (int64_t)((reading *)user)->decoder->input.size;
}

static void keep_complaint(exr_const_context_t file, exr_result_t code, const char *message)
{
    (void)code;
    void *user = NULL;
    if (file && exr_get_user_data(file, &user) == EXR_ERR_SUCCESS &&
        !((reading *)user)->complaint[0])
        snprintf(((reading *)user)->complaint, sizeof((reading *)user)->complaint, "%s", message);
}

static terrain_result check(const reading *state, exr_result_t code, terrain_error *error)
{
    if (code == EXR_ERR_SUCCESS)
        return TERRAIN_OK;
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is damaged or truncated; OpenEXR says: %s",
                    state->complaint[0] ? state->complaint : exr_get_default_error_message(code));
}

/* Blender puts its layer's name before a channel's. */
static int find_channel(const exr_attr_chlist_t *channels, const char *wanted)
{
    for (int i = 0; i < channels->num_channels; i++) {
        const char *name = channels->entries[i].name.str, *dot = strrchr(name, '.');
        if (strcmp(dot ? dot + 1 : name, wanted) == 0)
            return i;
    }
    return -1;
}

static terrain_result choose_channels(reading *state, terrain_error *error)
{
    const exr_attr_chlist_t *channels;
    TRN_TRY(check(state, exr_get_channels(state->file, 0, &channels), error));
    static const char *const names[] = {"Y", "R", "Z", "V"};
    state->heights = channels->num_channels == 1 ? 0 : -1;
    for (size_t i = 0; state->heights < 0 && i < TRN_COUNT(names); i++)
        state->heights = find_channel(channels, names[i]);
    state->alpha = state->heights == find_channel(channels, "A") ? -1 : find_channel(channels, "A");
    if (state->heights < 0 || channels->num_channels > MOST_CHANNELS)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "it has %d channels; save the heights alone, or as R or Y among a few",
                        channels->num_channels);
    for (int i = 0; i < channels->num_channels; i++)
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1)
            return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                            "its channels are subsampled; save it as RGB or grey");
    const size_t count = (size_t)state->columns * (size_t)state->rows;
    state->chunk = trn_allocate(state->decoder->allocator, count,
                                (size_t)channels->num_channels * sizeof(float), error);
    return state->chunk ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

static terrain_result decode_chunk(reading *state, const exr_chunk_info_t *chunk,
                                   terrain_error *error)
{
    exr_decode_pipeline_t *pipeline = &state->pipeline;
    if (chunk->width > state->columns || chunk->height > state->rows)
        return check(state, EXR_ERR_BAD_CHUNK_LEADER, error);
    TRN_TRY(check(state,
                  pipeline->channels ? exr_decoding_update(state->file, 0, chunk, pipeline)
                                     : exr_decoding_initialize(state->file, 0, chunk, pipeline),
                  error));
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        channel->decode_to_ptr =
            (uint8_t *)(state->chunk + (size_t)i * (size_t)state->columns * (size_t)state->rows);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = state->columns * (int32_t)sizeof(float);
    }
    TRN_TRY(check(state, exr_decoding_choose_default_routines(state->file, 0, pipeline), error));
    const exr_result_t code = exr_decoding_run(state->file, 0, pipeline);
    if (code != EXR_ERR_SUCCESS && chunk->compression >= EXR_COMPRESSION_DWAA)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "this OpenEXR cannot unpack its DWA compression; save it with ZIP or PIZ");
    return check(state, code, error);
}

static void copy_chunk(reading *state, int left, int top)
{
    const trn_plane *plane = &state->decoder->plane;
    const size_t area = (size_t)state->columns * (size_t)state->rows;
    for (int row = 0; row < state->rows && top + row < plane->rows; row++) {
        for (int column = 0; column < state->columns && left + column < plane->columns; column++) {
            const float *pixel = &state->chunk[row * state->columns + column];
            const bool clear = state->alpha >= 0 && pixel[(size_t)state->alpha * area] == 0.0f;
            state->any_opaque |= !clear;
            trn_plane_row(plane, top + row)[left + column] =
                clear ? NAN : pixel[(size_t)state->heights * area];
        }
    }
}

/* Without values in the plane, this only checks that every chunk is there. */
static terrain_result read_chunks(reading *state, bool tiled, terrain_error *error)
{
    const exr_attr_box2i_t *window = &state->window;
    const int columns = window->max.x - window->min.x + 1, rows = window->max.y - window->min.y + 1;
    for (int top = 0; top < rows; top += state->rows) {
        for (int left = 0; left < columns; left += state->columns) {
            exr_chunk_info_t chunk;
            const exr_result_t code =
                tiled ? exr_read_tile_chunk_info(state->file, 0, left / state->columns,
                                                 top / state->rows, 0, 0, &chunk)
                      : exr_read_scanline_chunk_info(state->file, 0, window->min.y + top, &chunk);
            TRN_TRY(check(state, code, error));
            if (!state->decoder->plane.values)
                continue;
            TRN_TRY(decode_chunk(state, &chunk, error));
            copy_chunk(state, left, top);
            trn_decoder_advance(state->decoder, top, rows);
        }
    }
    return TERRAIN_OK;
}

static terrain_result read_part(reading *state, terrain_error *error)
{
    exr_storage_t storage;
    TRN_TRY(check(state, exr_get_storage(state->file, 0, &storage), error));
    TRN_TRY(check(state, exr_get_data_window(state->file, 0, &state->window), error));
    const bool tiled = storage == EXR_STORAGE_TILED;
    if (!tiled && storage != EXR_STORAGE_SCANLINE)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "it is a deep image, not a flat one");
    const uint64_t columns = (uint64_t)((int64_t)state->window.max.x - state->window.min.x + 1);
    const uint64_t rows = (uint64_t)((int64_t)state->window.max.y - state->window.min.y + 1);
    TRN_TRY(trn_decoder_check_size(columns, rows, error));
    state->columns = (int32_t)columns;
    TRN_TRY(check(state,
                  tiled ? exr_get_tile_sizes(state->file, 0, 0, 0, &state->columns, &state->rows)
                        : exr_get_scanlines_per_chunk(state->file, 0, &state->rows),
                  error));
    TRN_TRY(read_chunks(state, tiled, error));
    TRN_TRY(choose_channels(state, error));
    TRN_TRY(trn_decoder_begin(state->decoder, columns, rows, error));
    if (!state->decoder->plane.values)
        return TERRAIN_OK;
    TRN_TRY(read_chunks(state, tiled, error));
    state->alpha = -1; /* some programs write an alpha channel and leave it empty */
    return state->any_opaque ? TERRAIN_OK : read_chunks(state, tiled, error);
}

terrain_result trn_import_exr(trn_decoder *decoder, terrain_error *error)
{
    reading state = {.decoder = decoder};
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = &state;
    options.read_fn = read_bytes;
    options.size_fn = measure;
    options.error_handler_fn = keep_complaint;
    options.max_tile_width = options.max_tile_height = LARGEST_TILE;
    terrain_result result = check(&state, exr_start_read(&state.file, "the file", &options), error);
    if (result == TERRAIN_OK)
        result = read_part(&state, error);
    if (state.pipeline.channels)
        exr_decoding_destroy(state.file, &state.pipeline);
    exr_finish(&state.file);
    trn_free(decoder->allocator, state.chunk);
    return result;
}
