/* A file is read three times: for its format and preset, wherever they stand; for its settings;
 * and, once there is a world, for its records. */
#include "io/read.h"

#include <terrain/file.h>

#include "base/assert.h"
#include "io/ini.h"
#include "io/path.h"
#include "io/records.h"
#include "world/settings/sections.h"
#include "world/settings/value.h"
#include "world/world.h"

#include <stdio.h>

enum {
    KEY_SIZE = 320,
    FORMAT = 0,
    PRESET,
    LAST_EDIT,
    FILE_KEY_COUNT
};

static const char *const file_keys[] = {TRN_FORMAT_KEY, TRN_PRESET_KEY, TRN_LAST_EDIT_KEY};

typedef struct reader {
    terrain_world_config *config;
    uint32_t format;
    unsigned file_key_lines[FILE_KEY_COUNT];

    /* By offset in the config: the line that set a setting, and one that named an instance. */
    unsigned set_on[sizeof(terrain_world_config)];
    unsigned named_on[sizeof(terrain_world_config)];
} reader;

static bool is_word(const char *text, const char *word)
{
    return trn_word_equals(text, strlen(text), word);
}

bool trn_entry_is_file_key(const trn_ini_entry *entry, const char *key)
{
    return entry->key && (!*entry->section || is_word(entry->section, "world")) &&
           is_word(entry->key, key);
}

/* An index into file_keys, or FILE_KEY_COUNT. */
static int file_key_of(const trn_ini_entry *entry)
{
    int key = 0;
    while (key < FILE_KEY_COUNT && !trn_entry_is_file_key(entry, file_keys[key]))
        key++;
    return key;
}

/* A bad value is the caller's fault when it is an argument, but here it is the file's. */
static terrain_result blame(const trn_world_text *file, unsigned line, terrain_result result,
                            terrain_error *error)
{
    if (result == TERRAIN_OK)
        return result;
    trn_error_prefix(error, "%s:%u: ", file->path ? file->path : "world file", line);
    result = result == TERRAIN_ERROR_ARGUMENT ? TERRAIN_ERROR_FORMAT : result;
    if (error)
        error->code = result;
    return result;
}

static terrain_result read_entries(const trn_world_text *file, trn_ini_handler *handle, void *user,
                                   terrain_error *error)
{
    unsigned line = 0;
    const terrain_result result = trn_ini_read(file->text, file->size, handle, user, &line, error);
    return blame(file, line, result, error);
}

static terrain_result claim(unsigned *first_line, const trn_ini_entry *entry, terrain_error *error)
{
    if (*first_line)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "\"%s\" is a duplicate: line %u already set it", entry->key, *first_line);
    *first_line = entry->line;
    return TERRAIN_OK;
}

static terrain_result parse_count(const trn_ini_entry *entry, uint32_t *count, terrain_error *error)
{
    double number;
    const char *end = trn_number_parse(trn_ini_without_comment(entry->value), &number);
    if (!end || *end || number < 0.0 || number > UINT32_MAX || number != floor(number))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "%s: \"%s\" is not a whole number", entry->key,
                        entry->value);
    *count = (uint32_t)number;
    return TERRAIN_OK;
}

static terrain_result take_format(reader *state, const trn_ini_entry *entry, terrain_error *error)
{
    TRN_TRY(parse_count(entry, &state->format, error));
    const uint32_t format = state->format;
    if (format > TERRAIN_FILE_FORMAT)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "format %u needs a newer libterrain; version %s reads formats up to %d",
                        (unsigned)format, terrain_version(), TERRAIN_FILE_FORMAT);
    return format ? TERRAIN_OK : TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "formats start at 1");
}

static terrain_result take_preset(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    reader *state = user;
    const int key = file_key_of(entry);
    if (key == FILE_KEY_COUNT)
        return TERRAIN_OK;
    TRN_TRY(claim(&state->file_key_lines[key], entry, error));
    if (key != PRESET)
        return key == FORMAT ? take_format(state, entry, error) : TERRAIN_OK;
    if (!is_word(trn_ini_without_comment(entry->value), TRN_NO_PRESET))
        return terrain_preset_get(entry->value, state->config, error);
    trn_world_config_reset(state->config);
    return TERRAIN_OK;
}

