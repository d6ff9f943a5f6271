/* Lays the built-in patterns, and a game's pictures, on the ground.
 *
 * A pattern's size grows eightfold with distance, step by step, and two sizes are always added, so
 * there is detail from a pixel up to some hundreds at any distance. No repeat shows, because the
 * patterns hold nothing broad for the eye to latch on to, and because each size is slowly sheared,
 * so that no two tiles have the same shape.
 *
 * There is one projection, along the axis that the ground faces most. Blending three would triple
 * the fetches, and in patterns so broken the seams pass for more cracks. All fetches name their
 * mip level, so they can stand in branches. */
#include "field/ground.glsl"

/* Each layer is around 0.5: the slopes along u and v, brightness, and an accent. */
layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2DArray trn_patterns;
layout(binding = TRN_UNIT_OWN_1) uniform mediump sampler2DArray trn_pictures;

/* All of a projection but its coordinates, which need highp. */
struct trn_projection {
    bool from_side, along_x;
    mediump int range;    /* 0, 1 or 2 */
    mediump float level;  /* the smaller size's mip level */
    mediump vec2 weights; /* of the smaller size and the larger */
};

/* From above. `range` has a fraction; `footprint` is log2 of a pixel's size in metres. */
trn_projection trn_level_projection(mediump float range, mediump float footprint)
{
    /* The largest size alone is soft, so the one before it never fades out. */
    range = clamp(range, 0.45, float(TRN_RANGES) - 0.42);
    mediump float whole = floor(range), part = range - whole;
    return trn_projection(false, false, int(whole),
                          footprint + float(TRN_PATTERN_SHIFT - 1) - 3.0 * whole,
                          min(vec2(-2.4, 1.4) * part + vec2(2.4, 0.0), 1.0));
}

/* From 40 degrees on, where cliffs begin, patterns are laid from the side, so that their beds lie
 * level. */
trn_projection trn_turn_projection(trn_projection projection, mediump vec3 normal)
{
    projection.from_side = dot(normal.xz, normal.xz) > 0.42;
    projection.along_x = projection.from_side && abs(normal.x) > abs(normal.z);
    return projection;
}

/* In metres. From the side, v runs up. */
vec2 trn_project(trn_projection projection, vec3 anchored)
{
    return vec2(projection.along_x ? anchored.z : anchored.x,
                projection.from_side ? anchored.y : anchored.z);
}

/* The texture coordinates of both sizes, before any shear. */
vec4 trn_pattern_places(trn_projection projection, vec2 projected)
{
    vec2 smaller = ldexp(projected, ivec2(-1 - 3 * projection.range));
    return vec4(smaller, smaller / 8.0);
}

/* Each axis is pushed by a wave along the other, of 2.3 tiles. This is its phase, -0.5 to 0.5. */
vec4 trn_shear_phases(vec4 places)
{
    vec4 phases = places.yxwz * (7.0 / 16.0);
    return phases - roundEven(phases);
}

/* A smooth wave, which also folds the rock's beds. `fold` is 8 times its height, in tiles. */
vec4 trn_fold(vec4 places, float fold)
{
    vec4 phases = trn_shear_phases(places);
    return places + phases * (fold - 2.0 * fold * abs(phases));
}

/* A cheaper one, for patterns that have no line to show its kinks. */
vec4 trn_zigzag(vec4 places)
{
    return places + 0.45 * abs(trn_shear_phases(places));
}

mediump vec4 trn_fetch_patterns(trn_projection projection, vec4 coordinates, vec2 layers)
{
    mediump vec4 smaller =
        textureLod(trn_patterns, vec3(coordinates.xy, layers.x), projection.level);
    mediump vec4 larger =
        textureLod(trn_patterns, vec3(coordinates.zw, layers.y), projection.level - 3.0);
    mediump vec2 weights = projection.weights;
    return smaller * (2.0 * weights.x) + (larger * (2.0 * weights.y) - (weights.x + weights.y));
}

/* Slopes along u and v, along the world's axes. */
mediump vec3 trn_tilt(trn_projection projection, mediump vec2 slope)
{
    return vec3(projection.along_x ? 0.0 : slope.x, projection.from_side ? slope.y : 0.0,
                projection.along_x     ? slope.x
                : projection.from_side ? 0.0
                                       : slope.y);
}

/* Level beds, by the height alone, so that they run on from one cliff to the next. They repeat
 * every 256 m, which gives the pattern a texel a metre. */
void trn_lay_beds(vec3 anchored, mediump float footprint, mediump float strength,
                  inout mediump vec3 tone, inout mediump vec3 tilt)
{
    vec2 place = vec2((anchored.x + anchored.z) / 2048.0, anchored.y / 256.0);
    mediump vec4 beds =
        strength * (textureLod(trn_patterns, vec3(place, TRN_PATTERN_BEDS), footprint) * 2.0 - 1.0);
    tone *= 1.0 + 0.4 * beds.z + vec3(0.1, 0.24, 0.3) * beds.w;
    tilt.y += 0.7 * beds.y;
}

/* Where a game's picture replaces `finish`, multiplies the tone by it, and puts it in the place of
 * `detail`. Far off, where it would show its tiling or blur to one colour, the pattern comes back.
 */
void trn_lay_picture(trn_projection projection, vec2 projected, mediump float footprint, int finish,
                     inout mediump vec3 tone, inout mediump vec4 detail)
{
    vec4 picture = trn_look.finishes[finish].picture;
    if (picture.x == 0.0)
        return;
    mediump vec4 gain = trn_look.finishes[finish].picture_gain;
    vec2 place = projected * picture.x * vec2(1.0, projection.from_side ? -1.0 : 1.0);
    mediump float level = footprint + picture.y;
    tone *= textureLod(trn_pictures, vec3(place, picture.z), level).rgb * gain.rgb;

    /* As a tile shrinks from 64 pixels to 16. */
    detail *= clamp(0.5 * (footprint + log2(picture.x)) + 3.0, 0.0, 1.0);
    if (TRN_SHADING != TRN_SHADING_BAKED && gain.w > 0.0) {
        mediump vec3 normal =
            textureLod(trn_pictures, vec3(place, picture.w), level).rgb * 2.0 - 1.0;
        detail.xy += normal.xy * vec2(-1.0, projection.from_side ? -1.0 : 1.0) / max(normal.z, 0.3);
    }
}
