/* Batches, grids, rays and the height hook. */
#include "support/recipes.h"

#include "world/bounds/bounds.h"
#include "world/world.h"

enum {
    COLUMNS = 75,
    ROWS = 70,
    POINTS = COLUMNS * ROWS
};

static double heights[POINTS];
static float normals[3 * POINTS];
static terrain_biome_sample biomes[POINTS];

static void assert_matches_points(const terrain_world *world, const double *points)
{
    for (size_t i = 0; i < POINTS; i++) {
        const double x = points[2 * i], z = points[2 * i + 1],
                     height = terrain_world_height(world, x, z);
        float normal[3];
        terrain_biome_sample biome = {.id = TERRAIN_NO_BIOME};
        terrain_world_biome(world, x, z, &biome);
        assert_int_equal(biomes[i].id, biome.id);
        assert_memory_equal(biomes[i].weights, biome.weights, sizeof biome.weights);
        assert_memory_equal(&heights[i], &height, sizeof height);
        if (terrain_world_normal(world, x, z, normal))
            assert_memory_equal(&normals[3 * i], normal, sizeof normal);
        else
            assert_true(isnan(normals[3 * i + 1]));
    }
}

TEST(grids_and_batches_give_the_bits_of_points)
{
    const terrain_grid grids[] = {
        {-16, -16, 0.5, 0.5, COLUMNS, ROWS},     {1e7 + 0.1, -3.3, 0.13, 0.84, COLUMNS, ROWS},
        {40, 40, -1, -3, COLUMNS, ROWS},         {0.2, 0.3, 0, 97.7, COLUMNS, ROWS},
        {268435440, 0, 0.5, 0.5, COLUMNS, ROWS}, {0, 0, NAN, INFINITY, COLUMNS, ROWS},
    };
    terrain_world *world = test_world("default", "biome2.height_scale=0.5;");
    const terrain_edit edit = terrain_edit_defaults();
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
    const terrain_samples all = {heights, normals, biomes}, only_heights = {.heights = heights};
    for (const terrain_grid *grid = grids; grid < grids + COUNT(grids); grid++) {
        static double points[2 * POINTS];
        for (size_t i = 0; i < POINTS; i++) {
            const size_t column = i % COLUMNS, row = i / COLUMNS;
            points[2 * i] = grid->x + (double)column * grid->step_x;
            points[2 * i + 1] = grid->z + (double)row * grid->step_z;
        }
        assert_ok(terrain_world_sample_grid(world, grid, &all, &error));
        assert_matches_points(world, points);
        memset(heights, 0, sizeof heights);
        memset(normals, 0, sizeof normals);
        assert_ok(terrain_world_sample_points(world, points, POINTS, &all, &error));
        assert_matches_points(world, points);
        memset(heights, 0, sizeof heights);
        assert_ok(terrain_world_sample_grid(world, grid, &only_heights, &error));
        assert_matches_points(world, points);
    }
    assert_ok(terrain_world_sample_grid(world, &(terrain_grid){0}, &all, &error));
    assert_ok(terrain_world_sample_points(world, NULL, 0, &all, &error));
    assert_fails(terrain_world_sample_points(world, NULL, 1, &all, &error), TERRAIN_ERROR_ARGUMENT,
                 "points");
    terrain_world_destroy(world);
}

TEST(water_depth_is_measured_from_the_sea)
{
    terrain_world *world = test_world("hills", "water.enabled=true;water.level=50;");
    terrain_underfoot ground;
    assert_true(terrain_world_underfoot(world, 3.3, 4.4, &ground));
    assert_near(ground.water_depth, 50 - terrain_world_height(world, 3.3, 4.4), 1e-4);
    assert_near(ground.grass_height, 0, 0);
    assert_false(terrain_world_underfoot(world, NAN, 0, &ground));
    terrain_world_destroy(world);
}

static terrain_ray_hit cast(const terrain_world *world, terrain_ray ray)
{
    terrain_ray_hit hit;
    assert_ok(terrain_world_cast_ray(world, &ray, &hit, &error));
    return hit;
}

TEST(vertical_rays_agree_with_heights_from_both_sides)
{
    terrain_world *world = test_world("default", "");
    uint32_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        const double far = i % 2 ? 1e7 : 0, side = i % 5 ? 1 : -1;
        const double x = far + test_random(&seed, -5000, 5000),
                     along = test_random(&seed, -5000, 5000);
        const double z = i % 3 ? along : 32 * floor(along / 32);
        const terrain_ray_hit hit =
            cast(world, (terrain_ray){{x, side * 9000, z}, {0, -side * 3, 0}, 2e4});
        float normal[3];
        terrain_world_normal(world, x, z, normal);
        assert_true(hit.found);
        assert_int_equal(hit.from_below, side < 0);
        assert_near(hit.position[1], terrain_world_height(world, x, z), 1e-8);
        assert_memory_equal(hit.normal, normal, sizeof normal);
    }
    terrain_world_destroy(world);
}

