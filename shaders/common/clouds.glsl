/* Clouds with depth: heaps on a common base, as high as the pattern of kernels/clouds.h is above
 * its threshold, and roughened by a smaller copy of it.
 *
 * A ray takes a few samples through the layer. What it samples is a signed field, which is nearly
 * linear between them, so each stretch is integrated exactly and no slices show. The cloud is then
 * lit once, at the mean of the places that the ray saw. */
#include "common/air.glsl"
#include "kernels/atmosphere.h"

#define TRN_CLOUD_STEPS                                                                            \
    (TRN_SHADING == TRN_SHADING_BAKED ? 7 : TRN_SHADING == TRN_SHADING_FULL ? 28 : 12)

/* The billows are this many times smaller. A whole number, since the pattern's coordinate wraps. */
#define TRN_BILLOW_SCALE 7.0
#define TRN_BILLOW_STRENGTH 0.3

/* Per metre, for each unit of the field. More gives hard edges, which the coarse grid shows. */
#define TRN_CLOUD_EXTINCTION 0.22

/* Metres. A flatter ray is followed no further into the layer: its steps would skip whole clouds.
 */
#define TRN_LONGEST_MARCH (420.0 * float(TRN_CLOUD_STEPS))

/* A place in the layer is a coordinate in the pattern, and a height of 0 to 1. */
const vec3 trn_layer_scale = 1.0 / vec3(TRN_CLOUD_TILE, TRN_CLOUD_TILE, TRN_CLOUD_THICKNESS);

/* What is the same all along a ray. */
struct trn_cloud_look {
    mediump float level; /* of the noise texture's mipmaps */
    mediump float threshold;
};

/* Positive inside a cloud without its billows. The rim of the base curls up. */
mediump float trn_cloud_body(vec3 place, trn_cloud_look look)
{
    mediump float height = place.z;
    mediump float needed = max(height * (0.1 + 0.3 * height) - 0.02, 0.07 - 0.6 * height);
    return trn_cloud_noise(place.xy, look.level) - look.threshold - needed;
}

/* The billows' pattern winds upward, or they would be columns. */
mediump float trn_cloud_field(vec3 place, trn_cloud_look look)
{
    vec2 winding = vec2(0.3, 0.45 * place.z - 0.3) * place.z;
    mediump float billow =
        trn_cloud_noise(place.yx * TRN_BILLOW_SCALE + winding, look.level + log2(TRN_BILLOW_SCALE));
    return trn_cloud_body(place, look) + TRN_BILLOW_STRENGTH * (billow - 0.5);
}

/* Where a ray enters and leaves the layer, in metres, which curves down to the horizon as the Earth
 * does. The first is not less than the second if it misses. */
vec2 trn_cloud_span(float up)
{
    const float radius = 1000.0 * TRN_EARTH_RADIUS;
    vec2 rises = trn_light_cloud_rise + vec2(0.0, TRN_CLOUD_THICKNESS);
    vec2 roots = sqrt(max(up * up + 2.0 / radius * rises, 0.0));
    if (up < 0.0 && rises.x < 0.0)
        return max(-2.0 * rises.yx / (roots.yx - up), 0.0) * sign(roots.y);
    return max(2.0 * rises / max(roots + up, 1e-6), 0.0);
}

/* Banks begin only beyond the clouds whose shadows can be seen, which know nothing of them. */
trn_cloud_look trn_look_at_clouds(vec2 coordinate, float away, vec3 ray)
{
    float footprint = trn_sky_texel_angle * away * inversesqrt(abs(ray.y) + 0.08);
    mediump float level = log2(footprint * (float(TRN_NOISE_SIZE) / TRN_CLOUD_TILE) + 1e-4);
    mediump float bank = trn_cloud_noise(coordinate / TRN_BANK_SCALE, level - log2(TRN_BANK_SCALE));
    mediump float far = clamp(away / TRN_CLOUD_TILE - 0.7, 0.0, 1.0) * trn_sky_banks;
    return trn_cloud_look(level, trn_light_cloud_threshold + far * (0.5 - bank));
}

