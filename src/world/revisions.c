/* A world's log of changes, as its own code writes it and as games read it. */
#include "world/objects/tile.h"
#include "world/world.h"

void trn_world_record_change(terrain_world *world, trn_change change)
{
    trn_changes_record_paged(&world->changes, &world->allocator, change);
}

uint64_t terrain_world_revision(const terrain_world *world)
{
    return world ? world->changes.revision : 0;
}

/* A vertex moves the cells on both sides of it. */
static terrain_change in_metres(const terrain_world *world, trn_change change)
{
    const double spacing = trn_spacing(world);
    const trn_change_kind moves_objects =
        world->state->object_store ? TRN_OBJECTS_READ : TRN_CHANGE_OBJECTS;
    const trn_rect rect = change.rect;
    const double x = (rect.min_x - 1.0) * spacing, z = (rect.min_z - 1.0) * spacing;
    return (terrain_change){
        .region = {x, z, (rect.max_x + 1.0) * spacing - x, (rect.max_z + 1.0) * spacing - z},
        .heights = trn_change_touches(change, TRN_CHANGE_HEIGHTS),
        .water = trn_change_touches(change, TRN_CHANGE_WATER),
        .objects = trn_change_touches(change, moves_objects),
    };
}

size_t terrain_world_changes(const terrain_world *world, uint64_t since, terrain_change *changes,
                             size_t capacity)
{
    if (!world || !changes || capacity == 0)
        return 0;
    /* Games follow what is where. How it looks is the renderer's business. */
    const trn_change_kind listed = TRN_CHANGE_ALL & ~(TRN_CHANGE_COLORS | TRN_CHANGE_LIGHT);
    size_t count = 0;
    for (trn_change change, last = {0};
         trn_changes_next_of(&world->changes, listed, &since, &change);) {
        if (count < capacity) {
            last = change;
            count++;
        } else {
            trn_change_merge(&last, change);
        }
        changes[count - 1] = in_metres(world, last);
    }
    return count;
}
