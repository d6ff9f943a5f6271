#include "io/heightmap/source.h"

#include "io/heightmap/decode.h"
#include "world/world.h"

static bool decodes_alike(const trn_heightmap *map, const terrain_heightmap_layer *layer)
{
    if (!map)
        return false;
    const terrain_heightmap_layer *known = &((trn_map_source *)map->samples->source)->settings;
    if (strcmp(known->file, layer->file) != 0 || known->format != layer->format ||
        known->byte_order != layer->byte_order || known->columns != layer->columns ||
        known->rows != layer->rows)
        return false;
    if (!known->data || !layer->data)
        return known->data == layer->data;
    return known->data_size == layer->data_size &&
           (known->data == layer->data || memcmp(known->data, layer->data, known->data_size) == 0);
}

static trn_samples *find_known(const terrain_world *world, trn_raster *const *rasters,
                               const terrain_heightmap_layer *layer)
{
    for (uint32_t i = 0; i < TERRAIN_MAX_HEIGHT_LAYERS; i++) {
        const trn_heightmap *maps[] = {trn_heightmap_of(world, i), (trn_heightmap *)rasters[i]};
        for (size_t j = 0; j < TRN_COUNT(maps); j++)
            if (decodes_alike(maps[j], layer))
                return maps[j]->samples;
    }
    return NULL;
}

static terrain_result record_source(const terrain_heightmap_layer *layer, trn_samples *samples,
                                    terrain_error *error)
{
    const size_t copied = layer->data ? layer->data_size : 0;
    trn_map_source *source =
        trn_shared_create(&samples->shared.allocator, sizeof *source + copied, NULL, error);
    if (!source)
        return TERRAIN_ERROR_MEMORY;
    samples->source = source;
    source->settings = *layer;
    if (!layer->data)
        return trn_disk_resolve(layer->file, source->path, error);
    source->settings.data = memcpy(source->copy, layer->data, copied);
    return TERRAIN_OK;
}

static terrain_result decode(trn_decoder *decoder, terrain_error *error)
{
    const terrain_heightmap_layer *layer = decoder->layer;
    TRN_TRY(trn_input_open(layer->file, layer->data, layer->data_size, &decoder->input, error));
    const terrain_result result = trn_heightmap_decode(decoder, error);
    trn_input_close(&decoder->input);
    return result == TERRAIN_OK ? record_source(layer, decoder->samples, error) : result;
}

terrain_result trn_heightmap_open(const terrain_world *world, terrain_world_config *config,
                                  uint32_t index, trn_raster **rasters, terrain_error *error)
{
    terrain_heightmap_layer *layer = &config->layers[index].heightmap;
    trn_decoder decoder = {
        .allocator = &world->allocator,
        .logger = &world->logger,
        .layer = layer,
        .number = index + 1,
        .samples = trn_shared_retain(find_known(world, rasters, layer)),
    };
    if (!layer->data && !layer->file[0])
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "layer%u.file: a heightmap layer needs a file, or data in memory",
                        decoder.number);

    double spacing[2];
    terrain_result result = decoder.samples ? TERRAIN_OK : decode(&decoder, error);
    if (result == TERRAIN_OK)
        result = trn_heightmap_spacing(layer, decoder.number, decoder.samples, spacing, error);
    if (result == TERRAIN_OK)
        result = trn_heightmap_create(decoder.samples, layer, spacing, config->spacing,
                                      &rasters[index], error);
    if (result == TERRAIN_OK)
        layer->data = ((trn_map_source *)decoder.samples->source)->settings.data;
    else if (layer->file[0])
        trn_error_prefix(error, "heightmap %s: ", layer->file);
    else
        trn_error_prefix(error, "the heightmap of layer%u: ", decoder.number);
    trn_shared_release(decoder.samples);
    return result;
}
