#include "support/testing.h"

#include "world/bounds/bounds.h"
#include "world/edits/catalog.h"
#include "world/edits/node.h"
#include "world/world.h"

#define FLAT "world.layer_count=0;world.biome_count=1;biome1.height_offset=10;water.enabled=false;"

static uint32_t add(terrain_world *world, terrain_edit edit)
{
    uint32_t id = 0;
    assert_ok(terrain_world_add_edit(world, &edit, &id, &error));
    return id;
}

static terrain_underfoot underfoot(const terrain_world *world, double x, double z)
{
    terrain_underfoot ground;
    assert_true(terrain_world_underfoot(world, x, z, &ground));
    return ground;
}

static terrain_edit random_edit(uint32_t *seed, uint32_t id)
{
    terrain_edit edit = test_disc((terrain_edit_kind)test_random(seed, 0, 7),
                                  test_random(seed, -20, 20), test_random(seed, -20, 20),
                                  (float)test_random(seed, 0, 6), (float)test_random(seed, -5, 5));
    edit.id = id;
    edit.shape = (terrain_edit_shape)test_random(seed, 0, 3);
    edit.material = (terrain_material)test_random(seed, 0, TERRAIN_MATERIAL_COUNT);
    edit.end_x = test_random(seed, -300, 300);
    edit.end_z = test_random(seed, -300, 300);
    edit.angle = (float)test_random(seed, -180, 180);
    edit.strength = (float)test_random(seed, 0, 1);
    return edit;
}

static void assert_same_texels(const terrain_world *a, const terrain_world *b)
{
    trn_block block = {.count = TRN_BLOCK_SIZE};
    for (int z = -64; z < 64; z++) {
        for (int i = 0; i < block.count; i++) {
            block.x[i] = 2 * i - 64 + (z & 1);
            block.z[i] = z;
        }
        trn_edit_texel first[TRN_BLOCK_SIZE], second[TRN_BLOCK_SIZE];
        trn_world_edit_texels(a, &block, first);
        trn_world_edit_texels(b, &block, second);
        assert_memory_equal(first, second, sizeof first);
    }
    assert_int_equal(terrain_world_hash(a), terrain_world_hash(b));
}

TEST(heights_follow_each_shape)
{
    terrain_world *world = test_world("hills", FLAT);
    add(world, test_disc(TERRAIN_EDIT_RAISE, 1e7, -1e7, 3, 4));
    assert_near(terrain_world_height(world, 1e7 + 3, -1e7), 14, 0);
    assert_near(terrain_world_height(world, 1e7 + 4, -1e7), 12, 1e-5);
    assert_near(terrain_world_height(world, 1e7, -1e7 - 5), 10, 0);
    add(world, test_disc(TERRAIN_EDIT_LOWER, 1e7, -1e7, 1, 9));
    assert_near(terrain_world_height(world, 1e7, -1e7), 5, 0);

    terrain_edit box = test_disc(TERRAIN_EDIT_FLATTEN, 0, 0, 0, -3);
    box.shape = TERRAIN_SHAPE_BOX;
    box.depth = 40;
    box.angle = 45;
    add(world, box);
    assert_near(terrain_world_height(world, 12, -12), -3, 0);
    assert_near(terrain_world_height(world, 12, 12), 10, 0);

    terrain_edit road = test_disc(TERRAIN_EDIT_FLATTEN, 100, 0, 2, 20);
    road.shape = TERRAIN_SHAPE_LINE;
    road.end_x = 6100;
    road.end_z = 8000;
    road.end_height = 120;
    add(world, road);
    assert_near(terrain_world_height(world, 1600, 2000), 45, 1e-4);
    assert_near(terrain_world_height(world, 1610, 2000), 10, 0);
    assert_int_equal(trn_world_edited(world, (trn_rect){8000, 0, 9000, 1000}, 0), 0);
    terrain_world_destroy(world);
}

