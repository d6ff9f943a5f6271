/* Clouds with depth: heaps on a common base, as high as the pattern of kernels/clouds.h is above
 * its threshold, and roughened by billows, which are smaller copies of it stacked in sheets.
 *
 * A ray takes a few samples through the layer. What it samples is a signed field, which is nearly
 * linear between them, so each stretch is integrated exactly and no slices show. The cloud is then
 * lit once, at the mean of the places that the ray saw; with full shading, at each of them.
 *
 * Define TRN_FROM_BELOW as true for an eye that is always under the layer. The samples' heights are
 * then constants. */
#include "common/air.glsl"
#include "kernels/atmosphere.h"

#define TRN_CLOUD_SHEETS 7
#if TRN_SHADING == TRN_SHADING_BAKED
#define TRN_CLOUD_STEPS TRN_CLOUD_SHEETS
#elif TRN_SHADING == TRN_SHADING_FULL
#define TRN_CLOUD_STEPS (4 * TRN_CLOUD_SHEETS)
#else
#define TRN_CLOUD_STEPS (2 * TRN_CLOUD_SHEETS)
#endif

/* The billows are this many times smaller. A whole number, since the pattern's coordinate wraps. */
#define TRN_BILLOW_SCALE 6.0
#define TRN_BILLOW_STRENGTH 0.34

/* In mip levels. Billows much smaller than a step would show as slices. */
#define TRN_BILLOW_BLUR (TRN_CLOUD_STEPS == TRN_CLOUD_SHEETS ? 1.0 : 0.0)

/* Seven sheets would show as slices at a slant. So the cheapest shading, from below, paints its
 * billows on the dome of the sky, where they are round from every side, and fetches them once for a
 * ray. The clouds drift through them, and so seem to boil slowly. */
#define TRN_DOMED_BILLOWS (TRN_SHADING == TRN_SHADING_BAKED && TRN_FROM_BELOW)

/* Per metre, for each unit of the field, and the most in one step. More of either gives hard edges,
 * on which the coarse grid shows. */
#define TRN_CLOUD_EXTINCTION 0.16
#define TRN_STEP_EXTINCTION (TRN_DOMED_BILLOWS ? 17.0 : 36.0)

/* Metres. A flatter ray is followed no further into the layer: its steps would skip whole heaps. */
#define TRN_LONGEST_MARCH (1900.0 + 180.0 * float(TRN_CLOUD_STEPS))

/* A place in the layer is a coordinate in the pattern, and a height of 0 to 1. */
const vec3 trn_layer_scale = 1.0 / vec3(TRN_CLOUD_TILE, TRN_CLOUD_TILE, TRN_CLOUD_THICKNESS);

/* What is the same all along a ray. */
struct trn_cloud_look {
    mediump float level; /* of the noise texture's mipmaps */
    mediump float threshold;
    mediump vec2 billows; /* with TRN_DOMED_BILLOWS: the ray's, and that toward the light */
};

/* Positive inside a cloud without its billows. The rim of the base curls up. */
mediump float trn_cloud_body(vec3 place, trn_cloud_look look)
{
    mediump float height = place.z;
    mediump float needed = max(height * (0.08 + 0.36 * height) - 0.015, 0.05 - 0.5 * height);
    return trn_cloud_noise(place.xy, look.level) - look.threshold - needed;
}

mediump float trn_billow(vec2 coordinate, float sheet, trn_cloud_look look)
{
    return trn_cloud_noise(coordinate.yx * TRN_BILLOW_SCALE + sheet * vec2(0.38, 0.23),
                           look.level + log2(TRN_BILLOW_SCALE) + TRN_BILLOW_BLUR);
}

mediump float trn_domed_billow(vec3 ray)
{
    vec2 place = 1.5 * ray.xz / (ray.y + 0.6) + 2.0 * trn_light_cloud_origin;
    /* A ray through many sheets meets their fullest, so one billow must be fuller to match. */
    return TRN_BILLOW_STRENGTH * (trn_cloud_noise(place, 1.2) - 0.43);
}

