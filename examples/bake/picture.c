#include "writers.h"

#include "support/failure.h"

#include <png.h>
#include <stdlib.h>

static void on_error(png_structp png, png_const_charp message)
{
    failure_describe(png_get_error_ptr(png), TERRAIN_ERROR_FILE, "cannot write the PNG: %s",
                     message);
    png_longjmp(png, 1);
}

typedef struct picture {
    png_structp png;
    png_infop info;
    unsigned char *row;
    bool grey;
    painter *paint;
    const void *user;
} picture;

static terrain_result write_rows(const picture *state, grid *heights, terrain_error *error)
{
    png_set_compression_level(state->png, 3); /* higher ones are slow and gain little on land */
    png_set_IHDR(state->png, state->info, heights->columns, heights->rows, state->grey ? 16 : 8,
                 state->grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(state->png, state->info);
    for (uint32_t row = 0; row < heights->rows; row++) {
        TRY(grid_advance(heights, error));
        for (uint32_t column = 0; column < heights->columns; column++)
            state->paint(heights, state->user, column, row,
                         state->row + column * (state->grey ? 2 : 3));
        png_write_row(state->png, state->row);
    }
    png_write_end(state->png, NULL);
    return TERRAIN_OK;
}

/* libpng leaves by longjmp, so this frame owns nothing. */
static terrain_result write_guarded(const picture *state, grid *heights, terrain_error *error)
{
    if (setjmp(png_jmpbuf(state->png)))
        return TERRAIN_ERROR_FILE;
    return write_rows(state, heights, error);
}

terrain_result write_picture(grid *heights, bool grey, painter *paint, const void *user, FILE *file,
                             terrain_error *error)
{
    picture state = {.grey = grey, .paint = paint, .user = user};
    state.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, NULL);
    state.info = png_create_info_struct(state.png);
    state.row = malloc(3 * (size_t)heights->columns);
    png_init_io(state.png, file);
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (state.info && state.row)
        result = write_guarded(&state, heights, error);
    else
        failure_describe(error, result, "out of memory");
    free(state.row);
    png_destroy_write_struct(&state.png, &state.info);
    return result;
}
