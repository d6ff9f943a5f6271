/* A picture of one view's sky or clouds, with far fewer texels than the view has pixels.
 *
 * A cloud's depth takes tens of samples along each ray, which a phone cannot pay for each pixel.
 * But clouds have no sharp edges, so a dispatch marches a coarse grid of rays, and the draw only
 * magnifies it. No earlier frame is reused, so a picture never depends on the ones before it. */
#ifndef TRN_SCENE_SKY_BUFFER_H
#define TRN_SCENE_SKY_BUFFER_H

#include "scene/feature.h"

/* The grid's outer texels have their centres on the view's edges, so that the faces of a cube map
 * meet. Its long side lies along the view's, and a place on it runs from 0 to 1. */
#define TRN_SKY_BUFFER_UNIFORMS(ONE, MANY)                                                         \
    ONE(highp, vec3, first_ray)     /* at the place (0, 0); not a unit vector */                   \
    MANY(highp, vec3, ray_spans, 2) /* what it gains along each side */                            \
    ONE(highp, vec2, last_texel)                                                                   \
    ONE(highp, vec2, texel_size) /* in the texture, of which the grid may be a corner */           \
    ONE(highp, vec2, last_coordinate)                                                              \
    ONE(highp, vec2, fray) /* how far a unit of noise pushes a coordinate */                       \
    ONE(highp, float, texel_angle)                                                                 \
    ONE(highp, float, transposed)   /* 1 for a view that is higher than wide */                    \
    ONE(highp, float, window_depth) /* of a normalised depth of 0 */                               \
    ONE(mediump, vec3, cloud_lit)   /* see world/sky/daylight.h */                                 \
    ONE(mediump, vec3, cloud_shade)                                                                \
    ONE(mediump, float, clouds)     /* their opacity is multiplied by it */                        \
    ONE(highp, float, cloud_rise)   /* as they are drawn */                                        \
    ONE(mediump, float, banks)      /* how much their cover varies from place to place */          \
    ONE(mediump, float, stars)      /* how bright they are */                                      \
    MANY(highp, vec3, star_axes, 3) /* of the sphere that they are fixed to */                     \
    MANY(highp, vec3, to_bodies, 2) /* the sun and the moon */                                     \
    MANY(mediump, vec3, discs, 2)   /* their colours */                                            \
    ONE(mediump, vec2, moon_light)  /* the sun's direction there: to the right, and toward us */

TRN_UNIFORM_STRUCT(trn_sky_buffer_values, TRN_SKY_BUFFER_UNIFORMS);
extern const trn_uniform_group trn_sky_buffer_uniforms; /* trn_sky_ */

typedef struct trn_sky_buffer {
    trn_texture texture;
    trn_sky_buffer_values values; /* for the shaders that read it */

    /* With the values, all that the picture depends on. */
    bool filled;
    double eye[3], time;
    uint64_t revision;
    bool fog;
} trn_sky_buffer;

terrain_result trn_sky_buffer_create(const trn_context *context, trn_sky_buffer *buffer,
                                     terrain_error *error);
void trn_sky_buffer_destroy(trn_gpu *gpu, trn_sky_buffer *buffer);

/* How one feature draws the clouds. */
typedef struct trn_cloud_part {
    float share; /* 0 if it does not */
    float rise;  /* from the eye to their base */
} trn_cloud_part;

/* Clouds are behind all land for an eye below them, and then they are part of the sky. Any higher
 * they hide land, and the weather draws them `in_front`. */
trn_cloud_part trn_cloud_part_of(const trn_context *context, const trn_frame *frame, bool in_front);

/* Runs `shader` for each texel, unless it would write what is there. */
terrain_result trn_sky_buffer_fill(const trn_context *context, const trn_frame *frame,
                                   const trn_shader *shader, trn_cloud_part clouds,
                                   trn_sky_buffer *buffer, terrain_error *error);

/* Makes `shader` current, with the picture on its first own unit. */
terrain_result trn_sky_buffer_use(const trn_context *context, const trn_shader *shader,
                                  const trn_sky_buffer *buffer, terrain_error *error);

/* For structs of floats, where equal bits are what makes work needless. */
static inline bool trn_same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

/* The ray through the middle of the screen, and what it gains from there to the right edge and to
 * the top. An orthographic view has one ray for all. */
void trn_camera_rays(const trn_camera *camera, vec3 middle, vec3 right, vec3 up);

#endif
