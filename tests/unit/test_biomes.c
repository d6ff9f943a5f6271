#include "support/testing.h"

/* Two biomes on level ground, 100 m apart in height, the second three times as common. */
#define TERRACES                                                                                   \
    "world.layer_count=0; biomes.cell_size=200; biome2.height_offset=100; biome2.share=3;"

static terrain_biome_sample biome_at(const terrain_world *world, double x, double z)
{
    terrain_biome_sample sample;
    assert_true(terrain_world_biome(world, x, z, &sample));
    return sample;
}

TEST(heights_follow_the_weights_with_no_step)
{
    terrain_world *world = test_world("hills", TERRACES "biomes.blend=0.4;");
    double last = terrain_world_height(world, 0, 0);
    for (int i = 1; i < 40000; i++) {
        const double x = 0.5 * i, z = 0.5 * (i >> 1), height = terrain_world_height(world, x, z);
        const terrain_biome_sample sample = biome_at(world, x, z);
        assert_near(sample.weights[0] + sample.weights[1], 1, 1e-6);
        assert_near(height, 100 * sample.weights[1], 0.01);
        assert_near(height, last, 7);
        last = height;
    }
    terrain_world_destroy(world);
}

TEST(cells_are_dealt_by_share)
{
    terrain_world *world = test_world("hills", TERRACES);
    double second = 0;
    for (int i = 0; i < 4000; i++)
        second += biome_at(world, 431.0 * (i & 63), -397.0 * (i >> 6)).id / 4000.0;
    assert_near(second, 0.75, 0.03);
    terrain_world_destroy(world);
}

static bool same_cell(terrain_biome_sample a, terrain_biome_sample b)
{
    return a.center[0] == b.center[0] && a.center[1] == b.center[1];
}

TEST(the_centre_and_the_border_distance_describe_the_cell)
{
    terrain_world *world = test_world("hills", TERRACES "biomes.warp=0;");
    uint32_t seed = 2;
    for (int i = 0; i < 300; i++) {
        const double x = test_random(&seed, -1e7, 1e7), z = test_random(&seed, -1e7, 1e7);
        const terrain_biome_sample here = biome_at(world, x, z);
        const terrain_biome_sample middle = biome_at(world, here.center[0], here.center[1]);
        assert_true(same_cell(here, middle) && here.id == middle.id);
        assert_near(middle.weights[middle.id], 1, 1e-6);

        const double inner = fmax(here.border_distance - 0.01, 0),
                     outer = here.border_distance + 0.3;
        bool left = false;
        for (int step = 0; step < 63; step++) {
            const double across = cos(0.1 * step), down = sin(0.1 * step);
            assert_true(same_cell(here, biome_at(world, x + inner * across, z + inner * down)));
            left |= !same_cell(here, biome_at(world, x + outer * across, z + outer * down));
        }
        assert_true(left);
    }
    terrain_world_destroy(world);
}

TEST(a_biome_scales_and_sharpens_the_relief)
{
    terrain_world *plain = test_world("hills", "world.layer_count=1;");
    terrain_world *peaked = test_world("hills", "world.layer_count=1; biome1.sharpness=1;"
                                                "biome1.height_scale=2; biome1.height_offset=5;");
    for (int x = 0; x < 200; x++) {
        const double value = terrain_world_height(plain, x, 0) / 3;
        assert_near(terrain_world_height(peaked, x, 0), 5 + 6 * value * fabs(value), 1e-5);
    }
    terrain_world_destroy(plain);
    terrain_world_destroy(peaked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_follow_the_weights_with_no_step),
        cmocka_unit_test(cells_are_dealt_by_share),
        cmocka_unit_test(the_centre_and_the_border_distance_describe_the_cell),
        cmocka_unit_test(a_biome_scales_and_sharpens_the_relief),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
