/* The sward: tufts painted on the ground between and beyond the blades, so that they seem to stand.
 *
 * A pattern that lay flat would be drawn out into level streaks, like a mown lawn. This one is
 * projected along the line of sight, which keeps it upright and a pixel sharp on any slope. As in
 * canopy.glsl, that line is rounded to a lattice, so the tufts hold still while the eye moves. One
 * fetch is enough here: they fade out where the line changes, along a border that noise frays. */
#include "field/ground.glsl"

/* To a radian. With fewer, far tufts lean; with more, near ones change too often on a walk. */
#define TRN_SWARD_STEPS 12.0
#define TRN_SWARD_REPEATS 0.25 /* a metre */

/* For a vertex: how strongly it shows (x), and its mip level (y). It gives way to the flat patterns
 * underfoot, far off, from straight above, and where the grass is mown or is a game's picture.
 * `pixel` is log2 of a pixel's size in metres, at no slant. */
mediump vec2 trn_sward_at(vec3 sight, mediump float pixel, mediump float blade_scale)
{
    mediump float level = pixel + float(TRN_PATTERN_SHIFT) + log2(TRN_SWARD_REPEATS);
    mediump float steepness = sight.y * sight.y / (dot(sight, sight) + 1e-4);
    mediump vec4 shares = clamp(
        vec4(level + 1.7, 0.4 * (6.0 - level), 2.7 - 3.4 * steepness, 2.0 * blade_scale - 0.5), 0.0,
        1.0);
    mediump float painted = 1.0 - trn_look.finishes[TRN_FINISH_GRASS].tone.w;
    return vec2(shares.x * shares.y * shares.z * shares.w * painted, level);
}

/* For a pixel: its place in the pattern (xy), and how much of that shows (z). `fraying` is noise of
 * about -0.5 to 0.5 that is fixed to the ground. */
vec3 trn_find_sward(vec3 anchored, vec3 sight, mediump float fraying)
{
    mediump vec3 steps = sight * (TRN_SWARD_STEPS * inversesqrt(dot(sight, sight) + 1e-4));
    /* It is rounded downward, since a line that ran along the ground would smear the pattern. */
    steps += fraying + vec3(0.0, -0.3, 0.0);
    mediump vec3 line = roundEven(steps), astray = abs(steps - line);
    vec2 place = vec2(anchored.x * line.z - anchored.z * line.x,
                      anchored.y * dot(line.xz, line.xz) - line.y * dot(anchored.xz, line.xz));
    place *= TRN_SWARD_REPEATS / vec2(TRN_SWARD_STEPS, TRN_SWARD_STEPS * TRN_SWARD_STEPS);
    return vec3(place, min(7.0 - 14.0 * max(max(astray.x, astray.y), astray.z), 1.0));
}
