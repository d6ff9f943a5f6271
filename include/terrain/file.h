/* World files: a world's settings and edits as INI text. docs/world-files.md gives the syntax.
 * Wherever a world file is read, a heightmap file will do: it gives a world of that map alone.
 * Files' paths are UTF-8. */
#ifndef TERRAIN_FILE_H
#define TERRAIN_FILE_H

#include <terrain/world.h>

/* The newest format that is read. A world is saved in the oldest format that can hold it, so that
 * one which uses nothing new opens in 1.0. */
#define TERRAIN_FILE_FORMAT 2

/* In bytes. */
#define TERRAIN_MAX_FILE_SIZE 536870912

typedef struct terrain_load_options {
    const char *path; /* with `data`, only a name for messages and relative paths, or NULL */
    const void *data; /* the file's content, used in place of `path` unless NULL */
    size_t data_size;

    /* May change the settings after they are read and before any heightmap is: to override some,
     * or to supply a heightmap's `data`. Its failure ends the load. May be NULL. */
    terrain_result (*adjust)(terrain_world_config *config, void *user, terrain_error *error);
    void *user;

    terrain_allocator allocator;
    terrain_logger logger;

    const terrain_importer *importer; /* NULL, or terrain_import_formats() */
    terrain_reader reader;
    terrain_progress progress;

    /* Opens a lone heightmap as a believable place: smoothed, with its sea, and on no pedestal. It
     * chooses settings, which `adjust` may overrule, and does nothing to a world file. */
    bool as_place;
} terrain_load_options;

TERRAIN_API terrain_load_options terrain_load_defaults(void);

TERRAIN_API terrain_result terrain_world_load(const char *path, terrain_world **world,
                                              terrain_error *error);

TERRAIN_API terrain_result terrain_world_load_memory(const void *data, size_t size,
                                                     terrain_world **world, terrain_error *error);

TERRAIN_API terrain_result terrain_world_load_with(const terrain_load_options *options,
                                                   terrain_world **world, terrain_error *error);

/* Replaces all of `config` by a file's settings, without its edits, and decodes no heightmap. */
TERRAIN_API terrain_result terrain_world_config_load(const char *path, terrain_world_config *config,
                                                     terrain_error *error);

/* Replaces `path` in one step: whatever happens, it holds the whole old file or the whole new one.
 * A file that someone wrote keeps its comments and order, and any file its mode and links to it; a
 * read-only one is refused. Maps are referred to by relative paths; one from memory is refused. */
TERRAIN_API terrain_result terrain_world_save(const terrain_world *world, const char *path,
                                              terrain_error *error);

/* Packs the heightmap of layers[layer], which may be a set of tiles, into one .tiles file. A world
 * that names that file reads only the parts that it needs, and needs no terrain::import for it.
 * `path` is replaced as by terrain_world_save. */
TERRAIN_API terrain_result terrain_world_save_tiles(const terrain_world *world, uint32_t layer,
                                                    const char *path, terrain_error *error);

/* Sets `*length` to the text's length, and writes the text and a terminator unless `text` is NULL.
 * A `capacity` of `*length` or less is TERRAIN_ERROR_LIMIT. Heightmaps are referred to by their
 * `file` as it stands; one without a name is refused. */
TERRAIN_API terrain_result terrain_world_save_memory(const terrain_world *world, char *text,
                                                     size_t capacity, size_t *length,
                                                     terrain_error *error);

#endif
