/* The picture follows edits, in both height modes. */
#include "gl/support/worlds.h"

static scene open_ground(const char *settings, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = 500;
    return scene_open(test_world("hills", settings), config, 128, 128);
}

static void check_surface(scene *stage, double x, double z)
{
    stage->camera = camera_overhead(stage->world, x, z, 1, 10);
    assert_between(scene_surface_error(stage), 0, SURFACE_TOLERANCE);
}

static void depth_is_the_queried_height_after_edits(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("", mode);
        for (size_t at = 0; at < COUNT(places); at++) {
            const double x = places[at].x, z = places[at].z;
            check_surface(&stage, x, z);
            const uint32_t mound = add_disc(stage.world, TERRAIN_EDIT_RAISE, x + 2, z, 1, 3, 2);
            check_surface(&stage, x, z);
            terrain_edit road = terrain_edit_defaults();
            road.kind = TERRAIN_EDIT_FLATTEN;
            road.shape = TERRAIN_SHAPE_LINE;
            road.x = x - 300, road.z = z - 100, road.end_x = x + 300, road.end_z = z + 100;
            road.radius = 1, road.falloff = 3, road.height = -4, road.end_height = 5;
            assert_ok(terrain_world_add_edit(stage.world, &road, NULL, &error));
            add_disc(stage.world, TERRAIN_EDIT_LOWER, x - 2, z + 1, 0.5f, 2, 1.5f);
            check_surface(&stage, x, z);
            check_surface(&stage, x + 240, z + 80);
            assert_ok(terrain_world_remove_edit(stage.world, mound, &error));
            check_surface(&stage, x, z);
        }
        scene_close(&stage);
    }
}

/* With corners of 0, 4, 4 and 0, the middle of a cell is at 0 or at 4, as its diagonal decides. */
static void the_drawn_diagonal_is_the_queried_one(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground(PLAIN, mode);
        for (int cell = 0; cell < 4; cell++) {
            const double x = places[cell % 3].x - 0.5 - 20.5 * cell, z = places[cell % 3].z - 0.5;
            add_disc(stage.world, TERRAIN_EDIT_RAISE, x + 0.5, z, 0.1f, 0, 4);
            add_disc(stage.world, TERRAIN_EDIT_RAISE, x, z + 0.5, 0.1f, 0, 4);
            assert_near(terrain_world_height(stage.world, x + 0.5, z), 4, 1e-6);
            assert_near(terrain_world_height(stage.world, x + 0.25, z + 0.25), 0, 1e-6);
            stage.camera = camera_overhead(stage.world, x + 0.25, z + 0.25, 2, 2);
            assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
        }
        scene_close(&stage);
    }
}

static void check_no_seam(scene *stage)
{
    picture *image = scene_draw(stage, TERRAIN_LAYER_GROUND);
    assert_int_equal(count_magenta(image), 0);
    free(image);
}

/* A new renderer of the saved and loaded world must draw what the scene's own does. */
static void check_after_saving(scene *stage)
{
    static char text[65536];
    size_t length;
    assert_ok(terrain_world_save_memory(stage->world, text, sizeof text, &length, &error));
    terrain_world *world;
    assert_ok(terrain_world_load_memory(text, length, &world, &error));
    scene loaded = scene_open(world, stage->config, stage->canvas.width, stage->canvas.height);
    loaded.camera = stage->camera;
    picture *expected = scene_shoot(stage), *reloaded = scene_shoot(&loaded);
    assert_same_picture(reloaded, expected);
    free(expected);
    free(reloaded);
    scene_close(&loaded);
}

/* Chunks of every level meet at the origin. */
static void a_crater_where_four_chunks_meet_leaves_no_seam(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("", mode);
        const double before = terrain_world_height(stage.world, 0, 0);
        stage.camera = camera_standing(stage.world, 3, 4, 6, -37, -55);
        scene_settle(&stage);
        for (int frame = 0; frame < 100; frame++) {
            add_disc(stage.world, TERRAIN_EDIT_LOWER, 0.3 * sin(frame), 0.3 * cos(frame), 1, 3,
                     0.03f);
            scene_update(&stage);
            check_no_seam(&stage);
        }
        assert_near(terrain_world_height(stage.world, 0, 0), before - 3, 0.01);
        stage.config.skirts = false;
        scene_configure(&stage);
        scene_settle(&stage);
        check_no_seam(&stage);
        check_surface(&stage, 0, 0);

        for (int leg = 1; leg <= 6; leg++) {
            stage.camera = camera_standing(stage.world, 20000 * leg, 0, 2, 60 * leg, 0);
            scene_settle(&stage);
        }
        check_surface(&stage, 0, 0);
        check_after_saving(&stage);
        scene_close(&stage);
    }
}

