/* Where each file of a set of tiles lies in the whole. */
#ifndef TRN_IO_TILES_ARRANGE_H
#define TRN_IO_TILES_ARRANGE_H

#include "io/heightmap/decoder.h"
#include "io/tiles/members.h"

/* Decodes a member with the settings of `model`, and names it in an error. The caller frees the
 * plane, after a failure too. */
terrain_result trn_member_decode(const trn_decoder *model, const trn_member *member,
                                 trn_decoder *decoder, terrain_error *error);

/* Gives each member its size, and a position from 0, 0, and sorts them row by row. `place` is that
 * of the whole. */
terrain_result trn_members_arrange(const trn_decoder *model, trn_members *members,
                                   trn_georeference *place, terrain_error *error);

#endif
