/* The viewer's tools and their history, without a window. */
#include "support/testing.h"

#include "brush.h"

/* A plain at a height of 10, or else the highlands; seen from far above the origin. */
static void open_viewer(viewer *shown, brush *tool, bool wooded)
{
    viewer_options options = {.pose = {.above_ground = 200}, .pose_given = true};
    const world_options plain = {.name = "hills",
                                 .settings = {"world.layer_count=0", "world.biome_count=1",
                                              "biome1.height_offset=10", "water.enabled=false"},
                                 .setting_count = 4};
    options.world = wooded ? (world_options){.name = "highlands"} : plain;
    assert_ok(viewer_open(shown, &options, &error));
    *tool = brush_defaults();
}

static void close_viewer(viewer *shown, brush *tool)
{
    assert_false(shown->status_is_error);
    brush_forget(tool);
    viewer_close(shown);
}

/* One frame, with the cursor on the ground at (x, z). */
static void point(brush *tool, viewer *shown, double x, double z, bool pressed)
{
    const double *eye = shown->pilot.eye.position;
    const double to[] = {x - eye[0], terrain_world_height(shown->world, x, z) - eye[1], z - eye[2]};
    brush_update(tool, shown, to, pressed);
}

static void click(brush *tool, viewer *shown, double x, double z)
{
    point(tool, shown, x, z, true);
    point(tool, shown, x, z, false);
}

/* In two frames. */
static void sweep(brush *tool, viewer *shown, brush_tool kind, double z)
{
    brush_choose(tool, shown, kind);
    point(tool, shown, -40, z, true);
    click(tool, shown, 40, z);
}

static terrain_underfoot underfoot(const viewer *shown, double x, double z)
{
    terrain_underfoot ground;
    assert_true(terrain_world_underfoot(shown->world, x, z, &ground));
    return ground;
}

TEST(a_quick_stroke_is_unbroken_and_even)
{
    viewer shown;
    brush tool;
    open_viewer(&shown, &tool, false);
    sweep(&tool, &shown, BRUSH_RAISE, 0);
    sweep(&tool, &shown, BRUSH_PAINT, 20);
    const double ridge = underfoot(&shown, 0, 0).height;
    assert_between(ridge, 10.5, 11.5);
    for (int step = -70; step <= 70; step++) {
        assert_near(underfoot(&shown, step / 2.0, 0).height, ridge, 0.02);
        assert_int_equal(underfoot(&shown, step / 2.0, 20).material, TERRAIN_MATERIAL_SAND);
    }
    close_viewer(&shown, &tool);
}

TEST(a_stroke_skips_the_land_that_the_cursor_did_not_cross)
{
    viewer shown;
    brush tool;
    open_viewer(&shown, &tool, false);
    brush_choose(&tool, &shown, BRUSH_PAINT);
    point(&tool, &shown, 0, 0, true);
    brush_update(&tool, &shown, (double[]){0, 1, 0}, true);
    point(&tool, &shown, 50, 0, true);
    click(&tool, &shown, 2000, 0);
    assert_int_equal(underfoot(&shown, 25, 0).material, TERRAIN_MATERIAL_GRASS);
    assert_int_equal(underfoot(&shown, 50, 0).material, TERRAIN_MATERIAL_SAND);
    assert_int_equal(underfoot(&shown, 1000, 0).material, TERRAIN_MATERIAL_GRASS);
    brush_undo(&tool, &shown);
    assert_int_equal(terrain_world_edit_count(shown.world), 0);
    close_viewer(&shown, &tool);
}

