/* A heightmap alone, opened as a believable place. */
#include "support/files.h"

enum {
    SIDE = 128
};

static terrain_world *open_place(const char *path, const char *settings)
{
    return test_load_with((terrain_load_options){.path = path, .as_place = true}, settings, NULL);
}

/* The lowest and highest slope along +X, in degrees, between `from` and `to`. */
static void measure_slopes(const terrain_world *world, double from, double to, double slopes[2])
{
    slopes[0] = 90;
    slopes[1] = -90;
    for (int x = (int)from; x < (int)to; x += 2) {
        const double rise =
            terrain_world_height(world, x + 2, 3) - terrain_world_height(world, x, 3);
        slopes[0] = fmin(slopes[0], atan(rise / 2) * 57.29578);
        slopes[1] = fmax(slopes[1], atan(rise / 2) * 57.29578);
    }
}

static void write_cone(const char *path, float height_at_rim)
{
    static float heights[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row * SIDE + column] = fmaxf(
                height_at_rim + 2 * (64 - hypotf((float)column - 63.5f, (float)row - 63.5f)), 0);
    test_write_file(path, heights, sizeof heights);
}

TEST(eight_bits_become_an_even_slope_within_their_rounding)
{
    static unsigned char levels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        levels[i] = (unsigned char)(i % SIDE / 5);
    test_write_file("slope.r8", levels, sizeof levels);
    terrain_world *plain = test_load("slope.r8", ""), *smooth = open_place("slope.r8", "");
    double slopes[2];
    measure_slopes(plain, -560, 560, slopes);
    assert_true(slopes[0] <= 0 && slopes[1] > 5);
    measure_slopes(smooth, -560, 560, slopes);
    assert_near(slopes[0], 1.12, 0.15);
    assert_near(slopes[1], 1.12, 0.15);
    for (int column = 0; column < SIDE; column++)
        assert_near(test_sample(smooth, column, 9), test_sample(plain, column, 9),
                    0.5001 * 250 / 255);
    assert_false(terrain_world_get_config(smooth)->water.enabled);
    terrain_world_destroy(plain);
    terrain_world_destroy(smooth);
}

TEST(a_coast_has_a_sea_that_goes_on_beyond_the_map)
{
    write_cone("island.r32", -50);
    terrain_world *plain = test_load("island.r32", ""), *world = open_place("island.r32", "");
    terrain_water_sample water;
    assert_false(terrain_world_water(world, 0, 0, &water));
    for (int x = 500; x < 9000; x += 500)
        assert_true(terrain_world_water(world, x, 0, &water) && water.depth > 5 &&
                    water.level == 0);
    assert_near(test_sample(world, 90, 64), test_sample(plain, 90, 64), 0);
    assert_near(test_sample(plain, 120, 64), 0, 0);
    assert_false(terrain_world_get_config(plain)->water.enabled);

    terrain_world *dry = open_place("island.r32", "water.enabled=false;");
    assert_false(terrain_world_water(dry, 600, 0, &water));
    assert_ok(terrain_world_save(world, "island.ini", &error));
    terrain_world *saved = test_load("island.ini", "");
    test_assert_same_world(world, saved);
    terrain_world_destroy(saved);
    terrain_world_destroy(dry);
    terrain_world_destroy(plain);
    terrain_world_destroy(world);
}

TEST(a_highland_stands_on_no_pedestal)
{
    write_cone("highland.r32", 1500);
    terrain_world *plain = test_load("highland.r32", ""), *world = open_place("highland.r32", "");
    double slopes[2];
    measure_slopes(plain, 0, 2000, slopes);
    assert_true(slopes[0] < -80);
    measure_slopes(world, 0, 2000, slopes);
    assert_true(slopes[0] > -15 && slopes[1] < 15);
    assert_near(terrain_world_height(world, 50000, -9000), 1481, 5);
    assert_false(terrain_world_get_config(world)->water.enabled);

    for (int x = 600; x < 1500; x += 37) {
        const terrain_ray down = {
            .origin = {x, 1900, 0.3 * x}, .direction = {0.3, -1, 0}, .length = 900};
        terrain_ray_hit hit;
        assert_ok(terrain_world_cast_ray(world, &down, &hit, &error));
        assert_true(hit.found);
        assert_near(hit.position[1], terrain_world_height(world, hit.position[0], hit.position[2]),
                    0.01);
    }
    terrain_world_destroy(plain);
    terrain_world_destroy(world);
}

TEST(floats_from_0_to_1_are_stretched)
{
    test_write_file("shares.r32", (const float[]){0.2f, 0.4f, 0.6f, 1}, 16);
    terrain_world *world = open_place("shares.r32", "");
    assert_near(test_sample(world, 1, 1), 250, 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_bits_become_an_even_slope_within_their_rounding),
        cmocka_unit_test(a_coast_has_a_sea_that_goes_on_beyond_the_map),
        cmocka_unit_test(a_highland_stands_on_no_pedestal),
        cmocka_unit_test(floats_from_0_to_1_are_stretched),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
