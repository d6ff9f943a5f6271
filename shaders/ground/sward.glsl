/* The sward: tufts painted on the ground between and beyond the blades, so that they seem to stand.
 *
 * A pattern that lay flat would be drawn out into level streaks, like a mown lawn. This one is
 * projected along the line of sight, which keeps it upright and a pixel sharp on any slope. As in
 * canopy.glsl, that line is rounded to a lattice, so the tufts hold still while the eye moves. One
 * fetch is enough here: they are faint where the line changes, along a border that noise frays.
 *
 * Where it shows in full it stands in for the flat patterns of grass, at less than their cost. */
#include "ground/details.glsl"

/* To a radian. With fewer, far tufts lean; with more, near ones change too often on a walk. It is
 * also the ratio of the two patterns' sizes, so that they share their coordinates. */
#define TRN_SWARD_STEPS 16.0

/* log2 of the metres that each pattern spans: the tufts, and the mottle and flowers among them. */
#define TRN_TUFTS_SIZE 2.0
#define TRN_MOTTLE_SIZE 6.0

/* For a vertex: the line of sight in steps of the lattice (xyz), and the tufts' mip level (w).
 * `pixel` is log2 of a pixel's size in metres, at no slant. */
mediump vec4 trn_sward_sight(vec3 sight, mediump float pixel)
{
    /* It will be rounded downward, since a line that ran along the ground would smear the tufts. */
    return vec4(sight * (TRN_SWARD_STEPS * inversesqrt(dot(sight, sight) + 1e-4)) -
                    vec3(0.0, 0.3, 0.0),
                pixel + (float(TRN_PATTERN_SHIFT) - TRN_TUFTS_SIZE));
}

/* How strongly it shows. It gives way underfoot, far off, from straight above, and where the grass
 * is mown or is a game's picture. */
mediump float trn_sward_strength(mediump vec4 sight, mediump float blade_scale)
{
    mediump float level = sight.w,
                  steepness = sight.y * sight.y / (TRN_SWARD_STEPS * TRN_SWARD_STEPS);
    mediump vec4 shares = clamp(vec4(1.8 * level + 4.2, 7.3 - 1.45 * level, 2.9 - 3.6 * steepness,
                                     2.5 * blade_scale - 0.75),
                                0.0, 1.0);
    mediump float painted = 1.0 - trn_look.finishes[TRN_FINISH_GRASS].tone.w;
    return shares.x * shares.y * shares.z * shares.w * painted;
}

/* 1 where a standing eye looks through so many near blades that no pattern would show in the slits
 * between them. `facing` is the cosine between the normal and the eye, `away` is
 * trn_detail_distance, and `blades` their share of the ground times their scale. */
mediump float trn_buried_by_blades(mediump float facing, float away, mediump float blades)
{
    mediump vec4 shares =
        clamp(vec4(6.0 - 2.5 * facing * away, 6.4 - 12.0 * facing,
                   3.5 - 2.0 * away / (trn_grass_near + 1e-3), 5.0 * blades - 3.5),
              0.0, 1.0);
    return shares.x * shares.y * shares.z * shares.w * trn_grass_present * (1.0 - trn_light_snow);
}

/* A vertex passes one number: 0 for the flat patterns, 1 for the sward and 2 for neither. These are
 * the shares of the first two. */
mediump vec2 trn_grass_patterns(mediump float passed)
{
    return clamp(1.0 - vec2(passed, abs(passed - 1.0)), 0.0, 1.0);
}

/* For a pixel: its brightness (x) and its flowers (y), each around 0. `anchored` and `footprint`
 * are as for the flat patterns. */
mediump vec2 trn_fetch_sward(vec3 anchored, mediump vec4 sight, mediump float footprint)
{
    vec2 across = anchored.xz * exp2(-TRN_MOTTLE_SIZE);
    mediump vec4 mottle = textureLod(trn_patterns, vec3(across, TRN_PATTERN_MEADOW),
                                     footprint + (float(TRN_PATTERN_SHIFT) - TRN_MOTTLE_SIZE));
    mediump vec3 steps = 1.6 * mottle.xzy + (sight.xyz - 0.8);
    mediump vec3 line = roundEven(steps), astray = abs(steps - line);
    mediump float shown = min(6.5 - 12.0 * max(max(astray.x, astray.y), astray.z), 1.3);

    vec2 place =
        vec2(across.x * line.z - across.y * line.x,
             anchored.y * exp2(-TRN_TUFTS_SIZE) - line.y / TRN_SWARD_STEPS * dot(across, line.xz));
    mediump float tufts = textureLod(trn_patterns, vec3(place, TRN_PATTERN_SWARD), sight.w).z - 0.5;
    /* Near by, flowers are blades of their own. Far off, mip levels leave the tufts faint. */
    mediump float far = clamp(0.4 * sight.w - 0.4, 0.0, 1.0);
    return vec2(tufts * (shown + 0.4 * shown * far) + (0.75 * mottle.z - 0.375),
                (2.0 * mottle.w - 1.0) * far);
}