/* `toward` is the cosine between the ray and the light. */
mediump vec3 trn_light_cloud(vec3 place, trn_cloud_look look, mediump float toward)
{
    vec3 to_light = trn_light_sun.xzy * trn_layer_scale;
    mediump float near = trn_cloud_field(place + 70.0 * to_light, look);
    mediump float far = trn_cloud_body(place + 260.0 * to_light, look);
    mediump float depth = 22.0 * max(near + 0.015, 0.0) + 30.0 * max(far, 0.0);

    /* Light that is scattered many times goes deep, and thin edges send it straight on. */
    mediump float through = 1.0 / (1.0 + depth * (1.0 + 0.35 * depth));
    mediump float lining = 0.1 / (1.08 - toward) * through * through;
    mediump float overhead = max(trn_cloud_body(vec3(place.xy, place.z + 0.2), look), 0.0);
    mediump float open = 0.6 + (0.55 + 0.3 * place.z) / (1.0 + 12.0 * overhead) - 1.5 * near;
    return trn_sky_cloud_lit * (0.8 * through + lining) + trn_sky_cloud_shade * max(open, 0.4);
}

/* The clouds along a unit vector: their own colour, and their opacity. `clearness` is the share of
 * their contrast that the haze leaves. */
mediump vec4 trn_march_clouds(vec3 ray, out mediump float clearness)
{
    clearness = 0.0;
    vec2 span = trn_cloud_span(ray.y);
    float way = min(span.y - span.x, TRN_LONGEST_MARCH);
    /* They are so bright that they show through more haze than land does. */
    mediump float seen = exp(-0.7 * trn_haze_depth(span.x, ray.y * span.x) -
                             1.5e-5 * max(span.x + trn_light_cloud_rise, 0.0));
    if (way <= 0.0 || seen < 0.02)
        return vec4(0.0);
    clearness = (seen - 0.02) / 0.98;

    /* A flat ray climbs faster than it should, so that it still crosses the whole layer. */
    float start = clamp(-trn_light_cloud_rise / TRN_CLOUD_THICKNESS, 0.0, 1.0);
    float climb = span.x > 0.0 ? 1.0 - 2.0 * start : ray.y * way / TRN_CLOUD_THICKNESS;
    vec3 first = vec3(trn_cloud_coordinate(ray.xz * span.x), start);
    vec3 stride = vec3(ray.xz * (way / TRN_CLOUD_TILE), climb) / float(TRN_CLOUD_STEPS);
    trn_cloud_look look = trn_look_at_clouds(first.xy, span.x + 0.3 * way, ray);

    mediump float extinction = TRN_CLOUD_EXTINCTION * way / float(TRN_CLOUD_STEPS);
    mediump float before = trn_cloud_field(first, look), left = 1.0, steps = 0.0;
    for (int i = 1; i <= TRN_CLOUD_STEPS && left > 0.01; i++) {
        mediump float after = trn_cloud_field(first + stride * float(i), look);
        mediump float deep = max(max(before, after), 0.0), shallow = min(before, after);
        mediump float inside = min(deep / (deep - shallow + 1e-4), 1.0);
        mediump float depth = extinction * inside * 0.5 * (deep + max(shallow, 0.0));
        mediump float taken = left - left * exp(-depth);
        mediump float entry = before < after ? 1.0 - inside : 0.0;
        steps += taken * (float(i - 1) + entry + inside * inversesqrt(4.0 + 2.0 * depth));
        left -= taken;
        before = after;
    }
    if (left > 0.998)
        return vec4(0.0);
    vec3 place = first + stride * (steps / (1.0 - left));
    return vec4(trn_light_cloud(place, look, dot(ray, trn_light_sun)),
                min((1.0 - left) / 0.99, 1.0));
}
