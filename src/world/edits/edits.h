/* A world's edits, for the rest of the library. */
#ifndef TRN_WORLD_EDITS_EDITS_H
#define TRN_WORLD_EDITS_EDITS_H

#include <terrain/edit.h>
#include <terrain/settings.h>

#include "base/dialect.h"
#include "kernels/edit.h"
#include "world/grid.h"

enum {
    TRN_EDITED_HEIGHTS = 1,
    TRN_EDITED_COVER = 2,
    TRN_EDITED_HOLES = 4
};

#define TRN_UNTOUCHED ((trn_edit_texel){1.0f, 0.0f, 0u, 0u})

/* Everything behind these pointers is immutable, so a copy that retains them is a snapshot. */
typedef struct trn_edits {
    struct trn_catalog *catalog;     /* by ID */
    struct trn_edit_node *tree;      /* by place */
    struct trn_grass_map *grass_map; /* or NULL */
    size_t count;
    uint32_t highest_id; /* ever, so that a removed edit's ID is not given out again */
} trn_edits;

/* The rows of one terrain_edit. */
extern const terrain_section trn_edit_section;
extern const terrain_section *const trn_edit_table[];

/* Which TRN_EDITED_ kinds may touch the vertices of `level` in `rect`. */
unsigned trn_world_edited(const terrain_world *world, trn_rect rect, int level);

/* Writes block->count texels. Only the hole depends on the level: a coarse cell is open if its
 * first and last fine cells are, so that small holes close with distance rather than grow. */
void trn_world_edit_texels(const terrain_world *world, const trn_block *block,
                           trn_edit_texel *texels);

/* Edits block->count heights. */
void trn_world_edit_heights(const terrain_world *world, const trn_block *block, float *heights);

/* Whether the cell whose lowest corner is vertex (x, z) is cut out. */
bool trn_world_hole(const terrain_world *world, int32_t x, int32_t z);

/* Where the edits in `rect` may take ground that lies within `heights`. */
trn_interval trn_world_edited_range(const terrain_world *world, trn_rect rect,
                                    trn_interval heights);

/* Lays the edits out on a grid of another spacing. */
terrain_result trn_edits_respace(trn_edits *edits, const terrain_allocator *allocator,
                                 double spacing, terrain_error *error);

void trn_edits_retain(const trn_edits *edits);
void trn_edits_release(const trn_edits *edits);

#endif