mediump float trn_cloud_field(vec3 place, trn_cloud_look look, bool on_sheet)
{
    if (TRN_DOMED_BILLOWS)
        return trn_cloud_body(place, look) + look.billows.x;
    float sheets = place.z * float(TRN_CLOUD_SHEETS), sheet = floor(sheets + 1e-3);
    mediump float billow = trn_billow(place.xy, sheet, look);
    if (!on_sheet)
        billow = mix(billow, trn_billow(place.xy, sheet + 1.0, look), sheets - sheet);
    if (TRN_SHADING == TRN_SHADING_FULL && TRN_FROM_BELOW) /* wisps, too fine to see from within */
        billow += 0.4 * (trn_cloud_noise(place.xy * 19.0 + 0.6 * place.z, look.level + 3.5) - 0.5);
    return trn_cloud_body(place, look) + TRN_BILLOW_STRENGTH * (billow - 0.5);
}

/* Where a ray enters and leaves the layer, in metres, which curves down to the horizon as the Earth
 * does. The first is not less than the second if it misses. */
vec2 trn_cloud_span(float up)
{
    const float radius = 1000.0 * TRN_EARTH_RADIUS;
    vec2 rises = trn_sky_cloud_rise + vec2(0.0, TRN_CLOUD_THICKNESS);
    vec2 roots = sqrt(max(up * up + 2.0 / radius * rises, 0.0));
    if (!TRN_FROM_BELOW && up < 0.0)
        return max(-2.0 * rises.yx / (roots.yx - up), 0.0) * sign(roots.y);
    return max(2.0 * rises / max(roots + up, 1e-6), 0.0);
}

/* Banks begin only beyond the clouds whose shadows can be seen, which know nothing of them. */
trn_cloud_look trn_look_at_clouds(vec2 coordinate, float away, float up)
{
    float footprint = trn_sky_texel_angle * away * inversesqrt(abs(up) + 0.08);
    mediump float level = log2(footprint * (float(TRN_NOISE_SIZE) / TRN_CLOUD_TILE) + 1e-4);
    mediump float bank = trn_cloud_noise(coordinate / TRN_BANK_SCALE, level - log2(TRN_BANK_SCALE));
    mediump float far = clamp(away / TRN_CLOUD_TILE - 0.6, 0.0, 1.0) * trn_sky_banks;
    return trn_cloud_look(level, trn_light_cloud_threshold + far * (0.5 - bank), vec2(0.0));
}

/* `toward` is the cosine between the ray and the light. */
mediump vec3 trn_light_cloud(vec3 place, trn_cloud_look look, mediump float toward)
{
    /* A low sun is taken to be lower still, so that it lights their bases and not just their rims.
     */
    mediump float dip = max(0.3 - 1.1 * abs(trn_light_sun.y), 0.0);
    vec3 to_light = (trn_light_sun.xzy - vec3(0.0, 0.0, dip)) * trn_layer_scale;
    look.billows.x = look.billows.y;
    mediump float near = trn_cloud_field(place + 85.0 * to_light, look, false);
    mediump float far = trn_cloud_body(place + 320.0 * to_light, look);
    mediump float depth = 20.0 * max(near + 0.025, 0.0) + 26.0 * max(far, 0.0);
    if (TRN_SHADING != TRN_SHADING_BAKED) /* one heap shades the next */
        depth += 20.0 * max(trn_cloud_body(place + 850.0 * to_light, look) + 0.02, 0.0);

    /* Light that is scattered many times goes deep, and thin edges send it straight on. */
    mediump float through = 1.0 / (1.0 + depth * (1.0 + 0.3 * depth));
    mediump float lining = 0.16 / (1.08 - toward) * through * through;
    mediump float overhead = max(trn_cloud_body(vec3(place.xy, place.z + 0.2), look), 0.0);
    mediump float open = 0.6 + (0.6 + 0.3 * place.z) / (1.0 + 12.0 * overhead) - 1.5 * near;
    return trn_sky_cloud_lit * (1.15 * through + lining) + trn_sky_cloud_shade * max(open, 0.4);
}

