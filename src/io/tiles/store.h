/* A .tiles file that is open for reading: its index is in memory, and its tiles are not. */
#ifndef TRN_IO_TILES_STORE_H
#define TRN_IO_TILES_STORE_H

#include "io/input.h"
#include "io/tiles/layout.h"

typedef struct trn_tile_file {
    trn_tile_store store;
    trn_tiles_summary summary;
    uint64_t hash; /* of the index, and so of every sample */

    trn_input input;
    void *keeper; /* a shared object that holds the input's name and memory */
    const char *name;
    terrain_logger logger;
    unsigned char *index;
    atomic_bool *reported; /* for each tile: whether the log has had its failure */
} trn_tile_file;

/* Takes over `input`, even if it fails, and retains `keeper`. The result is a shared object. */
terrain_result trn_tile_file_open(const terrain_allocator *allocator, const terrain_logger *logger,
                                  trn_input *input, const char *name, void *keeper,
                                  trn_tile_file **file, terrain_error *error);

#endif