/* The line that last named the highest instance that was named at all, or 0. */
static unsigned last_named(const reader *state, const terrain_section *section, uint32_t *instance)
{
    for (*instance = section->capacity; (*instance)--;)
        if (state->named_on[trn_instance_offset(section, *instance)])
            return state->named_on[trn_instance_offset(section, *instance)];
    return 0;
}

/* Without a preset, a file's own layers, biomes or kinds of grass replace the default world's. */
static void name_instance(reader *state, trn_setting_place place, unsigned line)
{
    const terrain_section *section = place.section;
    uint32_t highest;
    if (!section->stride)
        return;
    if (!state->file_key_lines[PRESET] && !state->set_on[section->count_offset] &&
        !last_named(state, section, &highest))
        memset((char *)state->config + section->count_offset, 0, sizeof(uint32_t));
    state->named_on[trn_instance_offset(section, place.instance)] = line;
    trn_place_extend(place, state->config);
}

static void keep_nearer(const char *word, const char *candidate, char nearest[KEY_SIZE],
                        size_t *least)
{
    const size_t distance = trn_word_distance(word, candidate);
    if (distance < *least) {
        *least = distance;
        snprintf(nearest, KEY_SIZE, "%s", candidate);
    }
}

/* Finds a section through its first setting, so that it is spelt as in any key. */
static terrain_result take_header(reader *state, const trn_ini_entry *entry, terrain_error *error)
{
    char nearest[KEY_SIZE];
    size_t least = SIZE_MAX;
    for (const trn_record_kind *const *kind = trn_record_kinds; *kind; kind++)
        keep_nearer(entry->section, (*kind)->section->name, nearest, &least);
    const size_t letters = strcspn(entry->section, "0123456789");
    for (const terrain_section *const *next = trn_world_table; *next; next++) {
        char text[KEY_SIZE];
        trn_setting_place place;
        snprintf(text, sizeof text, "%s.%s", entry->section, (*next)->settings->name);
        if (trn_word_equals(entry->section, letters, (*next)->name) &&
            !(*next)->stride == !entry->section[letters]) {
            TRN_TRY(trn_table_find(trn_world_table, text, &place, error));
            name_instance(state, place, entry->line);
            return TERRAIN_OK;
        }
        const char *number = entry->section[letters] ? entry->section + letters : "1";
        snprintf(text, sizeof text, "%s%s", (*next)->name, (*next)->stride ? number : "");
        keep_nearer(entry->section, text, nearest, &least);
    }
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "unknown section [%s]; the nearest is [%s]",
                    entry->section, nearest);
}

terrain_result trn_entry_find(trn_table table, const trn_ini_entry *entry, trn_setting_place *place,
                              terrain_error *error)
{
    char key[KEY_SIZE];
    const char *section = *entry->section || strchr(entry->key, '.') ? entry->section : "world";
    snprintf(key, sizeof key, "%s%s%s", section, *section ? "." : "", entry->key);
    const terrain_result result = trn_table_find(table, key, place, error);
    for (int i = 0; result != TERRAIN_OK && i < FILE_KEY_COUNT; i++)
        if (trn_word_distance(entry->key, file_keys[i]) <= 2 * is_word(section, "world"))
            return TRN_FAIL(
                error, result,
                "unknown setting \"%s\"; the nearest is \"%s\", above the first section", key,
                file_keys[i]);
    return result;
}

static terrain_result set_value(trn_setting_place place, const trn_ini_entry *entry, void *config,
                                terrain_error *error)
{
    const bool is_text = place.setting->type == TERRAIN_SETTING_TEXT;
    return trn_place_set(place, config,
                         is_text ? entry->value : trn_ini_without_comment(entry->value), error);
}

static terrain_result take_setting(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    reader *state = user;
    if (trn_record_kind_named(entry->section) || file_key_of(entry) != FILE_KEY_COUNT)
        return TERRAIN_OK;
    if (!entry->key)
        return take_header(state, entry, error);
    trn_setting_place place;
    TRN_TRY(trn_entry_find(trn_world_table, entry, &place, error));
    TRN_TRY(claim(&state->set_on[trn_place_offset(place)], entry, error));
    name_instance(state, place, entry->line);
    return set_value(place, entry, state->config, error);
}

