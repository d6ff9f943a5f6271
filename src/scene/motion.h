/* What a view was at its previous update, for the G-buffer's motion vectors. Shaders place each
 * point a second time with these values, and common/passes.glsl writes the difference. */
#ifndef TRN_SCENE_MOTION_H
#define TRN_SCENE_MOTION_H

#include "scene/camera.h"

#define TRN_BEFORE_UNIFORMS(ONE, MANY)                                                             \
    ONE(highp, mat4, clip)         /* from the present eye */                                      \
    ONE(highp, float, time)        /* as trn_camera_time */                                        \
    ONE(highp, vec2, gust_origin)  /* as trn_wind_gust_origin */                                   \
    ONE(highp, vec2, broad_origin) /* as trn_wind_broad_origin */

TRN_UNIFORM_STRUCT(trn_before_values, TRN_BEFORE_UNIFORMS);
extern const trn_uniform_group trn_before_uniforms; /* trn_before_ */

/* A view at one update. */
typedef struct trn_moment {
    double eye[3], time;
    float clip[4][4];
} trn_moment;

trn_moment trn_moment_of(const trn_camera *camera, double time);

void trn_before_describe(const terrain_world *world, const trn_camera *camera,
                         const trn_moment *before, trn_before_values *values);

#endif
