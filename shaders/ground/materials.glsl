/* From a chunk's smooth shares and mean tone to the materials at one pixel.
 *
 * Only the strongest finish's pattern is read. A texel is several pixels wide, so each border is
 * then sharpened by thresholding the shares against that pattern: snow and grass take the ledges
 * and hollows of rock, stones stand out of grass, and what lies under turf shows in its gaps. The
 * tone is a weighted sum of the materials', so it is corrected by how far each share moved, and
 * keeps all that was baked into it. */
#include "ground/details.glsl"

/* A border is this many times narrower than the shares' ramp. More would shimmer. */
#define TRN_BORDER_SHARPNESS 5.0

struct trn_texel {
    mediump vec3 normal, tone;
    mediump vec3 shares; /* grass, rock, snow */
    mediump int loose;   /* the strongest loose finish */
    mediump vec3 loose_tone;
    mediump float sharpening; /* of the tone: 1, or 0 where a colour map has taken over */
};

struct trn_skin {
    mediump vec3 tone;
    mediump vec3 tilt;   /* to take from the normal */
    mediump vec4 shares; /* grass, rock, snow, loose */
    mediump float roughness;
    mediump float openness; /* to the sky, in its own relief; 1 on average */
    mediump float grain;    /* about -0.5 in a gap to 0.5 on a top */
};

/* Grass, rock and snow, each 0 or 1 but for a narrow band. `prominence`, -1 to 1, moves the bands
 * in favour of rock and against snow. A share of 0 or 1 stays as it is. */
mediump vec3 trn_sharpen_shares(mediump vec3 shares, mediump float prominence)
{
    mediump float push = prominence * (0.48 * TRN_BORDER_SHARPNESS - 0.5);
    mediump vec3 pushes = vec3(shares.z > shares.y + 0.02 ? push : -push, push, -push);
    return clamp(TRN_BORDER_SHARPNESS * shares + (0.5 - 0.5 * TRN_BORDER_SHARPNESS) + pushes, 0.0,
                 1.0);
}

/* `anchored` is the position modulo TRN_PATTERN_PERIOD. The rest is for trn_choose_projection. */
trn_skin trn_find_skin(trn_texel texel, vec3 anchored, mediump float range, mediump float footprint)
{
    trn_projection projection = trn_choose_projection(texel.normal, range, footprint);
    vec2 projected = trn_project(projection, anchored);

    mediump float hard = texel.shares.y + texel.shares.z;
    bool is_hard = hard > 0.5, is_grass = 2.0 * texel.shares.x + hard > 1.0;
    int finish = is_hard ? (texel.shares.y > 0.04 ? TRN_FINISH_ROCK : TRN_FINISH_SNOW)
                         : (is_grass ? TRN_FINISH_GRASS : texel.loose);
    mediump vec4 style = trn_look.finishes[finish].ranges[int(projection.range)];
    mediump vec4 detail =
        trn_fetch_patterns(projection, trn_pattern_coordinates(projection, projected), style.xy);

    mediump float ledge = projection.from_side ? -detail.y : 0.0;
    mediump float prominence =
        is_hard ? 1.5 * (detail.w - ledge) : detail.z * (is_grass ? -3.5 : 3.0);
    mediump vec3 shares = trn_sharpen_shares(texel.shares, clamp(prominence, -1.0, 1.0));
    mediump vec3 moved = (shares - texel.shares) * texel.sharpening;
    mediump vec3 tone = texel.tone + moved.x * trn_ground_tones[0] + moved.y * trn_ground_tones[1] +
                        moved.z * trn_ground_tones[2] -
                        (moved.x + moved.y + moved.z) * texel.loose_tone;

    /* Snow smooths over the relief that it lies on. */
    detail.xyz *= style.zzw * (1.0 - vec3(0.7, 0.7, 0.88) * shares.z);
    mediump vec4 accent = trn_look.finishes[finish].accent;

    trn_skin skin;
    skin.shares = vec4(shares, max(1.0 - shares.x - shares.y - shares.z, 0.0));
    if (TRN_PICTURES != 0) {
        mediump vec4 all = skin.shares;
        mediump float most = max(max(all.x, all.y), max(all.z, all.w));
        int top = all.x == most   ? TRN_FINISH_GRASS
                  : all.y == most ? TRN_FINISH_ROCK
                  : all.z == most ? TRN_FINISH_SNOW
                                  : texel.loose;
        trn_lay_picture(projection, projected, footprint, top, tone, detail);
    }
    skin.tone = tone * (1.0 + detail.z) + accent.rgb * detail.w;
    skin.tilt = trn_tilt(projection, detail.xy);
    if (trn_ground_strata > 0.0) {
        mediump float bedded =
            shares.y + 0.7 * skin.shares.w * float(texel.loose < TRN_FIRST_OWN_MATERIAL);
        bedded *=
            trn_ground_strata * texel.sharpening * clamp(7.5 - 7.7 * texel.normal.y, 0.0, 1.0);
        trn_lay_beds(anchored, footprint, bedded, skin.tone, skin.tilt);
    }
    skin.roughness = mix(accent.w, 0.6, shares.z);
    /* A ledge faces the sky, and an undercut the land. */
    skin.openness = max(1.0 + detail.z - skin.tilt.y, 0.15);
    skin.grain = 2.0 * detail.z;
    return skin;
}
