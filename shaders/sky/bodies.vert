/* A triangle at the far plane for the sun, for the moon, and for each star. As geometry they cost
 * nothing where they are not, and a star keeps its light as it moves between pixels. */
#include "kernels/hash.h"
#include "kernels/math.h"

#define TRN_VARYING out
#include "sky/bodies.glsl"

/* In pixels. A smaller star would flicker as the view turns. */
#define STAR_RADIUS 1.7

/* Evenly spread over the sphere. */
vec3 star_direction(uint bits)
{
    vec2 random = unpackUnorm2x16(bits);
    float up = 2.0 * random.x - 1.0, level = sqrt(max(1.0 - up * up, 0.0));
    return trn_sky_star_axes[0] * (level * trn_sin_turns(random.y)) + trn_sky_star_axes[1] * up +
           trn_sky_star_axes[2] * (level * trn_sin_turns(random.y + 0.25));
}

/* Stars come in order of brightness, and each magnitude has some three times as many as the last.
 */
mediump vec3 star_color(int rank, uint bits, vec3 direction)
{
    mediump vec2 random = unpackUnorm4x8(bits).xy;
    mediump float low = 1.0 - clamp(2.5 * (direction.y - trn_air_horizon), 0.0, 1.0);
    mediump float twinkle = trn_sin_turns(trn_camera_time * float(2u + (bits >> 30)) + random.y);
    mediump float brightness = 22.0 * pow(float(rank + 12), -0.8) * (1.0 - low * low) *
                               (1.0 + (0.08 + 0.3 * low) * twinkle);
    bool behind_moon = distance(direction, trn_sky_to_bodies[TRN_MOON]) < TRN_GLARE_RADIUS;
    return mix(vec3(0.7, 0.85, 1.2), vec3(1.2, 0.95, 0.7), random.x * random.x) *
           (behind_moon ? 0.0 : brightness * trn_sky_stars);
}

void main()
{
    body = gl_VertexID / 3;
    vec3 direction = trn_sky_to_bodies[min(body, TRN_MOON)];
    float radius = TRN_GLARE_RADIUS;
    color = trn_sky_discs[min(body, TRN_MOON)];
    if (body > TRN_MOON) {
        uint bits = trn_hash(uint(body) * 0x9e3779b9u);
        direction = star_direction(bits);
        color = star_color(body, trn_hash(bits), direction);
        radius = STAR_RADIUS * exp2(trn_camera_pixel_log);
    }

    mediump vec2 corner = trn_disc_corner(gl_VertexID % 3);
    vec3 right = normalize(vec3(-direction.z, 0.0, direction.x + 1e-6));
    vec3 ray = direction + radius * (corner.x * right + corner.y * cross(right, direction));
    clip_place = (trn_camera_clip * vec4(ray, 0.0)).xyw;
    gl_Position = vec4(clip_place.xy, trn_camera_far_depth * clip_place.z, clip_place.z);
    offset_and_up = vec3(corner, ray.y - trn_air_horizon);
}
