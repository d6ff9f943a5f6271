/* Recipes against their textbook formulas, in double precision. Only the hashes, and each octave's
 * seed and shift, are taken from the library. */
#include "support/testing.h"

#include "world/world.h"

#include <stdio.h>

#define PI 3.14159265358979323846

typedef struct lattice {
    uint seed;
    double u, v;
    const terrain_height_layer *layer;
} lattice;

static uint hash_at(lattice at, double u, double v)
{
    return trn_hash_cell((uint)(int)u, (uint)(int)v, at.seed);
}

static double plane_at(lattice at, double u, double v, double offset_u, double offset_v)
{
    const uint hash = hash_at(at, u, v);
    const double along = trn_hash_signed(hash);
    return along * offset_u + (hash & 1 ? -1 : 1) * (1 - along * along) * offset_v;
}

/* Sums over every lattice point nearby, with no choice of triangle. */
static double simplex(lattice at)
{
    const double skew = (at.u + at.v) * (sqrt(3) - 1) / 2;
    double sum = 0;
    for (int i = 0; i < 16; i++) {
        const double u = floor(at.u + skew) + (i & 3) - 1, v = floor(at.v + skew) + (i >> 2) - 1;
        const double unskew = (u + v) * (3 - sqrt(3)) / 6;
        const double x = at.u - (u - unskew), y = at.v - (v - unskew);
        sum += pow(fmax(0.5 - x * x - y * y, 0), 4) * plane_at(at, u, v, x, y);
    }
    return 99 * sum;
}

static double cellular(lattice at)
{
    double nearest = 1, second = 1;
    for (int i = 0; i < 25; i++) {
        const int column = i % 5 - 2, row = i / 5 - 2;
        const double u = floor(at.u) + column, v = floor(at.v) + row;
        const uint hash = hash_at(at, u, v);
        const double distance = hypot(u + 0.5 + 0.45 * trn_hash_signed(hash) - at.u,
                                      v + 0.5 + 0.45 * trn_hash_signed(hash << 16) - at.v);
        second = fmin(second, fmax(nearest, distance));
        nearest = fmin(nearest, distance);
    }
    return 2 * (at.layer->noise == TERRAIN_NOISE_FACETS ? second - nearest : nearest) - 1;
}

static double corner(lattice at, double u, double v)
{
    if (at.layer->noise == TERRAIN_NOISE_GRADIENT)
        return sqrt(2) * plane_at(at, u, v, at.u - u, at.v - v);
    if (!at.layer->smoothed)
        return trn_hash_signed(hash_at(at, u, v));
    double sum = 0; /* Elias: corners / 16 + sides / 8 + centre / 4 */
    for (int i = -1; i <= 1; i++)
        for (int j = -1; j <= 1; j++)
            sum += trn_hash_signed(hash_at(at, u + i, v + j)) / (i && j   ? 16.0
                                                                 : i || j ? 8.0
                                                                          : 4.0);
    return sum;
}

static double interpolate(const terrain_height_layer *layer, double a, double b, double t)
{
    if (layer->noise == TERRAIN_NOISE_GRADIENT ||
        layer->interpolation == TERRAIN_INTERPOLATION_QUINTIC)
        t = 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
    else if (layer->interpolation == TERRAIN_INTERPOLATION_COSINE)
        t = (1 - cos(PI * t)) / 2;
    return a * (1 - t) + b * t;
}

/* One octave at (x, z), which are in wavelengths. */
static double noise(const terrain_height_layer *layer, trn_octave octave, int index, double x,
                    double z)
{
    const double turn = index * 37 * PI / 180;
    const lattice at = {octave.seed, x * cos(turn) - z * sin(turn) + octave.shift,
                        x * sin(turn) + z * cos(turn) - octave.shift, layer};
    if (layer->noise == TERRAIN_NOISE_SIMPLEX)
        return simplex(at);
    if (layer->noise == TERRAIN_NOISE_WORLEY || layer->noise == TERRAIN_NOISE_FACETS)
        return cellular(at);
    const double u = floor(at.u), v = floor(at.v);
    return interpolate(layer, interpolate(layer, corner(at, u, v), corner(at, u + 1, v), at.u - u),
                       interpolate(layer, corner(at, u, v + 1), corner(at, u + 1, v + 1), at.u - u),
                       at.v - v);
}

static double filter(const terrain_height_layer *layer, terrain_filter kind, double v)
{
    const double steps = v * layer->terrace_steps;
    const double t =
        fmin(fmax((steps - floor(steps) - 0.5) / (1 - layer->terrace_sharpness) + 0.5, 0), 1);
    const double results[] = {v,
                              sin(v * layer->sin_frequency),
                              fabs(v),
                              v / sqrt(fabs(v) + 0.01),
                              sin(fabs(v) * layer->sin_frequency),
                              (0.85 * (floor(steps) + t * t * (3 - 2 * t)) + 0.15 * steps) /
                                  layer->terrace_steps,
                              copysign(pow(fabs(v), layer->exponent), v)};
    return results[kind];
}

