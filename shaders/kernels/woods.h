/* Where each kind of object thrives. The CPU places objects by these rules, and the GPU paints far
 * woods and their floor by the same ones, so the two meet without a seam.
 *
 * All kinds share one field of noise, which is positive inside woods. A kind says how it likes the
 * inside, the edge and the open, so bushes fringe the same woods that trees fill. */
#ifndef TRN_KERNELS_WOODS_H
#define TRN_KERNELS_WOODS_H

#include "kernels/noise.h"

#define TRN_MAX_OBJECT_KINDS 16
#define TRN_WOOD_OCTAVES 4

/* Slopes are given as steepness, 1 - normal.y. */
TRN_STRUCT(trn_object_habitat)
{
    float altitude_min, altitude_max, steepness_min, steepness_max;
    float dryness_min, dryness_max, shore_height, needs_soil;
    float in_woods, at_edges, in_open, grouping;
    float stand_u, stand_v; /* the direction in trn_woods.stand that it favours */
    uint biomes;
    float crown_cover; /* the area of its crowns over that of the ground, where it thrives */
    float red, green, blue, unused; /* of its crowns from afar */
};

/* Part of a std140 block. */
TRN_STRUCT(trn_wood_rules)
{
    int kind_count;
    float threshold; /* of the noise, above which there is wood */
    float unused_0, unused_1;
    trn_octave octaves[TRN_WOOD_OCTAVES];
    trn_object_habitat habitats[TRN_MAX_OBJECT_KINDS];
};

TRN_STRUCT(trn_woods)
{
    float depth;            /* above 0 in a wood. It changes by about 0.01 a metre */
    float stand_u, stand_v; /* a smooth vector, which sorts kinds into stands */
};

/* What the rules read of one place on the unedited land. */
TRN_STRUCT(trn_object_site)
{
    float height, steepness, dryness;
    float soil;        /* the share of the ground that is not rock, sand or snow */
    float above_water; /* in metres */
    float depth, stand_u, stand_v;
};

TRN_KERNEL trn_woods trn_add_wood_octave(trn_woods sum, trn_octave octave, int x, int z, int level)
{
    trn_noise noise = trn_simplex(trn_locate(octave, x, z, 0.0f, 0.0f), octave.seed);
    float weight = octave.amplitude * trn_octave_fade(octave, level);
    sum.depth += weight * noise.value;
    sum.stand_u += weight * noise.slope_u;
    sum.stand_v += weight * noise.slope_v;
    return sum;
}

/* 1 well below a kind's highest ground, falling to 0 at it. The last 160 m are its tree line. */
TRN_KERNEL float trn_object_vigor(trn_object_habitat habitat, trn_object_site site)
{
    float span = trn_min(160.0f, 0.5f * (habitat.altitude_max - habitat.altitude_min)) + 0.001f;
    return trn_saturate((habitat.altitude_max - site.height) / span);
}

/* The share of its density that a kind reaches at a site. */
TRN_KERNEL float trn_object_claim(trn_object_habitat habitat, trn_object_site site)
{
    /* Toward the tree line a wood first breaks into tongues and islands, and then thins. */
    float vigor = trn_object_vigor(habitat, site);
    float depth = site.depth - 0.7f * (1.0f - vigor) * (1.0f - vigor);
    float inside = trn_ease(depth * 9.0f);
    float open = trn_ease(-depth * 9.0f);
    float habit = habitat.in_woods * inside + habitat.in_open * open +
                  habitat.at_edges * (1.0f - inside - open);

    float stand = trn_ease(0.5f + site.stand_u * habitat.stand_u + site.stand_v * habitat.stand_v);
    float altitude = trn_saturate((site.height - habitat.altitude_min) * 0.1f) *
                     trn_saturate(4.0f * vigor) *
                     trn_saturate((site.above_water - habitat.shore_height) * 4.0f);
    float slope = trn_saturate((site.steepness - habitat.steepness_min) * 100.0f + 1.0f) *
                  trn_saturate((habitat.steepness_max - site.steepness) * 20.0f);
    float wetness = trn_saturate((site.dryness - habitat.dryness_min) * 10.0f + 1.0f) *
                    trn_saturate((habitat.dryness_max - site.dryness) * 10.0f + 1.0f);
    float soil = trn_mix(1.0f, trn_ease(1.6f * site.soil - 0.3f), habitat.needs_soil);
    return habit * trn_mix(1.0f, stand, habitat.grouping) * altitude * slope * wetness * soil;
}

/* The share of the sky that crowns hide, from the sum of their kinds' claims times crown_cover.
 * Crowns that fall at random would give 1 - exp(-sum); these keep apart, and so close sooner. */
TRN_KERNEL float trn_canopy_closure(float sum)
{
    return sum / trn_sqrt(0.6f + sum * sum);
}

#endif
