/* First every line that is there gets the world's value. Then the text is read as a load would read
 * it, and whatever still differs is added, until nothing does: one new section can change what the
 * others start from, and only the reader need know how. */
#include "io/merge/merge.h"

#include <terrain/file.h>

#include "io/disk.h"
#include "io/merge/rewriter.h"
#include "io/path.h"
#include "io/read.h"
#include "io/records.h"
#include "world/settings/releases.h"
#include "world/settings/sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROUNDS = 8,    /* headers, counts and values take one each, so this is never reached */
    MOST_BLOCKS = 1024, /* more than all sections have instances */
};

/* One instance of a section, and the end of the last line under its header. */
typedef struct block {
    const terrain_section *section;
    uint32_t instance;
    const char *end;
} block;

typedef struct merging {
    const trn_merge_goal *goal;
    trn_rewriter writer;
    uint32_t format;
    bool has_format, has_last_edit, has_preset;
    bool seen[sizeof(terrain_world_config)]; /* by a setting's offset */
    terrain_world_config read;
    block blocks[MOST_BLOCKS];
    size_t block_count;
    bool added;
} merging;

static terrain_result walk(merging *state, trn_ini_handler *handle, terrain_error *error)
{
    unsigned line;
    const trn_text *text = state->writer.text;
    return trn_ini_read(text->characters, text->length, handle, state, &line, error);
}

/* The section and instance of a header, or of what stands above the first. */
static bool find_header(const char *name, trn_setting_place *place)
{
    for (const terrain_section *const *next = trn_world_table; *next; next++) {
        const trn_ini_entry first = {.section = name, .key = (*next)->settings->name};
        if (trn_word_equals(name, strcspn(name, "0123456789"), *name ? (*next)->name : "") &&
            trn_entry_find(trn_world_table, &first, place, NULL) == TERRAIN_OK)
            return true;
    }
    return false;
}

static void update_count(merging *state, const trn_ini_entry *entry, uint32_t count,
                         bool may_be_more, uint32_t *kept)
{
    double old = -1.0;
    const char *end = trn_number_parse(trn_ini_without_comment(entry->value), &old);
    const bool stays =
        end && !*end && (old == count || (may_be_more && old == TERRAIN_FILE_FORMAT));
    char value[TRN_NUMBER_SIZE];
    snprintf(value, sizeof value, "%u", (unsigned)count);
    if (!stays)
        trn_rewriter_replace(&state->writer, entry, value, false);
    *kept = stays ? (uint32_t)old : count;
}

/* A path that leads to the right file stays as it was spelt. */
static void adopt_path(const trn_merge_goal *goal, const trn_ini_entry *entry, char *field,
                       size_t size)
{
    char old[TRN_PATH_SIZE], wanted[TRN_PATH_SIZE];
    snprintf(old, sizeof old, "%s", entry->value);
    snprintf(wanted, sizeof wanted, "%s", field);
    if (*old && *wanted && strlen(old) < size &&
        trn_path_join(goal->destination, old, sizeof old, NULL) == TERRAIN_OK &&
        trn_path_join(goal->destination, wanted, sizeof wanted, NULL) == TERRAIN_OK &&
        (strcmp(old, wanted) == 0 || trn_disk_same(old, wanted)))
        memcpy(field, entry->value, strlen(entry->value) + 1);
}

/* A line that would stop a load, as a misspelt or repeated key does, becomes a comment. */
static void update_setting(merging *state, const trn_ini_entry *entry)
{
    terrain_world_config *config = state->goal->config;
    trn_setting_place place;
    const bool known = entry->key
                           ? trn_entry_find(trn_world_table, entry, &place, NULL) == TERRAIN_OK
                           : find_header(entry->section, &place);
    if (!known || (entry->key && state->seen[trn_place_offset(place)])) {
        trn_rewriter_drop(&state->writer, entry, true);
    } else if (place.instance >= trn_section_count(place.section, config)) {
        trn_rewriter_drop(&state->writer, entry, false);
    } else if (entry->key) {
        char *field = (char *)config + trn_place_offset(place);
        state->seen[trn_place_offset(place)] = true;
        if (place.setting->is_path)
            adopt_path(state->goal, entry, field, place.setting->size);
        trn_rewriter_update(&state->writer, entry, place.setting, field);
    }
}

