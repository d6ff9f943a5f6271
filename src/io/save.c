/* Writing world files. Every value is written out, on top of no preset, so that a saved world
 * depends on no default. The file has the format of the oldest release that can express the world,
 * and none of the settings that came after that. */
#include <terrain/file.h>

#include "io/disk.h"
#include "io/ini.h"
#include "io/merge/merge.h"
#include "io/path.h"
#include "io/read.h"
#include "io/records.h"
#include "io/source.h"
#include "world/heightmap/heightmap.h"
#include "world/settings/releases.h"
#include "world/settings/sections.h"
#include "world/settings/value.h"
#include "world/world.h"

_Static_assert(TERRAIN_MAX_FILE_SIZE / TERRAIN_MAX_EDITS > 500,
               "any world must load again, and an edit takes less than 500 bytes");

typedef struct writer {
    trn_text *text;
    uint32_t release;
    const trn_record_kind *kind; /* that is being listed */
    const char *mark;            /* that starts each line */
} writer;

/* Sections count themselves, so that one can be added or deleted by hand. */
static bool is_count(size_t offset)
{
    for (const terrain_section *const *section = trn_world_table; *section; section++)
        if ((*section)->stride && (*section)->count_offset == offset)
            return true;
    return false;
}

/* Whether a row would only be clutter: a count, or an untouched heightmap setting of
 * other layers. */
static bool is_idle(const terrain_section *section, const terrain_setting *setting,
                    const void *instance, const char *value)
{
    if (section != &trn_layer_section)
        return !trn_record_kind_named(section->name) && is_count(section->offset + setting->offset);
    const terrain_height_layer *layer = instance;
    return layer->source != TERRAIN_SOURCE_HEIGHTMAP &&
           setting->offset - offsetof(terrain_height_layer, heightmap) < sizeof layer->heightmap &&
           strcmp(value, setting->default_value) == 0;
}

static terrain_result write_section(const writer *out, const terrain_section *section,
                                    uint32_t index, const void *instance, terrain_error *error)
{
    trn_text *text = out->text;
    if (section->added_in > out->release)
        return TERRAIN_OK;
    if (section->stride)
        trn_text_format(text, "\n[%s%u]\n", section->name, (unsigned)index + 1);
    else
        trn_text_format(text, "\n%s[%s]\n", out->mark, section->name);
    for (size_t row = 0; row < section->setting_count; row++) {
        const terrain_setting *setting = &section->settings[row];
        char value[TRN_LARGEST_SETTING];
        TRN_TRY(trn_value_format(setting, (const char *)instance + setting->offset, value,
                                 sizeof value, error));
        if (setting->added_in > out->release || is_idle(section, setting, instance, value))
            continue;
        trn_text_format(text, "%s%s = ", out->mark, setting->name);
        trn_ini_write_value(text, value, setting->type == TERRAIN_SETTING_TEXT);
        trn_text_append(text, "\n", 1);
    }
    return TERRAIN_OK;
}

/* Makes `file` a path that leads from `destination` to its source, or fails. `destination` is NULL
 * for memory, and `source` for a file that is not in use. */
static terrain_result refer_to(const trn_source *source, const char *destination, char *file,
                               size_t size, terrain_error *error)
{
    char resolved[TRN_PATH_SIZE];
    const bool known = source && *source->path;
    if (source && source->settings.data && (destination || !*file))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "the map is in memory, and a world file can only name one: %s",
                        destination ? "put it in a file, or use terrain_world_save_memory"
                                    : "give it a name");
    if (destination && known && trn_disk_same(source->path, destination))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "saving would overwrite the map");
    /* A reader's names are its own, and stay as they are. */
    if (destination && *file &&
        (known || (!source && trn_disk_resolve(file, resolved, NULL) == TERRAIN_OK)))
        TRN_TRY(trn_path_relative(destination, known ? source->path : resolved, file, size, error));
    for (const char *next = file; *next; next++)
        if ((unsigned char)*next < ' ' || (*next == '\\' && !TRN_BACKSLASH_SEPARATES))
            return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                            "a world file cannot hold a path with a backslash or a line break in a "
                            "name");
    return TERRAIN_OK;
}

static const trn_source *source_at(const terrain_world *world, trn_setting_place place)
{
    if (place.section == &trn_map_section)
        return world->state->maps->list[place.instance].image->source;
    const trn_heightmap *map =
        place.section == &trn_layer_section ? trn_heightmap_of(world, place.instance) : NULL;
    return map ? map->samples->source : NULL;
}

/* Makes every path in `config` one that leads from `destination`. */
static terrain_result refer_to_files(const terrain_world *world, const char *destination,
                                     terrain_world_config *config, terrain_error *error)
{
    for (trn_setting_place place = {0}; trn_table_next(trn_world_table, config, &place);) {
        if (!place.setting->is_path)
            continue;
        char *file = (char *)config + trn_place_offset(place);
        TRN_TRY(trn_place_blame(
            place, refer_to(source_at(world, place), destination, file, place.setting->size, error),
            error));
    }
    return TERRAIN_OK;
}

