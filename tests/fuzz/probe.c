#include "probe.h"

#include <terrain/edit.h>
#include <terrain/query.h>

#include <math.h>
#include <stdlib.h>

terrain_result probe_confine(terrain_world_config *config, void *user, terrain_error *error)
{
    static const unsigned char map[32] = "any 4 x 4 samples will do here.";
    (void)user, (void)error;
    for (uint32_t i = 0; i < config->layer_count; i++) {
        terrain_height_layer *layer = &config->layers[i];
        if (layer->source == TERRAIN_SOURCE_PLATES)
            layer->source = TERRAIN_SOURCE_NOISE;
        layer->heightmap.data = map;
        layer->heightmap.data_size = sizeof map;
    }
    config->map_count = 0;
    return TERRAIN_OK;
}

void probe_heights(const terrain_world *world)
{
    static const double places[] = {0.0, -7.3, 41.0, 2.5e7};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const double height = terrain_world_height(world, places[i], -places[i]);
        terrain_heightmap_info map;
        const bool may_be_nan =
            terrain_world_edit_count(world) > 0 ||
            (terrain_world_heightmap(world, 0, &map) && map.format == TERRAIN_HEIGHTMAP_TILES);
        if (isinf(height) || (isnan(height) && !may_be_nan))
            abort();
    }
}

void probe_round_trip(const terrain_world *world)
{
    static char text[1 << 20];
    probe_heights(world);
    terrain_load_options options = terrain_load_defaults();
    options.data = text;
    options.adjust = probe_confine;
    if (terrain_world_save_memory(world, text, sizeof text, &options.data_size, NULL) != TERRAIN_OK)
        return;
    terrain_world *loaded;
    if (terrain_world_load_with(&options, &loaded, NULL) != TERRAIN_OK ||
        terrain_world_hash(loaded) != terrain_world_hash(world))
        abort();
    terrain_world_destroy(loaded);
}
