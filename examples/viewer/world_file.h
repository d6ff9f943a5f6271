/* The world's file: saving it, and reading it again when it changes on disk. */
#ifndef EXAMPLES_VIEWER_WORLD_FILE_H
#define EXAMPLES_VIEWER_WORLD_FILE_H

#include "viewer.h"

/* Tells one version of a file from another. All zero where there is no file. */
typedef struct file_stamp {
    int64_t seconds, nanoseconds, size, inode;
} file_stamp;

typedef struct world_file {
    char save_path[1024];    /* the user's to change */
    char watched_path[1024]; /* the file that the world came from or went to; "" for none */
    world_options overrides; /* the command line's, until a save has put them into the file */
    file_stamp known, seen;  /* the version last read or written, and the one last looked at */
    double next_look;
} world_file;

/* A world that came from no .ini file gets a name that is not taken. */
void world_file_init(world_file *file, const world_options *options);

/* Whether saving would replace a file that the world did not come from. */
bool world_file_would_overwrite(const world_file *file);

void world_file_save(world_file *file, viewer *shown);

/* Call it every frame. Returns the file's new world, for the caller to own, or NULL: when nothing
 * has changed, or the file has an error, which it reports. */
terrain_world *world_file_poll(world_file *file, viewer *shown);

#endif
