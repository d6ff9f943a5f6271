#include "world/recipe/compile.h"

#include "world/recipe/octaves.h"

#define SAME(a, b) _Static_assert((int)(a) == (int)(b), #a " is the kernels' name for " #b)
SAME(TRN_MAX_LAYERS, TERRAIN_MAX_HEIGHT_LAYERS);
SAME(TRN_MAX_EROSION_OCTAVES, TERRAIN_MAX_EROSION_OCTAVES);
SAME(TRN_MAX_BIOMES, TERRAIN_MAX_BIOMES);
SAME(TRN_MAX_GRASS_KINDS, TERRAIN_MAX_GRASS_KINDS);
SAME(TRN_SOURCE_PLATES, TERRAIN_SOURCE_PLATES);
SAME(TRN_COMBINE_REPLACE, TERRAIN_COMBINE_REPLACE);
SAME(TRN_INTERPOLATION_QUINTIC, TERRAIN_INTERPOLATION_QUINTIC);
SAME(TRN_BIOME_WARP_OCTAVES, TERRAIN_MAX_WARP_OCTAVES); /* the evaluator has one warp for both */

/* Each row of kernels/kinds.h has its constant's number, and its family has room for that. */
#define CHECK(number, constant, room)                                                              \
    _Static_assert((number) == (constant) && (number) < (room), "the row of " #constant);
#define CHECK_NOISE(number, constant, ...) CHECK(number, constant, TRN_NOISE_SMOOTHED)
#define CHECK_SUM(number, constant, ...) CHECK(number, constant, TRN_SUM_ROOM)
#define CHECK_FILTER(number, constant, ...) CHECK(number, constant, TRN_FILTER_ROOM)
TRN_NAMED_NOISES(CHECK_NOISE)
TRN_SUMS(CHECK_SUM)
TRN_FILTERS(CHECK_FILTER)
_Static_assert(TRN_FILTER_ROOM <= 16, "trn_layer.filters has four bits for each");

/* And each constant has a row: these switches have no default, so one without fails to compile. */
#ifdef __GNUC__
#pragma GCC diagnostic error "-Wswitch"
#endif
#define CASE(number, constant, ...)                                                                \
    case constant:                                                                                 \
        return number;

static int noise_number(terrain_noise noise)
{
    switch (noise) {
        TRN_NAMED_NOISES(CASE)
    }
    return 0;
}

static int sum_number(terrain_sum sum)
{
    switch (sum) {
        TRN_SUMS(CASE)
    }
    return 0;
}

static int filter_number(terrain_filter filter)
{
    switch (filter) {
        TRN_FILTERS(CASE)
    case TERRAIN_FILTER_NONE:
        break;
    }
    return 0;
}

#define SKEW(number, constant, word, call, skew, ...) [number] = (skew),
static const float noise_skews[] = {TRN_NOISES(SKEW)};

/* Writes the layer's warp and then its own octaves, as far as the grid can sample them. */
static void compile_octaves(const terrain_height_layer *source, uint seed, float spacing,
                            trn_layer *layer, trn_octave *octaves)
{
    trn_octave_plan warp = trn_simplex_plan(
        trn_hash(seed ^ TRN_WARP_Z_SEED), source->warp_wavelength, source->warp / spacing, spacing);
    layer->warp_octaves = source->warp > 0.0f ? (int)source->warp_octaves : 0;
    for (int i = 0; i < layer->warp_octaves; i++)
        *octaves++ = trn_next_octave(&warp, 2.0f, 0.4f);

    trn_octave_plan plan = trn_simplex_plan(seed, source->wavelength, 1.0f, spacing);
    plan.skewed = noise_skews[layer->noise] != 0.0f;
    plan.stretch = source->stretch;
    plan.angle = source->angle;
    while (layer->octaves < (int)source->octaves && plan.wavelength > TRN_SHORTEST_WAVELENGTH)
        octaves[layer->octaves++] = trn_next_octave(&plan, source->lacunarity, source->persistence);
}

/* The small floors keep every slope finite: of a mask with no width, and of a root at zero. */
static trn_layer compile_layer(const terrain_height_layer *source)
{
    const bool smoothed = source->noise == TERRAIN_NOISE_VALUE && source->smoothed;
    const float mask_width = source->mask_high - source->mask_low;
    trn_layer layer = {
        .source = (int)source->source,
        .combine = (int)source->combine,
        .noise = smoothed ? TRN_NOISE_SMOOTHED : noise_number(source->noise),
        .interpolation = (int)source->interpolation,
        .sum = sum_number(source->sum),
        .follows_biomes = source->follows_biomes && source->source == TERRAIN_SOURCE_NOISE,
        .amplitude = source->amplitude,
        .offset = source->offset,
        .mask_low = source->mask_low,
        .mask_scale = 1.0f / (fabsf(mask_width) < 0.001f ? 0.001f : mask_width),
        .damping = source->damping,
        .sin_frequency = source->sin_frequency,
        .terrace_steps = source->terrace_steps,
        .terrace_steepness = 1.0f / (1.0f - source->terrace_sharpness),
        .exponent = source->exponent,
        .power_softness = source->exponent < 1.0f ? 0.01f : 1e-9f,
    };
    for (int i = TERRAIN_MAX_FILTERS - 1; i >= 0; i--)
        if (source->filters[i] != TERRAIN_FILTER_NONE)
            layer.filters = layer.filters << 4 | filter_number(source->filters[i]);
    return layer;
}

/* The map is a lattice of cells, warped by octaves that fall off about as fast as they get finer,
 * so that borders wander alike at every scale. */
static void compile_biomes(const terrain_world_config *config, trn_recipe *recipe)
{
    const terrain_biome_map *map = &config->biome_map;
    const uint seed = trn_stream_seed(config->seed, TRN_BIOME_STREAM, map->seed);
    trn_octave_plan plan = trn_simplex_plan(
        seed, map->cell_size, map->warp * map->cell_size / config->spacing, config->spacing);
    trn_octave_plan cells = plan;
    cells.seed = trn_hash(~seed);
    cells.skewed = false;
    for (int i = 0; i < TRN_BIOME_WARP_OCTAVES; i++)
        recipe->octaves[i] = trn_next_octave(&plan, 2.6f, 0.36f);
    recipe->octaves[TRN_BIOME_OCTAVE] = trn_next_octave(&cells, 1.0f, 1.0f);
    recipe->biome_count = (int)config->biome_count;
    recipe->biome_blend = map->blend;

    float total = 0.0f, so_far = 0.0f;
    for (uint32_t i = 0; i < config->biome_count; i++)
        total += config->biomes[i].share;
    for (uint32_t i = 0; i < config->biome_count; i++) {
        const terrain_biome *biome = &config->biomes[i];
        so_far += biome->share;
        recipe->biomes[i].share_end = so_far / total;
        recipe->biomes[i].relief = (trn_relief){biome->height_scale, biome->height_offset,
                                                biome->octaves, biome->sharpness};
    }
}

/* The guide's nodes lie about this many to the largest gully. Closer, and gullies would curl around
 * every knoll; further apart, and they would cross small valleys. */
#define NODES_PER_GULLY 3.5

/* At strength 1, the largest gullies' flanks are about as steep as the slope that they cut. */
#define DEPTH_PER_WAVELENGTH 0.25f

/* With these the first three octaves reach 1 together. They fall more slowly than depths do, or
 * materials would follow only the largest gullies. */
#define FIRST_RIDGE_WEIGHT 0.5f
#define RIDGE_PERSISTENCE 0.75f

static void compile_erosion(const terrain_world_config *config, trn_erosion *erosion)
{
    const terrain_erosion_config *source = &config->erosion;
    if (!source->enabled || source->strength == 0.0f)
        return;
    trn_octave_plan plan = trn_simplex_plan(
        trn_stream_seed(config->seed, TRN_EROSION_STREAM, source->seed),
        source->wavelength * TRN_GULLIES_PER_CELL,
        source->wavelength * source->strength * DEPTH_PER_WAVELENGTH, config->spacing);
    while ((2 << erosion->guide_level) * NODES_PER_GULLY <= source->wavelength / config->spacing)
        erosion->guide_level++;
    erosion->min_slope = trn_sin_degrees(source->min_slope) / trn_cos_degrees(source->min_slope);

    trn_gully_octave next = {.roughness = source->roughness,
                             .branching = 2.0f * source->branching,
                             .ridge_weight = FIRST_RIDGE_WEIGHT};
    while (erosion->octave_count < (int)source->octaves &&
           plan.wavelength > TRN_SHORTEST_WAVELENGTH * TRN_GULLIES_PER_CELL) {
        next.lattice = trn_next_octave(&plan, 2.0f, source->persistence);
        next.lattice.wavelength /= TRN_GULLIES_PER_CELL; /* it fades by the gullies' own width */
        erosion->octaves[erosion->octave_count++] = next;
        erosion->depth += next.lattice.amplitude;
        next.branching *= 2.0f * source->persistence; /* as the flanks' slopes do */
        next.ridge_weight *= RIDGE_PERSISTENCE;
    }
}

void trn_recipe_compile(const terrain_world_config *config, trn_recipe *recipe)
{
    memset(recipe, 0, sizeof *recipe);
    recipe->spacing = config->spacing;
    recipe->layer_count = (int)config->layer_count;
    compile_biomes(config, recipe);
    compile_erosion(config, &recipe->erosion);

    int used = TRN_BIOME_OCTAVE + 1;
    for (uint32_t i = 0; i < config->layer_count; i++) {
        const terrain_height_layer *source = &config->layers[i];
        trn_layer *layer = &recipe->layers[i];
        *layer = compile_layer(source);
        layer->first_octave = used;
        if (source->source == TERRAIN_SOURCE_NOISE)
            compile_octaves(source, trn_stream_seed(config->seed, i, source->seed), config->spacing,
                            layer, &recipe->octaves[used]);
        used += layer->warp_octaves + layer->octaves;
    }
}
