/* Draws the built-in patterns. Each tiles over the unit square, and is designed for the sizes at
 * which src/field/palette.c uses it: rock is grain and lichen over 2 m, beds and joints over 16 m,
 * and buttresses beyond.
 *
 * Each gives its height in widths of the tile, its brightness, and an accent: flowers on turf, and
 * elsewhere warmth. relief.comp makes the final texture of that, and takes out the means.
 *
 * All are made of the same four fields of noise, at sizes of their own, which keeps this small. */
#include "common/palette.h"
#include "common/tiling.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray drafts;

#define SIDE float(1 << TRN_PATTERN_SHIFT)

struct fields {
    float fine, broad; /* sums of octaves */
    vec4 large, small; /* see trn_tiling_cells */
};

/* For each pattern: the cells across of the two sums, and how far they warp the Voronoi cells. */
const vec3 sums[TRN_PATTERNS] = vec3[](
    vec3(16, 7, 0.004), vec3(64, 3, 0), vec3(30, 8, 0.003), vec3(30, 8, 0.008), vec3(30, 9, 0.002),
    vec3(24, 7, 0.002), vec3(30, 8, 0), vec3(48, 10, 0.005), vec3(44, 9, 0.003), vec3(64, 9, 0),
    vec3(20, 6, 0.007), vec3(18, 6, 0.005), vec3(27, 9, 0.008), vec3(36, 14, 0.002), vec3(20, 4, 0),
    vec3(50, 12, 0.002), vec3(44, 11, 0.006), vec3(64, 9, 0), vec3(50, 11, 0.003));

/* And the large and the small Voronoi cells, along u and v. */
const vec4 cells[TRN_PATTERNS] =
    vec4[](vec4(23, 23, 58, 58), vec4(8), vec4(19, 19, 45, 45), vec4(8), vec4(11, 11, 8, 8),
           vec4(33, 33, 8, 8), vec4(8), vec4(36, 36, 60, 60), vec4(40, 40, 70, 70), vec4(8),
           vec4(5, 7, 15, 23), vec4(9, 8, 23, 30), vec4(13, 14, 31, 43), vec4(14, 4, 37, 11),
           vec4(8), vec4(21, 21, 62, 62), vec4(30, 30, 150, 150), vec4(8), vec4(23, 23, 49, 49));

float luck_of(vec4 cell)
{
    return fract(29.0 * cell.z);
}

/* Blades seen from above: strokes that lean with their clump, the highest one on top. */
vec3 blades(vec2 uv, int strokes)
{
    const float clumps = 13.0;
    vec2 point = uv * clumps;
    vec3 top = vec3(0.0, -0.7, 0.0);
    for (int i = 0; i < 9 * strokes; i++) {
        vec2 cell = floor(point) + vec2(i % 3 - 1, i / 3 % 3 - 1);
        uint hash = trn_tiling_hash(cell, vec2(clumps), 1u);
        vec4 clump = unpackUnorm4x8(hash) - 0.5,
             own = unpackUnorm4x8(trn_hash(hash + uint(i / 9))) - 0.5;
        vec2 reach = 0.95 * normalize(own.zw + 0.7 * clump.xy + 1e-3);
        vec2 offset = point - (cell + 0.5 + own.xy);
        float along = dot(offset, reach) / dot(reach, reach);
        float across = dot(offset, vec2(-reach.y, reach.x)) - 0.3 * own.z * along * along;
        float luck = fract(37.0 * own.x + 11.0 * own.w);
        float height = (0.55 + 0.45 * along) * (0.6 + 0.4 * luck + 0.4 * clump.z);
        float inside = (1.0 - smoothstep(0.02, 0.08, abs(across) + 0.04 * along * along)) *
                       float(abs(along) < 1.0);
        if (height > top.x)
            top = mix(top, vec3(height, 1.4 * height - 0.5, 0.0), inside);
    }
    return vec3(0.002 * top.x, top.y, 0.0);
}

/* Tufts seen from the side, with v up. The lower ones stand in front, and each blade is dark at its
 * root. */
