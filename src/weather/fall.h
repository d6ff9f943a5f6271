/* Falling rain and snow. Nothing is simulated or stored: a particle's place is a hash of its index,
 * moved by the weather's phase and wrapped into a box in front of the eye. So the particles stand
 * in the world as the eye moves through them, and any number may be drawn in the next frame. */
#ifndef TRN_WEATHER_FALL_H
#define TRN_WEATHER_FALL_H

#include "scene/feature.h"

#define TRN_FALL_UNIFORMS(ONE, MANY)                                                               \
    ONE(highp, mat4, clip)                                                                         \
    ONE(highp, float, pixel_size) /* one metre away */                                             \
    ONE(highp, vec3, ahead)       /* where the view looks */                                       \
    ONE(highp, vec3, shift)       /* of the air from the eye, modulo the widest box */             \
    ONE(highp, float, descent)    /* of a particle of the mean speed, modulo 8 such boxes */       \
    ONE(highp, vec3, smear)       /* the way that one goes while the shutter is open */            \
    ONE(highp, float, count)      /* the last few fade in with its fraction */                     \
    ONE(highp, float, radius)                                                                      \
    ONE(highp, float, flutter) /* in metres */                                                     \
    ONE(mediump, float, opacity)                                                                   \
    ONE(mediump, vec2, whiteness) /* the shares of the sky's light and the sun's that it shows */

TRN_UNIFORM_STRUCT(trn_fall_values, TRN_FALL_UNIFORMS);

typedef struct trn_falls {
    trn_fall_values kinds[2]; /* rain and snow; all else is unset where the count is 0 */
} trn_falls;

extern const trn_shader trn_fall_shader;

void trn_falls_plan(const trn_context *context, const trn_frame *frame, trn_falls *falls);

/* The caller has set the blending, and bound a vertex array. */
terrain_result trn_falls_draw(const trn_context *context, const trn_frame *frame,
                              const trn_falls *falls, terrain_error *error);

#endif
