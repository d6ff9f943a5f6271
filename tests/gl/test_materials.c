/* Materials in the picture: their shares, a game's own and its pictures, and artists' maps. */
#include "gl/support/overhead.h"

#include <png.h>

static void paint(terrain_world *world, int material, double x, double z, float strength)
{
    terrain_edit edit = test_disc(TERRAIN_EDIT_PAINT, x, z, 5, 0);
    edit.material = (terrain_material)material;
    edit.falloff = 1;
    edit.strength = strength;
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
}

/* Materials lie in a grid of 4 x 4 discs. */
static double grid_place(int index)
{
    return 16.0 * index - 24.0;
}

static terrain_world *paint_every_material(void)
{
    terrain_world_config config = test_config("hills", LEVEL);
    config.material_count = TERRAIN_MAX_OWN_MATERIALS;
    for (int i = 0; i < TERRAIN_MAX_OWN_MATERIALS; i++) {
        config.materials[i] = terrain_material_defaults();
        config.materials[i].pattern = (terrain_pattern)(i % (TERRAIN_PATTERN_PLAIN + 1));
        for (int channel = 0; channel < 3; channel++)
            config.materials[i].color[channel] = channel == i % 3 ? 0.4f : 0.01f;
    }
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    for (int material = 0; material < TERRAIN_MAX_MATERIALS; material++)
        paint(world, material, grid_place(material % 4), grid_place(material / 4), 1);
    return world;
}

static bool is_mostly(const float *color, int channel)
{
    return color[channel] > 1.5f * fmaxf(color[(channel + 1) % 3], color[(channel + 2) % 3]);
}

static void own_materials_have_their_colors(void)
{
    scene stage = open_overhead(paint_every_material(), TERRAIN_HEIGHT_CACHED);
    picture *image = scene_shoot(&stage);
    for (int i = TERRAIN_MATERIAL_OWN; i < TERRAIN_MAX_MATERIALS; i++)
        assert_true(is_mostly(color_at(image, grid_place(i % 4), grid_place(i / 4)),
                              (i - TERRAIN_MATERIAL_OWN) % 3));
    free(image);
    scene_close(&stage);
}

static void send_material(uint32_t program, void *material)
{
    glUniform1i(glGetUniformLocation(program, "test_material"), *(int *)material);
}

/* Red becomes the share of `*material`, and green the biome's index over 4. */
static void show_shares(scene *stage, int *material)
{
    stage->config.output = TERRAIN_OUTPUT_LINEAR_HDR;
    scene_configure(stage);
    terrain_hooks hooks = terrain_hooks_defaults();
    hooks.shared = "uniform int test_material;";
    hooks.ground = "void terrain_hook_ground(inout terrain_surface surface) {\n"
                   "    surface.albedo = vec3(terrain_material_share(test_material),\n"
                   "                          float(surface.biome) / 4.0, 0.0);\n"
                   "}\n";
    hooks.light = "vec3 terrain_hook_light(terrain_surface surface, vec3 to_eye) {\n"
                  "    return surface.albedo;\n"
                  "}\n";
    hooks.set_uniforms = send_material;
    hooks.user = material;
    assert_ok(terrain_renderer_set_hooks(stage->renderer, &hooks, &error));
}

/* Compares every material's share at the middle of every disc. */
static void check_shares_against_queries(scene *stage)
{
    int material = 0;
    show_shares(stage, &material);
    for (material = 0; material < TERRAIN_MAX_MATERIALS; material++) {
        picture *image = scene_shoot(stage);
        for (int disc = 0; disc < 16; disc++) {
            const double x = grid_place(disc % 4), z = grid_place(disc / 4);
            terrain_underfoot underfoot;
            assert_true(terrain_world_underfoot(stage->world, x, z, &underfoot));
            assert_near(color_at(image, x, z)[0], underfoot.shares[material], 0.05);
            assert_near(color_at(image, x, z)[1], underfoot.biome / 4.0, 0.01);
        }
        free(image);
    }
}

static void a_hook_gets_the_shares_that_queries_give(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_overhead(paint_every_material(), mode);
        /* Two loose materials in one place. */
        paint(stage.world, TERRAIN_MATERIAL_SAND, grid_place(3), grid_place(3), 0.35f);
        check_shares_against_queries(&stage);
        scene_close(&stage);
    }
}

/* A map of 4 x 4 squares over the picture, in `file`. `squares` colours the first few. */
static terrain_map make_map(terrain_map_kind kind, const uint8_t (*squares)[4], size_t count,
                            const uint8_t rest[4], uint8_t file[1024])
{
    uint8_t pixels[32][32][4];
    for (size_t i = 0; i < (size_t)32 * 32; i++) {
        const size_t square = i / 32 / 8 * 4 + i % 32 / 8;
        memcpy(pixels[i / 32][i % 32], square < count ? squares[square] : rest, 4);
    }
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 32, .height = 32, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = 1024;
    assert_true(png_image_write_to_memory(&png, file, &size, 0, pixels, 0, NULL));
    terrain_map map = terrain_map_defaults();
    map.kind = kind;
    map.data = file;
    map.data_size = size;
    map.width = map.depth = SIDE;
    return map;
}

