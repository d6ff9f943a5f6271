#include "io/heightmap/layer.h"

#include "io/heightmap/decode.h"
#include "io/heightmap/meaning.h"
#include "io/recognize.h"
#include "io/source.h"
#include "io/tiles/members.h"
#include "io/tiles/set.h"
#include "io/tiles/store.h"
#include "world/heightmap/sea.h"
#include "world/world.h"

enum {
    DEFAULT_TILE_MEMORY = 32 /* MB: 500 tiles, several times what one view holds */
};

static bool same_heights(const terrain_heightmap_layer *a, const terrain_heightmap_layer *b)
{
    return a->unit == b->unit && a->height_min == b->height_min && a->height_max == b->height_max;
}

/* Whether a layer would get these same samples. A sea's floor is in samples, and so depends on
 * what those stand for. */
static bool decodes_alike(const trn_samples *samples, const terrain_heightmap_layer *layer)
{
    const trn_source *source = samples->source;
    const terrain_heightmap_layer *known = &source->settings;
    const bool same_sea = known->sea_depth == layer->sea_depth &&
                          (layer->sea_depth == 0.0f || same_heights(known, layer));
    return known->format == layer->format && known->byte_order == layer->byte_order &&
           known->columns == layer->columns && known->rows == layer->rows &&
           known->corrections == layer->corrections && known->nodata == layer->nodata &&
           known->smooth == layer->smooth && (same_sea || !samples->has_sea) &&
           known->tile_rows == layer->tile_rows && known->tile_edges == layer->tile_edges &&
           known->tile_memory == layer->tile_memory &&
           trn_source_is(source, layer->file, layer->data, layer->data_size);
}

static trn_samples *find_known(const terrain_world *world, trn_raster *const *rasters,
                               const terrain_heightmap_layer *layer)
{
    for (uint32_t i = 0; i < TERRAIN_MAX_HEIGHT_LAYERS; i++) {
        const trn_heightmap *maps[] = {trn_heightmap_of(world, i), (trn_heightmap *)rasters[i]};
        for (size_t j = 0; j < TRN_COUNT(maps); j++)
            if (maps[j] && decodes_alike(maps[j]->samples, layer))
                return maps[j]->samples;
    }
    return NULL;
}

static trn_map_scale scale_of(const trn_samples *samples, const terrain_heightmap_layer *layer)
{
    const terrain_height_unit unit = trn_heightmap_unit(layer, &samples->facts, samples->stored);
    return trn_map_scale_of(&samples->facts, unit, layer);
}

/* The sample value that lies the layer's `sea_depth` under 0, or else 0. */
static float sea_floor(const trn_samples *samples, const terrain_heightmap_layer *layer)
{
    const trn_map_scale scale = scale_of(samples, layer);
    if (!samples->has_sea || layer->sea_depth == 0.0f || !(scale.span > 1e-6))
        return 0.0f;
    return (float)(-layer->sea_depth * scale.unit / scale.span);
}

static terrain_result read_whole(trn_decoder *decoder, trn_samples *samples, terrain_error *error)
{
    trn_plane *plane = &decoder->plane;
    TRN_TRY(trn_heightmap_decode(decoder, error));
    samples->facts = decoder->facts;
    samples->stored = trn_plane_range(plane);
    TRN_TRY(trn_heightmap_mend(decoder, &samples->has_sea, error));
    const float floor = sea_floor(samples, decoder->layer);
    if (floor < 0.0f)
        TRN_TRY(trn_sea_deepen(decoder->allocator, plane, floor, error));
    trn_rim rim = {0};
    trn_rim_add(&rim, plane, (trn_rect){0, 0, plane->columns - 1, plane->rows - 1}, plane->columns,
                plane->rows);
    samples->surroundings = trn_rim_surroundings(&rim, samples->has_sea);
    samples->is_island = samples->has_sea && !rim.counts[TRN_RIM_HIGH];
    trn_decoder_advance(decoder, 3, 2);
    return trn_samples_take_plane(samples, plane, error);
}

static terrain_result open_tiles(trn_decoder *decoder, trn_samples *samples, terrain_error *error)
{
    const terrain_heightmap_layer *layer = decoder->layer;
    trn_tile_file *file;
    TRN_TRY(trn_tile_file_open(decoder->allocator, decoder->logger, &decoder->input, layer->file,
                               samples->source, &file, error));
    decoder->is_new = true;
    samples->facts = file->summary.facts;
    samples->has_sea = file->summary.has_sea;
    samples->is_island = file->summary.is_island;
    samples->stored = file->store.ranges[file->store.layout.count - 1];
    const float floor = sea_floor(samples, layer);
    samples->surroundings = file->summary.surroundings == 0.0f ? floor : file->summary.surroundings;
    samples->hash = trn_digest_number(file->hash, floor);
    const size_t budget = (size_t)(layer->tile_memory ? layer->tile_memory : DEFAULT_TILE_MEMORY)
                          << 20;
    trn_tiles *tiles;
    const terrain_result result = trn_tiles_create(&file->store, budget, floor, &tiles, error);
    if (result == TERRAIN_OK)
        trn_samples_take_tiles(samples, tiles);
    trn_shared_release(file);
    return result;
}

