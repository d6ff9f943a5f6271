/* Adding a terrain_edit. The world keeps only the fields that the edit's kind has rows for, so what
 * it lists is exactly what it hashes and saves. */
#include "base/error.h"
#include "world/digest.h"
#include "world/edits/ledger.h"
#include "world/hash.h"
#include "world/world.h"

static terrain_edit fields_in_use(const terrain_edit *edit, const terrain_section *section)
{
    terrain_edit kept = {.kind = edit->kind};
    for (size_t row = 0; row < section->setting_count; row++) {
        const terrain_setting *setting = &section->settings[row];
        memcpy((char *)&kept + setting->offset, (const char *)edit + setting->offset,
               setting->size);
    }
    kept.object = edit->kind == TERRAIN_EDIT_REMOVE_OBJECT ? edit->object : 0;
    if (edit->kind == TERRAIN_EDIT_ADD_OBJECT && kept.scale == 0.0f)
        kept.scale = 1.0f;
    return kept;
}

terrain_result terrain_world_add_edit(terrain_world *world, const terrain_edit *edit, uint32_t *id,
                                      terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(edit, error);
    if (edit->kind == TERRAIN_EDIT_PATH)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "edit.kind: a path does not fit in an edit; get it with terrain_world_path "
                        "and add it with terrain_world_add_path");
    const terrain_section *section = trn_section_of_edit(edit->kind);
    TRN_TRY(trn_table_check((trn_table){section, NULL}, edit, error));
    TRN_TRY(trn_edits_check_room(&world->edits, 1, error));
    terrain_edit kept = fields_in_use(edit, section);
    TRN_TRY(trn_ledger_name(world, section->name, &kept.id, error));
    const uint64_t start = section == &trn_edit_section ? 0 : trn_digest(kept.kind, kept.object);
    return trn_ledger_add(world, &kept, NULL, trn_digest_section(start, section, &kept), id, error);
}
