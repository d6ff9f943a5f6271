/* Paths, tilted flattening, and the edits that fell and add objects. */
#include "../1.0/promise.h"

static terrain_world *reloaded(const terrain_world *world)
{
    static char text[100000];
    size_t length;
    terrain_world *loaded;
    OK(terrain_world_save_memory(world, text, sizeof text, &length, &error));
    CHECK(strstr(text, "format = 2"));
    OK(terrain_world_load_memory(text, length, &loaded, &error));
    CHECK(terrain_world_hash(loaded) == terrain_world_hash(world));
    return loaded;
}

static void promise_paths(void)
{
    terrain_world *world = plain_world(), *peer = plain_world();
    terrain_edit slope = terrain_edit_defaults();
    CHECK(slope.grade_x == 0 && slope.grade_z == 0);
    slope.kind = TERRAIN_EDIT_FLATTEN;
    slope.radius = 500;
    slope.height = PLAIN_HEIGHT;
    slope.grade_x = 0.25f;
    slope.grade_z = -0.5f;
    OK(terrain_world_add_edit(world, &slope, &slope.id, &error));
    NEAR(terrain_world_height(world, 40, 4), PLAIN_HEIGHT + 8, 1e-4);
    terrain_world_destroy(reloaded(world));

    terrain_path path = terrain_path_defaults();
    CHECK(path.id == 0 && path.material == TERRAIN_MATERIAL_SOIL && path.width == 3);
    CHECK(path.verge == 2 && path.max_grade == 0.15f && !path.stations && !path.station_count);
    FAILS(terrain_world_add_path(world, &path, NULL, &error), TERRAIN_ERROR_ARGUMENT);
    const double points[] = {0, 0, 50, 0, 100, 0};
    path.points = points;
    path.point_count = 3;
    path.max_grade = 0.1f;
    uint32_t id;
    OK(terrain_world_add_path(world, &path, &id, &error));
    OK(terrain_world_path(world, id, &path, &error));
    CHECK(path.id == slope.id + 1 && path.station_count <= TERRAIN_MAX_PATH_STATIONS);
    const terrain_path_station *end = &path.stations[path.station_count - 1];
    CHECK(end->x == 100 && end->z == 0 && end->verge > path.verge);
    CHECK(end->height > PLAIN_HEIGHT + 9 && end->height <= PLAIN_HEIGHT + 10);
    NEAR(terrain_world_height(world, 100, 0), end->height, 0.01);

    terrain_edit listed;
    CHECK(terrain_world_edits(world, slope.id, &listed, 1) && listed.kind == TERRAIN_EDIT_PATH);
    OK(terrain_world_add_path(peer, &path, NULL, &error));
    OK(terrain_world_add_edit(peer, &slope, NULL, &error));
    CHECK(terrain_world_hash(peer) == terrain_world_hash(world));
    terrain_world_destroy(reloaded(world));
    OK(terrain_world_remove_edit(world, id, &error));
    NEAR(terrain_world_height(world, 100, 0), PLAIN_HEIGHT + 25, 1e-4);
    terrain_world_destroy(world);
    terrain_world_destroy(peer);
}

static size_t list_objects(const terrain_world *world, terrain_object *first)
{
    size_t count;
    OK(terrain_world_objects(world, (terrain_region){0, 0, 64, 64}, first, 1, &count, &error));
    return count;
}

static void promise_objects_edits(void)
{
    terrain_world_config config = plain_config();
    config.object_count = 1;
    config.objects[0] = terrain_object_kind_defaults();
    config.woods.coverage = 1;
    terrain_world *world, *peer;
    OK(terrain_world_create(&config, &world, &error));
    OK(terrain_world_create(&config, &peer, &error));
    terrain_object first;
    const size_t natural = list_objects(world, &first);
    CHECK(natural > 0);

    terrain_edit edits[2] = {{0}, {.kind = TERRAIN_EDIT_ADD_OBJECT, .x = 5, .z = 5, .scale = 2}};
    OK(terrain_world_remove_object(world, &first, NULL, &error));
    CHECK(list_objects(world, &(terrain_object){0}) == natural - 1);
    OK(terrain_world_add_edit(world, &edits[1], NULL, &error));
    CHECK(terrain_world_edits(world, 0, edits, 2) == 2);
    CHECK(edits[0].kind == TERRAIN_EDIT_REMOVE_OBJECT && edits[0].object == first.id);
    CHECK(edits[1].object_kind == 0 && edits[1].scale == 2);

    OK(terrain_world_add_edit(peer, &edits[1], NULL, &error));
    CHECK(list_objects(peer, &first) == natural + 1);
    OK(terrain_world_add_edit(peer, &edits[0], NULL, &error));
    CHECK(terrain_world_hash(peer) == terrain_world_hash(world));
    terrain_world *loaded = reloaded(peer);
    CHECK(list_objects(loaded, &first) == natural);
    OK(terrain_world_remove_edit(loaded, edits[0].id, &error));
    CHECK(list_objects(loaded, &first) == natural + 1);
    terrain_world_destroy(loaded);
    terrain_world_destroy(world);
    terrain_world_destroy(peer);
}

static void promise_records(void)
{
    const char text[] = "format = 2\npreset = highlands\n"
                        "[path]\nid = 4\nmaterial = rock\nwidth = 6\nverge = 3\nmax_grade = 0.1\n"
                        "point = 0 0\npoint = 10 0\nstation = 0 0 500 3\nstation = 10 0 501 3\n"
                        "[felled]\nx = 1\nz = 2\nobject = 18446744073709551615\n"
                        "[planted]\nx = 3\nz = 4\nobject_kind = object2\nscale = 1.5\nangle = 90\n"
                        "[edit]\nkind = flatten\nx = 99\ngrade_x = 1\ngrade_z = 2\n";
    terrain_world *world;
    terrain_edit edits[4];
    OK(terrain_world_load_memory(text, strlen(text), &world, &error));
    NEAR(terrain_world_height(world, 5, 1), 500.5, 1e-3);
    CHECK(terrain_world_edits(world, 0, edits, 4) == 4 && edits[0].id == 4);
    CHECK(edits[1].object == UINT64_MAX && edits[2].angle == 90 && edits[3].grade_z == 2);
    CHECK(edits[2].object_kind == 1);
    terrain_world_destroy(world);
}

int main(void)
{
    promise_paths();
    promise_objects_edits();
    promise_records();
    return 0;
}