vec3 sward(vec2 uv, fields at)
{
    const vec2 tufts = vec2(15.0, 24.0);
    vec2 point = uv * tufts;
    float light = -0.55;
    for (int i = 0; i < 12 * 7; i++) {
        vec2 cell = floor(point) + vec2(i / 7 % 3 - 1, -(i / 21));
        uint hash = trn_tiling_hash(cell, tufts, 2u);
        vec4 tuft = unpackUnorm4x8(hash), own = unpackUnorm4x8(trn_hash(hash + uint(i % 7))) - 0.5;
        vec2 offset = point - cell - tuft.xy - vec2(0.7 * own.x, 0.0);
        float up = offset.y / ((1.7 + 1.1 * tuft.z) * (0.85 + 0.4 * own.y));
        float across = offset.x - (0.7 * own.x + 0.7 * own.z) * up * (0.5 + 0.5 * up);
        float inside = clamp(1.3 - 0.9 * up * up - 15.0 * abs(across), 0.0, 1.0) *
                       smoothstep(0.0, 0.3, up) * float(up < 1.0);
        light = mix(light, 1.1 * up - 0.45 + 0.5 * own.w + 0.45 * (tuft.w - 0.5), inside);
    }
    return vec3(0.0, light + 0.12 * at.broad, 0.0);
}

/* A dot of `radius` in the share of the cells that `chance` gives. */
float speck(vec4 cell, float radius, float chance)
{
    return (1.0 - smoothstep(0.4 * radius, radius, cell.x)) * float(cell.z < chance);
}

/* Clumps with lit tips and dark gaps, and single flowers. */
vec3 tussocks(fields at)
{
    float dome = (0.75 - at.large.x) * (0.3 + at.large.z);
    return vec3(0.005 * dome + 0.002 * at.broad, 0.3 * dome + 0.3 * at.fine + 0.08 * at.broad,
                0.7 * speck(at.small, 0.26, 0.5 * at.broad - 0.05));
}

/* A field from afar: mottled sward, dark rushes in groups, and drifts of flowers. */
vec3 meadow(fields at)
{
    float rushes = speck(at.large, 0.2 + 0.35 * luck_of(at.large), -0.02 - 0.4 * at.broad);
    return vec3(0.0012 * at.fine + 0.003 * at.broad + 0.002 * rushes,
                0.2 * at.fine + 0.09 * at.broad - 0.55 * rushes,
                0.3 * speck(at.small, 0.45, 0.9 * at.broad - 0.12));
}

/* A broken face: each cell is a tilted plane, with a crack along those edges that are `open`. Gives
 * the height in cells, and the brightness. */
vec2 facet(vec4 cell, float crack_width, float open)
{
    float inside = smoothstep(0.0, crack_width, cell.y - cell.x);
    return vec2((cell.w + 0.5 * (cell.z - 0.5)) * mix(0.75, 1.0, inside),
                0.25 * (luck_of(cell) - 0.5) - 0.6 * (1.0 - inside) * smoothstep(0.0, 0.5, open));
}

/* Beds of uneven thickness along v, which runs up a cliff. Each leans back toward a ledge on top
 * and is undercut below. Gives the height in beds, and the brightness. */
vec2 strata(vec2 uv, float beds, fields at, uint seed)
{
    /* A bed steps up or down from one block to the next. */
    float place = uv.y * beds + 0.45 * trn_sin_turns(5.0 * uv.y) +
                  0.35 * trn_sin_turns(8.0 * uv.y) + 0.22 * at.broad + 0.4 * at.large.z;
    vec4 bed = unpackUnorm4x8(trn_tiling_hash(vec2(0.0, floor(place)), vec2(1.0, beds), seed));
    float up = fract(place);
    float hardness = smoothstep(0.2, 0.9, bed.x + 0.45 * trn_sin_turns(3.0 * uv.x + bed.z) * bed.w);
    float profile = smoothstep(0.0, 0.14, up) * (1.0 - smoothstep(0.55, 1.0, up));
    return vec2(hardness * profile,
                0.25 * (bed.y - 0.5) - 0.4 * hardness * (1.0 - smoothstep(0.05, 0.22, up)));
}

/* `size` is 0 to 2. The accent also makes the borders of rock and snow ragged. */
vec3 rock(vec2 uv, fields at, int size)
{
    vec2 beds = strata(uv, size == 0 ? 13.0 : 19.0, at, uint(size));
    float accent = 0.42 * at.broad + 0.2 * at.fine;
    if (size == 2) {
        /* No crack shows from so far, and whole cells would read as masonry: only ribs and beds,
         * and crags in patches. The grain, a texel or two wide, keeps it as crisp as the trees. */
        float crags = smoothstep(-0.3, 0.3, at.broad),
              grain = trn_tiling_noise(uv, vec2(110.0), 9u);
        float ribs = -0.014 * abs(at.broad) - 0.0022 * abs(at.fine) +
                     0.007 * at.small.w * luck_of(at.large) + 0.0011 * grain * (0.4 + crags);
        return vec3(ribs + 0.004 * beds.x, 0.5 * beds.y + 0.1 * at.fine + 0.22 * grain,
                    1.4 * accent + 0.3 * grain);
    }
    vec2 blocks = facet(at.large, 0.06, at.broad - 0.25),
         chips = facet(at.small, 0.18, -at.broad - 0.1);
    vec3 weights = size == 0 ? vec3(1.0, 0.8, 0.3) : vec3(0.45, 0.8, 0.6);
    /* Some blocks are smooth slabs, and others are shattered. */
    weights.y *= 0.25 + 1.1 * smoothstep(0.25, 0.7, luck_of(at.large));
    return vec3(dot(weights, vec3(0.04 * blocks.x, 0.014 * chips.x, 0.011 * beds.x)) +
                    0.001 * at.fine,
                dot(weights, vec3(blocks.y, 0.7 * chips.y, beds.y)) + 0.1 * at.fine,
                accent + 0.3 * (blocks.x + chips.x));
}

