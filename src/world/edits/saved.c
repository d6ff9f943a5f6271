#include "world/edits/saved.h"

#include "base/error.h"
#include "world/edits/catalog.h"
#include "world/world.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STATION_SIZE = 4 /* x, z, height and verge */
};

typedef terrain_result stamp_writer(const trn_stamp *stamp, trn_record_visitor *visit, void *user,
                                    terrain_error *error);

/* Calls `write` for each edit that `section` describes, in order. */
static terrain_result list(const terrain_world *world, const terrain_section *section,
                           stamp_writer *write, trn_record_visitor *visit, void *user,
                           terrain_error *error)
{
    for (const trn_stamp *stamp = trn_catalog_next(world->edits.catalog, 0); stamp;
         stamp = trn_catalog_next(world->edits.catalog, stamp->edit.id))
        if (trn_section_of_edit(stamp->edit.kind) == section)
            TRN_TRY(write(stamp, visit, user, error));
    return TERRAIN_OK;
}

static terrain_result write_edit(const trn_stamp *stamp, trn_record_visitor *visit, void *user,
                                 terrain_error *error)
{
    return visit(&(trn_record){.fields = &stamp->edit}, user, error);
}

static terrain_result add_edit(terrain_world *world, const trn_record *record, terrain_error *error)
{
    return terrain_world_add_edit(world, record->fields, NULL, error);
}

static terrain_result list_edits(const terrain_world *world, trn_record_visitor *visit, void *user,
                                 terrain_error *error)
{
    return list(world, &trn_edit_section, write_edit, visit, user, error);
}

const trn_record_kind trn_edit_records = {
    .section = &trn_edit_section,
    .size = sizeof(terrain_edit),
    .add = add_edit,
    .list = list_edits,
};

static terrain_result add_planted(terrain_world *world, const trn_record *record,
                                  terrain_error *error)
{
    terrain_edit edit = *(const terrain_edit *)record->fields;
    edit.kind = TERRAIN_EDIT_ADD_OBJECT;
    if (edit.object_kind >= world->state->config.object_count)
        trn_log(&world->logger, "nothing stands at [planted] %g, %g: the world has no [object%u]",
                edit.x, edit.z, (unsigned)edit.object_kind + 1);
    return terrain_world_add_edit(world, &edit, NULL, error);
}

static terrain_result list_planted(const terrain_world *world, trn_record_visitor *visit,
                                   void *user, terrain_error *error)
{
    return list(world, &trn_planted_section, write_edit, visit, user, error);
}

const trn_record_kind trn_planted_records = {
    .section = &trn_planted_section,
    .size = sizeof(terrain_edit),
    .add = add_planted,
    .list = list_planted,
};

/* No type of setting holds 64 bits, so a file has the object's ID as text. */
typedef struct felling {
    uint32_t id;
    double x, z;
    char object[32];
} felling;

#define TRN_ROW_STRUCT felling
static const terrain_setting felling_rows[] = {
    TRN_EDIT_ID_ROW,
    TRN_OBJECT_FOOT_ROWS,
    TRN_TEXT(object, "", TRN_ADVANCED, "The object's ID, in decimal."),
};

static const terrain_section felling_section =
    TRN_EDIT_SECTION(1, "felled", felling_rows, "An object that was removed.");

static terrain_result add_felled(terrain_world *world, const trn_record *record,
                                 terrain_error *error)
{
    const felling *read = record->fields;
    errno = 0;
    const uint64_t object = strtoull(read->object, NULL, 10);
    if (errno || !*read->object || read->object[strspn(read->object, "0123456789")])
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "felled.object: expected an object's ID in decimal, not \"%s\"",
                        read->object);
    const terrain_edit edit = {.id = read->id,
                               .kind = TERRAIN_EDIT_REMOVE_OBJECT,
                               .x = read->x,
                               .z = read->z,
                               .object = object};
    return terrain_world_add_edit(world, &edit, NULL, error);
}

static terrain_result write_felled(const trn_stamp *stamp, trn_record_visitor *visit, void *user,
                                   terrain_error *error)
{
    felling written = {.id = stamp->edit.id, .x = stamp->edit.x, .z = stamp->edit.z};
    snprintf(written.object, sizeof written.object, "%" PRIu64, stamp->edit.object);
    return visit(&(trn_record){.fields = &written}, user, error);
}

static terrain_result list_felled(const terrain_world *world, trn_record_visitor *visit, void *user,
                                  terrain_error *error)
{
    return list(world, &trn_felled_section, write_felled, visit, user, error);
}

const trn_record_kind trn_felled_records = {
    .section = &felling_section,
    .size = sizeof(felling),
    .add = add_felled,
    .list = list_felled,
};

/* Beyond a float's range a cast is undefined. Infinity gets the same refusal. */
static float narrowed(double value)
{
    return fabs(value) <= FLT_MAX ? (float)value : INFINITY;
}

static terrain_result add_path(terrain_world *world, const trn_record *record, terrain_error *error)
{
    terrain_path_station *stations =
        trn_allocate(&world->allocator, record->station_count, sizeof *stations, error);
    if (!stations)
        return TERRAIN_ERROR_MEMORY;
    for (size_t i = 0; i < record->station_count; i++) {
        const double *read = &record->stations[STATION_SIZE * i];
        stations[i] =
            (terrain_path_station){read[0], read[1], narrowed(read[2]), narrowed(read[3])};
    }
    terrain_path path = *(const terrain_path *)record->fields;
    path.points = record->points;
    path.point_count = record->point_count;
    path.stations = stations;
    path.station_count = record->station_count;
    const terrain_result result = terrain_world_add_path(world, &path, NULL, error);
    trn_free(&world->allocator, stations);
    return result;
}

static terrain_result write_path(const trn_stamp *stamp, trn_record_visitor *visit, void *user,
                                 terrain_error *error)
{
    const terrain_path *path = &stamp->ribbon->path;
    double(*numbers)[STATION_SIZE] =
        trn_allocate(&stamp->shared.allocator, path->station_count, sizeof *numbers, error);
    if (!numbers)
        return TERRAIN_ERROR_MEMORY;
    for (size_t i = 0; i < path->station_count; i++) {
        const terrain_path_station *at = &path->stations[i];
        memcpy(numbers[i], (double[]){at->x, at->z, at->height, at->verge}, sizeof *numbers);
    }
    const trn_record record = {path, path->points, path->point_count, (const double *)numbers,
                               path->station_count};
    const terrain_result result = visit(&record, user, error);
    trn_free(&stamp->shared.allocator, numbers);
    return result;
}

static terrain_result list_paths(const terrain_world *world, trn_record_visitor *visit, void *user,
                                 terrain_error *error)
{
    return list(world, &trn_path_section, write_path, visit, user, error);
}

const trn_record_kind trn_path_records = {
    .section = &trn_path_section,
    .size = sizeof(terrain_path),
    .point_size = 2,
    .station_size = STATION_SIZE,
    .add = add_path,
    .list = list_paths,
};
