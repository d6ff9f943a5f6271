#include "world/changes.h"

#include "world/world.h"

void trn_changes_record(trn_changes *changes, trn_change change)
{
    changes->ring[++changes->revision % TRN_REMEMBERED_CHANGES] = change;
}

size_t trn_changes_since(const trn_changes *changes, uint64_t since, trn_change *list,
                         size_t capacity)
{
    if (changes->revision - since > TRN_REMEMBERED_CHANGES) {
        list[0] = (trn_change){TRN_CHANGE_HEIGHTS, TRN_RECT_ALL};
        return 1;
    }
    size_t count = 0;
    while (since++ < changes->revision) {
        const trn_change change = changes->ring[since % TRN_REMEMBERED_CHANGES];
        if (change.kind == TRN_CHANGE_SCENERY)
            continue;
        if (count < capacity) {
            list[count++] = change;
            continue;
        }
        trn_change *last = &list[count - 1];
        last->rect = trn_rect_union(last->rect, change.rect);
        last->kind = change.kind > last->kind ? change.kind : last->kind;
    }
    return count;
}

uint64_t terrain_world_revision(const terrain_world *world)
{
    return world ? world->changes.revision : 0;
}

size_t terrain_world_changes(const terrain_world *world, uint64_t since, terrain_change *changes,
                             size_t capacity)
{
    if (!world || !changes || capacity == 0)
        return 0;
    trn_change list[TRN_REMEMBERED_CHANGES];
    const size_t count = trn_changes_since(&world->changes, since, list, capacity);
    const double spacing = world->state->config.spacing;
    for (size_t i = 0; i < count; i++) {
        /* A vertex moves the cells on both sides of it. */
        const trn_rect rect = list[i].rect;
        const double x = (rect.min_x - 1.0) * spacing, z = (rect.min_z - 1.0) * spacing;
        changes[i] = (terrain_change){
            .region = {x, z, (rect.max_x + 1.0) * spacing - x, (rect.max_z + 1.0) * spacing - z},
            .heights = list[i].kind == TRN_CHANGE_HEIGHTS,
        };
    }
    return count;
}