static void maps_drive_the_picture_as_they_do_queries(void)
{
    static const uint8_t splat[][4] = {
        {255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 0}, {0, 0, 0, 255}};
    static const uint8_t bare[][4] = {{255, 255, 255, 255},
                                      {255, 255, 255, 255},
                                      {255, 255, 255, 255},
                                      {255, 255, 255, 255},
                                      {0, 0, 0, 255}};
    static const uint8_t biomes[][4] = {[5] = {1, 0, 0, 255}};
    static const uint8_t colors[][4] = {[6] = {20, 20, 200, 255}};
    static const uint8_t none[4] = {0};
    uint8_t files[4][1024];
    terrain_world_config config = test_config(
        "hills",
        LEVEL "world.biome_count=2; biome2.sand=1; biome2.share=0.001; world.material_count=1");
    config.map_count = 4;
    config.maps[0] = make_map(TERRAIN_MAP_SPLAT, splat, COUNT(splat), none, files[0]);
    config.maps[0].materials[3] = TERRAIN_MATERIAL_OWN;
    config.maps[1] = make_map(TERRAIN_MAP_GRASS, bare, COUNT(bare), none, files[1]);
    config.maps[2] = make_map(TERRAIN_MAP_BIOMES, biomes, COUNT(biomes), none, files[2]);
    config.maps[3] = make_map(TERRAIN_MAP_COLOR, colors, COUNT(colors), none, files[3]);
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));

    static const terrain_material expected[] = {
        TERRAIN_MATERIAL_GRASS, TERRAIN_MATERIAL_ROCK, TERRAIN_MATERIAL_SAND, TERRAIN_MATERIAL_OWN,
        TERRAIN_MATERIAL_SOIL,  TERRAIN_MATERIAL_SAND, TERRAIN_MATERIAL_GRASS};
    for (int i = 0; i < (int)COUNT(expected); i++) {
        terrain_underfoot underfoot;
        assert_true(
            terrain_world_underfoot(world, grid_place(i % 4), grid_place(i / 4), &underfoot));
        assert_near(underfoot.shares[expected[i]], 1, 0.01);
    }
    scene stage = open_overhead(world, TERRAIN_HEIGHT_CACHED);
    picture *image = scene_shoot(&stage);
    assert_true(is_mostly(color_at(image, grid_place(2), grid_place(1)), 2));
    assert_false(is_mostly(color_at(image, grid_place(3), grid_place(1)), 2));
    free(image);
    check_shares_against_queries(&stage);
    scene_close(&stage);
}

static const terrain_image plain_red = {
    .pixels = (const uint8_t[]){206, 2, 2, 255}, .width = 1, .height = 1};

static void pictures_outlast_the_ground_layer(void)
{
    scene stage = open_overhead(test_world("hills", LEVEL), TERRAIN_HEIGHT_CACHED);
    const terrain_image blue = {
        .pixels = (const uint8_t[]){0, 0, 255, 255}, .width = 1, .height = 1};
    assert_ok(terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_GRASS, &plain_red,
                                            NULL, 4, &error));
    assert_ok(
        terrain_renderer_set_overlay(stage.renderer, &blue, (terrain_region){0, 0, 8, 8}, &error));
    picture *before = scene_shoot(&stage);
    assert_true(is_mostly(color_at(before, 0, 0), 0));

    const uint32_t layers[] = {TERRAIN_LAYER_SKY, TERRAIN_LAYER_GROUND};
    for (size_t i = 0; i < COUNT(layers); i++) {
        stage.config.layers = layers[i];
        scene_configure(&stage);
        scene_settle(&stage);
    }
    picture *after = scene_shoot(&stage);
    assert_same_picture(after, before);
    stage.config.show = TERRAIN_SHOW_OVERLAY;
    scene_configure(&stage);
    picture *overlay = scene_shoot(&stage);
    assert_true(is_mostly(color_at(overlay, 0, 0), 2));
    free(before);
    free(after);
    free(overlay);
    scene_close(&stage);
}

/* 8 x 8 texels with all four mip levels, which is seven blocks of 4 x 4, all alike. */
static terrain_image repeat_block(terrain_image_format format, const uint8_t *block, size_t size,
                                  uint8_t *blocks)
{
    for (size_t i = 0; i < 7; i++)
        memcpy(blocks + i * size, block, size);
    return (terrain_image){
        .pixels = blocks, .width = 8, .height = 8, .format = format, .levels = 4, .size = 7 * size};
}