TEST(flattening_may_tilt)
{
    terrain_world *world = test_world("hills", FLAT);
    terrain_edit ramp = test_disc(TERRAIN_EDIT_FLATTEN, 1e7, -50, 100, 20);
    ramp.grade_x = 2;
    ramp.grade_z = -0.5f;
    add(world, ramp);
    for (int i = -60; i <= 60; i += 20) {
        assert_near(terrain_world_height(world, 1e7 + i, -50 - i), 20 + 2.5 * i, 1e-4);
        const terrain_ray ray = {{1e7 + i, 400, -50 - i}, {0, -1, 1e-9}, .length = 1000};
        terrain_ray_hit hit;
        assert_ok(terrain_world_cast_ray(world, &ray, &hit, &error));
        assert_near(hit.position[1], 20 + 2.5 * i, 1e-3);
    }
    assert_between(trn_world_height_range(world).high, 20 + 206, 20 + 260);
    terrain_world_destroy(world);
}

TEST(big_edits_are_small_and_show_at_every_level)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "default", "");
    const size_t before = heap.live;
    add(world, test_disc(TERRAIN_EDIT_FLATTEN, 0, 0, 5000, 9000));
    assert_between((double)(heap.live - before), 1, 12);
    for (int level = 0; level <= 20; level++) {
        float height;
        trn_world_height_grid(world, level, 0, 0, 1, 1, &height);
        assert_near(height, 9000, 0);
        assert_int_equal(trn_world_edited(world, TRN_RECT_ALL, level), TRN_EDITED_HEIGHTS);
    }
    assert_between(trn_world_height_range(world).high, 9000, 9002);
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

TEST(cover_follows_paint_mowing_clearing_and_holes)
{
    terrain_world *world = test_world("hills", FLAT);
    const float tall = underfoot(world, 0, 0).grass_height;
    assert_between(tall, 0.1, 1.5);
    terrain_edit mow = test_disc(TERRAIN_EDIT_MOW, 0, 0, 2, 0);
    mow.strength = 0.8f;
    add(world, mow);
    add(world, mow);
    assert_near(underfoot(world, 0, 0).grass_height, 0.2 * tall, 0.005);
    add(world, test_disc(TERRAIN_EDIT_CLEAR_GRASS, 0, 0, 2, 0));
    assert_near(underfoot(world, 0, 0).grass_height, 0, 0);
    assert_int_equal(underfoot(world, 0, 0).material, TERRAIN_MATERIAL_SOIL);
    for (int material = TERRAIN_MATERIAL_COUNT - 1; material >= 0; material--) {
        terrain_edit paint = test_disc(TERRAIN_EDIT_PAINT, 0, 0, 2, 0);
        paint.material = (terrain_material)material;
        add(world, paint);
        assert_near(underfoot(world, 0.2, 0.1).shares[material], 1, 1e-5);
    }
    assert_near(underfoot(world, 0, 0).grass_height, tall, 0.05);
    terrain_change change;
    assert_int_equal(terrain_world_changes(world, 1, &change, 1), 1);
    assert_false(change.heights);
    assert_between(change.region.width, 8, 10);

    add(world, test_disc(TERRAIN_EDIT_HOLE, 20.25, 0.25, 0.1f, 0));
    assert_true(underfoot(world, 20.01, 0.49).hole);
    assert_false(underfoot(world, 19.99, 0.25).hole);
    trn_edit_texel texel;
    trn_world_edit_texels(world, &(trn_block){.count = 1, .level = 3, .x = {40}}, &texel);
    assert_false(trn_edit_hole(texel));
    terrain_world_destroy(world);
}

