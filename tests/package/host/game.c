#include "game.h"

#include <stdio.h>
#include <string.h>

#include <glad/gles2.h>
#include <stb_image.h>

/* The game's own stb_image decodes the colour that the frame is cleared to. */
static const char *clear_to_magenta(void)
{
    static const stbi_uc file[] = "P6 1 1 255\n\xff\x00\xff";
    int width, height, channels;
    stbi_uc *pixel = stbi_load_from_memory(file, sizeof file, &width, &height, &channels, 3);
    if (!pixel)
        return "the game's stb_image failed";
    glClearColor((float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    stbi_image_free(pixel);
    return NULL;
}

/* Level, from 20 m above the origin, with a field of view of 90 degrees. */
static terrain_view level_view(const terrain_world *world)
{
    static const float projection[16] = {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -2};
    terrain_view view = terrain_view_defaults();
    view.origin[1] = terrain_world_height(world, 0, 0) + 20;
    view.width = view.height = GAME_SIZE;
    memcpy(view.projection, projection, sizeof projection);
    return view;
}

static const char *check_picture(void)
{
    enum {
        RED,
        GREEN,
        BLUE
    };
    uint8_t rows[GAME_SIZE][GAME_SIZE][4];
    glReadPixels(0, 0, GAME_SIZE, GAME_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    if (glGetError() != GL_NO_ERROR)
        return "OpenGL reports an error";
    int green = 0, blue = 0;
    for (int x = 0; x < GAME_SIZE; x++) {
        const uint8_t *bottom = rows[0][x], *top = rows[GAME_SIZE - 1][x];
        green += bottom[GREEN] > bottom[BLUE];
        blue += top[BLUE] > top[RED];
    }
    return green > GAME_SIZE / 2 && blue > GAME_SIZE / 2 ? NULL : "no meadow lies under a sky";
}

static const char *draw(const terrain_world *world, terrain_renderer *renderer,
                        terrain_error *error)
{
    const terrain_view view = level_view(world);
    int updates = 0;
    do {
        if (terrain_renderer_update(renderer, &view, error) != TERRAIN_OK)
            return error->message;
        if (++updates > 1000)
            return "the view never settles";
    } while (terrain_renderer_stats(renderer).pending_chunks > 0);

    const char *fault = clear_to_magenta();
    if (fault)
        return fault;
    if (terrain_renderer_draw(renderer, &view, TERRAIN_LAYER_ALL, error) != TERRAIN_OK)
        return error->message;
    return check_picture();
}

int game_run(terrain_gl_loader loader)
{
    const terrain_world_config config = terrain_world_defaults();
    terrain_renderer_config options = terrain_renderer_defaults(TERRAIN_QUALITY_LOW);
    options.get_proc_address = loader;
    terrain_world *world = NULL;
    terrain_renderer *renderer = NULL;
    terrain_error error;

    const char *fault;
    if (terrain_world_create(&config, &world, &error) != TERRAIN_OK ||
        terrain_renderer_create(world, &options, &renderer, &error) != TERRAIN_OK)
        fault = error.message;
    else if (glClear)
        fault = "the library filled in the game's glad";
    else if (!gladLoadGLES2(loader) || !glClear)
        fault = "the game's glad failed";
    else
        fault = draw(world, renderer, &error);

    terrain_renderer_destroy(renderer);
    terrain_world_destroy(world);
    puts(fault ? fault : "the game drew a meadow under a sky");
    return fault != NULL;
}
