/* Biomes: Voronoi cells, each given a biome, blended across their borders. */
#ifndef TRN_KERNELS_BIOME_H
#define TRN_KERNELS_BIOME_H

#include "kernels/noise.h"

#define TRN_MAX_BIOMES 16
#define TRN_BIOME_NEIGHBORS 16
#define TRN_BIOME_WARP_OCTAVES 4

/* With this jitter the nearest point is within 1.21 cells, and all but the 4 x 4 neighbours are
 * beyond 1.65. So a blend of up to 0.4 cells never reaches a point that was not looked at. */
#define TRN_BIOME_JITTER 0.35f

/* What a biome does to the relief, or the blend of several. */
TRN_STRUCT(trn_relief)
{
    float scale, offset, octaves, sharpness;
};

/* One of the 4 x 4 cells around the lattice corner that is nearest to the site. */
TRN_KERNEL trn_cell_point trn_biome_neighbor(trn_site site, uint seed, int index)
{
    int u = (index & 3) - (site.u < 0.5f ? 2 : 1);
    int v = (index >> 2) - (site.v < 0.5f ? 2 : 1);
    return trn_voronoi_point(site, seed, u, v, TRN_BIOME_JITTER);
}

/* The random number that picks a cell's biome, from 0 up to 1. */
TRN_KERNEL float trn_biome_pick(trn_cell_point point)
{
    return trn_hash_unit(trn_hash(point.hash));
}

/* Not normalised: 1 for the nearest point, and 0 for one that is `blend` further. */
TRN_KERNEL float trn_biome_weight(trn_cell_point point, float nearest_squared, float blend)
{
    return trn_ease(1.0f - (trn_sqrt(point.distance_squared) - trn_sqrt(nearest_squared)) / blend);
}

TRN_KERNEL trn_relief trn_relief_add(trn_relief sum, trn_relief relief, float weight)
{
    sum.scale += relief.scale * weight;
    sum.offset += relief.offset * weight;
    sum.octaves += relief.octaves * weight;
    sum.sharpness += relief.sharpness * weight;
    return sum;
}

#endif