/* An instance that a file skips would get default values, and one past a count would be lost. */
static terrain_result check_numbering(const reader *state, const terrain_section *section,
                                      uint32_t inherited, unsigned *line, terrain_error *error)
{
    uint32_t highest;
    *line = last_named(state, section, &highest);
    if (*line && highest >= trn_section_count(section, state->config))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "[%s%u] is past the count on line %u",
                        section->name, (unsigned)highest + 1, state->set_on[section->count_offset]);
    for (uint32_t i = inherited; *line && !state->set_on[section->count_offset] && i < highest; i++)
        if (!state->named_on[trn_instance_offset(section, i)])
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "[%s%u] comes without [%s%u]; number them from 1, or name a preset to "
                            "change",
                            section->name, (unsigned)highest + 1, section->name, (unsigned)i + 1);
    return TERRAIN_OK;
}

/* A layer with a file is a heightmap, unless it says otherwise. In format 1 it keeps the heights
 * that 1.0 gave it, unless it asks for something else. */
static void settle_heightmaps(const reader *state)
{
    for (uint32_t i = 0; i < state->config->layer_count; i++) {
        terrain_height_layer *layer = &state->config->layers[i];
        const unsigned *set_on = &state->set_on[trn_instance_offset(&trn_layer_section, i)];
        if (*layer->heightmap.file && !set_on[offsetof(terrain_height_layer, source)])
            layer->source = TERRAIN_SOURCE_HEIGHTMAP;
        if (state->format < 2 && layer->source == TERRAIN_SOURCE_HEIGHTMAP &&
            !set_on[offsetof(terrain_height_layer, heightmap.corrections)] &&
            !set_on[offsetof(terrain_height_layer, heightmap.nodata)])
            layer->heightmap.corrections = false;
    }
}

/* A file's paths start from its own folder, and a config's from the working directory. */
static terrain_result settle_paths(const reader *state, const trn_world_text *file,
                                   terrain_error *error)
{
    for (trn_setting_place place = {0}; trn_table_next(trn_world_table, state->config, &place);) {
        if (!place.setting->is_path)
            continue;
        const size_t offset = trn_place_offset(place);
        const terrain_result result =
            trn_path_join(file->path ? file->path : "", (char *)state->config + offset,
                          place.setting->size, error);
        TRN_TRY(blame(file, state->set_on[offset], result, error));
    }
    return TERRAIN_OK;
}

static terrain_result read_settings(reader *state, const trn_world_text *file, terrain_error *error)
{
    *state->config = terrain_world_defaults();
    TRN_TRY(read_entries(file, take_preset, state, error));
    const terrain_world_config preset = *state->config;
    TRN_TRY(read_entries(file, take_setting, state, error));
    for (const terrain_section *const *section = trn_world_table; *section; section++) {
        if (!(*section)->stride)
            continue;
        unsigned line;
        const uint32_t inherited =
            state->file_key_lines[PRESET] ? trn_section_count(*section, &preset) : 0;
        const terrain_result result = check_numbering(state, *section, inherited, &line, error);
        TRN_TRY(blame(file, line, result, error));
    }
    settle_heightmaps(state);
    return settle_paths(state, file, error);
}

terrain_result trn_read_settings(const trn_world_text *file, const terrain_allocator *allocator,
                                 terrain_world_config *config, terrain_error *error)
{
    reader *state = trn_allocate(allocator, 1, sizeof *state, error);
    if (!state)
        return TERRAIN_ERROR_MEMORY;
    state->config = config;
    const terrain_result result = read_settings(state, file, error);
    trn_free(allocator, state);
    return result;
}

terrain_result trn_read_text(const trn_input *input, trn_text *text, terrain_error *error)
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

