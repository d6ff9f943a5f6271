/* What covers the ground at a place by nature: its materials, and the kinds of grass that grow
 * there. It follows from a biome's climate, the height, the slope and two fields of noise, so any
 * vertex can be asked alone. kernels/paint.h lays maps and edits over it. */
#ifndef TRN_KERNELS_COVER_H
#define TRN_KERNELS_COVER_H

#include "kernels/biome.h"

#define TRN_MAX_GRASS_KINDS 8
#define TRN_PATCH_OCTAVES 4

/* Slopes are given as steepness, 1 - normal.y, which needs no trigonometry. */
TRN_STRUCT(trn_climate)
{
    float rock_steepness, snow_height, beach_height, sand;
    float grass, dryness;
    uint grass_kinds;
    float unused;
};

TRN_STRUCT(trn_habitat)
{
    float dryness_min, dryness_max, altitude_min, altitude_max;
    float steepness_max, density, height, unused;
};

/* A std140 block, like trn_recipe. */
TRN_STRUCT(trn_cover_rules)
{
    float sea_level; /* far below any ground where there is no sea */
    int kind_count;
    float unused_0, unused_1;
    trn_octave patch_octaves[TRN_PATCH_OCTAVES];
    trn_climate climates[TRN_MAX_BIOMES];
    trn_habitat habitats[TRN_MAX_GRASS_KINDS];
};

/* Two smooth fields, each roughly -1 to 1, made from the same octaves. */
TRN_STRUCT(trn_patches)
{
    float dryness;
    float border; /* moves the borders between materials */
};

/* Shares that sum to at most 1; the rest is painted with the game's own materials. */
TRN_STRUCT(trn_cover)
{
    float grass, rock, sand, snow, soil;
    float dryness; /* 0 to 1 */
};

TRN_KERNEL trn_cover trn_cover_add(trn_cover sum, trn_cover cover, float weight)
{
    sum.grass += weight * cover.grass;
    sum.rock += weight * cover.rock;
    sum.sand += weight * cover.sand;
    sum.snow += weight * cover.snow;
    sum.soil += weight * cover.soil;
    sum.dryness += weight * cover.dryness;
    return sum;
}

TRN_KERNEL trn_patches trn_add_patch_octave(trn_patches sum, trn_octave octave, int x, int z,
                                            int level)
{
    trn_noise noise = trn_simplex(trn_locate(octave, x, z, 0.0f, 0.0f), octave.seed);
    float weight = octave.amplitude * trn_octave_fade(octave, level);
    sum.dryness += weight * noise.value;
    sum.border += weight * noise.slope_u;
    return sum;
}

/* Ridges are dry and bare, and gullies hold snow and lush grass. `ridge` is -1 in a gully and 1 on
 * a ridge; `moisture` is trn_water's. Where both are 0, nothing changes. */
TRN_KERNEL trn_patches trn_local_patches(trn_patches patches, float ridge, float moisture)
{
    patches.dryness += 0.55f * ridge - 0.8f * moisture;
    patches.border -= 0.8f * ridge;
    return patches;
}

/* 0 to 1 as `value` passes `edge`, over `width`. */
TRN_KERNEL float trn_passes(float value, float edge, float width)
{
    return trn_ease((value - edge) / width + 0.5f);
}

/* Where a share of 0 to 1 of the ground is wanted, whether this place is in it. */
TRN_KERNEL float trn_in_share(float share, float field)
{
    return trn_ease(3.0f * share - 1.0f + trn_clamp(1.5f * field, -1.0f, 1.0f));
}

/* Snow lies on rock, rock breaks through sand, and grass takes what they leave. Over the last few
 * hundred metres below the snow, the alpine belt, rock shows on ever gentler slopes and grass
 * thins. */
TRN_KERNEL trn_cover trn_cover_at(trn_climate climate, float water_level, float height,
                                  float steepness, trn_patches patches)
{
    float snow_depth = height - climate.snow_height + 60.0f * patches.border;
    float alpine = trn_passes(snow_depth, -110.0f, 260.0f);
    float rock_edge = climate.rock_steepness * (1.0f + 0.3f * patches.border - 0.85f * alpine);
    float rock = trn_passes(steepness, rock_edge, 0.6f * climate.rock_steepness + 0.001f);
    float snow_edge = trn_min(0.14f + 0.0011f * snow_depth, 0.42f);
    float snow = trn_passes(snow_depth, 0.0f, 90.0f) * trn_passes(snow_edge, steepness, 0.16f);

    float beach_top = water_level + climate.beach_height * (1.0f + 0.5f * patches.border);
    float beach = trn_passes(beach_top, height, 0.8f * climate.beach_height + 0.01f);
    float sand = trn_max(beach, trn_in_share(climate.sand, patches.dryness));
    float grass = trn_in_share(climate.grass, -patches.border) * (1.0f - 0.8f * alpine * alpine);

    trn_cover cover;
    cover.snow = snow;
    cover.rock = rock * (1.0f - snow);
    cover.sand = sand * (1.0f - rock) * (1.0f - snow);
    cover.grass = grass * (1.0f - sand) * (1.0f - rock) * (1.0f - snow) *
                  trn_saturate(4.0f * (height - water_level));
    cover.soil = trn_max(1.0f - cover.grass - cover.rock - cover.sand - cover.snow, 0.0f);
    cover.dryness = trn_saturate(climate.dryness + 0.32f * patches.dryness + 0.2f * alpine +
                                 0.5f * trn_min(steepness, 0.25f));
    return cover;
}

/* A river's bed and banks are stones and mud, where the sea's would be sand. */
TRN_KERNEL trn_cover trn_cover_by_fresh_water(trn_cover cover, trn_climate climate, float moisture)
{
    float washed = cover.sand * trn_saturate(2.0f * moisture) * (1.0f - climate.sand);
    cover.sand -= washed;
    cover.soil += washed;
    return cover;
}

/* What frost breaks off the ridges slides into the steep gullies between them, as scree. */
TRN_KERNEL trn_cover trn_cover_in_gully(trn_cover cover, trn_climate climate, float steepness,
                                        float ridge)
{
    float scree = trn_ease(-1.8f * ridge - 0.3f) *
                  trn_passes(steepness, 0.7f * climate.rock_steepness, 0.12f);
    cover.soil += scree * (cover.grass + 0.8f * cover.rock);
    cover.grass -= scree * cover.grass;
    cover.rock -= scree * 0.8f * cover.rock;
    return cover;
}

/* Under crowns that hide `closure` of the sky, most grass gives way to fallen leaves. */
TRN_KERNEL trn_cover trn_cover_under_canopy(trn_cover cover, float closure)
{
    float shaded = 0.75f * closure * cover.grass;
    cover.grass -= shaded;
    cover.soil += shaded;
    return cover;
}

/* Scales the blades' height there. */
TRN_KERNEL float trn_grass_height_under_canopy(float closure)
{
    return 1.0f - 0.35f * closure;
}

/* The share of blades that a kind claims. Where the claims exceed 1, they are scaled to fit. */
TRN_KERNEL float trn_grass_claim(trn_habitat habitat, float height, float steepness, float dryness)
{
    float patches = trn_saturate((dryness - habitat.dryness_min) * 7.0f + 1.0f) *
                    trn_saturate((habitat.dryness_max - dryness) * 7.0f + 1.0f);
    float altitude = trn_saturate(height - habitat.altitude_min) *
                     trn_saturate((habitat.altitude_max - height) * 0.05f);
    float slope = trn_saturate((habitat.steepness_max - steepness) * 20.0f);
    return habitat.density * patches * altitude * slope;
}

#endif