static terrain_result read_samples(trn_decoder *decoder, trn_samples *samples, terrain_error *error)
{
    const terrain_heightmap_layer *layer = decoder->layer;
    if (!layer->data && !decoder->reader->read && trn_names_a_set(layer->file)) {
        TRN_TRY(trn_tile_set_pack(decoder, error));
        return open_tiles(decoder, samples, error);
    }
    TRN_TRY(trn_input_open(layer->file, layer->data, layer->data_size, decoder->reader,
                           &decoder->input, error));
    const terrain_heightmap_format format =
        layer->format ? layer->format : trn_recognize(layer->file, &decoder->input).format;
    return format == TERRAIN_HEIGHTMAP_TILES ? open_tiles(decoder, samples, error)
                                             : read_whole(decoder, samples, error);
}

/* The caller releases `*samples`, after a failure too. */
static terrain_result create_samples(const terrain_world *world, const terrain_world_config *config,
                                     uint32_t index, trn_samples **samples, terrain_error *error)
{
    trn_source *source;
    *samples = trn_samples_create(&world->allocator, error);
    if (!*samples)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_source_create(&world->allocator, &config->reader, &config->layers[index].heightmap,
                              &source, error));
    (*samples)->source = source;
    trn_decoder decoder = {
        .allocator = &world->allocator,
        .logger = &world->logger,
        .importer = config->importer,
        .reader = &config->reader,
        .progress = config->progress,
        .layer = &source->settings, /* whose name and data a .tiles file goes on using */
        .number = index + 1,
        .name = source->settings.file,
    };
    const terrain_result result = read_samples(&decoder, *samples, error);
    trn_input_close(&decoder.input);
    trn_free(decoder.allocator, decoder.plane.values);
    source->is_new = decoder.is_new;
    if (result == TERRAIN_OK && config->progress.report)
        config->progress.report(decoder.name, 1.0f, config->progress.user);
    return result;
}

static terrain_result place(const terrain_world *world, const terrain_world_config *config,
                            uint32_t index, trn_samples *samples, trn_raster **raster,
                            terrain_error *error)
{
    const terrain_heightmap_layer *layer = &config->layers[index].heightmap;
    if (samples->tiles && layer->edge == TERRAIN_EDGE_REPEAT)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "layer%u.edge: a set of tiles cannot repeat",
                        (unsigned)index + 1);
    double spacing[2];
    trn_heightmap *map;
    TRN_TRY(trn_heightmap_spacing(layer, index + 1, samples, spacing, error));
    TRN_TRY(trn_heightmap_create(samples, layer, scale_of(samples, layer), spacing, config->spacing,
                                 &map, error));
    map->release = ((const trn_source *)samples->source)->is_new ||
                   trn_heightmap_unit(layer, &samples->facts, samples->stored) != layer->unit;
    *raster = &map->raster;

    /* A game may configure its world every frame, and should hear each thing once. */
    const trn_heightmap *before = trn_heightmap_of(world, index);
    if (!before || before->samples != samples ||
        !same_heights(layer, &world->state->config.layers[index].heightmap))
        trn_heightmap_remark(&world->logger, layer, index + 1, samples);
    return TERRAIN_OK;
}

terrain_result trn_heightmap_open(const terrain_world *world, terrain_world_config *config,
                                  uint32_t index, trn_raster **rasters, terrain_error *error)
{
    terrain_heightmap_layer *layer = &config->layers[index].heightmap;
    if (!layer->data && !layer->file[0])
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "layer%u.file: a heightmap layer needs a file, or data in memory",
                        (unsigned)index + 1);
    trn_samples *samples = trn_shared_retain(find_known(world, rasters, layer));
    terrain_result result =
        samples ? TERRAIN_OK : create_samples(world, config, index, &samples, error);
    if (result == TERRAIN_OK)
        result = place(world, config, index, samples, &rasters[index], error);
    if (result == TERRAIN_OK)
        layer->data = ((trn_source *)samples->source)->settings.data;
    else if (layer->file[0])
        trn_error_prefix(error, "heightmap %s: ", layer->file);
    else
        trn_error_prefix(error, "the heightmap of layer%u: ", (unsigned)index + 1);
    trn_shared_release(samples);
    return result;
}
