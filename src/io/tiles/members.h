/* The files of a set of tiles, and what their names say about their places. */
#ifndef TRN_IO_TILES_MEMBERS_H
#define TRN_IO_TILES_MEMBERS_H

#include "base/text.h"
#include "world/heightmap/geography.h"

typedef struct trn_member {
    const char *path;
    bool indexed; /* by its name, as name_x3_y5 or ZOOM/3/5 */
    int x, y;
    int zoom; /* or -1 */

    /* For the caller to fill in. */
    int columns, rows;
    trn_georeference place;
    int64_t left, top; /* of its first sample in the set */
} trn_member;

typedef struct trn_members {
    trn_text paths, storage; /* what `list` and its paths point into */
    trn_member *list;        /* sorted by their paths */
    size_t count;
} trn_members;

/* Whether a layer's `file` is a folder, or a pattern with a * in its last part. */
bool trn_names_a_set(const char *file);

/* Lists the heightmaps there. Of z/x/y folders it takes the deepest zoom. Free the list after a
 * failure too. */
terrain_result trn_members_find(const terrain_allocator *allocator, const char *file,
                                trn_members *members, terrain_error *error);
void trn_members_free(trn_members *members);

#endif