/* A sandstone wall: upright slabs and joints, with dark stains that run down them. */
vec3 columns(fields at)
{
    vec2 slabs = facet(at.large, 0.12, 0.4 + at.broad), flakes = facet(at.small, 0.2, -at.broad);
    float stain = smoothstep(0.1, 0.7, at.broad + 0.3 * at.fine);
    slabs.x *= smoothstep(0.0, 0.3, at.large.y - at.large.x); /* a step would be a black fleck */
    return vec3(0.022 * slabs.x + 0.007 * flakes.x + 0.0004 * at.fine,
                0.8 * slabs.y + 0.5 * flakes.y - 0.17 * stain + 0.05 * at.fine,
                0.4 * at.broad + 0.3 * slabs.x);
}

/* Level beds, thick and thin, which swell and pinch out along u. The accent marks the pale ones. */
vec3 beds(vec2 uv, fields at)
{
    at.large.z = 0.0;
    vec2 thick = strata(uv, 21.0, at, 5u), thin = strata(uv, 59.0, at, 6u);
    float pale = trn_tiling_noise(uv + vec2(0.0, 0.004 * at.broad), vec2(2.0, 31.0), 7u);
    return vec3(0.007 * thick.x + 0.003 * thin.x, 1.3 * thick.y + 0.9 * thin.y,
                smoothstep(0.15, 0.5, pale) - 0.5 * smoothstep(0.1, 0.4, -pale));
}

/* Angular stones, `across` to a tile, in the share of the cells that `fill` gives. Gives their
 * height in widths of the tile, their brightness, and their outline. */
vec3 stones(vec4 cell, float across, float fill)
{
    float inside =
        smoothstep(0.03, 0.25, min(cell.y - cell.x, 0.45 + 0.4 * luck_of(cell) - cell.x)) *
        float(cell.z < fill);
    return vec3(inside * (0.25 + 0.3 * cell.w) / across, 0.6 * luck_of(cell) - 0.1, inside);
}

vec3 earth(fields at)
{
    vec3 grit = stones(at.small, 58.0, 0.25 + 0.25 * at.broad),
         pebbles = stones(at.large, 23.0, 0.09);
    return vec3(0.002 * at.fine + 0.6 * grit.x + pebbles.x,
                0.18 * at.fine + grit.y * grit.z + (0.2 + pebbles.y) * pebbles.z,
                0.2 * at.broad - 0.7 * max(grit.z, pebbles.z));
}

vec3 gravel(fields at)
{
    vec3 small = stones(at.small, 45.0, 1.0), large = stones(at.large, 19.0, 0.3 + 0.3 * at.broad);
    return vec3(max(small.x, large.x),
                mix(mix(-0.3, small.y, small.z), 0.1 + large.y, large.z) + 0.08 * at.fine,
                fract(7.0 * mix(small.y, large.y, step(0.5, large.z))) - 0.5);
}

/* Bare ground from a few steps away: drifts of stones on a crust. */
vec3 stony(fields at)
{
    vec3 small = stones(at.small, 62.0, 0.12 + 0.4 * at.broad),
         large = stones(at.large, 21.0, 0.03 + 0.06 * at.broad);
    return vec3(0.0012 * at.broad + 0.0005 * at.fine + max(0.9 * small.x, 0.7 * large.x),
                0.13 * at.fine - 0.08 * at.broad + small.z * (1.4 * small.y - 0.45) +
                    large.z * (large.y - 0.35),
                0.25 * at.broad + 0.5 * max(small.z, large.z));
}

vec3 cobbles(fields at)
{
    float dome = 1.0 - exp(-6.0 * (at.large.y - at.large.x));
    return vec3(0.012 * dome + 0.0004 * at.fine,
                0.6 * dome + 0.35 * at.large.z + 0.1 * at.fine - 0.5,
                0.8 * luck_of(at.large) - 0.4);
}

