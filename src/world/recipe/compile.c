#include "world/recipe/compile.h"

#define SAME(a, b) _Static_assert((int)(a) == (int)(b), #a " is the kernels' name for " #b)
SAME(TRN_MAX_LAYERS, TERRAIN_MAX_HEIGHT_LAYERS);
SAME(TRN_MAX_BIOMES, TERRAIN_MAX_BIOMES);
SAME(TRN_MAX_GRASS_KINDS, TERRAIN_MAX_GRASS_KINDS);
SAME(TRN_SOURCE_PLATES, TERRAIN_SOURCE_PLATES);
SAME(TRN_COMBINE_REPLACE, TERRAIN_COMBINE_REPLACE);
SAME(TRN_NOISE_WORLEY, TERRAIN_NOISE_WORLEY);
SAME(TRN_INTERPOLATION_QUINTIC, TERRAIN_INTERPOLATION_QUINTIC);
SAME(TRN_SUM_DAMPED, TERRAIN_SUM_DAMPED);
SAME(TRN_FILTER_POWER, TERRAIN_FILTER_POWER);

/* Each use of the world's seed draws from its own stream; layers take 0 and up. */
enum {
    BIOME_STREAM = 100,
    PATCH_STREAM
};

/* Each octave is turned by this much more than the last, so that no two lattices line up. */
#define OCTAVE_TURN 37.0f

/* Any finer, and an octave would alias on the grid. */
#define SHORTEST_WAVELENGTH 2.0

typedef struct octave_plan {
    uint seed;
    double wavelength; /* in grid steps */
    float amplitude;
    float turn; /* degrees */
    float stretch, angle;
    bool skewed; /* for simplex noise */
} octave_plan;

static uint stream_seed(uint32_t world_seed, uint stream, uint32_t own_seed)
{
    return trn_hash(trn_hash(trn_hash(world_seed) + stream) + own_seed);
}

/* Where one grid step along (x, z) leads in the lattice. */
static void map_step(const octave_plan *plan, double x, double z, int *fixed_u, int *fixed_v)
{
    const double along_x = trn_sin_degrees(plan->angle), along_z = -trn_cos_degrees(plan->angle);
    const double squeeze = (x * along_x + z * along_z) * (1.0 / plan->stretch - 1.0);
    x += squeeze * along_x;
    z += squeeze * along_z;

    const double sine = trn_sin_degrees(plan->turn);
    const double cosine = plan->turn == 0.0f ? 1.0 : trn_cos_degrees(plan->turn);
    const double u = cosine * x - sine * z, v = sine * x + cosine * z;
    const double skew = plan->skewed ? (u + v) * TRN_SIMPLEX_SKEW : 0.0;
    const double scale = 1.0 / (plan->wavelength * TRN_LATTICE_UNIT);
    *fixed_u = (int)floor((u + skew) * scale + 0.5);
    *fixed_v = (int)floor((v + skew) * scale + 0.5);
}

/* Makes the planned octave, and moves the plan on to the next. */
static trn_octave next_octave(octave_plan *plan, float lacunarity, float persistence)
{
    plan->wavelength = fmax(plan->wavelength, SHORTEST_WAVELENGTH);
    trn_octave octave = {
        .seed = plan->seed,
        .amplitude = plan->amplitude,
        .wavelength = (float)plan->wavelength,
        .shift = trn_hash_unit(trn_hash(~plan->seed)),
    };
    map_step(plan, 1.0, 0.0, &octave.u_per_x, &octave.v_per_x);
    map_step(plan, 0.0, 1.0, &octave.u_per_z, &octave.v_per_z);

    plan->seed = trn_hash(plan->seed + 1u);
    plan->wavelength /= lacunarity;
    plan->amplitude *= persistence;
    plan->turn += OCTAVE_TURN;
    return octave;
}

static octave_plan simplex_plan(uint seed, float wavelength, float amplitude, float spacing)
{
    return (octave_plan){.seed = seed,
                         .wavelength = (double)wavelength / spacing,
                         .amplitude = amplitude,
                         .stretch = 1.0f,
                         .skewed = true};
}

static void compile_octaves(const terrain_height_layer *source, uint seed, float spacing,
                            trn_layer *layer, trn_octave *octaves)
{
    octave_plan warp = simplex_plan(trn_hash(seed ^ TRN_WARP_Z_SEED), source->warp_wavelength,
                                    source->warp / spacing, spacing);
    layer->warp_octaves = source->warp > 0.0f ? (int)source->warp_octaves : 0;
    for (int i = 0; i < layer->warp_octaves; i++)
        *octaves++ = next_octave(&warp, 2.0f, 0.4f);

    octave_plan plan = simplex_plan(seed, source->wavelength, 1.0f, spacing);
    plan.skewed = source->noise == TERRAIN_NOISE_SIMPLEX;
    plan.stretch = source->stretch;
    plan.angle = source->angle;
    while (layer->octaves < (int)source->octaves && plan.wavelength > SHORTEST_WAVELENGTH)
        octaves[layer->octaves++] = next_octave(&plan, source->lacunarity, source->persistence);
}

