/* From the materials' shares at a vertex to what is drawn there: a mean tone, with all that varies
 * slowly baked into it, and the strongest finishes. common/palette.h explains both words. */
#include "field/ground.glsl"
#include "field/recipe.glsl"

/* What the rules read of a vertex, whatever its biome. */
struct trn_spot {
    float height, water_level, texel_size;
    mediump float steepness, ridge, moisture;
    mediump float hollowness; /* above 0 in a crease, at the scale of a texel */
    trn_patches patches;
    mediump vec2 mottle; /* two fields of about -0.3 to 0.3, with patches of some tens of metres */
};

/* A sum over biomes. */
struct trn_blend {
    trn_cover cover;
    mediump float stony; /* the share of bare soil that is scree or shingle */
    mediump vec3 tint;
    mediump vec4 field; /* see trn_field_color */
    mediump float weight;
};

/* A sum over finishes. */
struct trn_mixture {
    mediump vec3 tone;
    mediump float grass, rock, snow;
    ivec2 loose; /* the strongest two */
    mediump vec2 loose_shares;
};

/* The colour of a field from afar, its kinds in proportion (rgb), and how much of the soil they
 * hide (a). */
vec4 trn_field_color(int biome, trn_spot spot, float dryness)
{
    vec4 sum = vec4(1e-6);
    for (int kind = 0; kind < trn_look.rules.kind_count; kind++)
        sum += vec4(trn_look.field_colors[kind].rgb, 1.0) *
               trn_claim(kind, biome, spot.height, spot.steepness, dryness);
    return vec4(sum.rgb / sum.a * trn_grass_tint(biome, dryness), sqrt(min(sum.a, 1.0)));
}

/* Bare ground is stones on slopes, above the trees and in a river's bed. */
float trn_stoniness(trn_climate climate, trn_spot spot)
{
    float sloping = trn_passes(spot.steepness, 0.35 * climate.rock_steepness, 0.1);
    float alpine = trn_passes(spot.height, climate.snow_height - 320.0, 200.0);
    float washed = spot.moisture * trn_passes(spot.water_level + 0.7, spot.height, 0.8);
    return max(max(sloping, alpine), washed);
}

mediump vec3 trn_tone_of(int finish)
{
    return trn_look.finishes[finish].tone.rgb;
}

void trn_rank_loose(inout trn_mixture mixture, int finish, mediump float share)
{
    if (share > mixture.loose_shares.x) {
        mixture.loose = ivec2(finish, mixture.loose.x);
        mixture.loose_shares = vec2(share, mixture.loose_shares.x);
    } else if (share > mixture.loose_shares.y) {
        mixture.loose.y = finish;
        mixture.loose_shares.y = share;
    }
}

/* Beds of rock some tens of metres thick, paler or darker and warmer or cooler by turns. They bend
 * with the patches, and fade before a texel grows as tall as one. */
mediump vec3 trn_bed_tint(trn_spot spot)
{
    float place = (spot.height + 45.0 * spot.patches.dryness) / 26.0;
    uint bed = uint(int(floor(place)));
    mediump vec2 luck = mix(unpackSnorm4x8(trn_hash(bed)).xy, unpackSnorm4x8(trn_hash(bed + 1u)).xy,
                            smoothstep(0.2, 0.8, fract(place)));
    luck *= 1.0 - smoothstep(6.0, 24.0, spot.texel_size);
    return 1.0 + 0.13 * luck.x + 0.15 * spot.mottle.y +
           (0.04 * luck.y + 0.12 * spot.mottle.x) * vec3(1.0, 0.0, -1.2);
}

/* A field is never one colour: it has swathes that have gone to seed, and rank, dark hollows. */
mediump vec3 trn_field_tone(trn_blend blend, trn_spot spot, mediump vec3 soil)
{
    mediump vec4 replaced = trn_look.finishes[TRN_FINISH_GRASS].tone;
    mediump vec3 tone = sqrt(blend.field.rgb);
    mediump float seeded = smoothstep(-0.05, 0.3, spot.mottle.x - 3.0 * spot.hollowness);
    tone *= (0.95 + 0.2 * spot.mottle.y) * (1.0 + seeded * vec3(0.13, 0.06, 0.2));
    return mix(mix(soil, tone, blend.field.a), replaced.rgb, replaced.w);
}

/* What a bank's tone is multiplied by: stretches of pale shingle, and of mud and moss. From afar
 * most of it is lost among reeds and bushes, or every lake would have an outline. */
mediump vec3 trn_bank_tint(trn_spot spot)
{
    mediump float far = smoothstep(1.0, 6.0, spot.texel_size);
    mediump float mossy = smoothstep(
        -0.12, 0.1, spot.mottle.x + spot.mottle.y + far * (0.1 - 0.4 * spot.patches.dryness));
    return mix(vec3(1.04, 1.06, 0.9), mix(vec3(0.66, 0.8, 0.5), vec3(0.6, 0.92, 0.56), far), mossy);
}

/* A wood's floor is dead leaves, with beds of moss where it is damp. */
mediump vec3 trn_litter_tone(trn_spot spot)
{
    mediump vec4 leaves = trn_look.finishes[TRN_FINISH_LITTER].tone;
    mediump float mossy =
        smoothstep(-0.1, 0.15, spot.mottle.y + 2.0 * spot.hollowness + 0.2 * spot.moisture);
    return leaves.rgb * mix(vec3(1.0), vec3(0.84, 1.08, 0.86), mossy * (1.0 - leaves.w));
}

