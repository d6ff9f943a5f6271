/* Reads the edits' tree. Any number of threads may, at once. */
#ifndef TRN_WORLD_EDITS_LOOKUP_H
#define TRN_WORLD_EDITS_LOOKUP_H

#include "world/edits/node.h"

/* Writes block->count texels, with the holes of level 0. Only the channels of `kinds` are right.
 * With TRN_EDITED_BEDS among them, paths' verges may be left out, which is several times quicker.
 */
void trn_edit_tree_texels(const trn_edit_node *tree, double spacing, const trn_block *block,
                          unsigned kinds, trn_edit_texel *texels);

trn_effect trn_edit_tree_effect(const trn_edit_node *tree, double spacing, trn_rect rect);

/* Those of the `wanted` TRN_EDITED_ kinds that may touch `rect`: quicker than the whole effect, as
 * it stops looking for what it has found. Beds count if their width is within `bed_widths`. */
unsigned trn_edit_tree_kinds(const trn_edit_node *tree, double spacing, trn_rect rect,
                             unsigned wanted, trn_interval bed_widths);

/* The most stamps that a vertex in `rect` has to apply one by one, without memos. */
uint32_t trn_edit_tree_depth(const trn_edit_node *tree, trn_rect rect);

/* The texels of vertices that all lie in a leaf without a tile, or in none. Returns how many stamps
 * it went through. */
size_t trn_strata_apply(const trn_edit_node *top, double spacing, unsigned kinds, trn_vertices at);

typedef void trn_edit_visitor(const terrain_edit *edit, void *user);

/* Visits each edit whose (x, z) lies in a cell of `rect`, once. */
void trn_edit_tree_visit(const trn_edit_node *tree, double spacing, trn_rect rect,
                         trn_edit_visitor *visit, void *user);

#endif
