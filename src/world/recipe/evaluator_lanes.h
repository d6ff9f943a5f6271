/* A part of evaluator_body.h: the kernels' structs as arrays of lanes, and the three steps of an
 * octave over any block. They locate its sites, sample the noise there, and add that to a sum. */

/* trn_site. */
typedef struct lane_sites {
    uint cell_u[TRN_BLOCK_SIZE], cell_v[TRN_BLOCK_SIZE];
    lane_floats u, v;
} lane_sites;

/* A warp, in grid steps. */
typedef struct lane_pushes {
    lane_floats x, z;
} lane_pushes;

/* trn_noise and trn_sum. */
typedef struct lane_values {
    lane_floats value, slope_u, slope_v;
} lane_values;

TRN_KERNEL trn_site site_of(const lane_sites *sites, int i)
{
    return (trn_site){sites->cell_u[i], sites->cell_v[i], sites->u[i], sites->v[i]};
}

TRN_KERNEL trn_noise noise_of(const lane_values *noises, int i)
{
    return (trn_noise){noises->value[i], noises->slope_u[i], noises->slope_v[i]};
}

TRN_KERNEL void store_site(trn_site site, lane_sites *sites, int i)
{
    sites->cell_u[i] = site.cell_u;
    sites->cell_v[i] = site.cell_v;
    sites->u[i] = site.u;
    sites->v[i] = site.v;
}

/* Flags such as `pushed` are constants at every call, so each call compiles to a loop of its own.
 */
TRN_KERNEL void locate_lanes(trn_octave octave, const trn_block *restrict block,
                             const lane_pushes *restrict pushes, bool pushed,
                             lane_sites *restrict sites)
{
    const int lanes = trn_block_lanes(block);
    trn_block_wides wide_u, wide_v;
    trn_block_wide_dots(block, lanes, octave.u_per_x, octave.u_per_z, &wide_u);
    trn_block_wide_dots(block, lanes, octave.v_per_x, octave.v_per_z, &wide_v);
    EACH_LANE (i) {
        const trn_wide u = {wide_u.high[i], wide_u.low[i]}, v = {wide_v.high[i], wide_v.low[i]};
        store_site(pushed ? trn_push_site(octave, u, v, pushes->x[i], pushes->z[i])
                          : trn_plain_site(octave, u, v),
                   sites, i);
    }
}

/* `pushes` may be NULL. */
static void locate(trn_octave octave, const trn_block *block, const lane_pushes *pushes,
                   lane_sites *sites)
{
    if (pushes)
        locate_lanes(octave, block, pushes, true, sites);
    else
        locate_lanes(octave, block, NULL, false, sites);
}

/* The noise at each site, with the seed seeds[i * seed_step]. Without `sloped`, the slopes are
 * neither worked out nor written. */
TRN_KERNEL void sample_lanes(int kind, int interpolation, bool sloped, int lanes,
                             const uint *restrict seeds, int seed_step,
                             const lane_sites *restrict sites, lane_values *restrict noises)
{
#define SAMPLE(call, with_slope)                                                                   \
    EACH_LANE (i) {                                                                                \
        const trn_site site = site_of(sites, i);                                                   \
        const uint seed = seeds[i * seed_step];                                                    \
        const trn_noise noise = call;                                                              \
        noises->value[i] = noise.value;                                                            \
        if (with_slope) {                                                                          \
            noises->slope_u[i] = noise.slope_u;                                                    \
            noises->slope_v[i] = noise.slope_v;                                                    \
        }                                                                                          \
    }
#define ROW(number, constant, word, call, skew, value_limit, slope_limit)                          \
    if (kind == (number) && sloped) {                                                              \
        SAMPLE(call, true)                                                                         \
    } else if (kind == (number)) {                                                                 \
        SAMPLE(call, false)                                                                        \
    }
    TRN_NOISES(ROW)
#undef ROW
#undef SAMPLE
}

/* The hashes of the triangle's corners around each site. */
typedef struct lane_hashes {
    uint first[TRN_BLOCK_SIZE], middle[TRN_BLOCK_SIZE], last[TRN_BLOCK_SIZE];
} lane_hashes;

/* The commonest noise takes two loops. In one, all the rest would wait for the hashes, and a
 * processor cannot look far enough ahead to start on the next lanes meanwhile. */
static void sample_simplex(int lanes, uint seed, const lane_sites *restrict sites,
                           float *restrict values)
{
    lane_hashes hashes;
    EACH_LANE (i) {
        const trn_triangle_site at = trn_find_triangle(site_of(sites, i), seed);
        hashes.first[i] = at.first_hash;
        hashes.middle[i] = at.middle_hash;
        hashes.last[i] = at.last_hash;
    }
    EACH_LANE (i) {
        trn_triangle_site at = trn_find_triangle(site_of(sites, i), seed);
        at.first_hash = hashes.first[i];
        at.middle_hash = hashes.middle[i];
        at.last_hash = hashes.last[i];
        values[i] = trn_simplex_in(at).value;
    }
}

static void sample_sites(int kind, int interpolation, bool sloped, int lanes, uint seed,
                         const lane_sites *restrict sites, lane_values *restrict noises)
{
    if (kind == TRN_NOISE_SIMPLEX && !sloped)
        sample_simplex(lanes, seed, sites, noises->value);
    else
        sample_lanes(kind, interpolation, sloped, lanes, &seed, 0, sites, noises);
}

#define SLOPED_ROW(number, constant, word, kernel, sloped, middle, error_term) [number] = (sloped),
static const bool sum_reads_slope[] = {TRN_SUMS(SLOPED_ROW)};

/* Adds the noises to the layer's sums, with the weight weights[i * weight_step]. */
TRN_KERNEL void add_octave(const trn_layer *layer, int lanes, const float *restrict weights,
                           int weight_step, const lane_values *restrict noises,
                           lane_values *restrict sums)
{
    const float damping = layer->damping;
#define ROW(number, constant, word, kernel, sloped, middle, error_term)                            \
    if (layer->sum == (number)) {                                                                  \
        EACH_LANE (i) {                                                                            \
            const trn_sum sum =                                                                    \
                kernel((trn_sum){sums->value[i], sums->slope_u[i], sums->slope_v[i]},              \
                       (sloped) ? noise_of(noises, i) : (trn_noise){.value = noises->value[i]},    \
                       weights[i * weight_step], damping);                                         \
            sums->value[i] = sum.value;                                                            \
            if (sloped) {                                                                          \
                sums->slope_u[i] = sum.slope_u;                                                    \
                sums->slope_v[i] = sum.slope_v;                                                    \
            }                                                                                      \
        }                                                                                          \
    }
    TRN_SUMS(ROW)
#undef ROW
}

/* How many of a layer's own octaves show at a level. They only get finer. */
TRN_KERNEL int octaves_at(const trn_recipe *recipe, const trn_layer *layer, int level)
{
    const trn_octave *octaves = &recipe->octaves[layer->first_octave + layer->warp_octaves];
    int count = layer->octaves;
    while (count > 0 && trn_octave_fade(octaves[count - 1], level) == 0.0f)
        count--;
    return count;
}