static terrain_result write_settings(const terrain_world_config *config, const writer *out,
                                     terrain_error *error)
{
    for (const terrain_section *const *next = trn_world_table; *next; next++) {
        const terrain_section *section = *next;
        const char *first = (const char *)config + section->offset;
        for (uint32_t i = 0; i < trn_section_count(section, config); i++)
            TRN_TRY(write_section(out, section, i, first + i * section->stride, error));
    }
    return TERRAIN_OK;
}

static terrain_result raise_release(const trn_record *record, void *user, terrain_error *error)
{
    (void)error;
    writer *out = user;
    const terrain_section *section = out->kind->section;
    out->release = trn_later(trn_later(out->release, section->added_in),
                             trn_instance_release(section, record->fields));
    return TERRAIN_OK;
}

static void write_list(const writer *out, const char *key, const double *numbers, size_t count,
                       uint32_t size)
{
    trn_text *text = out->text;
    for (size_t line = 0; line < count; line++) {
        trn_text_format(text, "%s%s =", out->mark, key);
        for (uint32_t i = 0; i < size; i++) {
            char number[TRN_NUMBER_SIZE];
            trn_number_format(*numbers++, false, number);
            trn_text_format(text, " %s", number);
        }
        trn_text_format(text, "\n");
    }
}

static terrain_result write_record(const trn_record *record, void *user, terrain_error *error)
{
    const writer *out = user;
    TRN_TRY(write_section(out, out->kind->section, 0, record->fields, error));
    write_list(out, TRN_POINT_KEY, record->points, record->point_count, out->kind->point_size);
    write_list(out, TRN_STATION_KEY, record->stations, record->station_count,
               out->kind->station_size);
    return TERRAIN_OK;
}

static terrain_result visit_records(const terrain_world *world, trn_record_visitor *visit,
                                    writer *out, terrain_error *error)
{
    for (const trn_record_kind *const *kind = trn_record_kinds; *kind; kind++) {
        out->kind = *kind;
        out->mark = (*kind)->is_optional ? TRN_OPTIONAL_MARK : "";
        TRN_TRY((*kind)->list(world, visit, out, error));
    }
    out->mark = "";
    return TERRAIN_OK;
}

/* Writes the whole world into `text`, and says in `goal` what that holds. */
static terrain_result write_world(const terrain_world *world, trn_merge_goal *goal, trn_text *text,
                                  terrain_error *error)
{
    *goal->config = world->state->config;
    TRN_TRY(refer_to_files(world, goal->destination, goal->config, error));
    writer out = {.text = text,
                  .release = trn_table_release(trn_world_table, &world->state->config)};
    for (uint32_t i = 0; i < TERRAIN_MAX_HEIGHT_LAYERS; i++)
        if (trn_heightmap_of(world, i))
            out.release = trn_later(out.release, trn_heightmap_of(world, i)->release);
    TRN_TRY(visit_records(world, raise_release, &out, error));
    trn_text_format(text, TRN_FORMAT_KEY " = %u\n" TRN_PRESET_KEY " = " TRN_NO_PRESET "\n",
                    (unsigned)out.release + 1);
    if (world->edits.highest_id)
        trn_text_format(text, TRN_LAST_EDIT_KEY " = %u\n", (unsigned)world->edits.highest_id);
    TRN_TRY(write_settings(goal->config, &out, error));
    TRN_TRY(visit_records(world, write_record, &out, error));
    if (text->failed)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the world file's text");
    if (text->length > TERRAIN_MAX_FILE_SIZE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the world is too large for a file of %d MB",
                        TERRAIN_MAX_FILE_SIZE >> 20);
    if (trn_has_hook(&world->state->config.height_hook))
        trn_log(&world->logger, "a world file holds no height hook; set it again after loading");
    goal->format = out.release + 1;
    goal->last_edit = world->edits.highest_id;
    goal->fresh = text;
    return TERRAIN_OK;
}

static terrain_result write_text(int file, void *user, terrain_error *error)
{
    const trn_text *text = user;
    return trn_disk_write(file, text->characters, text->length, error);
}

terrain_result terrain_world_save(const terrain_world *world, const char *path,
                                  terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(path, error);
    char destination[TRN_PATH_SIZE];
    terrain_world_config config;
    trn_merge_goal goal = {.destination = destination, .config = &config};
    trn_text text = {.allocator = &world->allocator};
    terrain_result result = trn_disk_resolve(path, destination, error);
    if (result == TERRAIN_OK)
        result = write_world(world, &goal, &text, error);
    if (result == TERRAIN_OK)
        result = trn_merge(&goal, &text, error);
    if (result == TERRAIN_OK)
        result = trn_disk_replace(destination, write_text, &text, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", path);
    trn_text_free(&text);
    return result;
}

terrain_result terrain_world_save_memory(const terrain_world *world, char *text, size_t capacity,
                                         size_t *length, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(length, error);
    trn_text written = {.allocator = &world->allocator};
    terrain_world_config config;
    terrain_result result =
        write_world(world, &(trn_merge_goal){.config = &config}, &written, error);
    if (result == TERRAIN_OK)
        *length = written.length;
    if (result == TERRAIN_OK && text && capacity <= written.length)
        result = TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the text needs %zu bytes, not %zu",
                          written.length + 1, capacity);
    if (result == TERRAIN_OK && text)
        memcpy(text, written.characters, written.length + 1);
    trn_text_free(&written);
    return result;
}
