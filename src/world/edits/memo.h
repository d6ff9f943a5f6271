/* Keeps deep piles of wide strokes quick to sample.
 *
 * Tiles do that for small edits. A wide stroke would need hundreds of tiles, most of which nobody
 * looks at closely, so its pile gets memos instead: the same texels, worked out on request, a piece
 * at a time, and only at the levels in use. A memo belongs to one stratum, and so outlives the
 * strokes that are added and undone above it. It changes no answer. */
#ifndef TRN_WORLD_EDITS_MEMO_H
#define TRN_WORLD_EDITS_MEMO_H

#include "world/edits/node.h"

/* Works on the memos that `level` lacks in `rect`. Returns true if there was nothing to do. A memo
 * that finds no memory, or that another thread is making, is done without. */
bool trn_edit_tree_memoize(trn_edit_node *tree, double spacing, trn_rect rect, int level);

#endif
