/* Lists a region's objects, and fells and adds them. Each tile is worked out once, with the exact
 * height of every foot, and kept in the world's store until a change touches it. */
#include "world/objects/list.h"

#include <terrain/query.h>

#include "base/error.h"
#include "world/edits/rows.h"
#include "world/objects/tile.h"
#include "world/raster.h"
#include "world/world.h"

typedef struct listed {
    trn_standing standing;
    double y;
} listed;

typedef struct listed_tile {
    trn_shared shared;
    size_t count;
    listed objects[];
} listed_tile;

static bool has_changed(const terrain_world *world, int32_t x, int32_t z, uint64_t since)
{
    const trn_rect rect = trn_object_tile_rect(world, x, z);
    for (trn_change change; trn_changes_next(&world->changes, &since, &change);)
        if (trn_change_touches(change, TRN_OBJECTS_READ) && trn_rects_overlap(change.rect, rect))
            return true;
    return false;
}

/* A reference to the stored tile, or NULL. A snapshot cannot use one from after its own time, since
 * it does not know what has changed. */
static listed_tile *recall(const terrain_world *world, int32_t x, int32_t z)
{
    trn_store_slot *slot = trn_store_take(world->state->object_store, x, z);
    if (!slot)
        return NULL;
    const uint64_t now = world->changes.revision;
    listed_tile *tile = NULL;
    if (slot->tile && slot->x == x && slot->z == z && slot->revision <= now &&
        !has_changed(world, x, z, slot->revision)) {
        slot->revision = now;
        tile = trn_shared_retain(slot->tile);
    }
    trn_store_give_back(slot);
    return tile;
}

static void remember(const terrain_world *world, int32_t x, int32_t z, listed_tile *tile)
{
    trn_store_slot *slot = trn_store_take(world->state->object_store, x, z);
    if (!slot)
        return;
    void *evicted = NULL;
    if (slot->x != x || slot->z != z || slot->revision <= world->changes.revision) {
        evicted = slot->tile;
        slot->x = x;
        slot->z = z;
        slot->revision = world->changes.revision;
        slot->tile = trn_shared_retain(tile);
    }
    trn_store_give_back(slot);
    trn_shared_release(evicted);
}

static void find_feet(const terrain_world *world, const trn_standing *objects, listed_tile *tile)
{
    enum {
        BATCH = 3 * (TRN_BLOCK_SIZE / 3) /* whose triangles fill three blocks */
    };
    for (size_t first = 0; first < tile->count; first += BATCH) {
        const size_t count = tile->count - first < BATCH ? tile->count - first : BATCH;
        double points[2 * BATCH], heights[BATCH];
        for (size_t i = 0; i < count; i++) {
            points[2 * i] = objects[first + i].x;
            points[2 * i + 1] = objects[first + i].z;
        }
        terrain_world_sample_points(world, points, count, &(terrain_samples){.heights = heights},
                                    NULL);
        for (size_t i = 0; i < count; i++)
            tile->objects[first + i] = (listed){objects[first + i], heights[i]};
    }
}

static terrain_result find_tile(const terrain_world *world, int32_t x, int32_t z,
                                trn_object_tile *scratch, listed_tile **tile, terrain_error *error)
{
    *tile = recall(world, x, z);
    if (*tile)
        return TERRAIN_OK;
    const unsigned failures = trn_raster_failures();
    TRN_TRY(trn_object_tile_fill(scratch, world, &world->allocator, x, z, true, error));
    *tile = trn_shared_create(&world->allocator, sizeof **tile + scratch->count * sizeof(listed),
                              NULL, error);
    if (!*tile)
        return TERRAIN_ERROR_MEMORY;
    (*tile)->count = scratch->count;
    find_feet(world, scratch->objects, *tile);
    if (trn_raster_failures() != failures) { /* some of its land was only a stand-in */
        trn_shared_release(*tile);
        *tile = NULL;
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "objects: a heightmap's tile under them cannot be read");
    }
    remember(world, x, z, *tile);
    return TERRAIN_OK;
}

static terrain_object describe(const trn_object_rules *rules, const listed *found)
{
    const trn_standing *own = &found->standing;
    const trn_kind_rules *kind = &rules->kinds[own->kind];
    const float radius = trn_min(kind->radius * own->height, TRN_MOST_SHAPE_RADIUS);
    const bool round = kind->shape == TERRAIN_OBJECT_SHAPE_SPHERE;
    return (terrain_object){
        .id = own->id,
        .kind = own->kind,
        .variant = own->variant,
        .position = {own->x, found->y, own->z},
        .rotation = own->rotation,
        .height = own->height,
        .collider = {.shape = kind->shape,
                     .center = {own->x, found->y + kind->middle * own->height, own->z},
                     .radius = radius,
                     .half_height = round ? radius : kind->half_height * own->height},
    };
}

