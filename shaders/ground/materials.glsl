/* From a chunk's smooth shares and mean tone to the materials at one pixel.
 *
 * Only the strongest finish's pattern is read. A texel is several pixels wide, so each border is
 * then sharpened by thresholding the shares against that pattern: snow and grass take the ledges
 * and hollows of rock, stones stand out of grass, and what lies under turf shows in its gaps. The
 * tone is a weighted sum of the materials', so it is corrected by how far each share moved, and
 * keeps all that was baked into it.
 *
 * Most ground is gentle, with neither rock nor snow, and skips all that only *rugged* ground needs.
 * Most of that is *turf*, grass alone, which has no borders either.
 */
#include "ground/details.glsl"

/* A border is this many times narrower than the shares' ramp. More would shimmer. */
#define TRN_BORDER_SHARPNESS 5.0

struct trn_texel {
    mediump vec3 normal, tone;
    mediump vec3 shares;      /* grass, rock, snow */
    mediump int loose;        /* the strongest loose finish */
    mediump float sharpening; /* of the tone: 1, or 0 where a colour map has taken over */
    mediump float flat_grass; /* what the sward leaves of the strength of grass's flat patterns */
};

struct trn_skin {
    mediump vec3 tone;
    mediump vec3 tilt;   /* to take from the normal */
    mediump vec4 shares; /* grass, rock, snow, loose */
    mediump float roughness;
    mediump float grain; /* about -0.5 in a gap to 0.5 on a top */
};

/* A share becomes 0 or 1 but for a narrow band, which `prominence`, -1 to 1, moves in its favour.
 * A share of 0 or 1 stays as it is. */
mediump float trn_sharpen_share(mediump float share, mediump float prominence)
{
    mediump float push = prominence * (0.48 * TRN_BORDER_SHARPNESS - 0.5);
    return clamp(TRN_BORDER_SHARPNESS * share + (push + (0.5 - 0.5 * TRN_BORDER_SHARPNESS)), 0.0,
                 1.0);
}

/* How plainly a pixel shows beds: on rock and the scree below it, and not on a game's own road. */
mediump float trn_bedding(trn_texel texel, mediump vec4 shares)
{
    mediump float loose = texel.loose < TRN_FIRST_OWN_MATERIAL ? shares.w : 0.0;
    return (shares.y + 0.7 * loose) * trn_ground_strata * texel.sharpening *
           clamp(7.5 - 7.7 * texel.normal.y, 0.0, 1.0);
}

/* The finish of the largest of trn_skin.shares. */
int trn_top_finish(mediump vec4 shares, int loose)
{
    mediump float most = max(max(shares.x, shares.y), max(shares.z, shares.w));
    return shares.x == most   ? TRN_FINISH_GRASS
           : shares.y == most ? TRN_FINISH_ROCK
           : shares.z == most ? TRN_FINISH_SNOW
                              : loose;
}

/* The skin of ground whose shares have become `shares`, with the pattern of `finish`. `detail` has
 * that finish's strengths in it. */
trn_skin trn_dress(trn_texel texel, mediump vec3 shares, int finish, mediump vec4 detail,
                   trn_projection projection, vec2 projected, mediump float footprint)
{
    mediump vec3 moved = (shares - texel.shares) * texel.sharpening;
    mediump vec3 loose_tone = trn_look.finishes[texel.loose].tone.rgb;
    mediump vec3 tone = texel.tone + moved.x * trn_ground_tones[0] + moved.y * trn_ground_tones[1] +
                        moved.z * trn_ground_tones[2] - (moved.x + moved.y + moved.z) * loose_tone;

    trn_skin skin;
    skin.shares = vec4(shares, max(1.0 - shares.x - shares.y - shares.z, 0.0));
    if (TRN_PICTURES != 0)
        trn_lay_picture(projection, projected, footprint, trn_top_finish(skin.shares, texel.loose),
                        tone, detail);
    mediump vec4 accent = trn_look.finishes[finish].accent;
    skin.tone = tone * (1.0 + detail.z) + accent.rgb * detail.w;
    skin.tilt = trn_tilt(projection, detail.xy);
    skin.roughness = mix(accent.w, 0.6, shares.z);
    skin.grain = 2.0 * detail.z;
    return skin;
}

bool trn_is_turf(trn_texel texel)
{
    return texel.shares.x > 0.98 && dot(texel.normal.xz, texel.normal.xz) < trn_ground_rugged_from;
}