/* `wild_soil` is the part of the soil that nobody painted or cleared. */
trn_mixture trn_mix_built_in(trn_blend blend, trn_spot spot, mediump float wild_soil,
                             mediump float closure)
{
    /* Snow drifts into creases, and is blown off the edges between them. A cell of the grid is too
     * small to be either, so the ground underfoot stays as queries report it. A large texel has
     * smoothed away the crags that would break through, so those are put back by its slope. */
    trn_cover cover = blend.cover;
    mediump float crags =
        clamp(2.6 * spot.steepness - 7.0 * spot.hollowness + 0.2 * spot.ridge, 0.0, 0.5);
    mediump float drift = clamp(14.0 * spot.hollowness, -1.0, 1.0) * min(cover.snow, cover.rock) *
                          smoothstep(1.0, 4.0, spot.texel_size);
    drift -= (cover.snow + drift) * crags * smoothstep(6.0, 30.0, spot.texel_size);

    mediump float litter = wild_soil * min(2.0 * closure, 1.0);
    mediump float scree = (wild_soil - litter) * blend.stony;
    mediump float earth = cover.soil - litter - scree;
    mediump vec3 tint = sqrt(blend.tint) * (1.0 + 0.08 * spot.patches.dryness);

    trn_mixture mixture;
    mixture.grass = cover.grass;
    mixture.rock = cover.rock - drift;
    mixture.snow = cover.snow + drift;
    /* Most places have few of these. The branches also keep Mali's compiler from loading all the
     * tones at once, for which it has too few registers. */
    mixture.tone = earth * trn_tone_of(TRN_SOIL) + cover.sand * trn_tone_of(TRN_SAND);
    if (scree > 0.0)
        mixture.tone += scree * trn_tone_of(TRN_FINISH_SCREE);
    if (litter > 0.0)
        mixture.tone += litter * trn_litter_tone(spot);
    if (mixture.rock > 0.0)
        mixture.tone += mixture.rock * trn_tone_of(TRN_FINISH_ROCK) * trn_bed_tint(spot);
    mixture.tone = mixture.tone * tint + mixture.snow * trn_tone_of(TRN_FINISH_SNOW);
    if (cover.grass > 0.0)
        mixture.tone += cover.grass * trn_field_tone(blend, spot, trn_tone_of(TRN_SOIL) * tint);
    mediump float bank =
        min(2.0 * spot.moisture, 1.0) * trn_passes(spot.water_level + 2.5, spot.height, 2.0);
    mixture.tone *= mix(vec3(1.0), trn_bank_tint(spot), (wild_soil - litter) * bank);

    /* Where there is no soil, this still names the kind that its neighbours would have. */
    int soil = earth > litter + scree ? TRN_SOIL
               : closure > 0.25       ? TRN_FINISH_LITTER
               : blend.stony > 0.5    ? TRN_FINISH_SCREE
                                      : TRN_SOIL;
    mixture.loose = ivec2(soil);
    mixture.loose_shares = vec2(cover.soil, 0.0);
    trn_rank_loose(mixture, TRN_SAND, cover.sand);
    return mixture;
}

void trn_mix_own(inout trn_mixture mixture, trn_edit_texel mapped, trn_edit_texel edits)
{
    uint painted = 0u; /* a bit for each material */
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++)
        painted |=
            1u << trn_edit_coat_material(mapped, coat) | 1u << trn_edit_coat_material(edits, coat);
    for (painted &= ~0u << TRN_FIRST_OWN_MATERIAL; painted != 0u; painted &= painted - 1u) {
        int material = findLSB(painted);
        mediump float share = trn_own_material_share(mapped, edits, material);
        mixture.tone += share * trn_tone_of(material);
        trn_rank_loose(mixture, material, share);
    }
}

/* Creases and gullies see less of the sky, and a shore is wet. */
void trn_shade_mixture(inout trn_mixture mixture, trn_spot spot)
{
    mediump float crease = clamp(1.7 * spot.hollowness, -0.12, 0.24) - 0.05 * spot.ridge;
    mediump float dry_from = max(0.5 + 0.5 * spot.moisture + spot.mottle.x, 0.15);
    mediump float wet = 1.0 - smoothstep(0.1, dry_from, spot.height - spot.water_level);
    mixture.tone *= (1.0 - (crease + 0.24 * wet) * (1.0 - mixture.snow));
}

/* From afar a wood's roof hides `shown` of the ground. */
void trn_mix_crowns(inout trn_mixture mixture, mediump float shown, mediump vec3 tone)
{
    mixture.tone = mix(mixture.tone, tone, shown);
    mixture.grass *= 1.0 - shown;
    mixture.rock *= 1.0 - shown;
    mixture.snow *= 1.0 - shown;
    mixture.loose_shares *= 1.0 - shown;
    trn_rank_loose(mixture, TRN_FINISH_CROWNS, shown);
}

/* `mapped` is a colour map's sRGB colour, and the share of the ground's that it replaces. */
void trn_finish_ground(inout trn_ground ground, trn_mixture mixture, mediump vec4 mapped)
{
    mediump vec3 tone = mixture.tone;
    if (mapped.a > 0.0)
        tone = mix(tone, pow(mapped.rgb + 1e-4, vec3(1.1)), mapped.a);
    ground.color = tone * tone;
    ground.grass = mixture.grass;
    ground.rock = mixture.rock;
    ground.snow = mixture.snow;

    mediump float second =
        mixture.loose_shares.y / (mixture.loose_shares.x + mixture.loose_shares.y + 1e-4);
    int part = mapped.a > 0.5 ? TRN_COLOR_IS_MAPPED : int(second * TRN_LOOSE_PARTS + 0.5);
    ground.loose = mixture.loose.x | mixture.loose.y << 4 | part << 8;
}