static bool contains(terrain_region region, double x, double z)
{
    return x >= region.x && x < region.x + region.width && z >= region.z &&
           z < region.z + region.depth;
}

terrain_result trn_visit_objects(const terrain_world *world, terrain_region region,
                                 trn_object_visitor *visit, void *user, terrain_error *error)
{
    if (!world->state->object_store || region.width == 0.0 || region.depth == 0.0)
        return TERRAIN_OK;
    /* The high edges are left out, and so is a tile that only starts there. */
    const int32_t first_x = trn_object_tile_at(region.x), first_z = trn_object_tile_at(region.z);
    const int32_t last_x = trn_object_tile_at(nextafter(region.x + region.width, -INFINITY));
    const int32_t last_z = trn_object_tile_at(nextafter(region.z + region.depth, -INFINITY));
    trn_object_tile scratch = {0};
    terrain_result result = TERRAIN_OK;
    for (int32_t z = first_z; z <= last_z && result == TERRAIN_OK; z++) {
        for (int32_t x = first_x; x <= last_x && result == TERRAIN_OK; x++) {
            listed_tile *tile = NULL;
            result = find_tile(world, x, z, &scratch, &tile, error);
            for (size_t i = 0; tile && i < tile->count; i++) {
                const listed *found = &tile->objects[i];
                if (!contains(region, found->standing.x, found->standing.z))
                    continue;
                const terrain_object object = describe(&world->state->objects, found);
                visit(&object, user);
            }
            trn_shared_release(tile);
        }
    }
    trn_object_tile_release(&scratch, &world->allocator);
    return result;
}

typedef struct collection {
    terrain_object *objects;
    size_t capacity, count;
} collection;

static void collect(const terrain_object *object, void *user)
{
    collection *found = user;
    if (found->count < found->capacity)
        found->objects[found->count] = *object;
    found->count++;
}

terrain_result terrain_world_objects(const terrain_world *world, terrain_region region,
                                     terrain_object *objects, size_t capacity, size_t *count,
                                     terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(count, error);
    if (capacity)
        TRN_REQUIRE(objects, error);
    TRN_TRY(trn_world_check_answers(world, error));
    if (!trn_is_finite(region.x + region.z) || !(region.width >= 0.0 && region.depth >= 0.0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "objects: the region must be finite, with a width and depth of 0 or more");
    if (fmax(region.width, TRN_OBJECT_TILE) * fmax(region.depth, TRN_OBJECT_TILE) >
        TERRAIN_MAX_OBJECT_AREA)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "objects: the region is over %d square metres; ask for it in pieces",
                        TERRAIN_MAX_OBJECT_AREA);
    collection found = {objects, capacity, 0};
    TRN_TRY(trn_visit_objects(world, region, collect, &found, error));
    *count = found.count;
    return TERRAIN_OK;
}

typedef struct search {
    uint64_t id;
    bool found;
} search;

static void match(const terrain_object *object, void *user)
{
    search *wanted = user;
    wanted->found |= object->id == wanted->id;
}

terrain_result terrain_world_remove_object(terrain_world *world, const terrain_object *object,
                                           uint32_t *edit_id, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(object, error);
    TRN_TRY(trn_world_check_answers(world, error));
    const double x = object->position[0], z = object->position[2];
    search wanted = {object->id, false};
    if (trn_is_finite(x + z))
        TRN_TRY(
            trn_visit_objects(world, (terrain_region){x, z, 1e-3, 1e-3}, match, &wanted, error));
    if (!wanted.found)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "no object %llu stands at %.2f, %.2f",
                        (unsigned long long)object->id, x, z);
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = TERRAIN_EDIT_REMOVE_OBJECT;
    edit.x = x;
    edit.z = z;
    edit.object = object->id;
    return terrain_world_add_edit(world, &edit, edit_id, error);
}

terrain_result terrain_world_add_object(terrain_world *world, const terrain_object *object,
                                        uint32_t *edit_id, terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(object, error);
    const uint32_t kinds = world->state->config.object_count;
    if (object->kind >= kinds)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "object: kind is %u, but the world has %u kinds, counted from 0",
                        object->kind, kinds);
    const float average = world->state->objects.kinds[object->kind].height;
    const float scale = object->height == 0.0f ? 1.0f : object->height / average;
    if (!(scale > 0.0f && scale <= TRN_MOST_PLANTED_SCALE))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "object: height is %g, not from 0 to %g m",
                        object->height, TRN_MOST_PLANTED_SCALE * average);
    if (!trn_is_finite(object->rotation))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "object: rotation must be finite");
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = TERRAIN_EDIT_ADD_OBJECT;
    edit.x = object->position[0];
    edit.z = object->position[2];
    edit.angle = fmodf(object->rotation, 360.0f);
    edit.object_kind = object->kind;
    edit.scale = scale;
    return terrain_world_add_edit(world, &edit, edit_id, error);
}
