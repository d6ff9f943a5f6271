#include "gl/support/scene.h"

#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS)

static const char unlit[] = "vec3 terrain_hook_light(terrain_surface surface, vec3 to_eye)\n"
                            "{ return surface.albedo; }";
static const char clear_air[] = "vec3 terrain_hook_fog(vec3 light, vec3 position, vec4 haze)\n"
                                "{ return light; }";
static const char red_ground[] = "void terrain_hook_ground(inout terrain_surface surface)\n"
                                 "{ surface.albedo = vec3(1, 0, 0); }";
static const char blue_blades[] = "void terrain_hook_blade(inout terrain_surface s, float along)\n"
                                  "{ s.albedo = vec3(0, 0, 1); }";
static const char broken_at_line_3[] = "void terrain_hook_ground(inout terrain_surface surface)\n"
                                       "{\n    surface.albedo = no_such_name;\n}";

static scene open_meadow(uint32_t layers)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, layers);
    config.output = TERRAIN_OUTPUT_LINEAR_HDR;
    config.view_distance = 100;
    config.grass_distance = 15;
    scene stage = scene_open(test_world("hills", ""), config, 96, 64);
    stage.camera.pitch = -50;
    return stage;
}

static void set_hooks(scene *stage, terrain_hooks hooks)
{
    assert_ok(terrain_renderer_set_hooks(stage->renderer, &hooks, &error));
}

static double share_of_color(scene *stage, float red, float green, float blue)
{
    picture *image = scene_shoot(stage);
    const pixel wanted = {.color = {red, green, blue}};
    int count = 0;
    for (int i = 0; i < image->count; i++)
        count += pixel_difference(&image->pixels[i], &wanted) < 0.01;
    const double share = (double)count / image->count;
    free(image);
    return share;
}

static void assert_red_ground_and_blue_blades(scene *stage)
{
    const double red = share_of_color(stage, 1, 0, 0), blue = share_of_color(stage, 0, 0, 1);
    assert_between(red, 0.03, 0.97);
    assert_near(red + blue, 1, 1e-9);
}

static void hooks_color_ground_and_blades_until_they_are_removed(void)
{
    scene stage = open_meadow(LAND);
    picture *plain = scene_shoot(&stage);
    set_hooks(&stage,
              (terrain_hooks){
                  .ground = red_ground, .blade = blue_blades, .light = unlit, .fog = clear_air});
    assert_red_ground_and_blue_blades(&stage);
    set_hooks(&stage, terrain_hooks_defaults());
    picture *again = scene_shoot(&stage);
    assert_same_picture(plain, again);
    free(plain);
    free(again);
    scene_close(&stage);
}

static void a_broken_hook_names_its_line_and_the_good_ones_outlive_a_rebuild(void)
{
    context_replace(CONTEXT_DESKTOP);
    scene stage = open_meadow(LAND);
    char copied[sizeof red_ground];
    terrain_hooks hooks = {.ground = memcpy(copied, red_ground, sizeof copied),
                           .blade = blue_blades,
                           .light = unlit,
                           .fog = clear_air};
    set_hooks(&stage, hooks);
    memset(copied, 0, sizeof copied);

    const struct {
        terrain_hooks hooks;
        const char *words;
    } broken[] = {
        {{.ground = broken_at_line_3}, "hooks/ground.glsl:3"},
        {{.ground = broken_at_line_3}, "no_such_name"},
        {{.blade = "\r\n\r\n\r\nfloat x = nothing;"}, "hooks/blade.glsl:4"},
        {{.gbuffer = "\nfloat x = nothing;"}, "hooks/gbuffer.glsl:2"},
        {{.shared = "#include \"modules/noise.glsl\"\nfloat x = nothing;"}, "hooks/shared.glsl:2"},
        {{.fog = "\n#include \"nothing.glsl\""}, "hooks/fog.glsl:2"},
        {{.light = ""}, "terrain_hook_light"},
    };
    for (size_t i = 0; i < COUNT(broken); i++)
        assert_fails(terrain_renderer_set_hooks(stage.renderer, &broken[i].hooks, &error),
                     TERRAIN_ERROR_SHADER, broken[i].words);
    assert_red_ground_and_blue_blades(&stage);

    stage.config.shading = TERRAIN_SHADING_FULL;
    scene_configure(&stage);
    assert_red_ground_and_blue_blades(&stage);
    scene_close(&stage);
}