TEST(a_grass_map_thins_the_grass)
{
    terrain_world *world = test_world("hills", FLAT);
    const float half = underfoot(world, 5, 5).grass_height / 2,
                outside = underfoot(world, -1, 5).grass_height;
    const uint64_t hash = terrain_world_hash(world);
    float densities[] = {0, 1, 0, 1};
    const terrain_grass_map map = {{0, 0, 10, 10}, 2, 2, densities};
    assert_ok(terrain_world_set_grass_map(world, &map, &error));
    assert_near(underfoot(world, 0, 5).grass_height, 0, 0);
    assert_near(underfoot(world, 5, 5).grass_height, half, 0.005);
    assert_near(underfoot(world, -1, 5).grass_height, outside, 0);
    assert_int_equal(trn_world_edited(world, (trn_rect){5, 5, 6, 6}, 0), TRN_EDITED_COVER);
    assert_int_not_equal(terrain_world_hash(world), hash);
    densities[2] = NAN;
    assert_fails(terrain_world_set_grass_map(world, &map, &error), TERRAIN_ERROR_ARGUMENT,
                 "density 2");
    assert_ok(terrain_world_set_grass_map(world, NULL, &error));
    assert_int_equal(terrain_world_hash(world), hash);
    terrain_world_destroy(world);
}

TEST(neither_the_order_of_arrival_nor_removed_edits_matter)
{
    enum {
        EDITS = 150
    };
    terrain_world *ordered = test_world("hills", ""),
                  *shuffled = test_world("hills", "world.spacing=2;");
    terrain_edit edits[EDITS], listed[EDITS + 1];
    uint32_t seed = 1;
    for (uint32_t i = 0; i < EDITS; i++)
        add(ordered, edits[i] = random_edit(&seed, 1000 * i + 1));
    for (uint32_t i = 0; i < EDITS; i++) {
        add(shuffled, edits[i * 67 % EDITS]);
        add(shuffled, random_edit(&seed, 1000 * i + 2));
    }
    assert_ok(terrain_world_configure(shuffled, terrain_world_get_config(ordered), &error));
    assert_int_not_equal(terrain_world_hash(ordered), terrain_world_hash(shuffled));
    for (uint32_t i = 0; i < EDITS; i++)
        assert_ok(terrain_world_remove_edit(shuffled, 1000 * i + 2, &error));
    assert_same_texels(ordered, shuffled);
    for (uint32_t i = 0; i < EDITS; i += 3)
        assert_ok(terrain_world_remove_edit(shuffled, edits[i].id, &error));
    for (uint32_t i = 0; i < EDITS; i += 3)
        add(shuffled, edits[i]); /* under later edits, in tiles that already exist */
    assert_same_texels(ordered, shuffled);
    assert_int_equal(terrain_world_edit_count(shuffled), EDITS);
    assert_int_equal(terrain_world_edits(shuffled, 0, listed, EDITS + 1), EDITS);
    assert_memory_equal(listed, edits, sizeof edits);

    for (int i = 0; i < 2000; i++) {
        const terrain_underfoot ground =
            underfoot(ordered, test_random(&seed, -25, 25), test_random(&seed, -25, 25));
        double total = 0;
        for (int material = 0; material < TERRAIN_MATERIAL_COUNT; material++)
            total += ground.shares[material];
        assert_near(total, 1, 1e-5);
    }
    for (uint32_t i = 0; i < EDITS; i++)
        assert_ok(terrain_world_remove_edit(ordered, edits[i].id, &error));
    assert_null(ordered->edits.tree);
    assert_null(ordered->edits.catalog);
    terrain_world_destroy(ordered);
    terrain_world_destroy(shuffled);
}

TEST(a_pile_is_the_sum_of_its_edits)
{
    terrain_world *pile = test_world("hills", FLAT), *single = test_world("hills", FLAT);
    for (int i = 0; i < 100; i++)
        add(pile, test_disc(TERRAIN_EDIT_LOWER, 0.3, -0.2, 5, 0.05f));
    add(single, test_disc(TERRAIN_EDIT_LOWER, 0.3, -0.2, 5, 5));
    for (int z = -20; z <= 20; z++)
        for (int x = -20; x <= 20; x++)
            assert_near(terrain_world_height(pile, x / 2.0, z / 2.0),
                        terrain_world_height(single, x / 2.0, z / 2.0), 1e-4);
    terrain_world_destroy(pile);
    terrain_world_destroy(single);
}

