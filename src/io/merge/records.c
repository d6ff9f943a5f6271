/* Each record in the old text is paired, by its ID, with one in the fresh text, and brought to that
 * one's values. Those without a partner are dropped from the old text, or added from the fresh. */
#include "io/merge/merge.h"

#include "io/merge/rewriter.h"
#include "io/read.h"
#include "io/records.h"
#include "world/digest.h"
#include "world/settings/value.h"

#include <stdlib.h>

enum {
    POINTS,
    STATIONS,
    NO_LIST
};

/* A record in a text, from its header to its last entry. */
typedef struct passage {
    const trn_record_kind *kind;
    const char *start, *end;
    uint32_t id;
    uint64_t lists[NO_LIST]; /* a digest of each one's numbers */
    bool paired;
} passage;

typedef struct listing {
    trn_text storage;
    passage open; /* has no kind outside a record */
    uint32_t highest_id;
    passage *all;
    size_t count;
} listing;

static int list_of(const trn_record_kind *kind, const trn_ini_entry *entry)
{
    const size_t length = entry->key ? strlen(entry->key) : 0;
    if (kind->point_size && trn_word_equals(entry->key, length, TRN_POINT_KEY))
        return POINTS;
    return kind->station_size && trn_word_equals(entry->key, length, TRN_STATION_KEY) ? STATIONS
                                                                                      : NO_LIST;
}

static uint64_t digest_numbers(uint64_t digest, const char *text)
{
    for (double number = 0.0; text && *text; digest = trn_digest_number(digest, number)) {
        text = trn_number_parse(text, &number);
        text = text ? trn_value_skip_separator(text) : NULL;
    }
    return trn_digest(digest, text != NULL);
}

/* A record without an ID has the one that a load gave it. */
static void close_passage(listing *list)
{
    passage *open = &list->open;
    if (!open->kind)
        return;
    open->id = open->id ? open->id : list->highest_id + 1;
    list->highest_id = open->id > list->highest_id ? open->id : list->highest_id;
    trn_text_append(&list->storage, (const char *)open, sizeof *open);
}