static double layer_height(const terrain_world *world, uint32_t index, double x, double z)
{
    const terrain_height_layer *layer = &world->state->config.layers[index];
    const trn_recipe *recipe = &world->state->recipe;
    const trn_octave *octaves = &recipe->octaves[recipe->layers[index].first_octave];
    if (layer->warp > 0) {
        trn_octave warp = *octaves++;
        const double u = x / layer->warp_wavelength, v = z / layer->warp_wavelength;
        x += layer->warp * noise(layer, warp, 0, u, v);
        warp.seed += TRN_WARP_Z_SEED;
        z += layer->warp * noise(layer, warp, 0, u, v);
    }
    z /= layer->stretch;
    double sum = 0;
    for (int i = 0; i < (int)layer->octaves; i++) {
        const double frequency = pow(layer->lacunarity, i) / layer->wavelength;
        double term = noise(layer, octaves[i], i, x * frequency, z * frequency);
        if (layer->sum == TERRAIN_SUM_BILLOW)
            term = 2 * fabs(term) - 0.75;
        if (layer->sum == TERRAIN_SUM_RIDGED)
            term = (0.75 - 2 * fabs(term)) * fmin(fmax(1 + 0.7 * sum, 0.25), 1);
        sum += pow(layer->persistence, i) * term;
    }
    for (int i = 0; i < TERRAIN_MAX_FILTERS; i++)
        sum = filter(layer, layer->filters[i], sum);
    return layer->offset + layer->amplitude * sum;
}

static double reference_height(const terrain_world *world, double x, double z)
{
    double height = 0;
    for (uint32_t i = 0; i < world->state->config.layer_count; i++) {
        const terrain_height_layer *layer = &world->state->config.layers[i];
        const double own = layer_height(world, i, x, z);
        const double t =
            fmin(fmax((height - layer->mask_low) / (layer->mask_high - layer->mask_low), 0), 1);
        const double results[] = {height + own, height * own, height + own * t * t * (3 - 2 * t),
                                  own};
        height = results[layer->combine];
    }
    return height;
}

static void check_recipe(const char *preset, const char *settings, double tolerance)
{
    terrain_world *world = test_world(preset, settings);
    uint32_t seed = 9;
    for (int i = 0; i < 400; i++) {
        const double x = floor(test_random(&seed, -300, 300)),
                     z = floor(test_random(&seed, -300, 300));
        if (!(fabs(terrain_world_height(world, x, z) - reference_height(world, x, z)) <= tolerance))
            FAIL("%s %s gives %g at %g, %g, not %g", preset, settings,
                 terrain_world_height(world, x, z), x, z, reference_height(world, x, z));
    }
    terrain_world_destroy(world);
}

/* `settings` are of the one layer, as "key=value;". */
static void check_layer(const char *settings)
{
    char all[512] = "world.layer_count=1; layer1.amplitude=1;";
    for (const char *end; (end = strchr(settings, ';')); settings = end + 1)
        snprintf(all + strlen(all), sizeof all - strlen(all), "layer1.%.*s;", (int)(end - settings),
                 settings);
    check_recipe("hills", all, 2e-4);
}

TEST(each_noise_follows_its_formula)
{
    check_layer("noise=simplex;");
    check_layer("noise=gradient;");
    check_layer("noise=worley;");
    check_layer("noise=facets;");
    check_layer("noise=value;interpolation=cosine;");
    check_layer("noise=value;interpolation=linear;");
    check_layer("noise=value;interpolation=quintic;");
    check_layer("noise=value;smoothed=true;");
}

TEST(octaves_are_summed_warped_and_stretched)
{
    check_layer("octaves=4;lacunarity=2.5;persistence=0.7;");
    check_layer("octaves=16;lacunarity=1.2;persistence=0.6;noise=gradient;");
    check_layer("octaves=4;sum=ridged;");
    check_layer("octaves=4;sum=billow;");
    check_layer("octaves=4;sum=damped;damping=0;");
    check_layer("octaves=2;warp=30;warp_wavelength=120;");
    check_layer("octaves=2;stretch=3;");
}

TEST(filters_act_on_the_signed_value_in_order)
{
    check_layer("filter1=sin;sin_frequency=5;");
    check_layer("filter1=abs;amplitude=-2;offset=3;");
    check_layer("filter1=sqrt;");
    check_layer("filter1=sin_abs;sin_frequency=5;");
    check_layer("filter1=terrace;terrace_steps=3;terrace_sharpness=0.7;");
    check_layer("filter1=power;exponent=2.6;");
    check_layer("filter1=power;filter2=sin;filter4=terrace;sin_frequency=3;");
}

