/* The meaning of a world file's text. */
#ifndef TRN_IO_READ_H
#define TRN_IO_READ_H

#include <terrain/world.h>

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

/* Replaces all of `config`, even if it fails. */
terrain_result trn_read_settings(const trn_world_text *file, const terrain_allocator *allocator,
                                 terrain_world_config *config, terrain_error *error);

terrain_result trn_read_records(const trn_world_text *file, terrain_world *world,
                                terrain_error *error);

#endif
