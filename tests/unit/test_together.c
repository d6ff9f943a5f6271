/* Every part of a world at once, under random play: on noise, far out, on a heightmap and on a set
 * of tiles. However a state is reached, it must give the same answers. */
#include "support/files.h"
#include "support/play.h"

#include <stdio.h>

enum {
    SIDE = 16, /* of the grid of points that is surveyed */
    MOST_OBJECTS = 1024,
    RAYS = 6,
    MOVES = 4 * TEST_MOVES
};

#define REACH 70.0 /* of the play and the survey, in metres */

typedef struct spot {
    double x, z, height, water_level, flow, grass, material;
} spot;

/* What a game can ask about one square. */
typedef struct survey {
    uint64_t hash;
    spot spots[SIDE * SIDE];
    double ray_distances[RAYS];
    size_t object_count;
    terrain_object objects[MOST_OBJECTS];
} survey;

static double middle; /* both x and z of that square */

static spot survey_spot(const terrain_world *world, double x, double z)
{
    terrain_underfoot ground;
    terrain_water_sample water = {.level = -INFINITY};
    assert_true(terrain_world_underfoot(world, x, z, &ground));
    terrain_world_water(world, x, z, &water);
    return (spot){
        x, z, ground.height, water.level, water.flow[0], ground.grass_height, ground.material};
}

static void take_survey(const terrain_world *world, survey *taken)
{
    taken->hash = terrain_world_hash(world);
    const double corner = middle - REACH, step = 2 * REACH / SIDE;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            taken->spots[row * SIDE + column] =
                survey_spot(world, corner + column * step, corner + row * step);
    for (int i = 0; i < RAYS; i++) {
        const terrain_ray ray = {{middle, terrain_world_height(world, middle, middle) + 2, middle},
                                 {cos(i), -0.05, sin(i)},
                                 REACH};
        terrain_ray_hit hit;
        assert_ok(terrain_world_cast_ray_with_objects(world, &ray, TERRAIN_ALL_OBJECT_KINDS, &hit,
                                                      &error));
        taken->ray_distances[i] = hit.distance;
    }
    assert_ok(terrain_world_objects(world, (terrain_region){corner, corner, 2 * REACH, 2 * REACH},
                                    taken->objects, MOST_OBJECTS, &taken->object_count, &error));
    assert_between((double)taken->object_count, 20, MOST_OBJECTS);
}

static bool has_object(const survey *own, const terrain_object *wanted)
{
    for (const terrain_object *at = own->objects; at < own->objects + own->object_count; at++)
        if (at->id == wanted->id)
            return at->position[1] == wanted->position[1] && at->height == wanted->height &&
                   at->rotation == wanted->rotation;
    return false;
}

static void assert_answers(const terrain_world *world, const survey *expected)
{
    static survey taken;
    take_survey(world, &taken);
    assert_int_equal(taken.hash, expected->hash);
    assert_memory_equal(taken.spots, expected->spots, sizeof taken.spots);
    assert_memory_equal(taken.ray_distances, expected->ray_distances, sizeof taken.ray_distances);
    assert_int_equal(taken.object_count, expected->object_count);
    for (size_t i = 0; i < taken.object_count; i++)
        assert_true(has_object(expected, &taken.objects[i]));
}

static bool holds(terrain_region region, double x, double z)
{
    return x >= region.x && x <= region.x + region.width && z >= region.z &&
           z <= region.z + region.depth;
}

static void assert_objects_are_reported(const survey *a, const survey *b, terrain_change change)
{
    for (const terrain_object *at = a->objects; at < a->objects + a->object_count; at++)
        if (!has_object(b, at))
            assert_true(change.objects && holds(change.region, at->position[0], at->position[2]));
}

static void assert_reported(const survey *before, const survey *after, terrain_change change)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        const spot *old = &before->spots[i], *new = &after->spots[i];
        if (old->height != new->height)
            assert_true(change.heights && holds(change.region, old->x, old->z));
        if (old->grass != new->grass || old->water_level != new->water_level)
            assert_true(holds(change.region, old->x, old->z));
    }
    assert_objects_are_reported(before, after, change);
    assert_objects_are_reported(after, before, change);
}

static terrain_world *saved_and_loaded(const terrain_world *world)
{
    assert_ok(terrain_world_save(world, "played.ini", &error));
    return test_load("played.ini", "");
}