/* Gathers one record at a time, and hands it to the world at the next header. */
typedef struct record_reader {
    terrain_world *world;
    const trn_record_kind *kind; /* of the open record; NULL in other sections */
    unsigned line;               /* of its header */
    bool refused;                /* by the world, which is the header's fault */

    const trn_record_kind *prepared; /* the kind that `defaults` is of */
    max_align_t defaults[TRN_LARGEST_RECORD / sizeof(max_align_t)];
    max_align_t fields[TRN_LARGEST_RECORD / sizeof(max_align_t)];
    unsigned set_on[TRN_LARGEST_RECORD];
    trn_text points, stations; /* the bytes of doubles */
} record_reader;

static terrain_result close_record(record_reader *state, terrain_error *error)
{
    const trn_record_kind *kind = state->kind;
    if (!kind)
        return TERRAIN_OK;
    trn_record record = {.fields = state->fields};
    if (state->points.failed || state->stations.failed)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the points");
    if (state->points.length) {
        record.points = (const void *)state->points.characters;
        record.point_count = state->points.length / sizeof(double) / kind->point_size;
    }
    if (state->stations.length) {
        record.stations = (const void *)state->stations.characters;
        record.station_count = state->stations.length / sizeof(double) / kind->station_size;
    }
    const terrain_result result = kind->add(state->world, &record, error);
    state->refused = result != TERRAIN_OK;
    return result;
}

static void open_record(record_reader *state, const trn_ini_entry *entry)
{
    const trn_record_kind *kind = state->kind = trn_record_kind_named(entry->section);
    if (!kind)
        return;
    TRN_ASSERT(kind->size <= TRN_LARGEST_RECORD);
    if (kind != state->prepared) {
        memset(state->defaults, 0, kind->size);
        trn_section_reset(kind->section, state->defaults);
        state->prepared = kind;
    }
    memcpy(state->fields, state->defaults, kind->size);
    memset(state->set_on, 0, kind->size * sizeof *state->set_on);
    state->line = entry->line;
    state->points.length = state->stations.length = 0;
}

static terrain_result take_numbers(const trn_ini_entry *entry, uint32_t count, trn_text *list,
                                   terrain_error *error)
{
    const char *next = trn_ini_without_comment(entry->value);
    for (uint32_t i = 0; next && i < count; i++) {
        double number = 0.0;
        next = trn_number_parse(next, &number);
        next = next && isfinite(number) ? trn_value_skip_separator(next) : NULL;
        trn_text_append(list, (const char *)&number, sizeof number);
    }
    if (!next || *next)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s.%s: expected %u numbers with spaces between, not \"%s\"",
                        entry->section, entry->key, (unsigned)count, entry->value);
    return TERRAIN_OK;
}

static terrain_result take_record(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    record_reader *state = user;
    if (!entry->key) {
        TRN_TRY(close_record(state, error));
        open_record(state, entry);
    } else if (state->kind && state->kind->point_size && is_word(entry->key, TRN_POINT_KEY)) {
        TRN_TRY(take_numbers(entry, state->kind->point_size, &state->points, error));
    } else if (state->kind && state->kind->station_size && is_word(entry->key, TRN_STATION_KEY)) {
        TRN_TRY(take_numbers(entry, state->kind->station_size, &state->stations, error));
    } else if (state->kind) {
        trn_table table = {state->kind->section, NULL};
        trn_setting_place place;
        TRN_TRY(trn_entry_find(table, entry, &place, error));
        TRN_TRY(claim(&state->set_on[trn_place_offset(place)], entry, error));
        TRN_TRY(set_value(place, entry, state->fields, error));
    } else if (file_key_of(entry) == LAST_EDIT) {
        uint32_t id;
        TRN_TRY(parse_count(entry, &id, error));
        if (id > state->world->edits.highest_id)
            state->world->edits.highest_id = id;
    }
    return TERRAIN_OK;
}

terrain_result trn_read_records(const trn_world_text *file, terrain_world *world,
                                terrain_error *error)
{
    record_reader state = {.world = world,
                           .points.allocator = &world->allocator,
                           .stations.allocator = &world->allocator};
    unsigned line;
    terrain_result result = trn_ini_read(file->text, file->size, take_record, &state, &line, error);
    if (result == TERRAIN_OK)
        result = close_record(&state, error);
    trn_text_free(&state.points);
    trn_text_free(&state.stations);
    return blame(file, state.refused ? state.line : line, result, error);
}
