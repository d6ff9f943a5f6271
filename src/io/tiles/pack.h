/* Writing a .tiles file from pieces of a map, which may overlap and leave gaps. */
#ifndef TRN_IO_TILES_PACK_H
#define TRN_IO_TILES_PACK_H

#include "io/tiles/layout.h"

typedef struct trn_packer trn_packer;

/* `pieces` are the rectangles of samples that will be added. What none covers is 0. Destroy
 * the packer after a failure too. */
terrain_result trn_packer_create(const terrain_allocator *allocator, int file,
                                 const trn_tile_layout *layout, const trn_rect *pieces,
                                 size_t piece_count, trn_packer **packer, terrain_error *error);
void trn_packer_destroy(trn_packer *packer);

/* Memory stays small if pieces come row by row. Where they overlap, the later one counts. */
terrain_result trn_packer_add(trn_packer *packer, trn_rect piece, const trn_plane *plane,
                              terrain_error *error);

/* Writes the index, and gives the file's size. */
terrain_result trn_packer_finish(trn_packer *packer, const trn_tiles_summary *summary,
                                 uint64_t *size, terrain_error *error);

#endif