static void a_config_that_the_hooks_do_not_fit_is_refused(void)
{
    scene stage = open_meadow(TERRAIN_LAYER_GROUND);
    set_hooks(&stage, (terrain_hooks){.blade = "float x = nothing;"});
    stage.config.layers = LAND;
    assert_fails(terrain_renderer_configure(stage.renderer, &stage.config, &error),
                 TERRAIN_ERROR_SHADER, "hooks/blade.glsl:1");
    assert_int_equal(terrain_renderer_get_config(stage.renderer)->layers, TERRAIN_LAYER_GROUND);
    scene_close(&stage);
}

static void set_level(uint32_t program, void *level)
{
    glUniform1f(glGetUniformLocation(program, "game_level"), *(const float *)level);
}

static void hooks_read_the_uniforms_and_textures_of_the_game(void)
{
    scene stage = open_meadow(LAND | TERRAIN_LAYER_WATER);
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + TERRAIN_FIRST_FREE_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t[]){0, 255, 0, 255});
    glActiveTexture(GL_TEXTURE0);
    float level = 0.25f;
    set_hooks(&stage,
              (terrain_hooks){
                  .shared = "uniform float game_level;\n"
                            "layout(binding = 12) uniform mediump sampler2D game_texture;",
                  .light = "vec3 terrain_hook_light(terrain_surface surface, vec3 to_eye)\n"
                           "{ return game_level * textureLod(game_texture, vec2(0), 0.0).rgb; }",
                  .fog = "vec3 terrain_hook_fog(vec3 light, vec3 position, vec4 haze)\n"
                         "{ return light + vec3(0, 0, 1.0 - game_level); }",
                  .set_uniforms = set_level,
                  .user = &level});
    assert_near(share_of_color(&stage, 0, 0.25f, 0.75f), 1, 0);
    level = 1;
    assert_near(share_of_color(&stage, 0, 1, 0), 1, 0);
    scene_close(&stage);
}

/* Steps of a quarter metre along x, of which the declared range cuts off both ends. */
static const char stairs_glsl[] = "float terrain_hook_height(ivec2 vertex, float spacing)\n"
                                  "{ return float(vertex.x >> 1 & 7) * spacing * 0.5; }";

static float stairs(double x, double z, void *user)
{
    (void)z, (void)user;
    return (float)((int32_t)floor(x) & 7) * 0.25f;
}

static void set_height_hook(scene *stage, terrain_height_hook hook)
{
    terrain_world_config config = *terrain_world_get_config(stage->world);
    config.height_hook = hook;
    assert_ok(terrain_world_configure(stage->world, &config, &error));
}

static void check_height_hook(terrain_height_mode mode)
{
    scene stage = open_meadow(TERRAIN_LAYER_GROUND);
    stage.config.height_mode = mode;
    scene_configure(&stage);
    scene_settle(&stage);
    const double before = terrain_world_height(stage.world, FAR_OUT + 7, -3);
    set_height_hook(&stage, (terrain_height_hook){stairs_glsl, stairs, NULL, 0.4f, 1.2f});
    assert_near(terrain_world_height(stage.world, FAR_OUT + 7, -3), before + 1.2, 1e-4);
    stage.camera = camera_overhead(stage.world, FAR_OUT, -3, 2, 6);
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);

    set_height_hook(&stage,
                    (terrain_height_hook){"\nfloat x = nothing;", stairs, NULL, 0.4f, 1.2f});
    assert_fails(terrain_renderer_update(stage.renderer, &stage.view, &error), TERRAIN_ERROR_SHADER,
                 "hooks/world_height.glsl:2");
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    terrain_renderer *second;
    assert_fails(terrain_renderer_create(stage.world, &stage.config, &second, &error),
                 TERRAIN_ERROR_SHADER, "hooks/world_height.glsl:2");

    set_height_hook(&stage, (terrain_height_hook){stairs_glsl, stairs, NULL, 0.0f, 0.6f});
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    set_height_hook(&stage, (terrain_height_hook){0});
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    scene_close(&stage);
}