/* The share of the clouds' contrast that haze leaves. They are so bright that they show through
 * more of it than land does, but in the clearest air they still end short of the horizon. */
mediump float trn_cloud_clearness(float away, float up)
{
    float depth = 0.62 * trn_haze_depth(away, up * away) + 1.2e-5 * away * (1.0 - abs(up));
    return max(1.04 * exp(-depth) - 0.04, 0.0);
}

/* The clouds along a unit vector: their own colour, and their opacity. */
mediump vec4 trn_march_clouds(vec3 ray, out mediump float clearness)
{
    vec2 span = trn_cloud_span(ray.y);
    float way = min(span.y - span.x, TRN_LONGEST_MARCH);
    clearness = trn_cloud_clearness(span.x, ray.y);
    if (way <= 0.0 || clearness <= 0.0)
        return vec4(0.0);

    /* A flat ray from outside climbs faster than it should, so that it still crosses the layer.
     * Near the eye the samples crowd. */
    float start = 0.0, climb = 1.0, crowding = 0.0;
    if (!TRN_FROM_BELOW) {
        start = min(-trn_sky_cloud_rise / TRN_CLOUD_THICKNESS, 1.0);
        climb = mix(ray.y * way / TRN_CLOUD_THICKNESS, -1.0, min(span.x / 4000.0, 1.0));
        crowding = max(0.9 - span.x / 2000.0, 0.0) / float(TRN_CLOUD_STEPS);
    }
    vec3 first = vec3(trn_cloud_coordinate(ray.xz * span.x), start);
    vec3 stride = vec3(ray.xz * (way / TRN_CLOUD_TILE), climb) / float(TRN_CLOUD_STEPS);
    trn_cloud_look look = trn_look_at_clouds(first.xy, span.x + 0.3 * way, ray.y);
    if (TRN_DOMED_BILLOWS)
        look.billows =
            vec2(trn_domed_billow(ray), 0.6 * trn_domed_billow(ray + 0.016 * trn_light_sun));

    mediump float extinction = TRN_CLOUD_EXTINCTION * way / float(TRN_CLOUD_STEPS), last = 0.0;
    mediump float before = trn_cloud_field(first, look, TRN_FROM_BELOW), left = 1.0, steps = 0.0;
    mediump float toward = dot(ray, trn_light_sun);
    mediump vec3 light = vec3(0.0);
    for (int i = 1; i <= TRN_CLOUD_STEPS; i++) {
        mediump float next = float(i) * (1.0 - crowding * float(TRN_CLOUD_STEPS - i));
        mediump float after = trn_cloud_field(first + stride * next, look, false);
        mediump float deep = max(before, after), shallow = min(before, after);
        if (deep > 0.0) {
            mediump float inside = min(deep / (deep - shallow + 1e-4), 1.0);
            mediump float depth = min(extinction * (next - last), TRN_STEP_EXTINCTION) * inside *
                                  0.5 * (deep + max(shallow, 0.0));
            mediump float taken = left - left * exp(-depth);
            mediump float entry = before < after ? 1.0 - inside : 0.0;
            mediump float seen_at =
                mix(last, next, entry + inside * inversesqrt(4.0 + 2.0 * depth));
            steps += taken * seen_at;
            if (TRN_SHADING == TRN_SHADING_FULL)
                light += taken * trn_light_cloud(first + stride * seen_at, look, toward);
            left -= taken;
            if (left < 0.02)
                break;
        }
        before = after;
        last = next;
    }
    if (left > 0.998)
        return vec4(0.0);
    mediump float opacity = 1.0 - left;
    light = TRN_SHADING == TRN_SHADING_FULL
                ? light / opacity
                : trn_light_cloud(first + stride * (steps / opacity), look, toward);
    return vec4(light, min(opacity / 0.98, 1.0));
}