TEST(layers_add_multiply_mask_and_replace)
{
    check_recipe("hills", "layer2.combine=add;", 3e-4);
    check_recipe("hills", "layer2.combine=replace;", 3e-4);
    check_recipe("hills", "layer2.combine=mask; layer2.mask_low=-1; layer2.mask_high=2;", 3e-4);
    check_recipe("hills", "layer2.combine=mask; layer2.mask_low=1; layer2.mask_high=-1;", 3e-4);
    check_recipe("hills", "layer12.combine=multiply;", 2e-3);
}

TEST(hills_and_perlin_are_exactly_their_formulas)
{
    terrain_world *world = test_world("hills", "");
    const trn_recipe *recipe = &world->state->recipe;
    const terrain_height_layer plain = terrain_height_layer_defaults();
    const trn_octave first = recipe->octaves[recipe->layers[0].first_octave];
    const trn_octave second = recipe->octaves[recipe->layers[1].first_octave];
    for (int x = -200; x < 200; x += 3)
        assert_near(terrain_world_height(world, x, 2 * x),
                    noise(&plain, first, 0, x / 50.0, x / 25.0) * 3 *
                        noise(&plain, second, 0, x / 100.0, x / 50.0),
                    3e-4);
    terrain_world_destroy(world);

    const terrain_world_config perlin = test_config("perlin", "");
    assert_true(perlin.layer_count == 1 && perlin.layers[0].octaves == 8);
    assert_int_equal(perlin.layers[0].noise, TERRAIN_NOISE_VALUE);
    assert_int_equal(perlin.layers[0].interpolation, TERRAIN_INTERPOLATION_COSINE);
    check_recipe("perlin", "", 0.01);
}

/* The mean square of what a second octave adds. */
static double detail(const char *settings, int level)
{
    char all[256];
    snprintf(all, sizeof all, "world.layer_count=1; layer1.wavelength=32; %s", settings);
    terrain_world *coarse = test_world("hills", "world.layer_count=1; layer1.wavelength=32;");
    terrain_world *fine = test_world("hills", all);
    float without[1024], with[1024];
    trn_world_height_grid(coarse, level, 0, 0, 32, 32, without);
    trn_world_height_grid(fine, level, 0, 0, 32, 32, with);
    double sum = 0;
    for (int i = 0; i < 1024; i++)
        sum += pow(with[i] - without[i], 2) / 1024;
    terrain_world_destroy(coarse);
    terrain_world_destroy(fine);
    return sum;
}

TEST(octaves_fade_before_they_alias_and_slopes_damp_them)
{
    assert_between(detail("layer1.octaves=2;", 3), 0.3, 1.5); /* four samples to a wave */
    assert_near(detail("layer1.octaves=2;", 4), 0, 0);
    assert_between(detail("layer1.octaves=2; layer1.sum=damped; layer1.damping=8;", 3), 0.01,
                   0.4 * detail("layer1.octaves=2;", 3));
    assert_near(detail("layer1.octaves=2; biome1.octaves=1;", 0), 0, 0);
}

TEST(presets_have_their_relief_and_start_on_dry_land)
{
    static const struct {
        const char *name;
        double relief[2], water[2];
    } presets[] = {
        {"rivers", {60, 200}, {0.01, 0.15}},  {"alps", {1800, 3200}, {0, 0}},
        {"canyon", {300, 700}, {0.002, 0.1}}, {"dunes", {40, 130}, {0, 0}},
        {"islands", {200, 500}, {0.6, 0.9}},  {"biomes", {500, 1000}, {0.01, 0.3}},
    };
    for (size_t i = 0; i < COUNT(presets); i++) {
        terrain_world *world = test_world(presets[i].name, "");
        const terrain_water_config water = terrain_world_get_config(world)->water;
        double low = INFINITY, high = -INFINITY, wet = 0;
        uint32_t seed = 1;
        for (int j = 0; j < 5000; j++) {
            const double x = test_random(&seed, -2e4, 2e4), z = test_random(&seed, -2e4, 2e4);
            const double height = terrain_world_height(world, x, z);
            low = fmin(low, height);
            high = fmax(high, height);
            wet += (water.enabled && height < water.level) / 5000.0;
        }
        assert_between(high - low, presets[i].relief[0], presets[i].relief[1]);
        assert_between(wet, presets[i].water[0], presets[i].water[1]);
        assert_between(terrain_world_height(world, 0, 0), water.level + 3, 300);
        terrain_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_noise_follows_its_formula),
        cmocka_unit_test(octaves_are_summed_warped_and_stretched),
        cmocka_unit_test(filters_act_on_the_signed_value_in_order),
        cmocka_unit_test(layers_add_multiply_mask_and_replace),
        cmocka_unit_test(hills_and_perlin_are_exactly_their_formulas),
        cmocka_unit_test(octaves_fade_before_they_alias_and_slopes_damp_them),
        cmocka_unit_test(presets_have_their_relief_and_start_on_dry_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
