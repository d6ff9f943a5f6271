/* Every recipe gives the GPU the heights and biomes that it gives the CPU. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

/* Five biomes, each with a relief of its own. */
#define VARIED_BIOMES                                                                              \
    "biomes.cell_size=150; biomes.warp=0.2; biome2.height_scale=0.8; biome2.height_offset=25;"     \
    "biome3.octaves=2.5; biome4.sharpness=0.8; biome5.height_scale=1.05; biome5.share=2;"

static scene open_world(terrain_world *world, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.get_proc_address = spy_start();
    config.height_mode = mode;
    config.view_distance = 60;
    return scene_open(world, config, 128, 128);
}

static void check_at(scene *stage, double x, double z)
{
    stage->camera = camera_overhead(stage->world, x, z, 1, 8);
    const double gap = scene_surface_error(stage);
    if (!(gap <= SURFACE_TOLERANCE))
        FAIL("in height mode %d the ground is %.4f m off near (%.1f, %.1f)",
             stage->config.height_mode, gap, x, z);
}

static void check_parity(const terrain_world_config *config, double reach)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        terrain_world *world;
        assert_ok(terrain_world_create(config, &world, &error));
        scene stage = open_world(world, mode);
        uint32_t seed = 3;
        for (int i = 0; i < 12; i++) {
            const place around = places[i / 4];
            if (i % 4 == 0)
                scene_change_world(&stage, around.seed);
            const double x = around.x + test_random(&seed, -reach, reach);
            check_at(&stage, x, around.z + test_random(&seed, -reach, reach));
        }
        scene_close(&stage);
    }
}

/* A stack with one layer for each of `variants`. Each is tens of metres high, so a fault in any
 * shows in their sum. */
static void check_layers(const char *const *variants, size_t count)
{
    terrain_world_config config = test_config("hills", "");
    config.layer_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const terrain_world_config single = test_config("hills", variants[i]);
        config.layers[i] = single.layers[0];
        config.layers[i].wavelength = 700;
        config.layers[i].octaves = 3;
        config.layers[i].amplitude *= 15;
    }
    check_parity(&config, 2000);
}

static void every_noise_agrees(void)
{
    static const char *const variants[] = {
        "layer1.noise=simplex; layer1.stretch=3; layer1.angle=35",
        "layer1.noise=gradient; layer1.lacunarity=2.7",
        "layer1.noise=value; layer1.interpolation=cosine",
        "layer1.noise=value; layer1.interpolation=linear",
        "layer1.noise=value; layer1.interpolation=quintic",
        "layer1.noise=value; layer1.smoothed=true",
        "layer1.noise=worley",
        "layer1.noise=facets",
    };
    check_layers(variants, COUNT(variants));
}

static void every_sum_and_combination_agrees(void)
{
    static const char *const variants[] = {
        "layer1.sum=ridged; layer1.warp=120; layer1.warp_octaves=2",
        "layer1.sum=billow; layer1.noise=gradient",
        "layer1.combine=multiply; layer1.amplitude=0.03; layer1.offset=1",
        "layer1.sum=damped; layer1.noise=value",
        "layer1.sum=damped; layer1.combine=mask; layer1.mask_low=-80; layer1.mask_high=80",
    };
    check_layers(variants, COUNT(variants));
}

static void every_filter_agrees(void)
{
    static const char *const variants[] = {
        "layer1.filter1=sin; layer1.sin_frequency=3",
        "layer1.filter1=abs",
        "layer1.filter1=sqrt",
        "layer1.filter1=sin_abs; layer1.sin_frequency=2",
        "layer1.filter1=terrace",
        "layer1.filter1=power; layer1.exponent=2.3",
        ("layer1.filter1=abs; layer1.filter2=power; layer1.exponent=0.6; layer1.filter3=terrace;"
         "layer1.filter4=sin"),
    };
    check_layers(variants, COUNT(variants));
}

