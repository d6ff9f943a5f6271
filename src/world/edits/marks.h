/* Writes the channels of an edit texel that are not heights; kernels/edit.h reads them. Each weight
 * is from 0, which changes nothing, to 1. */
#ifndef TRN_WORLD_EDITS_MARKS_H
#define TRN_WORLD_EDITS_MARKS_H

#include "world/edits/effect.h"

/* Lays `material` over that share of the ground. Grass also grows back what was mown or cleared. */
void trn_mark_paint(trn_edit_texel *texel, terrain_material material, float weight);

/* Mowing twice cuts no shorter than mowing once. */
void trn_mark_mown(trn_edit_texel *texel, float weight);

/* Clears that share of the grass that is left. */
void trn_mark_cleared(trn_edit_texel *texel, float weight);

/* A weighted mean of several texels' paint and grass. Starts zeroed. */
typedef struct trn_mark_mean {
    float weight; /* so far; at most 1 */
    float paint[1 << TRN_MARK_MATERIAL_BITS];
    float cleared, mown;
} trn_mark_mean;

void trn_mark_mean_add(trn_mark_mean *mean, trn_edit_texel texel, float weight);

/* Gives the texel the mean, in which it has whatever weight is left. */
void trn_mark_mean_apply(trn_mark_mean mean, trn_edit_texel *texel);

#endif
