#include "io/records.h"

#include "base/text.h"
#include "io/grass_map.h"
#include "world/edits/saved.h"

#include <string.h>

const trn_record_kind *const trn_record_kinds[] = {
    &trn_edit_records,    &trn_path_records,      &trn_felled_records,
    &trn_planted_records, &trn_grass_map_records, NULL,
};

const trn_record_kind *trn_record_kind_named(const char *name)
{
    const trn_record_kind *const *kind = trn_record_kinds;
    while (*kind && !trn_word_equals(name, strlen(name), (*kind)->section->name))
        kind++;
    return *kind;
}
