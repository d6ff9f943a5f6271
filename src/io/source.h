/* Where a heightmap or an artist's map came from: enough to tell that a config names it again, and
 * to name it in a world file. */
#ifndef TRN_IO_SOURCE_H
#define TRN_IO_SOURCE_H

#include <terrain/world.h>

#include "base/memory.h"
#include "io/system.h"

typedef struct trn_source {
    trn_shared shared;
    terrain_heightmap_layer settings; /* that it was decoded with; `data` is `copy` */
    bool is_new;                      /* 1.0 could not read it, or would give other heights */
    char path[TRN_PATH_SIZE];         /* absolute; empty for memory, or a game's reader */
    unsigned char copy[];
} trn_source;

/* A shared object. Of `settings`, an artist's map has only the file and the data. */
terrain_result trn_source_create(const terrain_allocator *allocator, const terrain_reader *reader,
                                 const terrain_heightmap_layer *settings, trn_source **source,
                                 terrain_error *error);

bool trn_source_is(const trn_source *source, const char *file, const void *data, size_t size);

#endif
