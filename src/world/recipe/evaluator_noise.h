/* A part of evaluator_body.h: a layer's octaves, over a block.
 *
 * A block is regular if each row of TRN_BLOCK_LANES vertices is one step on from the last, as in a
 * square of a grid. That allows two short cuts, and neither changes a bit of the result:
 * - Only the first row needs 64-bit products. The others follow by adding.
 * - In a broad octave, the whole block mostly lies in one cell of the lattice. Then the kernel is
 *   called with that cell as a constant, and the compiler moves its hashes out of the loop. The
 * same goes for either triangle of a skewed lattice's cell. */

typedef struct block_shape {
    bool regular;
    int32_t step_x, step_z; /* from row to row */

    /* Of a regular block, a box around its vertices, in grid steps. */
    int32_t x, z;         /* the middle is this vertex, */
    float push_x, push_z; /* pushed by this */
    float reach_x, reach_z;
} block_shape;

static block_shape shape_of(const trn_block *block)
{
    const int lanes = trn_block_lanes(block) - TRN_BLOCK_LANES; /* all but the last row */
    if (lanes <= 0)
        return (block_shape){0};
    block_shape shape = {.step_x = block->x[TRN_BLOCK_LANES] - block->x[0],
                         .step_z = block->z[TRN_BLOCK_LANES] - block->z[0]};
    int32_t strays = 0;
    EACH_LANE (i)
        strays |= ((block->x[i + TRN_BLOCK_LANES] - block->x[i]) ^ shape.step_x) |
                  ((block->z[i + TRN_BLOCK_LANES] - block->z[i]) ^ shape.step_z);
    if (strays)
        return shape;

    trn_rect rect = {block->x[0], block->z[0], block->x[0], block->z[0]};
    EACH_COLUMN (i) {
        const int last = lanes + i;
        rect = trn_rect_union(rect, (trn_rect){block->x[i], block->z[i], block->x[i], block->z[i]});
        rect = trn_rect_union(
            rect, (trn_rect){block->x[last], block->z[last], block->x[last], block->z[last]});
    }
    shape.regular = true;
    shape.x = (rect.min_x + rect.max_x) >> 1;
    shape.z = (rect.min_z + rect.max_z) >> 1;
    shape.reach_x = (float)(rect.max_x - shape.x);
    shape.reach_z = (float)(rect.max_z - shape.z);
    return shape;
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

static block_shape pushed_shape(block_shape shape, const lane_pushes *pushes, int lanes)
{
    if (shape.regular) {
        shape.push_x = pushes->x[0];
        shape.push_z = pushes->z[0];
        shape.reach_x += deviation(pushes->x, lanes);
        shape.reach_z += deviation(pushes->z, lanes);
    }
    return shape;
}

/* How far the box reaches along one axis of a lattice, in cells, with room for rounding. */
TRN_KERNEL float box_reach(const block_shape *box, float per_x, float per_z)
{
    return (box->reach_x * trn_abs(per_x) + box->reach_z * trn_abs(per_z)) * TRN_LATTICE_UNIT +
           1e-5f;
}

/* How a block lies in an octave's lattice. */
typedef struct block_place {
    bool in_cell;            /* wholly in one cell, which is this one */
    bool in_lower, in_upper; /* and there, wholly where u > v, or wholly where u < v */
    uint cell_u, cell_v;
} block_place;

TRN_KERNEL block_place place_of(const trn_octave *octave, const block_shape *box)
{
    const float reach_u = box_reach(box, (float)octave->u_per_x, (float)octave->u_per_z);
    const float reach_v = box_reach(box, (float)octave->v_per_x, (float)octave->v_per_z);
    if (!box->regular || reach_u >= 0.5f)
        return (block_place){0};
    const trn_site middle = trn_locate(*octave, box->x, box->z, box->push_x, box->push_z);
    const float furthest =
        trn_max(trn_abs(middle.u - 0.5f) + reach_u, trn_abs(middle.v - 0.5f) + reach_v);
    /* How far it reaches toward the diagonal. */
    const float across = box_reach(box, (float)octave->u_per_x - (float)octave->v_per_x,
                                   (float)octave->u_per_z - (float)octave->v_per_z) +
                         1e-5f;
    return (block_place){.in_cell = furthest<0.5f, .in_lower = middle.u - middle.v> across,
                         .in_upper = middle.v - middle.u > across,
                         .cell_u = middle.cell_u,
                         .cell_v = middle.cell_v};
}

TRN_KERNEL trn_wide wide_sum(trn_wide a, trn_wide b)
{
    const uint low = a.low + b.low;
    return (trn_wide){a.high + b.high + (low < b.low), low};
}

/* As locate_lanes, for a regular block. It writes the sites' cells only `with_cells`. */
TRN_KERNEL void locate_rows(trn_octave octave, const trn_block *restrict block,
                            const block_shape *shape, const lane_pushes *restrict pushes,
                            bool pushed, bool with_cells, lane_sites *restrict sites)
{
    /* A step can span the grid, so it is doubled only once it is wide. */
    trn_wide step_u = trn_wide_dot(shape->step_x, octave.u_per_x, shape->step_z, octave.u_per_z);
    trn_wide step_v = trn_wide_dot(shape->step_x, octave.v_per_x, shape->step_z, octave.v_per_z);
    step_u = wide_sum(step_u, step_u);
    step_v = wide_sum(step_v, step_v);
    trn_block_wides row_u, row_v;
    trn_block_wide_dots(block, TRN_BLOCK_LANES, octave.u_per_x, octave.u_per_z, &row_u);
    trn_block_wide_dots(block, TRN_BLOCK_LANES, octave.v_per_x, octave.v_per_z, &row_v);
    for (int first = 0, lanes = trn_block_lanes(block); first < lanes; first += TRN_BLOCK_LANES) {
        EACH_COLUMN (i) {
            const int lane = first + i;
            trn_wide u = {row_u.high[i], row_u.low[i]}, v = {row_v.high[i], row_v.low[i]};
            const trn_site site =
                pushed ? trn_push_site(octave, u, v, pushes->x[lane], pushes->z[lane])
                       : trn_plain_site(octave, u, v);
            u = wide_sum(u, step_u);
            v = wide_sum(v, step_v);
            row_u.low[i] = u.low;
            row_v.low[i] = v.low;
            sites->u[lane] = site.u;
            sites->v[lane] = site.v;
            if (with_cells) {
                row_u.high[i] = u.high;
                row_v.high[i] = v.high;
                sites->cell_u[lane] = site.cell_u;
                sites->cell_v[lane] = site.cell_v;
            }
        }
    }
}

static void sample_in_cell(int kind, int interpolation, int lanes, uint seed, block_place place,
                           const lane_sites *restrict sites, float *restrict values)
{
/* `known` always holds. Testing it lets the compiler drop the kernel's other case. */
#define SAMPLE(call, known)                                                                        \
    EACH_LANE (i) {                                                                                \
        const trn_site site = {place.cell_u, place.cell_v, sites->u[i], sites->v[i]};              \
        values[i] = (known) ? (call).value : 0.0f;                                                 \
    }
#define ROW(number, constant, word, call, skew, value_limit, slope_limit)                          \
    if (kind == (number) && (skew) != 0.0f && place.in_lower) {                                    \
        SAMPLE(call, site.u > site.v)                                                              \
    } else if (kind == (number) && (skew) != 0.0f && place.in_upper) {                             \
        SAMPLE(call, !(site.u > site.v))                                                           \
    } else if (kind == (number)) {                                                                 \
        SAMPLE(call, true)                                                                         \
    }
    TRN_NOISES(ROW)
#undef ROW
#undef SAMPLE
}

/* What all of a layer's octaves have in common. */
typedef struct sampler {
    int kind, interpolation;
    bool sloped; /* whether the slope is wanted */
    const trn_block *block;
    const lane_pushes *pushes; /* or NULL */
    block_shape shape;         /* with the pushes */
} sampler;

static void sample_octave(const sampler *from, const trn_octave *octave, const block_place *place,
                          lane_values *noises)
{
    const int lanes = trn_block_lanes(from->block);
    lane_sites sites;
    if (!from->shape.regular) {
        locate(*octave, from->block, from->pushes, &sites);
    } else if (!from->sloped && place->in_cell) {
        if (from->pushes)
            locate_rows(*octave, from->block, &from->shape, from->pushes, true, false, &sites);
        else
            locate_rows(*octave, from->block, &from->shape, NULL, false, false, &sites);
        sample_in_cell(from->kind, from->interpolation, lanes, octave->seed, *place, &sites,
                       noises->value);
        return;
    } else if (from->pushes) {
        locate_rows(*octave, from->block, &from->shape, from->pushes, true, true, &sites);
    } else {
        locate_rows(*octave, from->block, &from->shape, NULL, false, true, &sites);
    }
    sample_sites(from->kind, from->interpolation, from->sloped, lanes, octave->seed, &sites,
                 noises);
}

static void warp(const trn_octave *octaves, int count, const trn_block *block,
                 const block_shape *shape, lane_pushes *restrict pushes)
{
    const int lanes = trn_block_lanes(block);
    const sampler from = {.kind = TRN_NOISE_SIMPLEX, .block = block, .shape = *shape};
    EACH_LANE (i)
        pushes->x[i] = pushes->z[i] = 0.0f;
    for (int index = 0; index < count; index++) {
        trn_octave octave = octaves[index];
        const block_place place = place_of(&octave, shape);
        lane_values along_x, along_z;
        sample_octave(&from, &octave, &place, &along_x);
        octave.seed += TRN_WARP_Z_SEED;
        sample_octave(&from, &octave, &place, &along_z);
        EACH_LANE (i) {
            pushes->x[i] += octave.amplitude * along_x.value[i];
            pushes->z[i] += octave.amplitude * along_z.value[i];
        }
    }
}

/* `shown` is how many octaves the biomes show at each vertex, or NULL where they show all. */
static void evaluate_noise(const trn_recipe *recipe, const trn_layer *layer, const trn_block *block,
                           const block_shape *shape, const float *restrict shown,
                           float *restrict values)
{
    const int lanes = trn_block_lanes(block), count = octaves_at(recipe, layer, block->level);
    const trn_octave *octaves = &recipe->octaves[layer->first_octave];
    sampler from = {layer->noise, layer->interpolation, sum_reads_slope[layer->sum], block, NULL,
                    *shape};
    lane_pushes pushes;
    if (layer->warp_octaves) {
        warp(octaves, layer->warp_octaves, block, shape, &pushes);
        from.pushes = &pushes;
        from.shape = pushed_shape(*shape, &pushes, lanes);
    }
    octaves += layer->warp_octaves;
    block_place places[TERRAIN_MAX_OCTAVES]; /* found first, so that no branch waits for one */
    for (int index = 0; index < count; index++)
        places[index] = place_of(&octaves[index], &from.shape);

    lane_values sums, noises;
    EACH_LANE (i)
        sums.value[i] = sums.slope_u[i] = sums.slope_v[i] = 0.0f;
    for (int index = 0; index < count; index++) {
        const trn_octave *octave = &octaves[index];
        const float weight = octave->amplitude * trn_octave_fade(*octave, block->level);
        sample_octave(&from, octave, &places[index], &noises);
        if (shown) {
            lane_floats weights;
            EACH_LANE (i)
                weights[i] = weight * trn_octave_shown(index, shown[i]);
            add_octave(layer, lanes, weights, 1, &noises, &sums);
        } else {
            add_octave(layer, lanes, &weight, 0, &noises, &sums);
        }
    }
    EACH_LANE (i)
        values[i] = sums.value[i];
}