static trn_layer compile_layer(const terrain_height_layer *source)
{
    const bool smoothed = source->noise == TERRAIN_NOISE_VALUE && source->smoothed;
    const float mask_width = source->mask_high - source->mask_low;
    trn_layer layer = {
        .source = (int)source->source,
        .combine = (int)source->combine,
        .noise = smoothed ? TRN_NOISE_SMOOTHED : (int)source->noise,
        .interpolation = (int)source->interpolation,
        .sum = (int)source->sum,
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
            layer.filters = layer.filters << 4 | (int)source->filters[i];
    return layer;
}

static void compile_biomes(const terrain_world_config *config, trn_recipe *recipe)
{
    const terrain_biome_map *map = &config->biome_map;
    const uint seed = stream_seed(config->seed, BIOME_STREAM, map->seed);
    octave_plan plan = simplex_plan(seed, map->cell_size,
                                    map->warp * map->cell_size / config->spacing, config->spacing);
    octave_plan cells = plan;
    cells.seed = trn_hash(~seed);
    cells.skewed = false;
    for (int i = 0; i < TRN_BIOME_WARP_OCTAVES; i++)
        recipe->octaves[i] = next_octave(&plan, 2.6f, 0.36f);
    recipe->octaves[TRN_BIOME_OCTAVE] = next_octave(&cells, 1.0f, 1.0f);
    recipe->biome_count = (int)config->biome_count;
    recipe->biome_blend = map->blend;

    float total = 0.0f, dealt = 0.0f;
    for (uint32_t i = 0; i < config->biome_count; i++)
        total += config->biomes[i].share;
    for (uint32_t i = 0; i < config->biome_count; i++) {
        const terrain_biome *biome = &config->biomes[i];
        dealt += biome->share;
        recipe->biomes[i].last_ticket = dealt / total;
        recipe->biomes[i].relief = (trn_relief){biome->height_scale, biome->height_offset,
                                                biome->octaves, biome->sharpness};
    }
}

void trn_recipe_compile(const terrain_world_config *config, trn_recipe *recipe)
{
    memset(recipe, 0, sizeof *recipe);
    recipe->spacing = config->spacing;
    recipe->layer_count = (int)config->layer_count;
    compile_biomes(config, recipe);

    int used = TRN_BIOME_OCTAVE + 1;
    for (uint32_t i = 0; i < config->layer_count; i++) {
        const terrain_height_layer *source = &config->layers[i];
        trn_layer *layer = &recipe->layers[i];
        *layer = compile_layer(source);
        layer->first_octave = used;
        if (source->source == TERRAIN_SOURCE_NOISE)
            compile_octaves(source, stream_seed(config->seed, i, source->seed), config->spacing,
                            layer, &recipe->octaves[used]);
        used += layer->warp_octaves + layer->octaves;
    }
}

void trn_cover_compile(const terrain_world_config *config, trn_cover_rules *rules)
{
    memset(rules, 0, sizeof *rules);
    rules->sea_level = config->water.enabled ? config->water.level : -1e9f;
    rules->kind_count = (int)config->grass_count;

    octave_plan plan = simplex_plan(stream_seed(config->seed, PATCH_STREAM, 0),
                                    config->ground.patch_size, 0.52f, config->spacing);
    for (int i = 0; i < TRN_PATCH_OCTAVES; i++)
        rules->patch_octaves[i] = next_octave(&plan, 4.4f, 0.62f);

    for (uint32_t i = 0; i < config->biome_count; i++) {
        const terrain_biome *biome = &config->biomes[i];
        rules->climates[i] = (trn_climate){
            .rock_steepness = 1.0f - trn_cos_degrees(biome->rock_slope),
            .snow_height = biome->snow_height,
            .beach_height = biome->beach_height,
            .sand = biome->sand,
            .grass = biome->grass,
            .dryness = biome->dryness,
            .grass_kinds = biome->grass_kinds,
        };
    }
    for (uint32_t i = 0; i < config->grass_count; i++) {
        const terrain_grass_kind *kind = &config->grass[i];
        rules->habitats[i] = (trn_habitat){
            .dryness_min = kind->dryness_min,
            .dryness_max = kind->dryness_max,
            .altitude_min = trn_max(kind->altitude_min, rules->sea_level + kind->shore_height),
            .altitude_max = kind->altitude_max,
            .steepness_max = 1.0f - trn_cos_degrees(kind->slope_max),
            .density = kind->density,
            .height = kind->height,
        };
    }
}