/* Looks as trn_find_skin's would, in less time. */
trn_skin trn_turf_skin(trn_texel texel, vec3 anchored, mediump float range, mediump float footprint)
{
    trn_projection projection = trn_level_projection(range, footprint);
    vec4 row = trn_look.finishes[TRN_FINISH_GRASS].ranges[projection.range];
    mediump vec4 detail = trn_fetch_patterns(
        projection, trn_zigzag(trn_pattern_places(projection, anchored.xz)), row.xy);
    mediump vec4 strengths = vec4(row.zzw, 1.0);
    strengths *= texel.flat_grass;
    texel.shares = vec3(1.0, 0.0, 0.0);
    return trn_dress(texel, texel.shares, TRN_FINISH_GRASS, detail * strengths, projection,
                     anchored.xz, footprint);
}

/* The same with no pattern, for under the sward. */
trn_skin trn_plain_turf_skin(trn_texel texel)
{
    return trn_skin(texel.tone, vec3(0.0), vec4(1.0, 0.0, 0.0, 0.0),
                    trn_look.finishes[TRN_FINISH_GRASS].accent.w, 0.0);
}

/* `anchored` is the position modulo TRN_PATTERN_PERIOD. The rest is for trn_level_projection. */
trn_skin trn_find_skin(trn_texel texel, vec3 anchored, mediump float range, mediump float footprint)
{
    mediump float hard = texel.shares.y + texel.shares.z;
    bool is_rugged = dot(texel.normal.xz, texel.normal.xz) + 200.0 * hard > trn_ground_rugged_from;
    bool is_grass = 2.0 * texel.shares.x + hard > 1.0;

    trn_projection projection = trn_level_projection(range, footprint);
    int finish = is_grass ? TRN_FINISH_GRASS : texel.loose;
    vec2 projected = anchored.xz;
    float fold = 0.9;
    if (is_rugged) {
        trn_projection turned = trn_turn_projection(projection, texel.normal);
        projected = trn_project(turned, anchored);
        fold = turned.from_side ? 0.9 - 0.7 * trn_ground_strata : 0.9;
        if (hard > 0.5)
            finish = texel.shares.y > 0.04 ? TRN_FINISH_ROCK : TRN_FINISH_SNOW;
    }
    vec4 row = trn_look.finishes[finish].ranges[projection.range];
    mediump vec4 detail = trn_fetch_patterns(
        projection, trn_fold(trn_pattern_places(projection, projected), fold), row.xy);
    mediump vec4 strengths = vec4(row.zzw, 1.0);
    strengths *= is_grass ? texel.flat_grass : 1.0;

    /* Stones stand out of grass, and grass out of its own gaps. */
    mediump float prominence = clamp(3.2 * (is_grass ? -detail.z : detail.z), -1.0, 1.0);
    if (!is_rugged) {
        texel.shares.yz = vec2(0.0);
        return trn_dress(texel, vec3(trn_sharpen_share(texel.shares.x, -prominence), 0.0, 0.0),
                         finish, detail * strengths, projection, projected, footprint);
    }

    /* What stands out is rock. What lies low or on a ledge is snow, or else grass. */
    projection = trn_turn_projection(projection, texel.normal);
    if (hard > 0.5)
        prominence = clamp(1.5 * (detail.w + (projection.from_side ? detail.y : 0.0)), -1.0, 1.0);
    mediump vec3 shares = texel.shares;
    shares =
        vec3(trn_sharpen_share(shares.x, shares.z > shares.y + 0.02 ? prominence : -prominence),
             trn_sharpen_share(shares.y, prominence), trn_sharpen_share(shares.z, -prominence));
    strengths *= 1.0 - vec4(0.7, 0.7, 0.88, 0.0) * shares.z; /* snow smooths what it lies on */
    trn_skin skin =
        trn_dress(texel, shares, finish, detail * strengths, projection, projected, footprint);
    if (trn_ground_strata > 0.0)
        trn_lay_beds(anchored, footprint, trn_bedding(texel, skin.shares), skin.tone, skin.tilt);
    return skin;
}

/* To the sky, in the skin's own relief; 1 on average. A ledge faces the sky, and an undercut the
 * land. */
mediump float trn_openness(trn_skin skin)
{
    return max(1.0 + 0.5 * skin.grain - skin.tilt.y, 0.15);
}