TEST(smoothing_takes_a_bump_away_and_leaves_the_slope)
{
    viewer shown;
    brush tool;
    open_viewer(&shown, &tool, false);
    terrain_edit edit = terrain_edit_defaults();
    edit.kind = TERRAIN_EDIT_FLATTEN;
    edit.radius = 100;
    edit.height = 0;
    edit.grade_x = 0.5f;
    assert_ok(terrain_world_add_edit(shown.world, &edit, NULL, &error));
    edit = terrain_edit_defaults();
    edit.radius = 0;
    assert_ok(terrain_world_add_edit(shown.world, &edit, NULL, &error));
    assert_near(underfoot(&shown, 0, 0).height, 1, 0);
    tool.radius = 12;
    brush_choose(&tool, &shown, BRUSH_SMOOTH);
    for (int i = 0; i < 10; i++)
        click(&tool, &shown, 0, 0);
    for (int x = -14; x <= 14; x++)
        assert_near(underfoot(&shown, x, 0).height, 0.5 * x, 0.1);
    close_viewer(&shown, &tool);
}

TEST(strokes_and_paths_are_undone_and_redone_exactly)
{
    viewer shown;
    brush tool;
    open_viewer(&shown, &tool, false);
    uint64_t hashes[3] = {terrain_world_hash(shown.world)};
    sweep(&tool, &shown, BRUSH_RAISE, 0);
    hashes[1] = terrain_world_hash(shown.world);

    brush_choose(&tool, &shown, BRUSH_PATH);
    click(&tool, &shown, 0, -30);
    click(&tool, &shown, 0, 30);
    click(&tool, &shown, -50, 60);
    assert_int_equal(underfoot(&shown, -50, 60).material, TERRAIN_MATERIAL_SOIL);
    brush_undo(&tool, &shown);
    assert_int_equal(underfoot(&shown, -50, 60).material, TERRAIN_MATERIAL_GRASS);
    assert_int_equal(underfoot(&shown, 0, 20).material, TERRAIN_MATERIAL_SOIL);
    const uint64_t drawn = terrain_world_hash(shown.world);
    route_add_point(&tool.route, &shown, 1e9, 0); /* too long, so the path stays as it was */
    assert_true(shown.status_is_error && terrain_world_hash(shown.world) == drawn);
    brush_choose(&tool, &shown, BRUSH_OFF);
    hashes[2] = terrain_world_hash(shown.world);

    for (int step = 1; step >= 0; step--) {
        brush_undo(&tool, &shown);
        assert_int_equal(terrain_world_hash(shown.world), hashes[step]);
    }
    for (int step = 1; step <= 2; step++) {
        brush_redo(&tool, &shown);
        assert_int_equal(terrain_world_hash(shown.world), hashes[step]);
    }
    brush_undo(&tool, &shown);
    sweep(&tool, &shown, BRUSH_MOW, 0);
    brush_redo(&tool, &shown);
    assert_string_equal(shown.status, "no stroke to redo");
    close_viewer(&shown, &tool);
}

static size_t objects_around(const viewer *shown, double x, double z, double reach)
{
    size_t count;
    const terrain_region region = {x - reach, z - reach, 2 * reach, 2 * reach};
    assert_ok(terrain_world_objects(shown->world, region, NULL, 0, &count, &error));
    return count;
}

TEST(objects_are_planted_felled_and_brought_back)
{
    viewer shown;
    brush tool;
    open_viewer(&shown, &tool, true);
    const size_t natural = objects_around(&shown, 0, 0, 45);
    sweep(&tool, &shown, BRUSH_PLANT, 0);
    const size_t planted = objects_around(&shown, 0, 0, 45);
    assert_between((double)(planted - natural), 20, 21);
    tool.radius = 80;
    brush_choose(&tool, &shown, BRUSH_FELL);
    click(&tool, &shown, 0, 0);
    assert_int_equal(objects_around(&shown, 0, 0, 45), 0);
    brush_undo(&tool, &shown);
    assert_int_equal(objects_around(&shown, 0, 0, 45), planted);
    close_viewer(&shown, &tool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_stroke_is_unbroken_and_even),
        cmocka_unit_test(a_stroke_skips_the_land_that_the_cursor_did_not_cross),
        cmocka_unit_test(smoothing_takes_a_bump_away_and_leaves_the_slope),
        cmocka_unit_test(strokes_and_paths_are_undone_and_redone_exactly),
        cmocka_unit_test(objects_are_planted_felled_and_brought_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