/* Makes the first layer a map, 0 to 700 m high, whose samples the caller frees. */
static uint16_t *lay_heightmap(terrain_world_config *config, uint32_t columns, uint32_t rows,
                               float spacing)
{
    uint16_t *samples = malloc(sizeof *samples * columns * rows);
    if (!samples)
        FAIL("no memory for a heightmap");
    uint32_t seed = 9;
    for (uint32_t row = 0; row < rows; row++) {
        const double swell = 32000 + 15000 * cos(row * 0.07);
        for (uint32_t column = 0; column < columns; column++)
            samples[row * columns + column] =
                (uint16_t)(swell + 300 * abs((int)(column % 200) - 100) - 15000 +
                           test_random(&seed, 0, 300));
    }
    terrain_height_layer *layer = &config->layers[0];
    *layer = terrain_height_layer_defaults();
    layer->source = TERRAIN_SOURCE_HEIGHTMAP;
    layer->heightmap.data = samples;
    layer->heightmap.data_size = sizeof *samples * columns * rows;
    layer->heightmap.format = TERRAIN_HEIGHTMAP_R16;
    layer->heightmap.byte_order = TERRAIN_BYTE_ORDER_LITTLE;
    layer->heightmap.columns = columns;
    layer->heightmap.rows = rows;
    layer->heightmap.spacing = spacing;
    layer->heightmap.height_min = 0;
    layer->heightmap.height_max = 700;
    return samples;
}

static void warp_biomes_and_a_heightmap_agree_together(void)
{
    terrain_world_config config = test_config(
        "hills", VARIED_BIOMES "layer2.combine=add; layer2.amplitude=25; layer2.wavelength=300;"
                               "layer2.octaves=5; layer2.sum=ridged; layer2.warp=60");
    uint16_t *samples = lay_heightmap(&config, 201, 131, 17.3f);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    assert_between(find_extreme(world, places[0], 1500, 1).y -
                       find_extreme(world, places[0], 1500, -1).y,
                   500, 1500);
    terrain_world_destroy(world);
    for (terrain_edge edge = TERRAIN_EDGE_CLAMP; edge <= TERRAIN_EDGE_FADE; edge++) {
        config.layers[0].heightmap.edge = edge;
        config.layers[0].heightmap.fade_width = 0.5f;
        check_parity(&config, 2000);
    }
    free(samples);
}

static void a_large_heightmap_fits_a_fixed_budget(void)
{
    static const uint32_t sizes[][2] = {{1025, 1025}, {8193, 2051}};
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        uint64_t bytes[2];
        for (size_t i = 0; i < COUNT(sizes); i++) {
            terrain_world_config config = test_config("hills", "world.layer_count=1");
            uint16_t *samples = lay_heightmap(&config, sizes[i][0], sizes[i][1], 10);
            terrain_world *world;
            assert_ok(terrain_world_create(&config, &world, &error));
            free(samples);
            scene stage = open_world(world, mode);
            for (int step = -8; step <= 8; step++)
                check_at(&stage, step * (sizes[i][0] - 1.0) * 10 / 16,
                         step * (sizes[i][1] - 1.0) * 10 / 16);
            bytes[i] = terrain_renderer_stats(stage.renderer).gpu_bytes;
            scene_close(&stage);
        }
        assert_int_equal(bytes[1], bytes[0]);
        assert_between((double)bytes[1], 1, 16e6);
    }
}

/* The biome whose documented hue is nearest to the pixel's. */
static uint32_t shown_biome(const pixel *sample)
{
    const double red = sample->color[0], green = sample->color[1], blue = sample->color[2];
    const double turns = atan2(sqrt(3) * (green - blue), 2 * red - green - blue) / DEGREE / 360;
    uint32_t nearest = 0;
    for (uint32_t id = 1; id < TERRAIN_MAX_BIOMES; id++)
        if (fabs(remainder(turns - id * 0.382, 1)) < fabs(remainder(turns - nearest * 0.382, 1)))
            nearest = id;
    return nearest;
}

static void the_shown_biome_is_the_queried_one(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_world(
            test_world("hills", "world.biome_count=16; biomes.cell_size=20; biomes.warp=0.2"),
            mode);
        stage.config.show = TERRAIN_SHOW_BIOMES;
        stage.config.fog = false;
        scene_configure(&stage);
        uint32_t seen = 0;
        for (int view = 0; view < 15; view++) {
            const place around = places[view / 5];
            scene_change_world(&stage, around.seed);
            stage.camera =
                camera_overhead(stage.world, around.x + 70 * (view % 5), around.z, 1, 50);
            picture *image = scene_shoot(&stage);
            for (int i = 0; i < image->count; i += 7) {
                const point at = camera_unproject(&stage.camera, image, i);
                terrain_biome_sample biome;
                assert_true(terrain_world_biome(stage.world, at.x, at.z, &biome));
                /* A cell of the mesh can straddle a border. */
                if (biome.border_distance < 3)
                    continue;
                assert_int_equal(shown_biome(&image->pixels[i]), biome.id);
                seen |= 1u << biome.id;
            }
            free(image);
        }
        assert_int_equal(seen, 0xffff);
        scene_close(&stage);
    }
}