static terrain_result update_entry(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    (void)error;
    merging *state = user;
    uint32_t unused;
    if (trn_entry_is_file_key(entry, TRN_FORMAT_KEY)) {
        state->has_format = true;
        update_count(state, entry, state->goal->format, true, &state->format);
    } else if (trn_entry_is_file_key(entry, TRN_LAST_EDIT_KEY)) {
        state->has_last_edit = true;
        update_count(state, entry, state->goal->last_edit, false, &unused);
    } else if (trn_entry_is_file_key(entry, TRN_PRESET_KEY)) {
        state->has_preset = true;
    } else if (!trn_record_kind_named(entry->section)) {
        update_setting(state, entry);
    }
    return TERRAIN_OK;
}

static block *find_block(merging *state, const terrain_section *section, uint32_t instance)
{
    for (block *known = state->blocks; known < state->blocks + state->block_count; known++)
        if (known->section == section && known->instance == instance)
            return known;
    return NULL;
}

static terrain_result note_block(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    (void)error;
    merging *state = user;
    trn_setting_place place;
    if (!find_header(entry->section, &place))
        return TERRAIN_OK;
    block *found = find_block(state, place.section, place.instance);
    if (!found && state->block_count < MOST_BLOCKS)
        found = &state->blocks[state->block_count++];
    if (found)
        *found = (block){place.section, place.instance, entry->end};
    return TERRAIN_OK;
}

/* Where keys go above the first section: after a title, but not into that section's own comment. */
static const char *top_of(const char *text)
{
    const char *start = text + (strncmp(text, TRN_UTF8_MARK, 3) == 0 ? 3 : 0), *line = start;
    while (*line == ';' || *line == '#') {
        line += strcspn(line, "\r\n");
        line += line[0] == '\r' && line[1] == '\n' ? 2 : *line != '\0';
    }
    return strchr("\r\n", line[strspn(line, " \t")]) ? line : start;
}

static terrain_result note_blocks(merging *state, terrain_error *error)
{
    state->block_count = 1;
    state->blocks[0] = (block){trn_world_table[0], 0, top_of(state->writer.text->characters)};
    return walk(state, note_block, error);
}

static terrain_result add_file_keys(merging *state, terrain_error *error)
{
    const trn_merge_goal *goal = state->goal;
    char line[64];
    trn_rewriter_keep(&state->writer, top_of(state->writer.text->characters));
    if (!state->has_format && goal->format > 1)
        trn_rewriter_add(
            &state->writer, line,
            (size_t)snprintf(line, sizeof line, TRN_FORMAT_KEY " = %u", (unsigned)goal->format));
    if (!state->has_last_edit && goal->last_edit)
        trn_rewriter_add(&state->writer, line,
                         (size_t)snprintf(line, sizeof line, TRN_LAST_EDIT_KEY " = %u",
                                          (unsigned)goal->last_edit));
    return trn_rewriter_end(&state->writer, TERRAIN_OK, error);
}

/* A count that is too low is raised by headers instead. */
static bool is_missing(const merging *state, trn_setting_place place)
{
    const size_t offset = trn_place_offset(place);
    const terrain_world_config *wanted = state->goal->config;
    for (const terrain_section *const *next = trn_world_table; *next; next++)
        if ((*next)->stride && (*next)->count_offset == offset)
            return trn_section_count(*next, &state->read) > trn_section_count(*next, wanted);
    if (state->seen[offset] || place.instance >= trn_section_count(place.section, &state->read))
        return false;
    if (place.setting->is_incidental &&
        trn_setting_added_in(place.section, place.setting) >= state->format)
        return false;
    return !trn_same_value(place.setting, (const char *)&state->read + offset,
                           (const char *)wanted + offset);
}

/* Without `write`, it only tells whether there are any. */
static bool add_missing(merging *state, const terrain_section *section, uint32_t instance,
                        bool write)
{
    bool any = false;
    for (size_t row = 0; row < section->setting_count; row++) {
        const trn_setting_place place = {section, instance, &section->settings[row]};
        if (!is_missing(state, place))
            continue;
        any = true;
        if (!write)
            break;
        trn_rewriter_add_setting(&state->writer, place.setting,
                                 (const char *)state->goal->config + trn_place_offset(place));
        state->seen[trn_place_offset(place)] = state->added = true;
    }
    return any;
}

