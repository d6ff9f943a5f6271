#include "io/lone_map.h"

#include <terrain/settings.h>

#include "base/error.h"
#include "io/heightmap/decode.h"
#include "world/heightmap/heightmap.h"

#define SEA_DEPTH 12.0f     /* in metres: enough to hide the floor, and shelve as a beach does */
#define SETTLING_WIDTH 0.5f /* of the map's side: so wide that the land sinks unnoticed */
#define LATITUDE_UNKNOWN 45.0f

/* Roughly where snow lasts the summer. */
static float snow_line(float latitude)
{
    return fmaxf(5200.0f - 95.0f * fmaxf(fabsf(latitude) - 20.0f, 0.0f), 300.0f);
}

terrain_result trn_lone_map_describe(const terrain_load_options *options,
                                     terrain_world_config *config, terrain_error *error)
{
    const char *name = options->path ? options->path : "";
    *config = terrain_world_defaults();
    for (uint32_t i = 0; i < config->layer_count; i++)
        config->layers[i] = terrain_height_layer_defaults();
    config->layer_count = config->biome_count = 1;
    config->layers[0].source = TERRAIN_SOURCE_HEIGHTMAP;
    terrain_heightmap_layer *map = &config->layers[0].heightmap;
    map->edge = TERRAIN_EDGE_FADE;
    map->data = options->data;
    map->data_size = options->data_size;
    int corner[2];
    config->biomes[0] = terrain_biome_defaults();
    config->biomes[0].snow_height =
        snow_line(trn_srtm_corner(name, corner) ? (float)corner[0] + 0.5f : LATITUDE_UNKNOWN);
    config->water.enabled = options->as_place;
    config->sky.visibility = 50000.0f;
    if (options->as_place) {
        map->edge = TERRAIN_EDGE_SETTLE;
        map->fade_width = SETTLING_WIDTH;
        map->smooth = true;
        map->sea_depth = SEA_DEPTH;
        config->water.level = 0.0f;
    }
    return terrain_world_config_set(config, "layer1.file", name, error);
}

/* What the samples are, where the file's format leaves that open. */
static terrain_result refine_reading(terrain_world *world, terrain_error *error)
{
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_heightmap_layer *layer = &config.layers[0].heightmap;
    const trn_samples *samples = trn_heightmap_of(world, 0)->samples;
    if (layer->format == TERRAIN_HEIGHTMAP_AUTO && samples->facts.seeming) {
        layer->format = samples->facts.seeming;
        trn_log(&config.logger, "%s: they do seem to, so it is opened that way", layer->file);
    }
    if (layer->unit == TERRAIN_UNIT_AUTO &&
        trn_map_holds_shares(&samples->facts, samples->stored)) {
        layer->unit = TERRAIN_UNIT_LEVELS;
        trn_log(&config.logger, "%s: opened as levels, from %g to %g m", layer->file,
                layer->height_min, layer->height_max);
    }
    return terrain_world_configure(world, &config, error);
}

terrain_result trn_lone_map_refine(trn_lone_map_choices described, terrain_world *world,
                                   terrain_error *error)
{
    if (!trn_heightmap_of(world, 0))
        return TERRAIN_OK;
    TRN_TRY(refine_reading(world, error));
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_height_layer *layer = &config.layers[0];
    const trn_heightmap *map = trn_heightmap_of(world, 0);
    if (config.water.enabled && config.water.level == described.water_level) {
        config.water.enabled = map->samples->has_sea;
        if (config.water.enabled)
            config.water.level = layer->offset + layer->amplitude * (float)map->scale.base;
    }
    double latitude, longitude;
    if (config.biomes[0].snow_height == described.snow_height &&
        terrain_world_to_degrees(world, layer->heightmap.origin_x, layer->heightmap.origin_z,
                                 &latitude, &longitude))
        config.biomes[0].snow_height = snow_line((float)round(latitude));
    return terrain_world_configure(world, &config, error);
}
