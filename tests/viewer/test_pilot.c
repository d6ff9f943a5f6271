/* The camera and what moves it. */
#include "support/testing.h"

#include "map.h"
#include "pilot.h"
#include "start.h"

#define FRAME (1.0 / 60)

static terrain_world *open_preset(const char *name)
{
    terrain_world *world;
    terrain_world_config config;
    assert_ok(terrain_preset_get(name, &config, &error));
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

static void run(pilot *moved, const terrain_world *world, pilot_input input, double seconds)
{
    for (int frame = 0; frame < seconds / FRAME; frame++)
        pilot_advance(moved, world, input, FRAME);
}

static void transform(const float matrix[16], const double from[4], double to[4])
{
    for (int row = 0; row < 4; row++) {
        to[row] = 0;
        for (int column = 0; column < 4; column++)
            to[row] += matrix[column * 4 + row] * from[column];
    }
}

TEST(angles_follow_the_command_lines_convention)
{
    double direction[3];
    camera_direction(&(camera){.yaw = 0}, 0, 0, 1, direction);
    assert_near(direction[2], -1, 1e-9);
    camera_direction(&(camera){.yaw = 90}, 0, 0, 1, direction);
    assert_near(direction[0], 1, 1e-9);
    camera_direction(&(camera){.pitch = -30}, 0, 0, 1, direction);
    assert_near(direction[1], -0.5, 1e-9);
}

TEST(rays_projection_and_matrices_agree_from_the_grass_to_30_km)
{
    terrain_world *world = open_preset("default");
    for (int step = 0; step < 4; step++) {
        const double height = 1.7 * pow(26, step);
        const camera eye = camera_at(world, (camera_pose){1e7, -1e7, height, 130, -35});
        const terrain_view view = camera_view(&eye, world, 200, 100, 0);
        double direction[3], point[3], relative[4] = {0, 0, 0, 1}, seen[4], clip[4], picture[2];
        camera_direction(&eye, 0.6, -0.3, 2, direction);
        for (int i = 0; i < 3; i++) {
            point[i] = eye.position[i] + direction[i] * height;
            relative[i] = point[i] - view.origin[i];
        }
        transform(view.view, relative, seen);
        transform(view.projection, seen, clip);
        assert_near(clip[0] / clip[3], 0.6, 1e-5);
        assert_near(clip[1] / clip[3], -0.3, 1e-5);
        assert_between(clip[2] / clip[3], 0, 0.99); /* inside the range, with depth to spare */
        assert_true(camera_project(&eye, point, 2, picture));
        assert_near(picture[0], 0.6, 1e-6);
        assert_near(picture[1], -0.3, 1e-6);
    }
    terrain_world_destroy(world);
}

TEST(the_flyover_is_smooth_and_clears_every_preset)
{
    for (uint32_t i = 0; terrain_preset_name(i); i++) {
        terrain_world *world = open_preset(terrain_preset_name(i));
        pilot flyer = pilot_start(camera_at(world, (camera_pose){0}), PILOT_FLYOVER);
        flyer.eye.position[1] = camera_floor(world, 0, 0) + 2;
        double climb = 0, hardest = 0, lowest = INFINITY, travelled = 0;
        for (int frame = 0; frame < 300 * 20; frame++) {
            const camera before = flyer.eye;
            pilot_advance(&flyer, world, (pilot_input){0}, 0.05);
            const double next_climb = (flyer.eye.position[1] - before.position[1]) / 0.05;
            hardest = fmax(hardest, fabs(next_climb - climb) / 0.05);
            climb = next_climb;
            lowest = fmin(lowest, pilot_clearance(&flyer, world));
            travelled += hypot(flyer.eye.position[0] - before.position[0],
                               flyer.eye.position[2] - before.position[2]);
            assert_between(fabs(remainder(flyer.eye.yaw - before.yaw, 360)) / 0.05, 0, 10);
        }
        print_message("%s: %.0f m, at least %.1f m up, at most %.1f m/s2\n", terrain_preset_name(i),
                      travelled, lowest, hardest);
        assert_between(lowest, 1, 10);
        assert_between(hardest, 0, 20);
        assert_between(travelled, 2000, 20000);
        terrain_world_destroy(world);
    }
}

TEST(a_walker_keeps_to_the_ground_and_pushes_grass)
{
    terrain_world *world = open_preset("default");
    pilot walker = pilot_start(camera_at(world, (camera_pose){0, 0, 300, 90, 60}), PILOT_FLY);
    assert_near(pilot_pusher(&walker, world).radius, 0, 0);
    pilot_set_mode(&walker, PILOT_WALK);
    run(&walker, world, (pilot_input){.forward = 1, .up = 1}, 10);
    assert_between(walker.eye.position[0], 20, 23);
    assert_near(walker.eye.position[2], 0, 1e-6);
    assert_near(pilot_clearance(&walker, world), CAMERA_EYE_HEIGHT, 1e-6);
    const terrain_pusher legs = pilot_pusher(&walker, world);
    assert_between(fabs(legs.position[1] + CAMERA_EYE_HEIGHT), 0, legs.radius - 0.1);
    terrain_world_destroy(world);
}

TEST(a_flyer_stops_at_the_ground_and_at_the_worlds_edge)
{
    terrain_world *world = open_preset("default");
    const double edge = TERRAIN_WORLD_HALF_CELLS * (double)terrain_world_get_config(world)->spacing;
    pilot flyer =
        pilot_start(camera_at(world, (camera_pose){edge - 20, 0, 50, 90, 0}), PILOT_FLYOVER);
    run(&flyer, world, (pilot_input){0}, 20);
    assert_between(flyer.eye.position[0], edge - 1000, edge);
    flyer.eye.yaw = 90;
    run(&flyer, world, (pilot_input){.up = -1}, 20);
    assert_int_equal(flyer.mode, PILOT_FLY);
    assert_between(pilot_clearance(&flyer, world), 0.1, 0.5);
    run(&flyer, world, (pilot_input){.forward = 1, .hurry = true}, 60);
    assert_between(flyer.eye.position[0], edge - 20, edge);
    terrain_world_destroy(world);
}

static int frames_to_next_sheet(map *drawn, const terrain_world *world, double x)
{
    for (int frame = 1; frame <= MAP_SIZE * MAP_SIZE; frame++)
        if (map_update(drawn, world, x, 0, 8000, 0))
            return frame;
    return 0;
}

TEST(the_map_shows_the_sea_and_repaints_only_when_it_must)
{
    static map drawn;
    terrain_world *world = open_preset("default");
    assert_int_equal(frames_to_next_sheet(&drawn, world, 0), MAP_SIZE * MAP_SIZE);
    assert_int_equal(frames_to_next_sheet(&drawn, world, 100), 0);

    terrain_world_config config = *terrain_world_get_config(world);
    config.sky.sun_elevation = 5;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_int_equal(frames_to_next_sheet(&drawn, world, 100), 0);
    config.water.enabled = true;
    config.water.level = (float)terrain_world_height(world, 0, 0);
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_true(frames_to_next_sheet(&drawn, world, 500));
    for (int i = 0; i < MAP_SIZE; i++) {
        const int row = i, column = (i * 7) % MAP_SIZE;
        const double height =
            terrain_world_height(world, 500 + (column - 79.5) * 50, (row - 79.5) * 50);
        const uint8_t *pixel = drawn.pixels[row][column];
        assert_int_equal(pixel[2] > 2 * pixel[0], height < config.water.level);
    }
    terrain_world_destroy(world);
}

TEST(the_camera_starts_over_a_heightmap_and_faces_its_peak)
{
    static float samples[33][33];
    samples[12][20] = 300;
    terrain_world_config config = terrain_world_defaults();
    config.layer_count = 0;
    const char *const settings[][2] = {{"layer1.source", "heightmap"},
                                       {"layer1.file", "peak.r32"},
                                       {"layer1.spacing", "50"},
                                       {"layer1.origin_x", "70000"}};
    for (size_t i = 0; i < COUNT(settings); i++)
        assert_ok(terrain_world_config_set(&config, settings[i][0], settings[i][1], &error));
    config.layers[0].heightmap.data = samples;
    config.layers[0].heightmap.data_size = sizeof samples;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    const camera eye = camera_at(world, start_pose(world, "peak.r32"));
    assert_near(eye.position[0], 70000, 800);
    assert_near(eye.position[2], 0, 800);
    double at[2];
    const double peak[] = {70200, terrain_world_height(world, 70200, -200), -200};
    assert_true(peak[1] > 100 && camera_project(&eye, peak, 16.0 / 9, at));
    assert_true(fabs(at[0]) < 0.2 && fabs(at[1]) < 0.8);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_follow_the_command_lines_convention),
        cmocka_unit_test(rays_projection_and_matrices_agree_from_the_grass_to_30_km),
        cmocka_unit_test(the_flyover_is_smooth_and_clears_every_preset),
        cmocka_unit_test(a_walker_keeps_to_the_ground_and_pushes_grass),
        cmocka_unit_test(a_flyer_stops_at_the_ground_and_at_the_worlds_edge),
        cmocka_unit_test(the_map_shows_the_sea_and_repaints_only_when_it_must),
        cmocka_unit_test(the_camera_starts_over_a_heightmap_and_faces_its_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