static void compressed_pictures_look_like_plain_ones(void)
{
    /* Both are plain_red: ETC's individual mode with a step of 2, and ASTC's block of one colour.
     */
    static const uint8_t etc2_block[8] = {0xcc};
    static const uint8_t astc_block[16] = {0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
                                           206,  206,  2,    2,    2,    2,    0xff, 0xff};
    uint8_t blocks[2][7 * 16];
    const terrain_image images[] = {
        repeat_block(TERRAIN_IMAGE_ETC2_RGB, etc2_block, 8, blocks[0]),
        repeat_block(TERRAIN_IMAGE_ASTC_4X4, astc_block, 16, blocks[1])};
    scene stage = open_overhead(test_world("hills", LEVEL), TERRAIN_HEIGHT_CACHED);
#define SET(material, albedo, normals)                                                             \
    terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_##material, albedo, normals, 4, \
                                  &error)
    assert_ok(SET(GRASS, &plain_red, NULL));
    picture *plain = scene_shoot(&stage);
    assert_fails(SET(ROCK, &images[0], NULL), TERRAIN_ERROR_ARGUMENT,
                 "ETC2 RGB, and shares a texture with images in RGBA8");
    picture *unchanged = scene_shoot(&stage);
    assert_same_picture(unchanged, plain);
    free(unchanged);

    for (size_t i = 0; i < COUNT(images); i++) {
        terrain_error refusal;
        if (terrain_renderer_set_material(stage.renderer, TERRAIN_MATERIAL_GRASS, &images[i], NULL,
                                          4, &refusal) != TERRAIN_OK) {
            assert_true(i == 1 && refusal.code == TERRAIN_ERROR_UNSUPPORTED);
            print_message("not compared: %s\n", refusal.message);
            continue;
        }
        picture *compressed = scene_shoot(&stage);
        assert_between(picture_mean_difference(compressed, plain), 0, 0.01);
        free(compressed);
    }

    terrain_image broken = images[0];
    broken.size--;
    assert_fails(SET(GRASS, &broken, NULL), TERRAIN_ERROR_ARGUMENT, "takes 56");
    broken.levels = 5;
    assert_fails(SET(GRASS, &broken, NULL), TERRAIN_ERROR_ARGUMENT, "at most 4");
    broken.format = (terrain_image_format)99;
    assert_fails(SET(GRASS, &broken, NULL), TERRAIN_ERROR_ARGUMENT, "format");
    assert_fails(SET(GRASS, &images[0], &plain_red), TERRAIN_ERROR_ARGUMENT, "shares a texture");
    assert_fails(SET(NONE, &plain_red, NULL), TERRAIN_ERROR_ARGUMENT, "material");
#undef SET
    free(plain);
    scene_close(&stage);
}

static void far_woods_are_a_canopy_that_a_map_can_clear(void)
{
    terrain_world_config config =
        test_config("hills", LEVEL "world.object_count=1; woods.coverage=1; object1.density=600; "
                                   "object1.leaf_color=0.02 0.02 0.3");
    uint8_t file[1024];
    static const uint8_t felled[][4] = {[5] = {0, 0, 0, 255}}, none[4] = {0};
    config.map_count = 1;
    config.maps[0] = make_map(TERRAIN_MAP_OBJECTS, felled, COUNT(felled), none, file);
    const int scale = 64;
    config.maps[0].width = config.maps[0].depth = SIDE * scale;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    scene stage = open_overhead(world, TERRAIN_HEIGHT_CACHED);
    stage.config.view_distance = 8000;
    scene_configure(&stage);
    stage.camera = camera_overhead(world, 0, 0, 3000, SIDE * scale);
    picture *image = scene_shoot(&stage);
    assert_true(is_mostly(color_at(image, grid_place(2), grid_place(1)), 2));
    assert_false(is_mostly(color_at(image, grid_place(1), grid_place(1)), 2));
    free(image);

    terrain_underfoot wood, clearing;
    assert_true(
        terrain_world_underfoot(world, scale * grid_place(2), scale * grid_place(1), &wood));
    assert_true(
        terrain_world_underfoot(world, scale * grid_place(1), scale * grid_place(1), &clearing));
    assert_between(wood.shares[TERRAIN_MATERIAL_GRASS], 0.1, 0.6);
    assert_near(clearing.shares[TERRAIN_MATERIAL_GRASS], 1, 0.01);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(own_materials_have_their_colors),
        gl_test(a_hook_gets_the_shares_that_queries_give),
        gl_test(maps_drive_the_picture_as_they_do_queries),
        gl_test(pictures_outlast_the_ground_layer),
        gl_test(compressed_pictures_look_like_plain_ones),
        gl_test(far_woods_are_a_canopy_that_a_map_can_clear),
    };
    return run_gl_tests(tests);
}
