/* A part of evaluator_body.h: a layer's octaves, over a block.
 *
 * Two things make this quick, and neither changes a bit of the result:
 * - Neighbouring vertices mostly share a cell of an octave's lattice. Then the kernel is called
 * with that cell as a constant, and the compiler moves its hashes out of the loop.
 * - A few vertices would leave most of each vector idle, and wait on each octave in turn. Then
 *   several octaves are laid side by side in the lanes, and sampled as one. */

enum {
    TRIANGLE_LANES = 4,     /* for one height's three vertices */
    MOST_SHARING_LANES = 16 /* blocks up to this wide lay their octaves side by side */
};

/* trn_site, and the seed that goes with it. */
typedef struct lane_sites {
    uint cell_u[TRN_BLOCK_SIZE], cell_v[TRN_BLOCK_SIZE], seed[TRN_BLOCK_SIZE];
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

/* A box around a block's pushed vertices, in grid steps. */
typedef struct block_box {
    int32_t x, z;         /* the middle is this vertex, */
    float push_x, push_z; /* pushed by this */
    float reach_x, reach_z;
} block_box;

/* What all of a layer's octaves have in common. */
typedef struct sampler {
    int kind, interpolation;
    bool sloped; /* whether the slope is wanted */
    const trn_block *block;
    const lane_pushes *pushes; /* or NULL */
    block_box box;             /* only for a block that is too wide to share lanes */
} sampler;

TRN_KERNEL trn_site site_of(const lane_sites *sites, int i)
{
    return (trn_site){sites->cell_u[i], sites->cell_v[i], sites->u[i], sites->v[i]};
}

TRN_KERNEL trn_noise noise_of(const lane_values *noises, int i)
{
    return (trn_noise){noises->value[i], noises->slope_u[i], noises->slope_v[i]};
}

/* Writes the sites of the block's first `lanes` vertices, from lane `first` on. */
TRN_KERNEL void locate_lanes(trn_octave octave, const trn_block *restrict block,
                             const lane_pushes *restrict pushes, bool pushed, int lanes, int first,
                             lane_sites *restrict sites)
{
    trn_block_wides wide_u, wide_v;
    trn_block_wide_dots(block, lanes, octave.u_per_x, octave.u_per_z, &wide_u);
    trn_block_wide_dots(block, lanes, octave.v_per_x, octave.v_per_z, &wide_v);
    EACH_LANE (i) {
        const trn_wide u = {wide_u.high[i], wide_u.low[i]}, v = {wide_v.high[i], wide_v.low[i]};
        const trn_site site = pushed ? trn_push_site(octave, u, v, pushes->x[i], pushes->z[i])
                                     : trn_plain_site(octave, u, v);
        sites->cell_u[first + i] = site.cell_u;
        sites->cell_v[first + i] = site.cell_v;
        sites->seed[first + i] = octave.seed;
        sites->u[first + i] = site.u;
        sites->v[first + i] = site.v;
    }
}

/* `pushes` may be NULL. */
static void locate(trn_octave octave, const trn_block *block, const lane_pushes *pushes, int first,
                   lane_sites *sites)
{
    if (pushes)
        locate_lanes(octave, block, pushes, true, trn_block_lanes(block), first, sites);
    else
        locate_lanes(octave, block, NULL, false, trn_block_lanes(block), first, sites);
}

/* The noise at each site. Without `sloped`, the slopes are neither worked out nor written. */
static void sample_sites(int kind, int interpolation, bool sloped, int lanes,
                         const lane_sites *restrict sites, lane_values *restrict noises)
{
#define SAMPLE(call, with_slope)                                                                   \
    EACH_LANE (i) {                                                                                \
        const trn_site site = site_of(sites, i);                                                   \
        const uint seed = sites->seed[i];                                                          \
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

/* How far any lane is from the first, with room for the rounding of pushes as large. It compares
 * bits, since compilers will not vectorise a maximum of floats. */
static float deviation(const float *values, int lanes)
{
    int most = 0;
    EACH_LANE (i) {
        const int bits = trn_float_bits(trn_abs(values[i] - values[0]));
        most = bits > most ? bits : most;
    }
    return 1.001f * trn_bits_float(most) + 2e-6f * trn_abs(values[0]);
}

static block_box box_around(const trn_block *block, const lane_pushes *pushes)
{
    const int lanes = trn_block_lanes(block);
    trn_rect rect = {block->x[0], block->z[0], block->x[0], block->z[0]};
    EACH_LANE (i)
        rect = trn_rect_union(rect, (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]});
    block_box box = {.x = (rect.min_x + rect.max_x) >> 1, .z = (rect.min_z + rect.max_z) >> 1};
    box.reach_x = (float)(rect.max_x - box.x);
    box.reach_z = (float)(rect.max_z - box.z);
    if (pushes) {
        box.push_x = pushes->x[0];
        box.push_z = pushes->z[0];
        box.reach_x += deviation(pushes->x, lanes);
        box.reach_z += deviation(pushes->z, lanes);
    }
    return box;
}

/* How far the box reaches along one axis of a lattice, in cells, with room for rounding. */
TRN_KERNEL float box_reach(const block_box *box, int per_x, int per_z)
{
    return (box->reach_x * trn_abs((float)per_x) + box->reach_z * trn_abs((float)per_z)) *
               TRN_LATTICE_UNIT +
           1e-5f;
}

/* Whether the whole box lies in one cell of the octave's lattice, which is then `cell`'s. */
static bool find_shared_cell(const trn_octave *octave, const block_box *box, trn_site *cell)
{
    const float reach_u = box_reach(box, octave->u_per_x, octave->u_per_z);
    const float reach_v = box_reach(box, octave->v_per_x, octave->v_per_z);
    if (reach_u >= 0.5f)
        return false;
    *cell = trn_locate(*octave, box->x, box->z, box->push_x, box->push_z);
    return trn_abs(cell->u - 0.5f) + reach_u < 0.5f && trn_abs(cell->v - 0.5f) + reach_v < 0.5f;
}

/* As locate_lanes, where the cell is known: the products' low halves are then enough. */
TRN_KERNEL void locate_in_cell(trn_octave octave, const trn_block *restrict block,
                               const lane_pushes *restrict pushes, bool pushed,
                               lane_sites *restrict sites)
{
    const int lanes = trn_block_lanes(block);
    const uint u_per_x = 2 * (uint)octave.u_per_x, u_per_z = 2 * (uint)octave.u_per_z;
    const uint v_per_x = 2 * (uint)octave.v_per_x, v_per_z = 2 * (uint)octave.v_per_z;
    EACH_LANE (i) {
        const uint x = (uint)block->x[i], z = (uint)block->z[i];
        const trn_wide u = {0, x * u_per_x + z * u_per_z}, v = {0, x * v_per_x + z * v_per_z};
        const trn_site site = pushed ? trn_push_site(octave, u, v, pushes->x[i], pushes->z[i])
                                     : trn_plain_site(octave, u, v);
        sites->u[i] = site.u;
        sites->v[i] = site.v;
    }
}

static void sample_in_cell(const sampler *from, trn_octave octave, trn_site cell,
                           float *restrict values)
{
    const int lanes = trn_block_lanes(from->block), interpolation = from->interpolation;
    const uint seed = octave.seed;
    lane_sites sites;
    if (from->pushes)
        locate_in_cell(octave, from->block, from->pushes, true, &sites);
    else
        locate_in_cell(octave, from->block, NULL, false, &sites);
#define ROW(number, constant, word, call, skew, value_limit, slope_limit)                          \
    if (from->kind == (number)) {                                                                  \
        EACH_LANE (i) {                                                                            \
            const trn_site site = {cell.cell_u, cell.cell_v, sites.u[i], sites.v[i]};              \
            values[i] = (call).value;                                                              \
        }                                                                                          \
    }
    TRN_NOISES(ROW)
#undef ROW
}

TRN_KERNEL sampler sampler_for(int kind, int interpolation, bool sloped, const trn_block *block,
                               const lane_pushes *pushes, int lanes)
{
    return (sampler){
        kind,   interpolation,
        sloped, block,
        pushes, lanes > MOST_SHARING_LANES ? box_around(block, pushes) : (block_box){0}};
}

/* Samples the first of `count` octaves, and as many more as fit: octave n fills `lanes` lanes from
 * n * lanes on. Returns how many that was. */
TRN_KERNEL int sample_octaves(const sampler *from, const trn_octave *octaves, int count, int lanes,
                              lane_values *noises)
{
    trn_site cell;
    if (lanes > MOST_SHARING_LANES && !from->sloped &&
        find_shared_cell(octaves, &from->box, &cell)) {
        sample_in_cell(from, octaves[0], cell, noises->value);
        return 1;
    }
    const int room = lanes > MOST_SHARING_LANES ? 1 : TRN_BLOCK_SIZE / lanes;
    const int taken = count < room ? count : room;
    lane_sites sites;
    int filled = 0;
    for (int n = 0; n < taken || filled % TRN_BLOCK_LANES; n++, filled += lanes) {
        const trn_octave octave = octaves[n < taken ? n : 0]; /* to fill the last vector */
        if (lanes != TRIANGLE_LANES)
            locate(octave, from->block, from->pushes, filled, &sites);
        else if (from->pushes)
            locate_lanes(octave, from->block, from->pushes, true, lanes, filled, &sites);
        else
            locate_lanes(octave, from->block, NULL, false, lanes, filled, &sites);
    }
    sample_sites(from->kind, from->interpolation, from->sloped, filled & -TRN_BLOCK_LANES, &sites,
                 noises);
    return taken;
}

TRN_KERNEL void warp(const trn_octave *octaves, int count, const trn_block *block, int lanes,
                     lane_pushes *restrict pushes)
{
    trn_octave pairs[2 * TERRAIN_MAX_WARP_OCTAVES]; /* along x, then along z */
    for (int n = 0; n < 2 * count; n++) {
        pairs[n] = octaves[n / 2];
        pairs[n].seed += n % 2 ? TRN_WARP_Z_SEED : 0;
    }
    EACH_LANE (i)
        pushes->x[i] = pushes->z[i] = 0.0f;
    const sampler from = sampler_for(TRN_NOISE_SIMPLEX, 0, false, block, NULL, lanes);
    for (int next = 0; next < 2 * count;) {
        lane_values noises;
        const int taken = sample_octaves(&from, &pairs[next], 2 * count - next, lanes, &noises);
        for (int n = 0; n < taken; n++, next++) {
            float *restrict sum = next % 2 ? pushes->z : pushes->x;
            const float amplitude = pairs[next].amplitude;
            EACH_LANE (i)
                sum[i] += amplitude * noises.value[n * lanes + i];
        }
    }
}

/* Adds `count` octaves to the layer's sums. They and their weights lie as sample_octaves has them.
 */
TRN_KERNEL void add_octaves(const trn_layer *layer, int count, int lanes,
                            const float *restrict weights, const lane_values *restrict noises,
                            lane_values *restrict sums)
{
    const float damping = layer->damping;
#define ROW(number, constant, word, kernel, sloped, middle, error_term)                            \
    for (int first = 0; layer->sum == (number) && first < count * lanes; first += lanes) {         \
        EACH_LANE (i) {                                                                            \
            const trn_sum sum =                                                                    \
                kernel((trn_sum){sums->value[i], sums->slope_u[i], sums->slope_v[i]},              \
                       (sloped) ? noise_of(noises, first + i)                                      \
                                : (trn_noise){.value = noises->value[first + i]},                  \
                       weights[first + i], damping);                                               \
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

#define SLOPED_ROW(number, constant, word, kernel, sloped, middle, error_term) [number] = (sloped),
static const bool sum_reads_slope[] = {TRN_SUMS(SLOPED_ROW)};

/* `shown` is how many octaves the biomes show at each vertex, or NULL where they show all. */
TRN_KERNEL void weigh_octave(const trn_octave *octave, int index, int level, int lanes,
                             const float *restrict shown, float *restrict weights)
{
    const float weight = octave->amplitude * trn_octave_fade(*octave, level);
    if (shown) {
        EACH_LANE (i)
            weights[i] = weight * trn_octave_shown(index, shown[i]);
    } else {
        EACH_LANE (i)
            weights[i] = weight;
    }
}

TRN_KERNEL void evaluate_noise(const trn_recipe *recipe, const trn_layer *layer,
                               const trn_block *block, int lanes, const float *restrict shown,
                               float *restrict values)
{
    const trn_octave *octaves = &recipe->octaves[layer->first_octave];
    lane_pushes pushes;
    if (layer->warp_octaves)
        warp(octaves, layer->warp_octaves, block, lanes, &pushes);
    octaves += layer->warp_octaves;
    int count = layer->octaves;
    while (count > 0 && trn_octave_fade(octaves[count - 1], block->level) == 0.0f)
        count--;

    const sampler from =
        sampler_for(layer->noise, layer->interpolation, sum_reads_slope[layer->sum], block,
                    layer->warp_octaves ? &pushes : NULL, lanes);
    lane_values sums, noises;
    EACH_LANE (i)
        sums.value[i] = sums.slope_u[i] = sums.slope_v[i] = 0.0f;
    for (int next = 0, taken; next < count; next += taken) {
        taken = sample_octaves(&from, &octaves[next], count - next, lanes, &noises);
        lane_floats weights;
        for (int n = 0; n < taken; n++)
            weigh_octave(&octaves[next + n], next + n, block->level, lanes, shown,
                         &weights[n * lanes]);
        add_octaves(layer, taken, lanes, weights, &noises, &sums);
    }
    EACH_LANE (i)
        values[i] = sums.value[i];
}
