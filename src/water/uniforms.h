/* The values that the water's shaders read, as trn_water_color and so on. */
#ifndef TRN_WATER_UNIFORMS_H
#define TRN_WATER_UNIFORMS_H

#include "gpu/uniforms.h"

#define TRN_WATER_UNIFORMS(ONE, MANY)                                                              \
    ONE(highp, float, sea_level)                                                                   \
    ONE(highp, float, flat_sea_depth) /* that ground at exactly the sea's level is drawn with */   \
    ONE(highp, vec3, viewer)      /* from the eye: 0, or far back along an orthographic view */    \
    ONE(highp, int, submerged)    /* whether the eye is */                                         \
    ONE(mediump, vec3, cloud_lit) /* see world/sky/daylight.h */                                   \
    ONE(mediump, vec3, cloud_shade)                                                                \
    ONE(mediump, vec3, color)                                                                      \
    ONE(mediump, float, murk)          /* 1 / clarity */                                           \
    ONE(mediump, float, channel_depth) /* for a half width of 1 m */                               \
    ONE(mediump, float, mirror_share)  /* 0 while the mirror's table is not filled */              \
    ONE(highp, float, woods_height)    /* as the mirror shows them; 0 for none */                  \
    ONE(highp, vec2, mirror_rows)      /* a scale and an offset: see water/mirror.glsl */          \
    ONE(highp, int, mirror_due)        /* a bit for each sector to fill */

TRN_UNIFORM_STRUCT(trn_water_values, TRN_WATER_UNIFORMS);

#endif
