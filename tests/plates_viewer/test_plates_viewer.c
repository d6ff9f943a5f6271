/* The viewer's keys for the plates, and its picture of them. */
#include "gl/support/scene.h"

#include "plates_control.h"
#include "plates_overlay.h"

static scene open_continents(void)
{
    return scene_open(test_world("continents", "plates.resolution=256; plates.steps=4;"),
                      scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND), 8, 8);
}

/* Returns how many of the ticks committed. */
static int tick(plates_control *control, scene *stage, int frames)
{
    int commits = 0;
    for (int frame = 0; frame < frames; frame++) {
        bool committed;
        assert_ok(plates_control_tick(control, stage->world, stage->renderer, &committed, &error));
        commits += committed;
        glFinish();
    }
    return commits;
}

/* Ticks until the preview has ended, which takes as long as the GPU does. */
static int come_to_rest(plates_control *control, scene *stage)
{
    int commits = 0;
    while (terrain_renderer_get_plates(stage->renderer))
        commits += tick(control, stage, 1);
    return commits;
}

static void the_plates_are_committed_when_they_come_to_rest(void)
{
    scene stage = open_continents();
    plates_control control = {0};
    assert_int_equal(tick(&control, &stage, 3), 0);

    assert_ok(plates_control_toggle(&control, stage.world, stage.renderer, &error));
    assert_int_equal(tick(&control, &stage, 5), 0);
    plates_control_commit(&control);
    assert_int_equal(come_to_rest(&control, &stage), 1);
    assert_int_equal(terrain_world_get_config(stage.world)->plates.steps, 9);

    assert_ok(plates_control_step(&control, stage.world, stage.renderer, &error));
    tick(&control, &stage, 1);
    assert_ok(plates_control_step(&control, stage.world, stage.renderer, &error));
    come_to_rest(&control, &stage);
    assert_int_equal(terrain_world_get_config(stage.world)->plates.steps, 29);

    assert_ok(plates_control_regenerate(&control, stage.world, stage.renderer, &error));
    assert_int_equal(come_to_rest(&control, &stage), 1);
    assert_int_equal(terrain_world_get_config(stage.world)->plates.seed, 1);
    scene_close(&stage);
}

static void other_plates_end_the_play_and_other_weather_does_not(void)
{
    scene stage = open_continents();
    plates_control control = {0};
    assert_ok(plates_control_toggle(&control, stage.world, stage.renderer, &error));
    scene_change_world(&stage, "water.level=5;");
    tick(&control, &stage, 1);
    assert_true(control.playing);
    scene_replace_world(&stage, "hills", "");
    assert_int_equal(tick(&control, &stage, 3), 0);
    assert_null(terrain_renderer_get_plates(stage.renderer));
    assert_fails(plates_control_toggle(&control, stage.world, stage.renderer, &error),
                 TERRAIN_ERROR_UNSUPPORTED, "source=plates");
    assert_false(control.playing);
    scene_close(&stage);
}

static void the_picture_shows_colours_and_where_each_plate_drifts(void)
{
    terrain_world *world = test_world(
        "continents", "plates.resolution=256; plates.steps=0; plates.warp=0; plate1.z=20000;"
                      "plate1.x=20000; plate1.color=1 0 0; plate1.direction=90; plate1.speed=9;"
                      "plate2.z=60000; plate2.x=60000; plate2.color=0 0 1;");
    static uint8_t pixels[200][200][4];
    terrain_region region;
    assert_ok(plates_overlay_draw(world, 200, &pixels[0][0][0], &region, &error));
    assert_near(region.width, 80000, 0);
    assert_true(pixels[20][50][0] > 100 && pixels[20][50][2] == 0);
    assert_true(pixels[170][150][2] > 100 && pixels[170][150][0] == 0);
    int east = 0, west = 0; /* white pixels beside the shaft: the arrow's head */
    for (int x = 0; x < 100; x++)
        *(x > 50 ? &east : &west) += pixels[56][x][1] == 255;
    assert_true(east > 0 && west == 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_plates_are_committed_when_they_come_to_rest),
        gl_test(other_plates_end_the_play_and_other_weather_does_not),
        gl_test(the_picture_shows_colours_and_where_each_plate_drifts),
    };
    return run_gl_tests(tests);
}
