/* A part of evaluator_body.h: a layer's octaves at up to three vertices, in the lanes that
 * octave_lanes.h lays out. It gives the same bits as evaluator_noise.h. */

/* Four vertices fill the narrowest vector. The last one reads the next octave's first lane, and its
 * result means nothing. */
enum {
    TRIANGLE_LANES = 4
};

#define FOUR_OCTAVES 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2
static const int corner_of[TRN_OCTAVE_LANES] = {FOUR_OCTAVES, FOUR_OCTAVES, FOUR_OCTAVES,
                                                FOUR_OCTAVES};

/* values[corner_of[i]], in a form that needs no gather. The values are loaded before the loop. */
#define AT_CORNER(values, i)                                                                       \
    (corner_of[i] == 0 ? (values)[0] : corner_of[i] == 1 ? (values)[1] : (values)[2])

TRN_KERNEL int lanes_of_octaves(int count)
{
    return (TRN_CORNERS * count + TRN_BLOCK_LANES - 1) & -TRN_BLOCK_LANES;
}

TRN_KERNEL trn_octave octave_of(const trn_octave_lanes *octaves, int i)
{
    return (trn_octave){octaves->u_per_x[i],    octaves->u_per_z[i], octaves->v_per_x[i],
                        octaves->v_per_z[i],    octaves->seed[i],    octaves->amplitude[i],
                        octaves->wavelength[i], octaves->shift[i]};
}

TRN_KERNEL void locate_corners(const trn_octave_lanes *restrict octaves, int lanes,
                               const trn_block *restrict block, const lane_pushes *restrict pushes,
                               bool pushed, lane_sites *restrict sites)
{
    const int32_t x[] = {block->x[0], block->x[1], block->x[2]};
    const int32_t z[] = {block->z[0], block->z[1], block->z[2]};
    float push_x[TRN_CORNERS], push_z[TRN_CORNERS];
    for (int k = 0; k < TRN_CORNERS; k++) {
        push_x[k] = pushed ? pushes->x[k] : 0.0f;
        push_z[k] = pushed ? pushes->z[k] : 0.0f;
    }
    trn_block corners;
    EACH_LANE (i) {
        corners.x[i] = AT_CORNER(x, i);
        corners.z[i] = AT_CORNER(z, i);
    }
    trn_block_wides wide_u, wide_v;
    trn_lane_wide_dots(&corners, lanes, octaves->u_per_x, octaves->u_per_z, 1, &wide_u);
    trn_lane_wide_dots(&corners, lanes, octaves->v_per_x, octaves->v_per_z, 1, &wide_v);
    EACH_LANE (i) {
        const trn_octave octave = octave_of(octaves, i);
        const trn_wide u = {wide_u.high[i], wide_u.low[i]}, v = {wide_v.high[i], wide_v.low[i]};
        store_site(pushed ? trn_push_site(octave, u, v, AT_CORNER(push_x, i), AT_CORNER(push_z, i))
                          : trn_plain_site(octave, u, v),
                   sites, i);
    }
}

static void sample_corners(const trn_octave_lanes *restrict octaves, int count, int kind,
                           int interpolation, bool sloped, const trn_block *block,
                           const lane_pushes *pushes, lane_values *restrict noises)
{
    const int lanes = lanes_of_octaves(count);
    lane_sites sites;
    if (pushes)
        locate_corners(octaves, lanes, block, pushes, true, &sites);
    else
        locate_corners(octaves, lanes, block, NULL, false, &sites);
    sample_lanes(kind, interpolation, sloped, lanes, octaves->seed, 1, &sites, noises);
    noises->value[lanes] = noises->slope_u[lanes] = noises->slope_v[lanes] = 0.0f;
}

TRN_KERNEL void warp_corners(const trn_octave_lanes *octaves, int count, const trn_block *block,
                             lane_pushes *restrict pushes)
{
    lane_values noises;
    sample_corners(octaves, 2 * count, TRN_NOISE_SIMPLEX, 0, false, block, NULL, &noises);
    for (int k = 0; k < TRN_CORNERS; k++) {
        float x = 0.0f, z = 0.0f;
        for (int i = k; i < 2 * TRN_CORNERS * count; i += 2 * TRN_CORNERS) {
            x += octaves->amplitude[i] * noises.value[i];
            z += octaves->amplitude[i] * noises.value[i + TRN_CORNERS];
        }
        pushes->x[k] = x;
        pushes->z[k] = z;
    }
}

TRN_KERNEL void weigh_corners(const trn_octave_lanes *restrict octaves, int count, int level,
                              const float *restrict shown, float *restrict weights)
{
    const int lanes = lanes_of_octaves(count);
    EACH_LANE (i)
        weights[i] = octaves->amplitude[i] * trn_octave_fade(octave_of(octaves, i), level);
    weights[lanes] = 0.0f;
    for (int n = 0; shown && n < count; n++)
        for (int k = 0; k < TRN_CORNERS; k++)
            weights[TRN_CORNERS * n + k] *= trn_octave_shown(n, shown[k]);
}

/* As evaluate_noise. */
TRN_KERNEL void evaluate_corners(const trn_recipe *recipe, const trn_layer *layer,
                                 const trn_layer_lanes *octaves, const trn_block *block,
                                 const float *restrict shown, float *restrict values)
{
    const int lanes = TRIANGLE_LANES, count = octaves_at(recipe, layer, block->level);
    lane_pushes pushes;
    if (layer->warp_octaves)
        warp_corners(&octaves->warp, layer->warp_octaves, block, &pushes);
    lane_floats weights;
    weigh_corners(&octaves->own, count, block->level, shown, weights);
    lane_values noises;
    sample_corners(&octaves->own, count, layer->noise, layer->interpolation,
                   sum_reads_slope[layer->sum], block, layer->warp_octaves ? &pushes : NULL,
                   &noises);

    float slopes_u[TRIANGLE_LANES] = {0}, slopes_v[TRIANGLE_LANES] = {0},
          sums[TRIANGLE_LANES] = {0};
    const float damping = layer->damping;
#define ROW(number, constant, word, kernel, sloped, middle, error_term)                            \
    for (int first = 0; layer->sum == (number) && first < TRN_CORNERS * count;                     \
         first += TRN_CORNERS) {                                                                   \
        EACH_LANE (i) {                                                                            \
            const trn_sum sum = kernel((trn_sum){sums[i], slopes_u[i], slopes_v[i]},               \
                                       (sloped) ? noise_of(&noises, first + i)                     \
                                                : (trn_noise){.value = noises.value[first + i]},   \
                                       weights[first + i], damping);                               \
            sums[i] = sum.value;                                                                   \
            slopes_u[i] = sum.slope_u;                                                             \
            slopes_v[i] = sum.slope_v;                                                             \
        }                                                                                          \
    }
    TRN_SUMS(ROW) /* each has an outer loop, which stays scalar */
#undef ROW
    EACH_LANE (i)
        values[i] = sums[i];
}