static void the_height_hook_draws_what_its_twin_answers_when_cached(void)
{
    check_height_hook(TERRAIN_HEIGHT_CACHED);
}

static void the_height_hook_draws_what_its_twin_answers_when_direct(void)
{
    check_height_hook(TERRAIN_HEIGHT_DIRECT);
}

static float given_level(double x, double z, void *level)
{
    (void)x, (void)z;
    return *(const float *)level;
}

static void refreshing_rebuilds_the_ground_with_a_new_uniform(void)
{
    scene stage = open_meadow(TERRAIN_LAYER_GROUND);
    float level = 0.25f;
    set_hooks(&stage, (terrain_hooks){.set_uniforms = set_level, .user = &level});
    set_height_hook(&stage, (terrain_height_hook){"uniform float game_level;\n"
                                                  "float terrain_hook_height(ivec2 v, float s)\n"
                                                  "{ return game_level; }",
                                                  given_level, &level, 0, 1});
    stage.camera = camera_overhead(stage.world, 0, 0, 2, 6);
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    level = 0.75f;
    assert_near(scene_surface_error(&stage), 0.5, SURFACE_TOLERANCE);
    terrain_renderer_refresh_heights(stage.renderer);
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    scene_close(&stage);
}

static void bad_input_and_failed_allocations_change_nothing(void)
{
    test_heap heap = {0};
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.allocator = test_allocator(&heap);
    scene stage = scene_open(test_world("hills", ""), config, 8, 8);
    terrain_hooks hooks = {.ground = red_ground, .light = unlit};
    assert_fails(terrain_renderer_set_hooks(NULL, &hooks, &error), TERRAIN_ERROR_ARGUMENT, "NULL");
    assert_fails(terrain_renderer_set_hooks(stage.renderer, NULL, &error), TERRAIN_ERROR_ARGUMENT,
                 "hooks");
    terrain_renderer_refresh_heights(NULL);

    const size_t live = heap.live;
    static char blank_lines[TERRAIN_MAX_HOOK_LINES + 2];
    hooks.fog = memset(blank_lines, '\n', sizeof blank_lines - 1);
    assert_fails(terrain_renderer_set_hooks(stage.renderer, &hooks, &error), TERRAIN_ERROR_LIMIT,
                 "9001 lines");
    hooks.fog = NULL;
    terrain_result result = TERRAIN_ERROR_MEMORY;
    for (size_t failing = 1; result == TERRAIN_ERROR_MEMORY; failing++) {
        assert_int_equal(heap.live, live);
        heap.fail_at = heap.calls + failing;
        result = terrain_renderer_set_hooks(stage.renderer, &hooks, NULL);
    }
    assert_int_equal(result, TERRAIN_OK);
    scene_close(&stage);
    assert_int_equal(heap.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(hooks_color_ground_and_blades_until_they_are_removed),
        gl_test(a_broken_hook_names_its_line_and_the_good_ones_outlive_a_rebuild),
        gl_test(a_config_that_the_hooks_do_not_fit_is_refused),
        gl_test(hooks_read_the_uniforms_and_textures_of_the_game),
        gl_test(the_height_hook_draws_what_its_twin_answers_when_cached),
        gl_test(the_height_hook_draws_what_its_twin_answers_when_direct),
        gl_test(refreshing_rebuilds_the_ground_with_a_new_uniform),
        gl_test(bad_input_and_failed_allocations_change_nothing),
    };
    return run_gl_tests(tests);
}
