/* Adding and reading back paths. curve.h and profile.h make a path's stations, once; from then on
 * the stations are the path, and its points are only kept for whoever wants to draw it again. */
#include "base/error.h"
#include "world/digest.h"
#include "world/edits/curve.h"
#include "world/edits/ledger.h"
#include "world/edits/profile.h"
#include "world/hash.h"
#include "world/world.h"

/* In metres: as for an edit's position, height and falloff. */
#define FURTHEST 1e12
#define HIGHEST 1e5f
#define WIDEST_VERGE 1e6f

/* A segment needs a direction, and so a length. */
#define LEAST_RUN 1e-6

static terrain_result check_points(const terrain_path *path, terrain_error *error)
{
    if (path->point_count < 2)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "path.point_count: a path needs at least 2 points, not %zu",
                        path->point_count);
    if (path->point_count > TERRAIN_MAX_PATH_STATIONS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "path.point_count: %zu is over the limit of %d",
                        path->point_count, TERRAIN_MAX_PATH_STATIONS);
    TRN_REQUIRE(path->points, error);
    for (size_t i = 0; i < 2 * path->point_count; i++)
        if (!(fabs(path->points[i]) <= FURTHEST))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "path.points: %c of point %zu is not a finite position", "xz"[i % 2],
                            i / 2);
    return TERRAIN_OK;
}

static terrain_result check_stations(const terrain_path *path, terrain_error *error)
{
    if (path->station_count < 2 || path->station_count > TERRAIN_MAX_PATH_STATIONS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "path.station_count: %zu is not 0, or 2 to %d",
                        path->station_count, TERRAIN_MAX_PATH_STATIONS);
    TRN_REQUIRE(path->stations, error);
    for (size_t i = 0; i < path->station_count; i++) {
        const terrain_path_station *at = &path->stations[i];
        const char *fault = NULL;
        if (!(fabs(at->x) <= FURTHEST && fabs(at->z) <= FURTHEST))
            fault = "is not at a finite position";
        else if (!(fabsf(at->height) <= HIGHEST))
            fault = "has a height that is not within 100 km of 0";
        else if (!(at->verge > 0.0f && at->verge <= WIDEST_VERGE))
            fault = "has a verge that is not above 0 and up to 1,000 km";
        else if (i > 0 && fabs(at->x - at[-1].x) + fabs(at->z - at[-1].z) < LEAST_RUN)
            fault = "lies on the one before it";
        if (fault)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "path.stations: station %zu %s", i,
                            fault);
    }
    return TERRAIN_OK;
}

static uint64_t hash_of(const terrain_path *path)
{
    uint64_t hash = trn_digest_section(TERRAIN_EDIT_PATH, &trn_path_section, path);
    for (size_t i = 0; i < 2 * path->point_count; i++)
        hash = trn_digest_number(hash, path->points[i]);
    for (size_t i = 0; i < path->station_count; i++) {
        const terrain_path_station *at = &path->stations[i];
        const double numbers[] = {at->x, at->z, at->height, at->verge};
        for (size_t number = 0; number < TRN_COUNT(numbers); number++)
            hash = trn_digest_number(hash, numbers[number]);
    }
    return hash;
}

/* How a path appears among the edits: as the line between its ends. */
static terrain_edit summary_of(const terrain_path *path)
{
    const terrain_path_station *start = path->stations, *end = &start[path->station_count - 1];
    return (terrain_edit){.id = path->id,
                          .kind = TERRAIN_EDIT_PATH,
                          .shape = TERRAIN_SHAPE_LINE,
                          .material = path->material,
                          .x = start->x,
                          .z = start->z,
                          .end_x = end->x,
                          .end_z = end->z,
                          .radius = 0.5f * path->width,
                          .falloff = path->verge,
                          .height = start->height,
                          .end_height = end->height,
                          .strength = 1.0f};
}

static terrain_result add_fitted(terrain_world *world, const terrain_path *path, uint32_t *id,
                                 terrain_error *error)
{
    TRN_TRY(check_stations(path, error));
    trn_ribbon *ribbon = trn_ribbon_create(&world->allocator, path, error);
    if (!ribbon)
        return TERRAIN_ERROR_MEMORY;
    const terrain_edit summary = summary_of(path);
    const terrain_result result = trn_ledger_add(world, &summary, ribbon, hash_of(path), id, error);
    trn_shared_release(ribbon);
    return result;
}

static terrain_result fit_and_add(terrain_world *world, terrain_path path, uint32_t *id,
                                  terrain_error *error)
{
    path.station_count = trn_curve_lay(&path, NULL);
    if (path.station_count < 2)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "path.points: they all lie in one place");
    if (path.station_count > TERRAIN_MAX_PATH_STATIONS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "path.points: the path is too long for %d stations; add it in parts",
                        TERRAIN_MAX_PATH_STATIONS);
    terrain_path_station *stations =
        trn_allocate(&world->allocator, path.station_count, sizeof *stations, error);
    if (!stations)
        return TERRAIN_ERROR_MEMORY;
    trn_curve_lay(&path, stations);
    terrain_result result = trn_profile_fit(world, &path, stations, path.station_count, error);
    path.stations = stations;
    if (result == TERRAIN_OK)
        result = add_fitted(world, &path, id, error);
    trn_free(&world->allocator, stations);
    return result;
}

terrain_result terrain_world_add_path(terrain_world *world, const terrain_path *path, uint32_t *id,
                                      terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(path, error);
    TRN_TRY(trn_table_check((trn_table){&trn_path_section, NULL}, path, error));
    TRN_TRY(check_points(path, error));
    terrain_path named = *path;
    TRN_TRY(trn_ledger_name(world, trn_path_section.name, &named.id, error));
    return path->station_count ? add_fitted(world, &named, id, error)
                               : fit_and_add(world, named, id, error);
}

terrain_result terrain_world_path(const terrain_world *world, uint32_t id, terrain_path *path,
                                  terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(path, error);
    const trn_stamp *stamp = trn_ledger_find(world, id);
    if (!stamp || !stamp->ribbon)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "no path has the ID %u", (unsigned)id);
    *path = stamp->ribbon->path;
    return TERRAIN_OK;
}
