/* The light and the air around one view's eye, for shaders. */
#ifndef TRN_SCENE_LIGHT_H
#define TRN_SCENE_LIGHT_H

#include "scene/camera.h"

#define TRN_LIGHT_UNIFORMS(ONE, MANY)                                                              \
    ONE(mediump, vec3, sun) /* toward it */                                                        \
    ONE(mediump, vec3, sun_color)                                                                  \
    ONE(mediump, vec3, ambient)                                                                    \
    ONE(mediump, float, wetness)                                                                   \
    ONE(mediump, float, snow) /* how much of it lies, 0 to 1 */                                    \
    ONE(mediump, vec3, zenith)                                                                     \
    ONE(mediump, vec3, horizon)                                                                    \
    ONE(mediump, vec3, glow)                                                                       \
    ONE(mediump, float, glow_dimming) /* how much blue the glow takes out of the sky */            \
    ONE(highp, float, haze_density)   /* per metre, at the eye */                                  \
    ONE(highp, float, haze_rim)       /* 1 / the view distance */                                  \
    ONE(highp, float, haze_falloff)   /* 1 / the height over which it thins to 37% */              \
    ONE(highp, vec2, cloud_origin)    /* the eye's texture coordinate */                           \
    ONE(highp, float, cloud_height)   /* above the eye */                                          \
    ONE(highp, float, cloud_drawn_height)                                                          \
    ONE(highp, float, cloud_threshold)                                                             \
    ONE(highp, vec2, cloud_slant) /* their shadow's texture offset for each metre below them */    \
    ONE(highp, float, cloud_shadow)

TRN_UNIFORM_STRUCT(trn_light_values, TRN_LIGHT_UNIFORMS);
extern const trn_uniform_group trn_light_uniforms; /* trn_light_ */

void trn_light_describe(const terrain_world *world, const terrain_renderer_config *config,
                        const trn_camera *camera, double time, trn_light_values *values);

#endif