static void pixels_follow_the_rim_of_a_hole(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground("", mode);
        for (size_t at = 0; at < COUNT(places); at++) {
            const double x = places[at].x + 0.4, z = places[at].z - 0.7, radius = 2.6;
            stage.camera = camera_overhead(stage.world, places[at].x, places[at].z, 1, 8);
            picture *whole = scene_shoot(&stage);
            const uint32_t hole =
                add_disc(stage.world, TERRAIN_EDIT_HOLE, x, z, (float)radius, 0, 0);
            picture *cut = scene_shoot(&stage);
            for (int i = 0; i < cut->count; i++) {
                const point drawn = camera_unproject(&stage.camera, whole, i);
                const double middle_x = floor(drawn.x * 2) / 2 + 0.25;
                const double middle_z = floor(drawn.z * 2) / 2 + 0.25;
                if (picture_covers(cut, i) == (hypot(middle_x - x, middle_z - z) < radius))
                    FAIL("the rim is wrong at (%.3f, %.3f)", drawn.x, drawn.z);
            }
            assert_ok(terrain_world_remove_edit(stage.world, hole, &error));
            picture *mended = scene_shoot(&stage);
            assert_same_picture(mended, whole);
            free(whole);
            free(cut);
            free(mended);
        }
        scene_close(&stage);
    }
}

static void paint_shows_where_it_was_put(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_ground(PLAIN, mode);
        stage.camera = camera_overhead(stage.world, 0, 0, 1, 16);
        picture *before = scene_shoot(&stage);
        terrain_edit paint = terrain_edit_defaults();
        paint.kind = TERRAIN_EDIT_PAINT;
        paint.material = TERRAIN_MATERIAL_SNOW;
        paint.x = 3, paint.z = -2, paint.radius = 2.5f, paint.falloff = 0.5f;
        assert_ok(terrain_world_add_edit(stage.world, &paint, NULL, &error));
        picture *after = scene_shoot(&stage);
        for (int i = 0; i < after->count; i++) {
            const point drawn = camera_unproject(&stage.camera, after, i);
            const double distance = hypot(drawn.x - paint.x, drawn.z - paint.z);
            const double gain =
                pixel_brightness(&after->pixels[i]) - pixel_brightness(&before->pixels[i]);
            if (distance < 1.5)
                assert_between(gain, 0.15, 1);
            if (distance > 4.5)
                assert_near(gain, 0, 0.01);
        }
        free(before);
        free(after);
        scene_close(&stage);
    }
}

static void only_touched_chunks_are_rebuilt(void)
{
    scene stage = open_ground("", TERRAIN_HEIGHT_CACHED);
    stage.config.frustum_culling = stage.config.occlusion_culling = false;
    scene_configure(&stage);
    const uint32_t all = scene_settle(&stage);
    assert_int_equal(scene_settle(&stage), 0);

    /* It lies well inside one chunk of each level. */
    const double inside = stage.config.chunk_cells * 0.25;
    add_disc(stage.world, TERRAIN_EDIT_RAISE, inside, inside, 0.5f, 0.5f, 1);
    assert_between(scene_settle(&stage), 1, all / 4.0);

    /* Edits elsewhere, on every side and all between two frames. */
    for (int i = 0; i < 10000; i++)
        add_disc(stage.world, TERRAIN_EDIT_RAISE, (20000 + 10 * i) * cos(i),
                 (20000 + 10 * i) * sin(i), 3, 2, 1);
    assert_int_equal(scene_settle(&stage), 0);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(depth_is_the_queried_height_after_edits),
        gl_test(the_drawn_diagonal_is_the_queried_one),
        gl_test(a_crater_where_four_chunks_meet_leaves_no_seam),
        gl_test(pixels_follow_the_rim_of_a_hole),
        gl_test(paint_shows_where_it_was_put),
        gl_test(only_touched_chunks_are_rebuilt),
    };
    return run_gl_tests(tests);
}
