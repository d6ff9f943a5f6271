/* Writes the channels of an edit texel that are not heights; kernels/edit.h reads them. Each weight
 * is from 0, which changes nothing, to 1. */
#ifndef TRN_WORLD_EDITS_MARKS_H
#define TRN_WORLD_EDITS_MARKS_H

#include "world/edits/edits.h"

/* Lays `material` over that share of the ground. Grass also grows back what was mown or cleared. */
void trn_mark_paint(trn_edit_texel *texel, terrain_material material, float weight);

/* Mowing twice cuts no shorter than mowing once. */
void trn_mark_mown(trn_edit_texel *texel, float weight);

/* Clears that share of the grass that is left. */
void trn_mark_cleared(trn_edit_texel *texel, float weight);

#endif