/* The same as applying each edit in turn, whatever strata the pile was built from. */
static void check_pile(const terrain_world *world)
{
    trn_edit_texel expected = TRN_UNTOUCHED, texel;
    for (trn_stamp *stamp = trn_catalog_next(world->edits.catalog, 0); stamp;
         stamp = trn_catalog_next(world->edits.catalog, stamp->edit.id))
        trn_stamps_apply(&stamp, 1, TRN_EDITED_GROUND, trn_spacing(world),
                         (trn_vertices){(int32_t[]){7}, (int32_t[]){8}, &expected, 1});
    trn_world_edit_texels(world, &(trn_block){.count = 1, .x = {7}, .z = {8}}, &texel);
    assert_memory_equal(&texel, &expected, sizeof texel);
    const trn_interval range =
        trn_world_edited_range(world, (trn_rect){7, 8, 7, 8}, (trn_interval){10, 10});
    assert_between(terrain_world_height(world, 3.5, 4), range.low, range.high);
}

/* Of lines `length` long. Short ones are rasterised into tiles, and long ones are not. */
static void check_deep_pile(double length)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "hills", FLAT);
    uint32_t seed = 1;
    size_t bytes[4];
    for (uint32_t i = 0; i < 1024 * COUNT(bytes); i++) {
        terrain_edit edit = test_disc(i % 3 ? TERRAIN_EDIT_RAISE : TERRAIN_EDIT_FLATTEN, 4, 4, 1,
                                      (float)test_random(&seed, 0, 5));
        edit.id = 2 * i + 2;
        edit.shape = TERRAIN_SHAPE_LINE;
        edit.end_x = 4 + length;
        edit.end_z = 4;
        edit.end_height = edit.height;
        edit.strength = i % 3 ? 1 : 0.001f;
        add(world, edit);
        bytes[i / 1024] = heap.bytes;
    }
    assert_between((double)(bytes[3] - bytes[2]), 0, 1.2 * (double)(bytes[1] - bytes[0]));
    for (uint32_t id = 8192; id > 7600; id -= 2) {
        assert_ok(terrain_world_remove_edit(world, id, &error));
        if (id % 64 < 4)
            check_pile(world);
    }
    for (uint32_t id = 7168; id > 0; id -= 1024) {
        terrain_edit edit = test_disc(TERRAIN_EDIT_FLATTEN, 5, 5, 1, 3);
        edit.id = id + 1;
        add(world, edit);
        check_pile(world);
        assert_ok(terrain_world_remove_edit(world, id - 512, &error));
        check_pile(world);
    }
    for (int i = 0; i < 20; i++) { /* until small edits crowd it */
        add(world, test_disc(TERRAIN_EDIT_RAISE, 4, 4, 1, 1));
        check_pile(world);
    }
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

TEST(a_deep_pile_changes_anywhere_and_grows_in_step)
{
    check_deep_pile(0);
    check_deep_pile(40);
    check_deep_pile(200);
}

/* The stamps that the latest undo applied again, in the tile at the origin. */
static size_t top_stratum(const terrain_world *world)
{
    const trn_edit_node *node = world->edits.tree->children[3];
    while (!node->count)
        node = node->children[0];
    assert_non_null(node->tile);
    return node->count;
}

TEST(undoing_a_broad_brush_stays_cheap_and_survives_a_lack_of_memory)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "hills", FLAT);
    for (int i = 0; i < 250; i++)
        add(world, test_disc(TERRAIN_EDIT_RAISE, 4, 4, 11, 0.01f * (float)i));
    size_t applied = 0;
    for (uint32_t id = 250; id > 50; id--) {
        assert_ok(terrain_world_remove_edit(world, id, &error));
        applied += top_stratum(world);
        check_pile(world);
    }
    assert_between((double)applied / 200, 1, 2 * TRN_LEAST_STRATUM);

    const size_t live = heap.live;
    for (size_t failures = 1;; failures++) {
        heap.fail_at = heap.calls + failures;
        if (terrain_world_remove_edit(world, 1, NULL) == TERRAIN_OK)
            break;
        assert_int_equal(heap.live, live);
    }
    check_pile(world);
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

