/* Holes and roads that are a few pixels wide, and narrower than the cells that they lie in. */
#include "gl/support/worlds.h"

enum {
    SIDE = 384
};

static scene open_plain(terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = 1000;
    return scene_open(test_world("hills", PLAIN), config, SIDE, SIDE);
}

/* With an ordinary lens, so that nothing is magnified. */
static picture *shoot_from(scene *stage, double height)
{
    stage->camera = camera_standing(stage->world, 11, 11, height, 0, -90);
    stage->camera.near = height / 2;
    return scene_shoot(stage);
}

static void a_hole_keeps_its_size(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_plain(mode);
        terrain_edit hole = test_disc(TERRAIN_EDIT_HOLE, 11, 11, 0, 0);
        hole.shape = TERRAIN_SHAPE_BOX; /* 4 m wide */
        assert_ok(terrain_world_add_edit(stage.world, &hole, NULL, &error));
        for (int height = 50; height <= 400; height *= 2) {
            picture *image = shoot_from(&stage, height);
            const double pixel_size =
                2 * height * tan(stage.camera.field_of_view * DEGREE / 2) / SIDE;
            const double open = (1 - picture_coverage(image)) * image->count;
            assert_near(sqrt(open), 4 / pixel_size, 1);
            assert_false(picture_covers(image, SIDE / 2 * SIDE + SIDE / 2));
            free(image);
        }
        scene_close(&stage);
    }
}

static void a_cutting_stays_open(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_plain(mode);
        terrain_path road = terrain_path_defaults();
        road.points = (const double[]){-500, 21, 500, 21};
        road.stations = (const terrain_path_station[]){{-500, 21, -2, 2}, {500, 21, -2, 2}};
        road.point_count = road.station_count = 2;
        road.width = 6;
        assert_ok(terrain_world_add_path(stage.world, &road, NULL, &error));
        for (int height = 50; height <= 400; height *= 2) {
            picture *image = shoot_from(&stage, height);
            int on_bed = 0;
            for (int i = 0; i < image->count; i++) {
                const point drawn = camera_unproject(&stage.camera, image, i);
                if (fabs(drawn.z - 21) > 2)
                    continue;
                assert_between(drawn.y, -3, -1.9);
                on_bed++;
            }
            assert_true(on_bed > 2 * SIDE);
            free(image);
        }
        scene_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_hole_keeps_its_size),
        gl_test(a_cutting_stays_open),
    };
    return run_gl_tests(tests);
}
