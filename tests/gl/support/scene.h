/* A world, its renderer, a camera and a canvas: what most tests need. */
#ifndef TESTS_GL_SUPPORT_SCENE_H
#define TESTS_GL_SUPPORT_SCENE_H

#include "gl/support/camera.h"
#include "gl/support/canvas.h"

/* How far the drawn ground may lie from the queried one, in metres, and how far from the eye. */
#define SURFACE_TOLERANCE 0.005
#define SURFACE_REACH 8.0

#define FAR_OUT 1e7 /* metres */

#define HEIGHT_MODES (TERRAIN_HEIGHT_DIRECT + 1)

typedef struct scene {
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_renderer_config config; /* change it, then call scene_configure */
    canvas canvas;
    camera camera;
    terrain_view view; /* its origin, matrices and size follow the camera and the canvas */
} scene;

/* A quality's settings, with only `layers` and without the hills' shadows. */
terrain_renderer_config scene_config(terrain_quality quality, uint32_t layers);

/* Takes over `world`. The canvas is GL_RGBA8, and the camera stands at the origin. */
scene scene_open(terrain_world *world, terrain_renderer_config config, int width, int height);
void scene_close(scene *stage);

void scene_configure(scene *stage);

/* Changes the live world by any number of "key=value;". */
void scene_change_world(scene *stage, const char *settings);

/* Gives the live world a preset's settings, changed by `settings`. */
void scene_replace_world(scene *stage, const char *preset, const char *settings);

terrain_stats scene_update(scene *stage);

/* Updates until nothing is pending, and returns how many chunks that built. */
uint32_t scene_settle(scene *stage);

/* Clears, draws `layers` and reads the canvas. The caller frees the picture. */
picture *scene_draw(scene *stage, uint32_t layers);

/* The same for output `index` of the G-buffer alone. */
picture *scene_draw_gbuffer(scene *stage, GLuint index, uint32_t layers);

/* Settles, then draws all of the renderer's layers. */
picture *scene_shoot(scene *stage);

/* Settles and draws `layers`, and returns the mean brightness of the pixels that they cover. */
double scene_brightness(scene *stage, uint32_t layers);

/* How far pixel `index` lies above the queried surface. */
double scene_height_above_ground(const scene *stage, const picture *image, int index);

/* Settles and draws the ground, and returns the largest gap between it and the height query within
 * SURFACE_REACH of the eye. It fails if few pixels are that near. */
double scene_surface_error(scene *stage);

/* The oldest collider that was requested. It fails if none comes. */
const terrain_collider *scene_await_collider(const scene *stage);

/* The number of blades that the latest update grew. */
uint32_t scene_blades(scene *stage);

#endif
