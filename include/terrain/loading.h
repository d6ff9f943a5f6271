/* How a world gets at the files that its settings name. terrain_world_config and
 * terrain_load_options both have all three of these. */
#ifndef TERRAIN_LOADING_H
#define TERRAIN_LOADING_H

#include <terrain/common.h>

/* More file formats: see terrain/import.h. */
typedef struct terrain_importer terrain_importer;

/* Stands in for the file system, as for Android's assets or a game's archive. */
typedef struct terrain_reader {
    /* Copies `count` bytes from `offset` in the file `path`, and returns the size of the whole
     * file, or -1 if it cannot. It is first asked for no bytes, and never for any past that size.
     * For a .tiles file it is called as long as the world or a snapshot lives, on every thread that
     * queries them. */
    int64_t (*read)(const char *path, uint64_t offset, void *bytes, size_t count, void *user);
    void *user;
} terrain_reader;

/* Hears how far a load has come, on the loading thread. `share` rises to 1 for each file. */
typedef struct terrain_progress {
    void (*report)(const char *file, float share, void *user);
    void *user;
} terrain_progress;

#endif
