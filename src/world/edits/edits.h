/* A world's edits, for the rest of the library.
 *
 * Each edit is a stamp (stamp.h), kept twice: by ID in a catalog, and by place in a tree. Edits
 * apply in the order of their IDs, and none reads the land, so the same set gives the same world
 * however it arrived. A path reads the land once, when it is added, and carries what it found. */
#ifndef TRN_WORLD_EDITS_EDITS_H
#define TRN_WORLD_EDITS_EDITS_H

#include <terrain/edit.h>

#include "world/edits/effect.h"
#include "world/edits/rows.h"

/* Everything behind these pointers is immutable, so a copy that retains them is a snapshot. */
typedef struct trn_edits {
    struct trn_catalog *catalog;     /* by ID */
    struct trn_edit_node *tree;      /* by place: those of the ground */
    struct trn_edit_node *objects;   /* and those that fell or add an object */
    struct trn_grass_map *grass_map; /* or NULL */
    size_t count;
    size_t load;         /* toward TERRAIN_MAX_EDITS, to which a long path counts for more */
    uint32_t highest_id; /* ever, so that a removed edit's ID is not given out again */
} trn_edits;

void trn_edits_retain(const trn_edits *edits);
void trn_edits_release(const trn_edits *edits);

/* Fails if `load` more would pass TERRAIN_MAX_EDITS. */
terrain_result trn_edits_check_room(const trn_edits *edits, size_t load, terrain_error *error);

/* Makes `changed`: the edits with one stamp added or removed. */
struct trn_tree_change;
terrain_result trn_edits_change(const trn_edits *edits, const struct trn_tree_change *change,
                                trn_edits *changed, terrain_error *error);

/* Lays the edits out on a grid of another spacing. */
terrain_result trn_edits_respace(trn_edits *edits, const terrain_allocator *allocator,
                                 double spacing, terrain_error *error);

/* Fails if an edit uses a material that a world with `own_count` of its own lacks. */
terrain_result trn_edits_check_materials(const trn_edits *edits, uint32_t own_count,
                                         terrain_error *error);

/* What the edits do to a world is in edited.c. */

/* Which TRN_EDITED_ kinds may touch the ground's vertices of `level` in `rect`. */
unsigned trn_world_edited(const terrain_world *world, trn_rect rect, int level);

/* Writes block->count texels. Only the hole depends on the level: a coarse cell is open if its
 * first and last fine cells are. distant.h has the texels that are drawn. */
void trn_world_edit_texels(const terrain_world *world, const trn_block *block,
                           trn_edit_texel *texels);

/* The second half of that, for texels of the tree: the grass map, and the level's holes. */
void trn_world_finish_texels(const terrain_world *world, const trn_block *block,
                             trn_edit_texel *texels);

/* Edits block->count heights. */
void trn_world_edit_heights(const terrain_world *world, const trn_block *block, float *heights);

/* Whether the cell whose lowest corner is vertex (x, z) is cut out. */
bool trn_world_hole(const terrain_world *world, int32_t x, int32_t z);

/* Where the edits in `rect` may take ground that lies within `heights`. */
trn_interval trn_world_edited_range(const terrain_world *world, trn_rect rect,
                                    trn_interval heights);

/* Whether the edits in `rect` are as quick to sample at `level` as they can be. If not, it does a
 * piece of the work. It changes no answer, and is safe beside queries on other threads. */
bool trn_world_prepare_edits(const terrain_world *world, trn_rect rect, int level);

/* Visits each felling and each added object whose foot lies in a cell of `rect`: once, and in no
 * order. */
void trn_world_object_edits(const terrain_world *world, trn_rect rect,
                            void (*visit)(const terrain_edit *edit, void *user), void *user);

#endif
