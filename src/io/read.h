/* The meaning of a world file's text. */
#ifndef TRN_IO_READ_H
#define TRN_IO_READ_H

#include <terrain/world.h>

#include "io/ini.h"
#include "io/input.h"
#include "world/settings/table.h"

/* The keys that are about the file and not settings, and the preset that is no preset. */
#define TRN_FORMAT_KEY "format"
#define TRN_PRESET_KEY "preset"
#define TRN_LAST_EDIT_KEY "last_edit_id"
#define TRN_NO_PRESET "none"

typedef struct trn_world_text {
    const char *path; /* for messages and relative paths; NULL if there is none */
    const char *text;
    size_t size;
} trn_world_text;

/* All of a world file, as UTF-8. The caller frees `text`, after a failure too. */
terrain_result trn_read_text(const trn_input *input, trn_text *text, terrain_error *error);

/* Whether an entry is the one of those keys that is named. */
bool trn_entry_is_file_key(const trn_ini_entry *entry, const char *key);

/* The setting that an entry with a key names. */
terrain_result trn_entry_find(trn_table table, const trn_ini_entry *entry, trn_setting_place *place,
                              terrain_error *error);

/* Replaces all of `config`, even if it fails. */
terrain_result trn_read_settings(const trn_world_text *file, const terrain_allocator *allocator,
                                 terrain_world_config *config, terrain_error *error);

terrain_result trn_read_records(const trn_world_text *file, terrain_world *world,
                                terrain_error *error);

#endif