TEST(a_snapshot_outlives_changes_and_its_world)
{
    terrain_world *world = test_world("hills", FLAT);
    const uint32_t id = add(world, test_disc(TERRAIN_EDIT_RAISE, 0, 0, 2, 3));
    const uint64_t hash = terrain_world_hash(world);
    const terrain_world *snapshot;
    assert_ok(terrain_snapshot_create(world, &snapshot, &error));
    assert_ok(terrain_world_remove_edit(world, id, &error));
    assert_int_equal(add(world, test_disc(TERRAIN_EDIT_LOWER, 0, 0, 2, 3)), id + 1);
    terrain_world_destroy(world);
    assert_near(terrain_world_height(snapshot, 0, 0), 13, 0);
    assert_int_equal(terrain_world_hash(snapshot), hash);
    terrain_snapshot_destroy(snapshot);
}

TEST(the_hash_follows_the_land_and_not_the_weather)
{
    const char *const settings[] = {"", "sky.clouds=0.123;", "world.seed=99;",
                                    "layer2.amplitude=7;"};
    uint64_t hashes[COUNT(settings)];
    for (size_t i = 0; i < COUNT(settings); i++) {
        terrain_world *world = test_world("hills", settings[i]);
        hashes[i] = terrain_world_hash(world);
        assert_int_equal(hashes[i] == hashes[0], i < 2);
        terrain_world_destroy(world);
    }
}

TEST(bad_edits_are_refused)
{
    terrain_world *world = test_world("hills", "");
    terrain_edit edit = test_disc(TERRAIN_EDIT_RAISE, NAN, 0, 1, 1);
    assert_fails(terrain_world_add_edit(world, &edit, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "edit.x");
    edit = test_disc((terrain_edit_kind)40, 0, 0, 1, 1);
    assert_fails(terrain_world_add_edit(world, &edit, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "edit.kind");
    edit = test_disc(TERRAIN_EDIT_RAISE, 1e12, -1e12, 1e6f, 1);
    edit.id = UINT32_MAX;
    add(world, edit);
    assert_fails(terrain_world_add_edit(world, &edit, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "in use");
    edit.id = 0;
    assert_fails(terrain_world_add_edit(world, &edit, NULL, &error), TERRAIN_ERROR_LIMIT,
                 "highest");
    assert_fails(terrain_world_remove_edit(world, 0, &error), TERRAIN_ERROR_ARGUMENT, "ID 0");
    assert_fails(terrain_world_add_edit(NULL, &edit, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "world");
    assert_int_equal(terrain_world_edit_count(world), 1);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_follow_each_shape),
        cmocka_unit_test(flattening_may_tilt),
        cmocka_unit_test(big_edits_are_small_and_show_at_every_level),
        cmocka_unit_test(cover_follows_paint_mowing_clearing_and_holes),
        cmocka_unit_test(a_grass_map_thins_the_grass),
        cmocka_unit_test(neither_the_order_of_arrival_nor_removed_edits_matter),
        cmocka_unit_test(a_pile_is_the_sum_of_its_edits),
        cmocka_unit_test(a_deep_pile_changes_anywhere_and_grows_in_step),
        cmocka_unit_test(undoing_a_broad_brush_stays_cheap_and_survives_a_lack_of_memory),
        cmocka_unit_test(a_snapshot_outlives_changes_and_its_world),
        cmocka_unit_test(the_hash_follows_the_land_and_not_the_weather),
        cmocka_unit_test(bad_edits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
