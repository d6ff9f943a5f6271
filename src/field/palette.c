#include "field/palette.h"

_Static_assert(TRN_MAX_MATERIALS == TERRAIN_MAX_MATERIALS, "finishes start with the materials");
_Static_assert(TRN_PATTERN_MOTTLE == TERRAIN_PATTERN_PLAIN, "layers start with terrain_pattern");

/* How a finish is drawn, apart from its colour. */
typedef struct style {
    int patterns[TRN_RANGES + 1]; /* from the smallest size */
    float bump, contrast, roughness;
} style;

#define MOTTLE TRN_PATTERN_MOTTLE
#define ROCK TRN_PATTERN_ROCK

static const style styles[TRN_FINISHES] = {
    [TRN_FINISH_LITTER] = {{TRN_PATTERN_LEAVES, TRN_PATTERN_MOSS, TRN_PATTERN_MOSS, MOTTLE},
                           0.7f,
                           0.5f,
                           1.0f},
    [TRN_FINISH_SCREE] = {{TRN_PATTERN_GRAVEL, TRN_PATTERN_GRAVEL, TRN_PATTERN_STONES, ROCK + 2},
                          0.8f,
                          0.45f,
                          1.0f},
    [TRN_SAND] = {{TRN_PATTERN_RIPPLES, MOTTLE, MOTTLE, MOTTLE}, 0.6f, 0.2f, 0.9f},
    /* Of the few crowns that shaders/ground/canopy.glsl leaves to the usual projection. */
    [TRN_FINISH_CROWNS] = {{MOTTLE, MOTTLE, MOTTLE, MOTTLE}, 0.9f, 0.6f, 1.0f},
    [TRN_SOIL] = {{TRN_PATTERN_EARTH, TRN_PATTERN_STONES, TRN_PATTERN_STONES, MOTTLE},
                  0.8f,
                  0.5f,
                  1.0f},
    [TRN_FINISH_GRASS] = {{TRN_PATTERN_BLADES, TRN_PATTERN_TUSSOCKS, TRN_PATTERN_MEADOW,
                           TRN_PATTERN_MEADOW},
                          0.45f,
                          0.5f,
                          1.0f},
    [TRN_FINISH_ROCK] = {{ROCK, ROCK + 1, ROCK + 2, ROCK + 2}, 1.0f, 0.45f, 0.85f},
    [TRN_FINISH_SNOW] = {{MOTTLE, MOTTLE, MOTTLE, MOTTLE}, 2.0f, 0.4f, 0.6f},
};

static bool is_own(int finish)
{
    return finish >= TRN_FIRST_OWN_MATERIAL && finish < TRN_MAX_MATERIALS;
}

/* The material whose pictures would replace a finish. */
static int material_of(int finish)
{
    switch (finish) {
    case TRN_FINISH_GRASS:
        return TRN_GRASS;
    case TRN_FINISH_ROCK:
        return TRN_ROCK;
    case TRN_FINISH_SNOW:
        return TRN_SNOW;
    default:
        return finish == TRN_SAND || is_own(finish) ? finish : TRN_SOIL;
    }
}

static const trn_own_material *pictures_of(const trn_own_material *materials, int finish)
{
    const trn_own_material *own = &materials[material_of(finish)];
    return own->replaced && finish != TRN_FINISH_CROWNS ? own : NULL;
}

/* NULL for a built-in finish, and for a material that the world lacks, which is drawn as soil. */
static const terrain_material_config *own_config(const terrain_world_config *config, int finish)
{
    const uint32_t index = (uint32_t)(finish - TRN_FIRST_OWN_MATERIAL);
    return index < config->material_count ? &config->materials[index] : NULL;
}

/* There bare soil is desert, and elsewhere mostly banks and paths. */
static bool is_arid(const terrain_world_config *config)
{
    bool arid = true;
    for (uint32_t i = 0; i < config->biome_count; i++)
        arid &= config->biomes[i].dryness > 0.7f;
    return arid;
}

