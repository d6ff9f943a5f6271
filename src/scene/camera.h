/* A view, checked and moved into the space that drawing uses: world axes, with the eye at 0. */
#ifndef TRN_SCENE_CAMERA_H
#define TRN_SCENE_CAMERA_H

#include <terrain/view.h>

#include "gpu/uniforms.h"
#include "world/grid.h"

/* The tangent of half of 55 degrees: the lens that `detail` and the grass's distances are for. */
#define TRN_ORDINARY_HALF_HEIGHT 0.52f

typedef struct trn_camera {
    double eye[3]; /* in the world */
    trn_grid_point place;
    vec3 game_eye;
    mat4 clip, unclip;
    vec4 planes[6];            /* normalised, facing in */
    float plane_columns[4][8]; /* the same transposed and padded, for vector instructions */
    vec3 depths; /* normalised: the farthest, and two inside the frustum, nearer first */
    float nearest_depth;
    bool perspective;
    bool mirrored;    /* front faces wind clockwise */
    float pixel_size; /* one metre away */
    /* Of the picture, one metre away; or of one of 16:9 that is as wide, if that is more. */
    float half_height;
    float water_depth; /* of the eye below the surface, or 0; the update finds it */
} trn_camera;

#define TRN_CAMERA_UNIFORMS(ONE, MANY)                                                             \
    ONE(highp, mat4, clip)                                                                         \
    ONE(highp, mat4, unclip)                                                                       \
    ONE(highp, ivec2, vertex)      /* the grid vertex at the eye */                                \
    ONE(highp, vec3, offset)       /* the eye's x and z from that vertex, and its world y */       \
    ONE(highp, float, spacing)     /* of the grid */                                               \
    ONE(highp, vec3, game_eye)     /* the eye in the game's space */                               \
    ONE(highp, vec3, anchor)       /* the eye modulo TRN_ANCHOR_PERIOD */                          \
    ONE(highp, float, time)        /* modulo TRN_TIME_PERIOD */                                    \
    ONE(highp, float, pixel_log)   /* log2 of a pixel's size at a clip w of 1 */                   \
    ONE(highp, float, far_depth)   /* normalised */                                                \
    ONE(highp, vec2, inner_depths) /* two inside the frustum, the nearer first */

TRN_UNIFORM_STRUCT(trn_camera_values, TRN_CAMERA_UNIFORMS);
extern const trn_uniform_group trn_camera_uniforms; /* trn_camera_ */

/* An axis-aligned box around the eye. */
typedef struct trn_box {
    vec3 low, high;
} trn_box;

terrain_result trn_camera_make(const terrain_view *view, float spacing, trn_camera *camera,
                               terrain_error *error);

void trn_camera_describe(const trn_camera *camera, float spacing, double time,
                         trn_camera_values *values);

/* The box of some grid vertices and world heights. */
static inline trn_box trn_camera_box(const trn_camera *camera, float spacing, trn_rect rect,
                                     trn_interval heights)
{
    const trn_grid_point *eye = &camera->place;
    const float u = (float)eye->u, v = (float)eye->v, y = (float)camera->eye[1];
    return (trn_box){{((float)(rect.min_x - eye->x) - u) * spacing, heights.low - y,
                      ((float)(rect.min_z - eye->z) - v) * spacing},
                     {((float)(rect.max_x - eye->x) - u) * spacing, heights.high - y,
                      ((float)(rect.max_z - eye->z) - v) * spacing}};
}

/* Whether a box comes within `margin` metres of the frustum. It may say so of one that does not. */
bool trn_camera_sees_within(const trn_camera *camera, const trn_box *box, float margin);

static inline bool trn_camera_sees(const trn_camera *camera, const trn_box *box)
{
    return trn_camera_sees_within(camera, box, 0.0f);
}

/* The same for a frustum a fifth wider, which holds what a turning camera is about to see. */
bool trn_camera_nearly_sees(const trn_camera *camera, trn_box box);

/* How much a perspective lens magnifies. It is 1 for any of 40 degrees or more, and never jumps. */
float trn_camera_zoom(const trn_camera *camera);

/* The line through the middle of an orthographic picture: where it leaves the near plane, and its
 * direction. Returns its length. */
float trn_camera_axis(const trn_camera *camera, vec3 start, vec3 direction);

/* The share of all compass directions in which it may see the ground. It never jumps. */
float trn_camera_sweep(const trn_camera *camera);

/* The distance from `point` to the nearest of the span, along one axis. */
static inline float trn_gap(float point, float low, float high)
{
    return trn_max(trn_max(low - point, point - high), 0.0f);
}

#endif
