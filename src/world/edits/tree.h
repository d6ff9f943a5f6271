/* Edits by place: an immutable quadtree over the grid, in which a change copies the nodes that it
 * touches. NULL is the empty tree.
 *
 * A leaf lists the edits that touch it, and a vertex's texel is those applied in order. A leaf
 * splits when edits of about its own size crowd it, and a crowded leaf of the smallest size keeps
 * its texels as a tile. So a road of any length costs one entry, and a pile of craters one fetch.
 * A deep pile is a chain of such leaves, its strata, so that a change near its top copies only the
 * top. Its shape depends on the order in which edits came; what it answers never does.
 *
 * This file changes a tree, lookup.h reads one, and node.h is what they share.
 */
#ifndef TRN_WORLD_EDITS_TREE_H
#define TRN_WORLD_EDITS_TREE_H

#include "world/edits/node.h"

typedef struct trn_tree_change {
    const terrain_allocator *allocator;
    double spacing;
    trn_stamp *stamp;
    bool removes;
} trn_tree_change;

terrain_result trn_edit_tree_change(trn_edit_node *tree, const trn_tree_change *change,
                                    trn_edit_node **changed, terrain_error *error);

#endif
