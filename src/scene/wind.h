/* The wind around one view's eye, for shaders. */
#ifndef TRN_SCENE_WIND_H
#define TRN_SCENE_WIND_H

#include "scene/camera.h"

#define TRN_WIND_UNIFORMS(ONE, MANY)                                                               \
    ONE(highp, vec2, gust_origin)  /* where the eye is in the fine noise, in cells */              \
    ONE(highp, vec2, broad_origin) /* and in the broad one */                                      \
    ONE(highp, vec2, velocity)     /* the mean, in m/s along x and z */                            \
    ONE(highp, float, cells_per_meter)                                                             \
    ONE(highp, float, gustiness)                                                                   \
    ONE(highp, float, wave_strength) /* how plainly gusts show on a field */

TRN_UNIFORM_STRUCT(trn_wind_values, TRN_WIND_UNIFORMS);
extern const trn_uniform_group trn_wind_uniforms; /* trn_wind_ */

void trn_wind_describe(const terrain_world *world, const trn_camera *camera, double time,
                       trn_wind_values *values);

#endif
