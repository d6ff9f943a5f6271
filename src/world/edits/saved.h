/* The edits as a world file's records: [edit], [path], [felled] and [planted]. */
#ifndef TRN_WORLD_EDITS_SAVED_H
#define TRN_WORLD_EDITS_SAVED_H

#include "world/records.h"

extern const trn_record_kind trn_edit_records, trn_path_records, trn_felled_records,
    trn_planted_records;

#endif
