/* A game's own models for a kind of object: their textures, and what is refused. */
#include "gl/support/objects.h"

static void a_model_takes_plain_and_compressed_textures(void)
{
    /* ETC2's individual mode, all red. */
    static const uint8_t red[8] = {0xff}, half_cut[8] = {0, 255, 0, 255, 0, 255, 0, 0};
    static const float uvs[10] = {0.5f, 0, 0, 0, 1, 0, 1, 0, 0, 0};
    /* With alpha, each has a block of opaque green and a clear one. ASTC's are of one colour. */
    static const uint8_t etc2[2][16] = {{255, [9] = 0xff}, {[9] = 0xff}};
#define VOID_EXTENT 0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff
    static const uint8_t astc[2][16] = {{VOID_EXTENT, 0, 0, 255, 255, 0, 0, 255, 255},
                                        {VOID_EXTENT, 0, 0, 255, 255}};
    const terrain_image images[] = {{NULL, red, 4, 4, TERRAIN_IMAGE_ETC2_RGB, 1, sizeof red},
                                    {.pixels = half_cut, .width = 2, .height = 1},
                                    {NULL, etc2[0], 8, 4, TERRAIN_IMAGE_ETC2_RGBA, 1, sizeof etc2},
                                    {NULL, astc[0], 8, 4, TERRAIN_IMAGE_ASTC_4X4, 1, sizeof astc}};
    scene stage = open_small("hills", BARE);
    plant(&stage, 0, 0, 10);
    pyramid own;
    terrain_mesh mesh = make_pyramid(&own, 1, 1, 1);
    mesh.uvs = uvs;
    stage.config.object_mesh_distance = 30;
    scene_configure(&stage);
    double whole[2] = {0};
    for (size_t i = 0; i < COUNT(images); i++) {
        terrain_error refusal;
        if (terrain_renderer_set_object_model(stage.renderer, 0,
                                              &(terrain_object_model){&mesh, 1, &images[i], 1},
                                              &refusal) != TERRAIN_OK) {
            assert_true(images[i].format == TERRAIN_IMAGE_ASTC_4X4 &&
                        refusal.code == TERRAIN_ERROR_UNSUPPORTED);
            continue;
        }
        for (int far = 0; far < 2; far++) {
            look_at_origin(&stage, far ? 45 : 12, 5);
            const double coverage = shoot_coverage(&stage);
            assert_int_equal(count_objects(&stage).impostors, far);
            whole[far] = i ? whole[far] : coverage;
            assert_between(coverage, 0.003, i ? 0.8 * whole[far] : 1);
            picture *image = scene_draw(&stage, OBJECTS);
            for (int k = 0; k < image->count; k++)
                assert_true(!picture_covers(image, k) ||
                            image->pixels[k].color[i > 0] > 2 * image->pixels[k].color[i == 0]);
            free(image);
        }
    }
    scene_close(&stage);
}

#define assert_refused(change, code, words)                                                        \
    do {                                                                                           \
        terrain_mesh mesh = make_pyramid(&own, 1, 1, 1);                                           \
        terrain_object_model model = {&mesh, .mesh_count = 1};                                     \
        (change);                                                                                  \
        assert_fails(terrain_renderer_set_object_model(stage.renderer, 0, &model, &error),         \
                     TERRAIN_ERROR_##code, words);                                                 \
    } while (0)

static void bad_models_and_settings_are_refused(void)
{
    static const uint8_t texels[8] = {0};
    const terrain_image unlike[] = {{.pixels = texels, .width = 1, .height = 1},
                                    {.pixels = texels, .width = 2, .height = 1}};
    scene stage = open_small("hills", BARE);
    const uint64_t bytes = terrain_renderer_stats(stage.renderer).gpu_bytes;
    pyramid own;
    assert_refused(model.mesh_count = 0, ARGUMENT, "no meshes");
    assert_refused(mesh.positions = NULL, ARGUMENT, "positions");
    assert_refused(mesh.index_count = 11, ARGUMENT, "meshes[0]: index_count is 11");
    assert_refused(mesh.index_count = 3000000, LIMIT, "over 32000 triangles");
    assert_refused(mesh.vertex_count = 4, ARGUMENT, "indices[7] is 4");
    assert_refused(own.positions[4] = NAN, ARGUMENT, "positions[4]");
    assert_refused(own.positions[1] = -1, ARGUMENT, "with y up");
    assert_refused(mesh.level = 1, ARGUMENT, "no gaps");
    assert_refused(mesh.variant = 2, ARGUMENT, "no gaps");
    assert_refused(mesh.variant = 4, ARGUMENT, "variant is 4");
    assert_refused(mesh.texture = 1, ARGUMENT, "texture is 1");
    assert_refused(mesh.color[2] = 2, ARGUMENT, "color[2]");
    assert_refused(model.texture_count = 17, LIMIT, "texture_count");
    assert_refused((model.textures = unlike, model.texture_count = 2), ARGUMENT, "textures[1]");
    assert_fails(
        terrain_renderer_set_object_model(stage.renderer, 1, &(terrain_object_model){0}, &error),
        TERRAIN_ERROR_ARGUMENT, "kind is 1");
    assert_int_equal(terrain_renderer_stats(stage.renderer).gpu_bytes, bytes);
    stage.config.object_texture_size = 200;
    assert_fails(terrain_renderer_configure(stage.renderer, &stage.config, &error),
                 TERRAIN_ERROR_ARGUMENT, "multiple of 64");
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_model_takes_plain_and_compressed_textures),
        gl_test(bad_models_and_settings_are_refused),
    };
    return run_gl_tests(tests);
}
