#include "world/cover/rules.h"

#include "world/recipe/octaves.h"
#include "world/water/sea.h"

void trn_cover_compile(const terrain_world_config *config, trn_cover_rules *rules)
{
    memset(rules, 0, sizeof *rules);
    rules->sea_level = trn_sea_level(&config->water);
    rules->kind_count = (int)config->grass_count;

    trn_octave_plan plan = trn_simplex_plan(trn_stream_seed(config->seed, TRN_PATCH_STREAM, 0),
                                            config->ground.patch_size, 0.52f, config->spacing);
    for (int i = 0; i < TRN_PATCH_OCTAVES; i++)
        rules->patch_octaves[i] = trn_next_octave(&plan, 4.4f, 0.62f);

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