static scene open_landscape(terrain_world *world, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_ALL);
    config.get_proc_address = spy_start();
    config.height_mode = mode;
    config.shadow_size = mode == TERRAIN_HEIGHT_CACHED ? 256 : 0;
    config.view_distance = 300;
    config.grass_distance = 15;
    return scene_open(world, config, 64, 48);
}

static void a_live_renderer_follows_its_world(void)
{
    static const char *const changes[] = {
        "world.seed=8",
        "layer1.amplitude=9; layer2.wavelength=170",
        "layer1.noise=value; layer1.filter1=abs",
        (VARIED_BIOMES),
        "world.spacing=0.25",
        "sky.sun_azimuth=100; sky.sun_elevation=9",
        "biome1.dryness=0.9; grass1.height=0.2; ground.soil_color=0.5 0.1 0.1",
        "water.enabled=true; water.level=0.5",
    };
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene live = open_landscape(test_world("hills", ""), mode);
        free(scene_shoot(&live));
        for (size_t i = 0; i < COUNT(changes); i++) {
            scene_change_world(&live, changes[i]);
            live.camera = camera_standing(live.world, 0, 0, 3, 0, -20);
            picture *followed = scene_shoot(&live);
            scene fresh = open_landscape(live.world, mode);
            fresh.camera = live.camera;
            picture *expected = scene_shoot(&fresh);
            if (picture_changed_share(followed, expected, 0.01) > 0.002)
                FAIL("in height mode %d the picture did not follow %s", mode, changes[i]);
            terrain_renderer_destroy(fresh.renderer);
            free(followed);
            free(expected);
        }
        scene_close(&live);
    }
}

/* Nudges each real number and colour of a section's first struct, drawing after each. */
static void nudge_numbers(scene *stage, const terrain_section *section)
{
    for (size_t i = 0; i < section->setting_count; i++) {
        const terrain_setting *setting = &section->settings[i];
        if (setting->type != TERRAIN_SETTING_FLOAT && setting->type != TERRAIN_SETTING_COLOR)
            continue;
        terrain_world_config config = *terrain_world_get_config(stage->world);
        float *value = (float *)((char *)&config + section->offset + setting->offset);
        *value += (float)(((setting->minimum + setting->maximum) / 2 - *value) * 1e-4 + 1e-4) *
                  (*value < setting->maximum ? 1.0f : 0.0f);
        assert_ok(terrain_world_configure(stage->world, &config, &error));
        const size_t links = spy.links;
        scene_update(stage);
        free(scene_draw(stage, TERRAIN_LAYER_ALL));
        if (spy.links != links)
            FAIL("changing %s.%s linked a program", section->name, setting->name);
    }
}

static void changing_a_number_links_no_program(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_landscape(test_world("hills", "water.enabled=true"), mode);
        stage.config.grass_density = 4; /* it is grown again after each of some 200 changes */
        scene_configure(&stage);
        free(scene_shoot(&stage));
        for (uint32_t i = 0; terrain_world_section(i); i++)
            nudge_numbers(&stage, terrain_world_section(i));

        const size_t links = spy.links;
        scene_change_world(&stage, "world.seed=77; layer1.seed=5; layer1.octaves=3");
        stage.config.view_distance /= 2;
        stage.config.grass_density /= 2;
        stage.config.grass_distance /= 2;
        stage.config.chunk_budget++;
        stage.config.normal_crosses = 8;
        scene_configure(&stage);
        free(scene_shoot(&stage));
        assert_true(links > 0);
        assert_int_equal(spy.links, links);
        scene_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(every_noise_agrees),
        gl_test(every_sum_and_combination_agrees),
        gl_test(every_filter_agrees),
        gl_test(warp_biomes_and_a_heightmap_agree_together),
        gl_test(a_large_heightmap_fits_a_fixed_budget),
        gl_test(the_shown_biome_is_the_queried_one),
        gl_test(a_live_renderer_follows_its_world),
        gl_test(changing_a_number_links_no_program),
    };
    return run_gl_tests(tests);
}
