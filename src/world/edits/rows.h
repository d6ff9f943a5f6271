/* The tables by which edits and paths are checked, hashed and saved. */
#ifndef TRN_WORLD_EDITS_ROWS_H
#define TRN_WORLD_EDITS_ROWS_H

#include <terrain/edit.h>

#include "world/settings/table.h"

/* Of an added object, beside an average one of its kind. */
#define TRN_MOST_PLANTED_SCALE 100

#define TRN_EDIT_ID_ROW                                                                            \
    TRN_UINT(id, "", 0, UINT32_MAX, 0, TRN_ADVANCED,                                               \
             "Edits apply in the order of their IDs; 0 takes the next one.")

#define TRN_OBJECT_FOOT_ROWS                                                                       \
    TRN_DOUBLE(x, "m", -1e12, 1e12, 0, TRN_BASIC, "The object's foot."),                           \
        TRN_DOUBLE(z, "m", -1e12, 1e12, 0, TRN_BASIC, "The object's foot.")

#define TRN_EDIT_SECTION(release, title, rows, sentence)                                           \
    {                                                                                              \
        .name = (title), .help = (sentence), .settings = (rows), .setting_count = TRN_COUNT(rows), \
        .capacity = 1, .added_in = (release)                                                       \
    }

/* Rows of a terrain_edit: for the kinds with a shape, for a felling, and for an added object. */
extern const terrain_section trn_edit_section, trn_felled_section, trn_planted_section;

/* Rows of a terrain_path. */
extern const terrain_section trn_path_section;

/* One of those four. Kinds that do not exist get the first, which refuses them. */
const terrain_section *trn_section_of_edit(terrain_edit_kind kind);

#endif