/* Without a preset, a file that has one of a section's instances must have them all. They come
 * empty, since they then start from other values than they do now. */
static void add_sections(merging *state, const terrain_section *section)
{
    const uint32_t count = trn_section_count(section, state->goal->config);
    const uint32_t read_count = trn_section_count(section, &state->read);
    bool any = read_count < count;
    for (uint32_t i = 0; i < count; i++)
        any |= !find_block(state, section, i) && add_missing(state, section, i, false);
    const bool all = any && section->stride && !state->has_preset;
    for (uint32_t i = 0; i < count; i++) {
        if (find_block(state, section, i) ||
            !(all || i >= read_count || add_missing(state, section, i, false)))
            continue;
        char header[64];
        const int length =
            section->stride
                ? snprintf(header, sizeof header, "\n[%s%u]", section->name, (unsigned)i + 1)
                : snprintf(header, sizeof header, "\n[%s]", section->name);
        trn_rewriter_add(&state->writer, header, (size_t)length);
        state->added = true;
    }
}

static int compare_ends(const void *a, const void *b)
{
    const char *first = ((const block *)a)->end, *second = ((const block *)b)->end;
    return (first > second) - (first < second);
}

/* Adds the headers that are missing, or if there are none, the values. */
static terrain_result add_round(merging *state, trn_text *text, terrain_error *error)
{
    const trn_world_text file = {NULL, text->characters, text->length};
    TRN_TRY(trn_read_settings(&file, text->allocator, &state->read, error));
    state->writer = trn_rewriter_begin(text);
    TRN_TRY(note_blocks(state, error));
    qsort(state->blocks, state->block_count, sizeof *state->blocks, compare_ends);
    state->added = false;
    trn_rewriter_keep(&state->writer, text->characters + text->length);
    for (const terrain_section *const *section = trn_world_table; *section; section++)
        add_sections(state, *section);
    if (!state->added && !state->writer.out.failed) {
        trn_text_free(&state->writer.out);
        state->writer = trn_rewriter_begin(text);
        for (const block *next = state->blocks; next < state->blocks + state->block_count; next++) {
            trn_rewriter_keep(&state->writer, next->end);
            add_missing(state, next->section, next->instance, true);
        }
    }
    return trn_rewriter_end(&state->writer, TERRAIN_OK, error);
}

/* Whether the text now gives the goal's settings. Each path that stayed has been found right. */
static bool is_reached(merging *state)
{
    const terrain_world_config *wanted = state->goal->config;
    for (trn_setting_place place = {0}; trn_table_next(trn_world_table, wanted, &place);) {
        const size_t offset = trn_place_offset(place);
        if (!place.setting->is_incidental && !place.setting->is_path &&
            !trn_same_value(place.setting, (const char *)&state->read + offset,
                            (const char *)wanted + offset))
            return false;
    }
    return true;
}

static terrain_result merge(merging *state, trn_text *text, terrain_error *error)
{
    state->writer = trn_rewriter_begin(text);
    TRN_TRY(trn_rewriter_end(&state->writer, walk(state, update_entry, error), error));
    state->writer = trn_rewriter_begin(text);
    TRN_TRY(add_file_keys(state, error));
    state->added = true;
    for (int round = 0; round < MOST_ROUNDS && state->added; round++)
        TRN_TRY(add_round(state, text, error));
    if (state->added || !is_reached(state))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "its settings cannot be brought up to date");
    return TERRAIN_OK;
}

terrain_result trn_merge_settings(const trn_merge_goal *goal, trn_text *text, terrain_error *error)
{
    merging *state = trn_allocate(text->allocator, 1, sizeof *state, error);
    if (!state)
        return TERRAIN_ERROR_MEMORY;
    state->goal = goal;
    state->format = goal->format;
    const terrain_result result = merge(state, text, error);
    trn_free(text->allocator, state);
    return result;
}