static style style_of(const terrain_world_config *config, int finish)
{
    const terrain_material_config *own = own_config(config, finish);
    /* The usual rock has folded beds of its own, which would cross the level ones. */
    if (finish == TRN_FINISH_ROCK && config->ground.strata > 0.0f)
        return (style){
            {ROCK, ROCK + 1, TRN_PATTERN_COLUMNS, TRN_PATTERN_COLUMNS}, 0.9f, 0.45f, 0.9f};
    if (!own) {
        style drawn = styles[is_own(finish) ? TRN_SOIL : finish];
        if (!is_arid(config))
            return drawn;
        if (finish == TRN_SOIL || finish == TRN_FINISH_SCREE || finish == TRN_FINISH_GRASS) {
            drawn.patterns[2] = TRN_PATTERN_SCRUB;
            drawn.patterns[3] = TRN_PATTERN_STONES;
        }
        if (finish == TRN_SAND && config->ground.strata > 0.0f) { /* it is strewn with rubble */
            drawn.patterns[2] = drawn.patterns[3] = TRN_PATTERN_STONES;
            drawn.contrast = 0.3f;
        }
        return drawn;
    }
    const float contrast = own->pattern == TERRAIN_PATTERN_PLAIN ? 0.2f : 0.45f;
    return (style){
        {(int)own->pattern, MOTTLE, MOTTLE, MOTTLE}, 1.8f * contrast, contrast, own->roughness};
}

/* From afar one sees the upper part of the blades, a few heads, and the shade between them. */
static void field_color(const terrain_grass_kind *kind, float color[3])
{
    for (int i = 0; i < 3; i++)
        color[i] = 0.72f * trn_mix(trn_mix(kind->root_color[i], kind->tip_color[i], 0.36f),
                                   kind->head_color[i], trn_min(0.06f * kind->head_size, 0.2f));
}

/* Over the biomes, each at its mean dryness. Where a pixel sharpens the border of grass, it adds or
 * takes away this colour, so any error shows there as a fringe. */
static void mean_field_color(const terrain_world_config *config, float mean[3])
{
    float total = 1e-5f;
    glm_vec3_scale((vec3){0.08f, 0.12f, 0.02f}, total, mean);
    for (uint32_t i = 0; i < config->biome_count * config->grass_count; i++) {
        const terrain_biome *biome = &config->biomes[i / config->grass_count];
        const terrain_grass_kind *kind = &config->grass[i % config->grass_count];
        const bool thrives =
            biome->dryness >= kind->dryness_min && biome->dryness <= kind->dryness_max;
        const float weight = biome->grass * kind->density * (thrives ? 1.0f : 0.1f);
        vec3 color, tint;
        field_color(kind, color);
        glm_vec3_lerp((vec3){TRN_LUSH_TINT}, (vec3){TRN_DRY_TINT}, biome->dryness, tint);
        for (int channel = 0; channel < 3; channel++)
            mean[channel] += weight * color[channel] * tint[channel] * biome->grass_tint[channel];
        total += weight;
    }
    glm_vec3_divs(mean, total, mean);
}

static void built_in_color(const terrain_world_config *config, int finish, float color[3])
{
    const terrain_ground_config *ground = &config->ground;
    static const float leaves[3] = {0.82f, 0.8f, 0.5f}; /* over the soil's colour */
    for (int i = 0; i < 3; i++)
        color[i] = finish == TRN_FINISH_ROCK     ? ground->rock_color[i]
                   : finish == TRN_FINISH_SNOW   ? ground->snow_color[i]
                   : finish == TRN_SAND          ? ground->sand_color[i]
                   : finish == TRN_FINISH_LITTER ? ground->soil_color[i] * leaves[i]
                   /* Freshly broken, and so paler than the cliffs. */
                   : finish == TRN_FINISH_SCREE
                       ? 1.05f * ground->rock_color[i] + 0.15f * ground->soil_color[i]
                       : ground->soil_color[i];
    if (own_config(config, finish))
        memcpy(color, own_config(config, finish)->color, sizeof(vec3));
    if (finish == TRN_FINISH_GRASS)
        mean_field_color(config, color);
}

void trn_finish_tone(const terrain_world_config *config, const trn_own_material *materials,
                     int finish, float tone[3])
{
    const trn_own_material *own = pictures_of(materials, finish);
    built_in_color(config, finish, tone);
    for (int i = 0; i < 3; i++)
        tone[i] =
            own ? powf(own->mean[i], 1.1f) : sqrtf(tone[i]); /* sRGB is nearly a power of 2.2 */
}