/* Wind ripples, steeper on the lee side, that fork and fade. */
vec3 ripples(vec2 uv, fields at)
{
    float phase =
        12.0 * uv.x + 4.0 * uv.y + 0.6 * trn_tiling_noise(uv, vec2(5.0), 3u) + 0.08 * at.broad;
    float ripple = trn_sin_turns(phase + 0.1 * trn_sin_turns(phase));
    return vec3(0.004 * ripple * (1.0 + 0.3 * at.broad), 0.3 * at.fine + 0.15 * ripple,
                -0.2 * ripple);
}

#include "ground/wood_patterns.glsl"

/* Any bare ground from afar. */
vec3 mottle(fields at)
{
    float stone = speck(at.large, 0.15 + 0.25 * luck_of(at.large), 0.12 + 0.3 * at.broad);
    return vec3(0.003 * at.broad + 0.0007 * at.fine + 0.002 * stone,
                0.16 * at.fine + 0.08 * at.broad - 0.15 * stone, 0.3 * at.broad);
}

/* Dry ground from afar: dark bushes in drifts, on pale crusts. */
vec3 scrub(fields at)
{
    float bush = max(speck(at.large, 0.25 + 0.2 * luck_of(at.large), 0.2 + 0.35 * at.broad),
                     0.8 * speck(at.small, 0.3 + 0.2 * luck_of(at.small), 0.25 + 0.5 * at.broad));
    return vec3(0.001 * at.broad + 0.0006 * at.fine + 0.004 * bush,
                0.14 * at.fine - 0.06 * at.broad - 1.05 * bush, 0.2 * at.broad - 0.9 * bush);
}

vec3 draw(int pattern, vec2 uv, fields at)
{
    switch (pattern) {
    case TRN_PATTERN_EARTH:
        return earth(at);
    case TRN_PATTERN_RIPPLES:
        return ripples(uv, at);
    case TRN_PATTERN_GRAVEL:
        return gravel(at);
    case TRN_PATTERN_LEAVES:
        return leaves(uv, at);
    case TRN_PATTERN_COBBLES:
        return cobbles(at);
    case TRN_PATTERN_MOTTLE:
        return mottle(at);
    case TRN_PATTERN_BLADES:
        return blades(uv, 9);
    case TRN_PATTERN_SWARD:
        return sward(uv, at);
    case TRN_PATTERN_TUSSOCKS:
        return tussocks(at);
    case TRN_PATTERN_MEADOW:
        return meadow(at);
    case TRN_PATTERN_CROWNS:
        return crowns(uv, at);
    case TRN_PATTERN_COLUMNS:
        return columns(at);
    case TRN_PATTERN_BEDS:
        return beds(uv, at);
    case TRN_PATTERN_STONES:
        return stony(at);
    case TRN_PATTERN_SCRUB:
        return scrub(at);
    case TRN_PATTERN_MOSS:
        return moss(uv, at);
    default:
        return rock(uv, at, pattern - TRN_PATTERN_ROCK);
    }
}

void main()
{
    int pattern = int(gl_GlobalInvocationID.z);
    vec2 uv = vec2(gl_GlobalInvocationID.xy) / SIDE;
    uint seed = 16u * uint(pattern);
    vec3 sum = sums[pattern];
    fields at;
    at.fine = trn_tiling_fbm(uv, sum.xx, sum.x > 32.0 ? 2 : 3, 0.85, seed);
    /* Ribs and stains run down a cliff. */
    bool upright = pattern == TRN_PATTERN_ROCK + 2 || pattern == TRN_PATTERN_COLUMNS;
    at.broad = trn_tiling_fbm(uv, vec2(sum.y, upright ? 4.0 : sum.y), 3, 0.65, seed + 4u);
    vec2 warped = uv + sum.z * vec2(at.broad + 0.5 * at.fine, at.fine - 0.5 * at.broad);
    at.large = trn_tiling_cells(warped, cells[pattern].xy, seed + 8u);
    at.small = trn_tiling_cells(warped, cells[pattern].zw, seed + 9u);

    /* The height takes two bytes, and spans a quarter of the tile's width. */
    vec3 drawn = draw(pattern, uv, at);
    float height = clamp(0.5 + 4.0 * drawn.x, 0.0, 1.0) * 255.0;
    imageStore(drafts, ivec3(gl_GlobalInvocationID),
               vec4(floor(height) / 255.0, fract(height), 0.5 + 0.4 * drawn.yz));
}
