#include "io/records.h"

#include "base/text.h"
#include "world/world.h"

static terrain_result add_edit(terrain_world *world, const trn_record *record, terrain_error *error)
{
    return terrain_world_add_edit(world, record->fields, NULL, error);
}

static terrain_result list_edits(const terrain_world *world, trn_record_visitor *visit, void *user,
                                 terrain_error *error)
{
    for (terrain_edit edit = {0}; terrain_world_edits(world, edit.id, &edit, 1);)
        TRN_TRY(visit(&(trn_record){.fields = &edit}, user, error));
    return TERRAIN_OK;
}

static const trn_record_kind edit_records = {
    .section = &trn_edit_section,
    .size = sizeof(terrain_edit),
    .add = add_edit,
    .list = list_edits,
};

const trn_record_kind *const trn_record_kinds[] = {
    &edit_records,
    NULL,
};

const trn_record_kind *trn_record_kind_named(const char *name)
{
    const trn_record_kind *const *kind = trn_record_kinds;
    while (*kind && !trn_word_equals(name, strlen(name), (*kind)->section->name))
        kind++;
    return *kind;
}
