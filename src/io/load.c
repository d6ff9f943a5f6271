/* Loading a world from a world file or a heightmap file. */
#include <terrain/file.h>

#include "io/heightmap/decode.h"
#include "io/ini.h"
#include "io/path.h"
#include "io/read.h"
#include "world/settings/sections.h"

#include <math.h>
#include <string.h>

static bool is_heightmap(const char *name, trn_input *input)
{
    if (trn_heightmap_recognize(name, input) != TERRAIN_HEIGHTMAP_AUTO)
        return true;
    char start[256] = "";
    const size_t size = input->size < sizeof start ? (size_t)input->size : sizeof start;
    trn_input_read(input, 0, start, size, NULL);
    return !trn_path_ends_with(name, ".ini") && !trn_is_utf16(start, size) &&
           memchr(start, '\0', size);
}

/* Roughly where snow lasts the summer. */
static float snow_line(const char *name)
{
    float latitude = 45.0f;
    trn_srtm_latitude(name, &latitude);
    return fmaxf(5200.0f - 95.0f * fmaxf(fabsf(latitude) - 20.0f, 0.0f), 300.0f);
}

/* The default world's grass and weather over the map alone. */
static terrain_result describe_map(const terrain_load_options *options, const char *name,
                                   terrain_world_config *config, terrain_error *error)
{
    *config = terrain_world_defaults();
    terrain_height_layer *layer = &config->layers[0];
    *layer = terrain_height_layer_defaults();
    layer->source = TERRAIN_SOURCE_HEIGHTMAP;
    layer->heightmap.edge = TERRAIN_EDGE_FADE;
    layer->heightmap.data = options->data;
    layer->heightmap.data_size = options->data_size;
    for (uint32_t i = 1; i < config->layer_count; i++)
        config->layers[i] = terrain_height_layer_defaults();
    config->layer_count = config->biome_count = 1;
    config->biomes[0] = terrain_biome_defaults();
    config->biomes[0].snow_height = snow_line(name);
    config->water.enabled = false;
    config->sky.visibility = 50000.0f;
    return terrain_world_config_set(config, "layer1.file", name, error);
}

static terrain_result read_text(trn_input *input, trn_text *text, terrain_error *error)
{
    if (input->size > TERRAIN_MAX_FILE_SIZE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "it is larger than a world file's limit of %d MB",
                        TERRAIN_MAX_FILE_SIZE >> 20);
    const size_t size = (size_t)input->size;
    text->characters = trn_allocate(text->allocator, size + 1, 1, error);
    if (!text->characters)
        return TERRAIN_ERROR_MEMORY;
    text->length = size;
    text->capacity = size + 1;
    TRN_TRY(trn_input_read(input, 0, text->characters, size, error));
    if (!trn_is_utf16(text->characters, size))
        return TERRAIN_OK;
    trn_text wide = *text;
    *text = (trn_text){.allocator = wide.allocator};
    trn_text_append(text, "", 0);
    trn_append_utf16(text, wide.characters, size);
    trn_text_free(&wide);
    return text->failed ? TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory") : TERRAIN_OK;
}

/* `text` stays empty for a heightmap. */
static terrain_result read_config(const terrain_load_options *options, trn_text *text,
                                  terrain_world_config *config, terrain_error *error)
{
    const char *name = options->path ? options->path : "";
    trn_input input;
    terrain_result result = trn_input_open(name, options->data, options->data_size, &input, error);
    if (result == TERRAIN_OK)
        result = is_heightmap(name, &input) ? describe_map(options, name, config, error)
                                            : read_text(&input, text, error);
    trn_input_close(&input);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", options->path ? name : "world file");
    if (result != TERRAIN_OK || !text->characters)
        return result;
    const trn_world_text file = {options->path, text->characters, text->length};
    return trn_read_settings(&file, &options->allocator, config, error);
}

static terrain_result load(const terrain_load_options *options, trn_text *text,
                           terrain_world **world, terrain_error *error)
{
    terrain_world_config config;
    TRN_TRY(read_config(options, text, &config, error));
    config.allocator = options->allocator;
    config.logger = options->logger;
    if (options->adjust)
        TRN_TRY(options->adjust(&config, options->user, error));
    TRN_TRY(terrain_world_create(&config, world, error));
    const trn_world_text file = {options->path, text->characters, text->length};
    return text->characters ? trn_read_records(&file, *world, error) : TERRAIN_OK;
}

terrain_load_options terrain_load_defaults(void)
{
    return (terrain_load_options){0};
}

terrain_result terrain_world_load_with(const terrain_load_options *options, terrain_world **world,
                                       terrain_error *error)
{
    TRN_REQUIRE(world, error);
    *world = NULL;
    TRN_REQUIRE(options, error);
    if (!options->path && !options->data)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "nothing to load: the path and the data are both NULL");
    TRN_TRY(trn_allocator_check(&options->allocator, error));
    trn_text text = {.allocator = &options->allocator};
    const terrain_result result = load(options, &text, world, error);
    trn_text_free(&text);
    if (result != TERRAIN_OK) {
        terrain_world_destroy(*world);
        *world = NULL;
    }
    return result;
}

terrain_result terrain_world_load(const char *path, terrain_world **world, terrain_error *error)
{
    return terrain_world_load_with(&(terrain_load_options){.path = path}, world, error);
}

terrain_result terrain_world_load_memory(const void *data, size_t size, terrain_world **world,
                                         terrain_error *error)
{
    return terrain_world_load_with(&(terrain_load_options){.data = data, .data_size = size}, world,
                                   error);
}

terrain_result terrain_world_config_load(const char *path, terrain_world_config *config,
                                         terrain_error *error)
{
    TRN_REQUIRE(path, error);
    TRN_REQUIRE(config, error);
    const terrain_load_options options = {.path = path};
    trn_text text = {.allocator = &options.allocator};
    terrain_world_config loaded;
    const terrain_result result = read_config(&options, &text, &loaded, error);
    trn_text_free(&text);
    if (result == TERRAIN_OK)
        *config = loaded;
    return result;
}
