/* A view, checked and moved into the space that drawing uses: world axes, with the eye at 0. */
#ifndef TRN_FIELD_CAMERA_H
#define TRN_FIELD_CAMERA_H

#include <terrain/view.h>

#include "field/blocks.h"
#include "world/grid.h"

typedef struct trn_camera {
    double eye[3]; /* in the world */
    trn_grid_point place;
    vec3 game_eye;
    mat4 clip, unclip;
    vec4 planes[6];            /* normalised, facing in */
    float plane_columns[4][8]; /* the same transposed and padded, for vector instructions */
    vec3 depths;               /* see trn_frame */
    bool perspective;
    bool mirrored;    /* front faces wind clockwise */
    float pixel_size; /* one metre away */
} trn_camera;

/* An axis-aligned box around the eye. */
typedef struct trn_box {
    vec3 low, high;
} trn_box;

terrain_result trn_camera_make(const terrain_view *view, float spacing, trn_camera *camera,
                               terrain_error *error);

bool trn_camera_sees(const trn_camera *camera, const trn_box *box);

/* The share of all compass directions in which it may see the ground. It never jumps. */
float trn_camera_sweep(const trn_camera *camera);

/* The distance from `point` to the nearest of the span, along one axis. */
static inline float trn_gap(float point, float low, float high)
{
    return trn_max(trn_max(low - point, point - high), 0.0f);
}

#endif