/* Checks a ray of unit direction against height queries every `step` along it. */
static bool check_ray(const terrain_world *world, terrain_ray ray, double step, double tolerance)
{
    const terrain_ray_hit hit = cast(world, ray);
    if (hit.found)
        assert_near(hit.position[1], terrain_world_height(world, hit.position[0], hit.position[2]),
                    tolerance);
    const bool below = ray.origin[1] < terrain_world_height(world, ray.origin[0], ray.origin[2]);
    assert_true(!hit.found || hit.from_below == below);
    const double clear = hit.found ? hit.distance - 1e-4 : ray.length;
    for (int i = 0; i * step < clear; i++) {
        const double ground =
            terrain_world_height(world, ray.origin[0] + ray.direction[0] * i * step,
                                 ray.origin[2] + ray.direction[2] * i * step);
        assert_int_equal(ray.origin[1] + ray.direction[1] * i * step < ground, below);
    }
    return hit.found;
}

/* A nearly level ray that starts within `reach` of (far, 0), a little above or below the ground. */
static terrain_ray grazing_ray(const terrain_world *world, double far, double reach, double length,
                               uint32_t *seed)
{
    const double x = far + test_random(seed, -reach, reach), z = test_random(seed, -reach, reach);
    const double yaw = test_random(seed, 0, 7), pitch = test_random(seed, -0.1, 0.1);
    const double gap = pow(10, test_random(seed, -2, 2));
    const double above = test_random(seed, 0, 4) < 1 ? -gap : gap;
    return (terrain_ray){{x, terrain_world_height(world, x, z) + above, z},
                         {cos(yaw) * cos(pitch), sin(pitch), sin(yaw) * cos(pitch)},
                         length};
}

TEST(long_and_grazing_rays_stop_at_the_first_crossing)
{
    terrain_world *world = test_world("default", "");
    uint32_t seed = 2;
    int hits = 0;
    for (int i = 0; i < 200; i++)
        hits += check_ray(
            world, grazing_ray(world, i % 2 * -1e7, 2e4, i % 20 ? 1000 : 10000, &seed), 0.4, 1e-6);
    assert_between(hits, 50, 190);
    terrain_world_destroy(world);
}

/* The maps are small, so that rays cross their edges and seams. */
TEST(rays_stop_at_heightmaps_and_plates)
{
#define MAP "layer2.source=heightmap; layer2.combine=replace; layer2.height_max=40;"
    static const char *const settings[] = {
        MAP "layer2.edge=clamp",
        MAP "layer2.edge=repeat; layer2.spacing=7.3; layer2.spacing_z=21",
        MAP "layer2.edge=repeat; layer2.spacing=0.2; layer2.height_max=1",
        MAP "layer2.edge=fade; layer2.fade_width=0.5; layer2.amplitude=-1",
        ("layer2.source=plates; layer2.combine=add; layer2.amplitude=200; plates.size=700;"
         "plates.resolution=256; plates.steps=5; plates.smoothing=2"),
    };
    uint32_t seed = 4;
    for (size_t i = 0; i < COUNT(settings); i++) {
        terrain_world_config config = test_config("hills", settings[i]);
        terrain_world *world;
        assert_ok(test_supply_maps(&config, NULL, &error));
        assert_ok(terrain_world_create(&config, &world, &error));
        int hits = 0;
        for (int k = 0; k < 100; k++)
            hits +=
                check_ray(world, grazing_ray(world, k % 5 ? 0 : 1e7, 400, 600, &seed), 0.4, 1e-6);
        assert_between(hits, 25, 95);
        terrain_world_destroy(world);
    }
}

TEST(rays_stop_at_the_surface_of_any_valid_recipe)
{
    uint32_t seed = 5, hits = 0;
    const uint32_t count = test_recipe_count(300);
    for (uint32_t number = 0; number < count; number++) {
        terrain_world *world = test_random_world(number);
        const double spacing = trn_spacing(world);
        /* A cliff can rise 10^7 m in one cell. */
        hits += check_ray(world, grazing_ray(world, 0, 1000 * spacing, 200 * spacing, &seed),
                          0.8 * spacing, 1e-4);
        terrain_world_destroy(world);
    }
    assert_between(hits, 0.25 * count, 0.95 * count);
}

