/* A part of evaluator_body.h: the biomes' blended relief, over a block.
 *
 * Lanes differ in which biome a neighbouring cell has, and a lookup in each lane would not
 * vectorise. So every biome is added to every lane, with a weight of 0 where it is not the one. */

/* Adds neighbour `index` of each site to the blend, and its weight to `totals`. */
static void blend_neighbor(const trn_recipe *restrict recipe, int index, int lanes,
                           const lane_sites *restrict sites, const float *restrict nearest,
                           trn_block_relief *restrict relief, float *restrict totals)
{
    const uint seed = recipe->octaves[TRN_BIOME_OCTAVE].seed;
    lane_floats weights, picks;
    EACH_LANE (i) {
        const trn_cell_point point = trn_biome_neighbor(site_of(sites, i), seed, index);
        weights[i] = trn_biome_weight(point, nearest[i], recipe->biome_blend);
        picks[i] = trn_biome_pick(point);
        totals[i] += weights[i];
    }
    int weighs = 0; /* in a loop of its own, or GCC vectorises neither */
    EACH_LANE (i)
        weighs |= trn_float_bits(weights[i]);
    float share_start = 0.0f;
    for (int biome = 0; weighs && biome < recipe->biome_count; biome++) {
        const trn_biome_share share = recipe->biomes[biome];
        EACH_LANE (i) {
            const float weight = weights[i];
            const bool won = (picks[i] >= share_start) & (picks[i] < share.share_end);
            trn_relief sum = {relief->scale[i], relief->offset[i], relief->octaves[i],
                              relief->sharpness[i]};
            sum = trn_relief_add(sum, share.relief, won ? weight : 0.0f);
            relief->scale[i] = sum.scale;
            relief->offset[i] = sum.offset;
            relief->octaves[i] = sum.octaves;
            relief->sharpness[i] = sum.sharpness;
        }
        share_start = share.share_end;
    }
}

/* Where the pushed vertices fall among the biomes' cells, and the squared distance to the nearest
 * cell's point. */
static void locate_biomes(const trn_recipe *recipe, const trn_block *block,
                          const lane_pushes *pushes, lane_sites *restrict sites,
                          float *restrict nearest)
{
    const int lanes = trn_block_lanes(block);
    const trn_octave cells = recipe->octaves[TRN_BIOME_OCTAVE];
    locate(cells, block, pushes, sites);
    EACH_LANE (i)
        nearest[i] = TRN_VALUE_LIMIT;
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++)
        EACH_LANE (i)
            nearest[i] =
                trn_min(nearest[i],
                        trn_biome_neighbor(site_of(sites, i), cells.seed, index).distance_squared);
}

TRN_KERNEL void fill_relief(trn_relief value, int lanes, trn_block_relief *relief)
{
    EACH_LANE (i) {
        relief->scale[i] = value.scale;
        relief->offset[i] = value.offset;
        relief->octaves[i] = value.octaves;
        relief->sharpness[i] = value.sharpness;
    }
}

static void blend_biomes(const trn_recipe *recipe, int lanes, const lane_sites *sites,
                         const float *nearest, trn_block_relief *relief)
{
    lane_floats totals = {0};
    fill_relief((trn_relief){0}, lanes, relief);
    for (int index = 0; index < TRN_BIOME_NEIGHBORS; index++)
        blend_neighbor(recipe, index, lanes, sites, nearest, relief, totals);
    EACH_LANE (i) {
        relief->scale[i] /= totals[i];
        relief->offset[i] /= totals[i];
        relief->octaves[i] /= totals[i];
        relief->sharpness[i] /= totals[i];
    }
}

static void evaluate_relief(const trn_recipe *recipe, const trn_block *block,
                            const block_shape *shape, trn_block_relief *relief)
{
    lane_pushes pushes;
    lane_sites sites;
    lane_floats nearest;
    warp(recipe->octaves, TRN_BIOME_WARP_OCTAVES, block, shape, &pushes);
    locate_biomes(recipe, block, &pushes, &sites, nearest);
    blend_biomes(recipe, trn_block_lanes(block), &sites, nearest, relief);
}
