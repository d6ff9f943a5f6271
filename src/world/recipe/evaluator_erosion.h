/* A part of evaluator_body.h: erosion's kernels, over a block. */

/* With a `step` of 0, the compiler works out the nodes' differences once for all lanes. */
TRN_KERNEL void guide_lanes(const trn_recipe *recipe, const trn_block *block,
                            const trn_block_nodes *restrict nodes, int step,
                            trn_block_guides *restrict guides)
{
    const int lanes = trn_block_lanes(block);
    const float run = recipe->spacing * (float)(1 << recipe->erosion.guide_level);
    const float min_slope = recipe->erosion.min_slope;
    EACH_LANE (i) {
        const trn_guide guide = trn_guide_from(nodes, i, i * step, run, min_slope);
        guides->slope_x[i] = guide.slope_x;
        guides->slope_z[i] = guide.slope_z;
        guides->crest[i] = guide.crest;
        guides->vigor[i] = guide.vigor;
    }
}

static void evaluate_guides(const trn_recipe *recipe, const trn_block *block,
                            const trn_block_nodes *restrict nodes,
                            trn_block_guides *restrict guides)
{
    if (nodes->in_one_cell)
        guide_lanes(recipe, block, nodes, 0, guides);
    else
        guide_lanes(recipe, block, nodes, 1, guides);
}

/* trn_gullies, for each lane. */
typedef struct lane_gullies {
    lane_floats height, ridge, slope_u, slope_v, openness, shape;
} lane_gullies;

TRN_KERNEL void store_gullies(trn_gullies gullies, lane_gullies *sums, int i)
{
    sums->height[i] = gullies.height;
    sums->ridge[i] = gullies.ridge;
    sums->slope_u[i] = gullies.slope_u;
    sums->slope_v[i] = gullies.slope_v;
    sums->openness[i] = gullies.openness;
    sums->shape[i] = gullies.shape;
}

static void evaluate_gullies(const trn_erosion *restrict erosion, const trn_block *restrict block,
                             const trn_block_guides *restrict guides,
                             trn_block_gullies *restrict gullies)
{
    const int lanes = trn_block_lanes(block);
    lane_gullies sums;
    EACH_LANE (i) {
        const trn_guide guide = {guides->slope_x[i], guides->slope_z[i], guides->crest[i],
                                 guides->vigor[i]};
        store_gullies(trn_start_gullies(guide), &sums, i);
    }
    for (int index = 0; index < erosion->octave_count; index++) {
        const trn_gully_octave octave = erosion->octaves[index];
        const float fade = trn_octave_fade(octave.lattice, block->level);
        if (fade == 0.0f)
            break;
        lane_sites sites;
        locate(octave.lattice, block, NULL, &sites);
        EACH_LANE (i) {
            const trn_gullies sum = {sums.height[i],  sums.ridge[i],    sums.slope_u[i],
                                     sums.slope_v[i], sums.openness[i], sums.shape[i]};
            store_gullies(trn_add_gullies(sum, site_of(&sites, i), octave, fade), &sums, i);
        }
    }
    EACH_LANE (i) {
        gullies->heights[i] = sums.height[i] * guides->vigor[i];
        gullies->ridges[i] = trn_ridge_value(sums.ridge[i], guides->vigor[i]);
    }
}
