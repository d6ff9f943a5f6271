/* The skin of a wood that is too far off for single trees. field/canopy.glsl has its mean tone.
 *
 * Trees stand up, so a pattern that lay on the ground would be drawn out into streaks at a slant.
 * This one is projected along the line of sight, which keeps crowns round on any slope. To hold
 * still as the eye moves, that line is rounded to a lattice of directions, on the faces of a cube.
 * Two lattices lie half a step apart, and each fades out toward the edges of its own cells. */
#include "ground/materials.glsl"

/* From the middle of a face to its edge. With fewer, crowns lean and flatten on level ground; with
 * more, they change more often in flight. Half a step times TRN_PATTERN_PERIOD is whole tiles. */
#define TRN_CANOPY_STEPS 16.0

/* Whether enough of a texel is canopy for single crowns to stand out of it. */
bool trn_shows_canopy(trn_texel texel)
{
    return texel.loose == TRN_FINISH_CROWNS &&
           texel.shares.x + texel.shares.y + texel.shares.z < 0.8;
}

/* Across, up and into a face. */
vec3 trn_on_face(trn_projection face, vec3 point)
{
    return face.along_x ? point.zyx : face.from_side ? point : point.xzy;
}

/* `sight` runs from the viewer to the pixel, and `pixel` is log2 of its size there in metres, at no
 * slant. `anchored` is as for trn_find_skin. */
trn_skin trn_canopy_skin(trn_texel texel, vec3 anchored, vec3 sight, mediump float pixel)
{
    bool from_side = max(abs(sight.x), abs(sight.z)) > abs(sight.y);
    trn_projection face = trn_projection(from_side, from_side && abs(sight.x) > abs(sight.z), 0,
                                         pixel + trn_ground_canopy_level, vec2(0.0));
    sight = trn_on_face(face, sight);
    anchored = trn_on_face(face, anchored) * trn_ground_canopy_repeats;

    /* The line is rounded downward, since one that ran along the ground would smear the pattern. */
    vec2 steps = sight.xy * (TRN_CANOPY_STEPS / (abs(sight.z) + 1e-3));
    vec4 lines = floor(steps.xyxy + vec4(0.5, 0.0, 0.0, -0.5)) + vec4(0.0, 0.0, 0.5, 0.5);
    vec4 places = anchored.xyxy - lines * (anchored.z * sign(sight.z) / TRN_CANOPY_STEPS);
    places += 0.382 * lines.yxwz; /* or from some places every cell would show the same trees */
    mediump vec2 astray = abs(steps - lines.xy - vec2(0.0, 0.5));
    mediump float near_edge = 0.5 - max(astray.x, astray.y), other_edge = min(astray.x, astray.y);
    mediump float other = clamp(2.0 * other_edge / (near_edge + other_edge + 1e-3) - 0.5, 0.0, 1.0);

    mediump vec4 detail = textureLod(trn_patterns, vec3(places.xy, TRN_PATTERN_CROWNS), face.level);
    detail = mix(detail, textureLod(trn_patterns, vec3(places.zw, TRN_PATTERN_CROWNS), face.level),
                 other);
    detail = 2.0 * detail - 1.0;

    /* At a wood's edge the tallest crowns stand alone, and the ground between is in their shade. */
    mediump float open = texel.shares.x + texel.shares.y + texel.shares.z;
    mediump float wooded = trn_sharpen_share(1.0 - open, clamp(2.5 * detail.z, -0.8, 0.8));
    mediump vec3 shares = texel.shares * ((1.0 - wooded) / (open + 1e-3));
    /* Mip levels calm small crowns. Large ones would read as pebbles, most of all at night. */
    mediump float bold =
        clamp(0.55 * face.level + 0.12, 0.48, 1.0) * (1.0 - 0.4 * trn_light_colorless);
    trn_skin skin =
        trn_dress(texel, shares, TRN_FINISH_CROWNS,
                  detail * vec4(0.45, 0.45, 0.42, 1.3) * (bold * wooded), face, vec2(0.0), pixel);
    skin.tone *= 1.0 - (0.8 - open) * (1.0 - wooded) * 0.7;
    return skin;
}
