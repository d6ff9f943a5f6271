/* What the woods and the ground hide of the objects behind them.
 *
 * No one tree is opaque, but light that has crossed several is spent. So the nearest trees add up
 * their optical depths in a grid, as a level camera at the eye would see them, in slices of
 * distance. A cell is closed from the slice on at which a tenth would get through. Hardly any
 * does, since trees add to their own impostors' outlines, and all that is near is left out. Trees
 * stand upright in such a picture, so each only marks where in a column its optical depth changes.
 *
 * thicket_fill.comp marks those changes, thicket_sum.comp sums them, and cull.comp asks. All sums
 * are of integers, so the order of invocations does not matter. */
#include "objects/work.glsl"

/* Optical depth is counted in bytes, in fifths. One that overflows only opens its own cell. */
#define TRN_THICKET_UNITS 5.0
#define TRN_THICKET_CLOSED 12u
#define TRN_THICKET_HALVINGS 0.46 /* of distance, from one slice to the one before */

/* Metres along the level camera's axis (x), and to its right (y). */
vec2 trn_thicket_place(vec2 position)
{
    vec2 ahead = trn_cull_thicket_ahead;
    return vec2(dot(position, ahead), dot(position, vec2(-ahead.y, ahead.x)));
}

/* Cells are sampled at whole numbers. */
vec2 trn_thicket_columns(vec2 tangents)
{
    return tangents * trn_cull_thicket_columns.x + trn_cull_thicket_columns.y;
}

vec2 trn_thicket_rows(vec2 tangents)
{
    return tangents * trn_cull_thicket_rows.x + trn_cull_thicket_rows.y;
}

/* Slice n holds all that is no further than where this is n. */
float trn_thicket_slice(float depth)
{
    return float(TRN_THICKET_SLICES - 1) +
           log2(max(depth, 1e-3) / trn_cull_thicket_depth) / TRN_THICKET_HALVINGS;
}

/* The lowest and the highest y that may be seen of an upright cylinder between `heights`. The first
 * is the greater if nothing may. */
vec2 trn_thicket_visible(vec2 position, float radius, vec2 heights)
{
    vec2 place = trn_thicket_place(position), depths = place.x + vec2(-radius, radius);
    if (trn_thicket_slice(depths.x) < 0.0)
        return heights;
    int slice = min(int(trn_thicket_slice(depths.x)), TRN_THICKET_SLICES - 1);
    vec2 sides = place.y + vec2(-radius, radius);
    vec2 columns = trn_thicket_columns(vec2(min(sides.x / depths.x, sides.x / depths.y),
                                            max(sides.y / depths.x, sides.y / depths.y)));
    ivec2 ends = ivec2(clamp(columns + vec2(0.0, 1.0), 0.0, float(TRN_THICKET_COLUMNS - 1)));
    uvec4 open = uvec4(0u);
    for (int column = ends.x; column <= ends.y; column++)
        open |= trn_thicket_open[slice * TRN_THICKET_COLUMNS + column];

    vec2 rows = trn_thicket_rows(vec2(min(heights.x / depths.x, heights.x / depths.y),
                                      max(heights.y / depths.x, heights.y / depths.y)));
    ends = ivec2(clamp(rows + vec2(0.0, 1.0), 0.0, float(TRN_THICKET_ROWS - 1)));
    const ivec4 starts = ivec4(0, 32, 64, 96);
    open &= trn_low_bits(ends.y + 1 - starts) & ~trn_low_bits(ends.x - starts);
    bvec4 none = equal(open, uvec4(0u));
    if (all(none))
        return vec2(1.0, -1.0);

    /* What shows at a row may show right up to the next. */
    vec4 firsts = mix(vec4(starts + findLSB(open)), vec4(1e3), none);
    vec4 lasts = mix(vec4(starts + findMSB(open)), vec4(0.0), none);
    rows = vec2(min(min(firsts.x, firsts.y), min(firsts.z, firsts.w)) - 1.0,
                max(max(lasts.x, lasts.y), max(lasts.z, lasts.w)) + 1.0);
    vec2 tangents = (rows - trn_cull_thicket_rows.y) / trn_cull_thicket_rows.x;
    return vec2(max(heights.x, min(tangents.x * depths.x, tangents.x * depths.y)),
                min(heights.y, max(tangents.y * depths.x, tangents.y * depths.y)));
}