/* What a flower adds to the field's tone. Seed heads, which are small, do not count. */
static void find_flowers(const terrain_world_config *config, const float field[3], float accent[3])
{
    float total = 0.0f;
    glm_vec3_zero(accent);
    for (uint32_t index = 0; index < config->grass_count; index++) {
        const terrain_grass_kind *kind = &config->grass[index];
        const float weight = 12.0f * kind->density * trn_saturate(0.5f * kind->head_size - 1.0f);
        for (int i = 0; i < 3; i++)
            accent[i] += weight * (sqrtf(kind->head_color[i]) - field[i]);
        total += weight;
    }
    glm_vec3_divs(accent, trn_max(total, 1.0f), accent);
}

static void set_finish(const terrain_world_config *config, const trn_own_material *materials,
                       int finish, trn_finish_look *look)
{
    const style drawn = style_of(config, finish);
    trn_finish_tone(config, materials, finish, look->tone);
    for (int i = 0; i < TRN_RANGES; i++)
        trn_vec4_set(look->ranges[i], (float)drawn.patterns[i], (float)drawn.patterns[i + 1],
                     drawn.bump, drawn.contrast);
    const float warmth = finish == TRN_FINISH_SNOW ? 0.0f : 0.22f * drawn.contrast;
    trn_vec4_set(look->accent, warmth * look->tone[0], 0.0f, -warmth * look->tone[2],
                 drawn.roughness);
    if (finish == TRN_FINISH_GRASS)
        find_flowers(config, look->tone, look->accent);
    if (finish == TRN_FINISH_LITTER) /* from moss to dead leaves */
        glm_vec3_mul(look->tone, (vec3){0.19f, 0.01f, 0.06f}, look->accent);

    const trn_own_material *own = pictures_of(materials, finish);
    if (!own)
        return;
    look->tone[3] = 1.0f;
    const float repeats = roundf(TRN_PATTERN_PERIOD / own->size) / TRN_PATTERN_PERIOD;
    trn_vec4_set(look->picture, repeats, log2f(repeats * (float)own->side), (float)own->layer,
                 (float)(own->layer + own->has_normals));
    for (int i = 0; i < 3; i++)
        look->picture_gain[i] = 1.0f / trn_max(own->mean[i], 0.004f);
    look->picture_gain[3] = own->has_normals;
}

/* The crowns' tone is the mean of the kinds', and their accent is how far single trees stray from
 * it: a little in summer, and from green to gold in autumn. */
static void set_crowns(const trn_canopy *canopy, trn_finish_look *look)
{
    for (int i = 0; i < 3; i++) {
        look->tone[i] = sqrtf(TRN_CANOPY_LIT) * canopy->tone[i];
        look->accent[i] = sqrtf(TRN_CANOPY_LIT) * canopy->tone_spread[i];
    }
    /* The brighter kinds are the warmer. */
    glm_vec3_mul(look->accent, (vec3){1.2f, 0.6f, 0.3f}, look->accent);
}

void trn_palette_make(const trn_world_state *world, const trn_own_material *materials,
                      trn_palette *palette)
{
    const terrain_world_config *config = &world->config;
    memset(palette, 0, sizeof *palette);
    palette->rules = world->cover;
    palette->woods = world->objects.woods;
    for (int finish = 0; finish < TRN_FINISHES; finish++)
        set_finish(config, materials, finish, &palette->finishes[finish]);
    set_crowns(&world->objects.canopy, &palette->finishes[TRN_FINISH_CROWNS]);
    palette->sheerness[0] = config->ground.strata > 0.0f ? 1.0f : 0.0f;
    for (uint32_t i = 0; i < config->biome_count; i++) {
        trn_vec4_color(palette->ground_tints[i], config->biomes[i].ground_tint, 0.0f);
        trn_vec4_color(palette->grass_tints[i], config->biomes[i].grass_tint, 0.0f);
    }
    for (uint32_t i = 0; i < config->grass_count; i++) {
        const terrain_grass_kind *kind = &config->grass[i];
        trn_grass_look *look = &palette->grass[i];
        field_color(kind, palette->field_colors[i]);
        trn_vec4_set(look->size, kind->height, kind->width, kind->clumping, kind->head_size);
        trn_vec4_set(look->pose, glm_rad(kind->tilt), kind->bend, kind->clumping,
                     1.0f - kind->stiffness);
        trn_vec4_color(look->root_color, kind->root_color, 0.0f);
        trn_vec4_color(look->tip_color, kind->tip_color, 0.0f);
        trn_vec4_color(look->head_color, kind->head_color, kind->head_size);
    }
}