static uint32_t id_in(const trn_ini_entry *entry)
{
    double id = 0.0;
    trn_number_parse(entry->value, &id);
    return id > 0.0 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

static terrain_result note_entry(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    (void)error;
    listing *list = user;
    passage *open = &list->open;
    if (!entry->key) {
        close_passage(list);
        *open = (passage){.kind = trn_record_kind_named(entry->section), .start = entry->start};
    } else if (trn_entry_is_file_key(entry, TRN_LAST_EDIT_KEY)) {
        list->highest_id = id_in(entry);
    } else if (open->kind && list_of(open->kind, entry) != NO_LIST) {
        uint64_t *digest = &open->lists[list_of(open->kind, entry)];
        *digest = digest_numbers(*digest, trn_ini_without_comment(entry->value));
    } else if (trn_word_equals(entry->key, strlen(entry->key), "id")) {
        open->id = id_in(entry);
    }
    open->end = entry->end;
    return TERRAIN_OK;
}

static terrain_result walk(const char *start, const char *end, trn_ini_handler *handle, void *user,
                           terrain_error *error)
{
    unsigned line;
    return trn_ini_read(start, (size_t)(end - start), handle, user, &line, error);
}

static terrain_result list_passages(const trn_text *text, listing *list, terrain_error *error)
{
    TRN_TRY(walk(text->characters, text->characters + text->length, note_entry, list, error));
    close_passage(list);
    list->all = (void *)list->storage.characters;
    list->count = list->storage.length / sizeof *list->all;
    return list->storage.failed
               ? TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the records")
               : TERRAIN_OK;
}

typedef struct pairing {
    trn_rewriter writer;
    const passage *old, *fresh; /* `fresh` is NULL for a record that is gone */
    max_align_t defaults[TRN_LARGEST_RECORD / sizeof(max_align_t)];
    max_align_t fields[TRN_LARGEST_RECORD / sizeof(max_align_t)];
    bool seen[TRN_LARGEST_RECORD];
} pairing;

static bool find_row(const pairing *pair, const trn_ini_entry *entry, const terrain_setting **row)
{
    trn_table table = {pair->old->kind->section, NULL};
    trn_setting_place place;
    const bool found = trn_entry_find(table, entry, &place, NULL) == TERRAIN_OK;
    *row = found ? place.setting : NULL;
    return found;
}

static bool list_stays(const pairing *pair, int list)
{
    return pair->old->lists[list] == pair->fresh->lists[list];
}

static terrain_result take_field(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    pairing *pair = user;
    const terrain_setting *row;
    if (!entry->key || list_of(pair->old->kind, entry) != NO_LIST || !find_row(pair, entry, &row))
        return TERRAIN_OK;
    return trn_value_parse(row, entry->value, (char *)pair->fields + row->offset, error);
}

static terrain_result update_entry(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    (void)error;
    pairing *pair = user;
    const int list = list_of(pair->old->kind, entry);
    const terrain_setting *row;
    if (!pair->fresh || (list != NO_LIST && !list_stays(pair, list))) {
        trn_rewriter_drop(&pair->writer, entry, false);
    } else if (entry->key && list == NO_LIST) {
        if (!find_row(pair, entry, &row) || pair->seen[row->offset]) {
            trn_rewriter_drop(&pair->writer, entry, true);
            return TERRAIN_OK;
        }
        pair->seen[row->offset] = true;
        trn_rewriter_update(&pair->writer, entry, row, (char *)pair->fields + row->offset);
    }
    return TERRAIN_OK;
}

static terrain_result add_changed_list(const trn_ini_entry *entry, void *user, terrain_error *error)
{
    (void)error;
    pairing *pair = user;
    const int list = list_of(pair->old->kind, entry);
    if (list != NO_LIST && !list_stays(pair, list))
        trn_rewriter_add(&pair->writer, entry->start, (size_t)(entry->end - entry->start));
    return TERRAIN_OK;
}

static terrain_result update_passage(pairing *pair, terrain_error *error)
{
    const passage *old = pair->old, *fresh = pair->fresh;
    if (!fresh)
        return walk(old->start, old->end, update_entry, pair, error);
    const terrain_section *section = old->kind->section;
    trn_section_reset(section, pair->defaults);
    memcpy(pair->fields, pair->defaults, old->kind->size);
    memset(pair->seen, 0, sizeof pair->seen);
    TRN_TRY(walk(fresh->start, fresh->end, take_field, pair, error));
    TRN_TRY(walk(old->start, old->end, update_entry, pair, error));
    trn_rewriter_keep(&pair->writer, old->end);
    for (const terrain_setting *row = section->settings;
         row < section->settings + section->setting_count; row++) {
        const char *field = (const char *)pair->fields + row->offset;
        if (!pair->seen[row->offset] &&
            !trn_same_value(row, field, (const char *)pair->defaults + row->offset))
            trn_rewriter_add_setting(&pair->writer, row, field);
    }
    return walk(fresh->start, fresh->end, add_changed_list, pair, error);
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = ((const passage *)a)->id, second = ((const passage *)b)->id;
    return (first > second) - (first < second);
}

/* Nobody writes an optional record by hand, so the fresh one simply replaces it. */
static terrain_result pair_up(pairing *pair, const listing *old, const listing *fresh,
                              terrain_error *error)
{
    if (fresh->count)
        qsort(fresh->all, fresh->count, sizeof *fresh->all, compare_ids);
    for (size_t i = 0; i < old->count; i++) {
        pair->old = &old->all[i];
        passage *partner = fresh->count ? bsearch(pair->old, fresh->all, fresh->count,
                                                  sizeof *partner, compare_ids)
                                        : NULL;
        if (partner &&
            (partner->kind != pair->old->kind || partner->paired || partner->kind->is_optional))
            partner = NULL;
        if (partner)
            partner->paired = true;
        pair->fresh = partner;
        TRN_TRY(update_passage(pair, error));
    }
    const trn_text *text = pair->writer.text;
    trn_rewriter_keep(&pair->writer, text->characters + text->length);
    for (size_t i = 0; i < fresh->count; i++) {
        const passage *added = &fresh->all[i];
        const size_t blank_line = !added->kind->is_optional;
        if (!added->paired)
            trn_rewriter_add(&pair->writer, added->start - blank_line,
                             (size_t)(added->end - added->start) + blank_line);
    }
    return TERRAIN_OK;
}

terrain_result trn_merge_records(const trn_merge_goal *goal, trn_text *text, terrain_error *error)
{
    listing old = {.storage.allocator = text->allocator}, fresh = old;
    pairing pair = {.writer = trn_rewriter_begin(text)};
    terrain_result result = list_passages(text, &old, error);
    if (result == TERRAIN_OK)
        result = list_passages(goal->fresh, &fresh, error);
    if (result == TERRAIN_OK)
        result = pair_up(&pair, &old, &fresh, error);
    trn_text_free(&old.storage);
    trn_text_free(&fresh.storage);
    return trn_rewriter_end(&pair.writer, result, error);
}
