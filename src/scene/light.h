/* The light that falls on the land, and the clouds that shade it, for shaders. The air between the
 * land and the eye is the sky's: see sky/air.h. */
#ifndef TRN_SCENE_LIGHT_H
#define TRN_SCENE_LIGHT_H

#include "scene/camera.h"
#include "world/sky/air.h"

/* world/sky/daylight.h and air.h say what each is. At night the "sun" is the moon. */
#define TRN_LIGHT_UNIFORMS(ONE, MANY)                                                              \
    ONE(mediump, vec3, sun) /* toward it */                                                        \
    ONE(mediump, vec3, sun_color)                                                                  \
    ONE(mediump, vec3, ambient)                                                                    \
    ONE(mediump, vec3, bounce)                                                                     \
    ONE(mediump, vec3, sideways)                                                                   \
    ONE(mediump, float, colorless) /* how far albedos are greyed */                                \
    ONE(mediump, float, wetness)                                                                   \
    ONE(mediump, float, snow)      /* how much of it lies, 0 to 1 */                               \
    ONE(mediump, float, rain)      /* how hard it falls */                                         \
    ONE(highp, vec2, cloud_origin) /* the eye's coordinate in their pattern */                     \
    ONE(highp, float, cloud_rise)  /* from the eye up to their base */                             \
    ONE(highp, vec2, cloud_slant)                                                                  \
    ONE(mediump, float, cloud_threshold)                                                           \
    ONE(mediump, float, cloud_shadow)

TRN_UNIFORM_STRUCT(trn_light_values, TRN_LIGHT_UNIFORMS);
extern const trn_uniform_group trn_light_uniforms; /* trn_light_ */

void trn_light_describe(const terrain_world *world, const terrain_renderer_config *config,
                        const trn_camera *camera, double time, trn_light_values *values);

#endif
