/* The edits as a coarse level draws them.
 *
 * A level's cells are some tens of pixels wide, so a road or a hole that is still plain to see can
 * lie between its vertices. Sampled there alone, the hole would close and the land would cover the
 * road, and with them a game's tunnel mouth or road mesh. So cells near one are looked at again on
 * a finer grid, of TRN_SUBCELLS each way. This is for the picture only: queries use level 0. */
#ifndef TRN_WORLD_EDITS_DISTANT_H
#define TRN_WORLD_EDITS_DISTANT_H

#include "world/edits/marks.h"

/* Which TRN_EDITED_ kinds may show at the vertices of `level` in `rect`. */
unsigned trn_distant_edited(const terrain_world *world, trn_rect rect, int level);

/* As trn_world_edit_texels. Beside a bed, though, vertices sink until the level's triangles are
 * nowhere above it, and paint is the mean around the vertex, so that a trail stays unbroken. */
void trn_distant_texels(const terrain_world *world, const trn_block *block, trn_edit_texel *texels);

enum {
    TRN_NOTED_VERTICES = 16
};

/* How far the survey of a block's cells has come. Where many roads cross, one cell takes a third of
 * a millisecond, so a survey can be put down and taken up again. */
typedef struct trn_distant_notes {
    int next; /* the cell to go on from; 0 to begin */
    float sinks[TRN_NOTED_VERTICES];
    trn_mark_mean marks[TRN_NOTED_VERTICES];
} trn_distant_notes;

/* The same for up to TRN_NOTED_VERTICES. It asks `goes_on` after each cell that took any work, and
 * if that says no, returns false with no texel written. The notes then hold for this block, until
 * the world changes around it. */
bool trn_distant_resume(const terrain_world *world, const trn_block *block,
                        trn_distant_notes *notes, bool (*goes_on)(void *user), void *user,
                        trn_edit_texel *texels);

/* For the cell at each vertex, a bit for each open subcell, in rows along x. */
void trn_distant_holes(const terrain_world *world, const trn_block *block, uint64_t *masks);

#endif