TEST(no_ray_skips_a_spike_of_one_vertex)
{
    terrain_world *world = test_world("hills", "world.layer_count=0;");
    terrain_edit spike = terrain_edit_defaults();
    spike.radius = 0.1f;
    spike.falloff = 0;
    spike.height = 10;
    assert_ok(terrain_world_add_edit(world, &spike, NULL, &error));
    uint32_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        /* The first rays run exactly along edges and diagonals. */
        const double x = i < 9 ? 300 * (i % 3 - 1) : test_random(&seed, -5000, 5000);
        const double z = i < 9 ? 300 * floor(i / 3.0 - 1) : test_random(&seed, -5000, 5000);
        if (x == 0 && z == 0)
            continue;
        const terrain_ray_hit hit = cast(world, (terrain_ray){{x, 9.999, z}, {-x, 0, -z}, 1e4});
        assert_true(hit.found);
        assert_near(hit.distance, hypot(x, z), 1e-3);
        assert_false(cast(world, (terrain_ray){{x, 10.001, z}, {-x, 0, -z}, 1e4}).found);
    }
    terrain_world_destroy(world);
}

TEST(odd_rays_miss_or_are_refused)
{
    terrain_world *world = test_world("hills", "");
    terrain_ray_hit hit;
    assert_false(cast(world, (terrain_ray){{0, 50, 0}, {0, -1, 0}, 0}).found);
    assert_false(cast(world, (terrain_ray){{1e308, 0, -1e308}, {-1e308, 1e-308, 1}, 1e6}).found);
    assert_false(cast(world, (terrain_ray){{3e8, 50, 0}, {0, -1, 0}, 100}).found);
    assert_true(cast(world, (terrain_ray){{268435460, 50, 0}, {-1, -1, 1e-320}, 100}).found);
    assert_fails(terrain_world_cast_ray(world, &(terrain_ray){.length = 1}, &hit, &error),
                 TERRAIN_ERROR_ARGUMENT, "zero");
    assert_fails(terrain_world_cast_ray(world, &(terrain_ray){{NAN}, {1}, 1}, &hit, &error),
                 TERRAIN_ERROR_ARGUMENT, "finite");
    assert_fails(terrain_world_cast_ray(world, &(terrain_ray){{0}, {1}, INFINITY}, &hit, &error),
                 TERRAIN_ERROR_LIMIT, "length");
    terrain_world_destroy(world);
}

static float ramp(double x, double z, void *user)
{
    return z == 7 ? NAN : (float)(x * *(const double *)user);
}

TEST(a_height_hook_adds_a_clamped_term_under_the_edits)
{
    double slope = 2;
    char glsl[] = "one";
    terrain_world_config config = test_config("hills", "world.layer_count=0;");
    config.height_hook = (terrain_height_hook){glsl, ramp, &slope, -5, 30};
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    glsl[0] = 'x';
    assert_string_equal(terrain_world_get_config(world)->height_hook.glsl, "one");
    assert_near(terrain_world_height(world, 3.2, 0), 6.4, 1e-6);
    assert_near(terrain_world_height(world, 100, 0), 30, 0);
    assert_near(terrain_world_height(world, 3, 7), -5, 0);
    assert_near(cast(world, (terrain_ray){{-900, 20, 0}, {1, 0, 0}, 2000}).position[0], 10, 1e-6);
    terrain_edit level = terrain_edit_defaults();
    level.kind = TERRAIN_EDIT_FLATTEN;
    assert_ok(terrain_world_add_edit(world, &level, NULL, &error));
    assert_near(terrain_world_height(world, 1, 0), level.height, 0);

    config = *terrain_world_get_config(world);
    config.height_hook.function = NULL;
    assert_ok(terrain_world_configure(world, &config, &error));
    assert_ptr_equal(terrain_world_get_config(world)->height_hook.glsl, config.height_hook.glsl);
    terrain_ray_hit hit;
    float height;
    assert_true(isnan(terrain_world_height(world, 0, 0)));
    assert_fails(terrain_world_cast_ray(world, &(terrain_ray){{0}, {1}, 1}, &hit, &error),
                 TERRAIN_ERROR_UNSUPPORTED, "height_hook");
    trn_world_height_grid(world, 0, 100, 0, 1, 1, &height);
    assert_near(height, 0, 0);
    assert_between(trn_world_height_range(world).high, 30, 31);
    config.height_hook.minimum = NAN;
    assert_fails(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT,
                 "height_hook");
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_and_batches_give_the_bits_of_points),
        cmocka_unit_test(water_depth_is_measured_from_the_sea),
        cmocka_unit_test(vertical_rays_agree_with_heights_from_both_sides),
        cmocka_unit_test(long_and_grazing_rays_stop_at_the_first_crossing),
        cmocka_unit_test(rays_stop_at_heightmaps_and_plates),
        cmocka_unit_test(rays_stop_at_the_surface_of_any_valid_recipe),
        cmocka_unit_test(no_ray_skips_a_spike_of_one_vertex),
        cmocka_unit_test(odd_rays_miss_or_are_refused),
        cmocka_unit_test(a_height_hook_adds_a_clamped_term_under_the_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
