/* From a chunk's smooth shares and mean tone to the materials at one pixel.
 *
 * A texel is several pixels wide, so each border is sharpened by thresholding its share against a
 * pattern: snow and grass take the ledges and hollows of the rock's, and soil shows in the gaps of
 * the turf's. The tone is a weighted sum of the materials', so it is corrected by how far each
 * share moved, and keeps all that was baked into it. Two patterns are read at most: the rock's, and
 * that of the one finish that is on top of the rest. */
#include "ground/details.glsl"

struct trn_texel {
    mediump vec3 normal, tone;
    mediump vec3 shares; /* grass, rock, snow */
    mediump int loose;   /* as in trn_ground */
    int biome;
};

struct trn_skin {
    mediump vec3 normal, tone;
    mediump vec4 shares; /* grass, rock, snow, loose */
    mediump float roughness;
    mediump float openness; /* to the sky, in its own relief; 1 on average */
    mediump float grain;    /* about -0.5 in a gap to 0.5 on a top */
};

/* 0 or 1, but for a band 1 / `sharpness` wide that `push`, -1 to 1, moves about. A share of 0 or 1
 * stays as it is. */
mediump float trn_border(mediump float share, mediump float push, mediump float sharpness)
{
    mediump float moved = share - 0.5 + clamp(push, -1.0, 1.0) * (0.48 - 0.5 / sharpness);
    return clamp(0.5 + sharpness * moved, 0.0, 1.0);
}

/* `anchored` is the position modulo TRN_PATTERN_PERIOD. The rest is for trn_choose_projection. */
trn_skin trn_find_skin(trn_texel texel, vec3 anchored, mediump float range, mediump float footprint)
{
    trn_projection projection = trn_choose_projection(texel.normal, range, footprint);
    vec2 projected = trn_project(projection, anchored);
    vec4 coordinates = trn_pattern_coordinates(projection, projected);

    mediump float hard = texel.shares.y + texel.shares.z;
    mediump vec4 stone = vec4(0.0), shares = vec4(0.0);
    if (hard > 0.02) {
        mediump vec2 layers = float(TRN_PATTERN_ROCK) + min(projection.range + vec2(0.0, 1.0), 2.0);
        stone = trn_fetch_patterns(projection, coordinates, layers);
        mediump float ledge = projection.from_side ? -stone.y : 0.0;
        mediump float covered = trn_border(hard, 1.3 * stone.w - 0.9 * ledge, 6.0);
        shares.z = covered * trn_border(texel.shares.z / hard, 1.2 * ledge - 1.1 * stone.w, 7.0);
        shares.y = covered - shares.z;
    }

    mediump float soft = 1.0 - shares.y - shares.z;
    mediump float grassy = texel.shares.x / max(1.0 - hard, 0.02);
    int loose = texel.loose & 15;
    int top = shares.z > soft ? TRN_FINISH_SNOW : grassy > 0.5 ? TRN_FINISH_GRASS : loose;
    mediump vec4 detail = vec4(0.0), accent = vec4(0.0);
    if (shares.y < 1.0) {
        mediump vec4 style = trn_look.finishes[top].ranges[int(projection.range)];
        accent = trn_look.finishes[top].accent;
        detail = trn_fetch_patterns(projection, coordinates, style.xy);
        /* Each shows in the gaps of the other. */
        shares.x = soft * trn_border(grassy, grassy > 0.5 ? 2.0 * detail.z : -2.0 * detail.z, 3.0);
        shares.w = soft - shares.x;
        detail.xyz *= style.zzw;
    }

    mediump vec3 tone = texel.tone;
    if (texel.loose >> 8 != TRN_COLOR_IS_MAPPED) {
        mediump vec3 moved = shares.xyz - texel.shares;
        tone += moved.x * trn_ground_tones[0] + moved.y * trn_ground_tones[1] +
                moved.z * trn_ground_tones[2] -
                (moved.x + moved.y + moved.z) * trn_look.finishes[loose].tone.rgb;
    }

    /* Snow smooths the rock's relief over, and does not hide it. */
    mediump float rock = shares.y;
    detail = mix(detail, stone * vec4(1.0, 1.0, 0.45, 0.1), rock);
    detail.xy += stone.xy * (0.5 * shares.z * texel.shares.y);
    accent = mix(accent, vec4(tone.r, 0.0, -tone.b, 0.85), rock);
    if (TRN_PICTURES != 0)
        trn_lay_picture(projection, projected, footprint, rock > 0.5 ? TRN_FINISH_ROCK : top, tone,
                        detail);

    trn_skin skin;
    skin.normal = trn_bump(projection, texel.normal, detail.xy);
    skin.tone = max(tone * (1.0 + detail.z) + accent.rgb * detail.w, 0.0);
    skin.shares = shares;
    skin.roughness = accent.w;
    skin.openness = max(1.0 + detail.z + 0.9 * (skin.normal.y - texel.normal.y), 0.1);
    skin.grain = 2.0 * detail.z;
    return skin;
}