/* The peer gets the edits in the reverse of their order. */
static terrain_world *sent_to_a_peer(const terrain_world *world)
{
    terrain_world *peer;
    assert_ok(terrain_world_create(terrain_world_get_config(world), &peer, &error));
    terrain_edit edits[MOVES];
    for (size_t i = terrain_world_edits(world, 0, edits, MOVES); i-- > 0;) {
        terrain_path path;
        if (terrain_world_path(world, edits[i].id, &path, NULL) == TERRAIN_OK)
            assert_ok(terrain_world_add_path(peer, &path, NULL, &error));
        else
            assert_ok(terrain_world_add_edit(peer, &edits[i], NULL, &error));
    }
    return peer;
}

static void play_on(const char *land, double place)
{
    terrain_world_config config = test_busy_config(land);
    test_write_file("map.png", config.maps[0].data, config.maps[0].data_size);
    for (uint32_t i = 0; i < config.map_count; i++)
        config.maps[i].data = NULL;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    middle = place;
    static survey first, before, after;
    take_survey(world, &first);
    after = first;

    for (uint32_t turn = 0; turn < MOVES; turn++) {
        before = after;
        const terrain_world *snapshot;
        assert_ok(terrain_snapshot_create(world, &snapshot, &error));
        assert_ok(test_play(world, turn % TEST_MOVES, turn, middle, middle, REACH, &error));
        take_survey(world, &after);
        terrain_change change = {0};
        terrain_world_changes(world, terrain_world_revision(snapshot), &change, 1);
        assert_reported(&before, &after, change);
        assert_answers(snapshot, &before);
        terrain_snapshot_destroy(snapshot);
        if (turn % (MOVES / 2) != MOVES / 2 - 1)
            continue;
        terrain_world *copies[] = {saved_and_loaded(world), sent_to_a_peer(world)};
        for (size_t i = 0; i < COUNT(copies); i++) {
            assert_answers(copies[i], &after);
            terrain_world_destroy(copies[i]);
        }
    }
    assert_memory_not_equal(after.spots, first.spots, sizeof first.spots);

    while (terrain_world_edit_count(world))
        assert_ok(test_play(world, TEST_MOVE_UNDO, 1, 0, 0, 0, &error));
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_answers(world, &first);
    terrain_world_destroy(world);
}

static void write_hills(const char *path, int left)
{
    static float heights[150][150];
    for (int row = 0; row < 150; row++)
        for (int column = 0; column < 150; column++)
            heights[row][column] =
                30 * sinf(0.09f * (float)(left + column)) * cosf(0.07f * (float)row);
    test_write_file(path, heights, sizeof heights);
}

TEST(on_noise)
{
    play_on("", 0);
}

TEST(far_from_the_origin)
{
    play_on("", -1e7);
}

TEST(on_a_heightmap)
{
    write_hills("hills.r32", 0);
    play_on("layer1.source=heightmap; layer1.file=hills.r32; layer1.amplitude=1;", 0);
}

TEST(on_a_set_of_tiles)
{
    write_hills("part_x0_y0.r32", 0);
    write_hills("part_x1_y0.r32", 149);
    play_on("layer1.source=heightmap; layer1.file=part_*; layer1.amplitude=1;", 0);
}

TEST(the_hash_tells_which_section_holds_a_setting)
{
    terrain_world *a = test_world("hills", "world.object_count=2; object1.form=bush;");
    terrain_world *b = test_world("hills", "world.object_count=2; object2.form=bush;");
    assert_int_not_equal(terrain_world_hash(a), terrain_world_hash(b));
    terrain_world_destroy(a);
    terrain_world_destroy(b);
}

TEST(a_file_that_plants_a_kind_which_the_world_lacks_is_remarked_on)
{
    test_log log;
    test_write_text("lacking.ini", "[object1]\n[planted]\n[planted]\nobject_kind = object2\n");
    terrain_world_destroy(test_load_with((terrain_load_options){.path = "lacking.ini"}, "", &log));
    assert_int_equal(log.lines, 1);
    assert_contains(log.text, "no [object2]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_noise),
        cmocka_unit_test(far_from_the_origin),
        cmocka_unit_test(on_a_heightmap),
        cmocka_unit_test(on_a_set_of_tiles),
        cmocka_unit_test(the_hash_tells_which_section_holds_a_setting),
        cmocka_unit_test(a_file_that_plants_a_kind_which_the_world_lacks_is_remarked_on),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
