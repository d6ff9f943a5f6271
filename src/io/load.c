/* Loading a world from a world file or a heightmap file. */
#include <terrain/file.h>

#include "io/ini.h"
#include "io/lone_map.h"
#include "io/path.h"
#include "io/read.h"
#include "io/recognize.h"
#include "io/tiles/members.h"

#include <string.h>

static bool is_heightmap(const char *name, const trn_input *input)
{
    if (trn_recognize(name, input).title)
        return true;
    char start[256];
    const size_t size = trn_input_peek(input, 0, start, sizeof start);
    return !trn_path_ends_with(name, ".ini") && !trn_is_utf16(start, size) &&
           memchr(start, '\0', size);
}

/* `text` stays empty for a heightmap. */
static terrain_result read_config(const terrain_load_options *options, trn_text *text,
                                  terrain_world_config *config, terrain_error *error)
{
    const char *name = options->path ? options->path : "";
    const bool is_set = !options->data && !options->reader.read && trn_names_a_set(name);
    trn_input input = {0};
    terrain_result result = is_set ? TERRAIN_OK
                                   : trn_input_open(name, options->data, options->data_size,
                                                    &options->reader, &input, error);
    if (result == TERRAIN_OK)
        result = is_set || is_heightmap(name, &input)
                     ? trn_lone_map_describe(options, config, error)
                     : trn_read_text(&input, text, error);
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
    terrain_world_config config = {0};
    TRN_TRY(read_config(options, text, &config, error));
    config.allocator = options->allocator;
    config.logger = options->logger;
    config.importer = options->importer;
    config.reader = options->reader;
    config.progress = options->progress;
    const trn_lone_map_choices described = trn_lone_map_choices_of(&config);
    if (options->adjust)
        TRN_TRY(options->adjust(&config, options->user, error));
    TRN_TRY(terrain_world_create(&config, world, error));
    if (!text->characters)
        return options->as_place ? trn_lone_map_refine(described, *world, error) : TERRAIN_OK;
    const trn_world_text file = {options->path, text->characters, text->length};
    return trn_read_records(&file, *world, error);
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
