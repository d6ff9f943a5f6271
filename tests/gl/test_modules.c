#include "gl/support/probes.h"

#include <stdio.h>

static scene open_land(const char *preset, terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.height_mode = mode;
    config.view_distance = 600;
    return scene_open(test_world(preset, ""), config, PROBE_SIDE, PROBE_SIDE);
}

/* Each probe becomes the position drawn at its pixel, in the game's space. */
static void probe_pixels(const scene *stage, const picture *image, probe *probes)
{
    const double *origin = stage->view.origin;
    for (int i = 0; i < PROBES; i++) {
        const point drawn = camera_unproject(&stage->camera, image, i);
        memcpy(probes[i],
               (probe){(float)(drawn.x - origin[0]), (float)(drawn.y - origin[1]),
                       (float)(drawn.z - origin[2])},
               sizeof(probe));
    }
}

/* The map is wide enough for coarse levels, on which the CPU's height is not what is drawn. */
static void check_ground(terrain_height_mode mode, double normal_tolerance)
{
    scene stage = open_land("biomes", mode);
    stage.config.show = TERRAIN_SHOW_NORMALS;
    scene_configure(&stage);
    stage.camera = camera_overhead(stage.world, -FAR_OUT + 9, 1234, 2, 500);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_ALL);
    picture *image = scene_shoot(&stage);

    static probe heights[PROBES], grounds[PROBES];
    probe_pixels(&stage, image, heights);
    probe_pixels(&stage, image, grounds);
    probe_evaluate(modules,
                   "vec4(terrain_height(p.xz) - p.y, terrain_ground_at(p.xz + 1e5).found, 0, 0)",
                   heights);
    probe_evaluate(modules, "vec4(terrain_ground_at(p.xz).normal, terrain_ground_at(p.xz).biome)",
                   grounds);
    double to_picture = 0, to_query = 0, normal_error = 0;
    GLint bits = 0; /* vertices snap to so fine a share of a 10 m pixel: on most drivers, 1/256 */
    glGetIntegerv(GL_SUBPIXEL_BITS, &bits);
    const double snapping = ldexp(0.1, bits < 8 ? 8 - bits : 0);
    int same_biome = 0, other_than_first = 0;
    for (int i = 0; i < PROBES; i++) {
        to_picture += fabsf(heights[i][0]) / PROBES;
        to_query += fabs(scene_height_above_ground(&stage, image, i)) / PROBES;
        assert_near(heights[i][0], 0, snapping);
        assert_near(heights[i][1], 0, 0);
        for (int axis = 0; axis < 3; axis++)
            normal_error +=
                fabsf(grounds[i][axis] - (image->pixels[i].color[axis] * 2 - 1)) / PROBES;
        const point drawn = camera_unproject(&stage.camera, image, i);
        terrain_biome_sample biome;
        assert_true(terrain_world_biome(stage.world, drawn.x, drawn.z, &biome));
        same_biome += biome.id == (uint32_t)grounds[i][3];
        other_than_first += biome.id != 0;
    }
    assert_between(to_picture, 0, to_query / 4);
    assert_between(normal_error, 0, normal_tolerance);
    assert_between(same_biome, 0.97 * PROBES, PROBES);
    assert_between(other_than_first, 0.1 * PROBES, PROBES);
    free(image);
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

static void the_cached_ground_is_what_is_drawn(void)
{
    check_ground(TERRAIN_HEIGHT_CACHED, 0.01);
}

/* A direct normal is the nearest vertex's, where the picture blends three. */
static void the_direct_ground_is_what_is_drawn(void)
{
    check_ground(TERRAIN_HEIGHT_DIRECT, 0.08);
}

static void the_wind_is_the_worlds(void)
{
    scene stage = open_land("hills", TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_standing(stage.world, FAR_OUT + 5, -70, 2, 0, 0);
    stage.view.time = 604800.5;
    scene_update(&stage);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_WIND);
    static probe winds[PROBES];
    for (int i = 0; i < PROBES; i++)
        winds[i][0] = (float)(i % PROBE_SIDE * 3), winds[i][2] = (float)(i % 47 * -2);
    probe_evaluate(modules, "vec4(terrain_wind(p.xz), 0)", winds);
    for (int i = 0; i < PROBES; i++) {
        float wind[3];
        assert_true(terrain_world_wind(stage.world, stage.view.origin[0] + i % PROBE_SIDE * 3,
                                       stage.view.origin[2] + i % 47 * -2, stage.view.time, wind));
        for (int axis = 0; axis < 3; axis++)
            assert_near(winds[i][axis], wind[axis], 0.01);
    }
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

static void the_fog_is_what_is_drawn(void)
{
    scene stage = open_land("hills", TERRAIN_HEIGHT_CACHED);
    const terrain_hooks dark = {
        .light = "vec3 terrain_hook_light(terrain_surface s, vec3 e) { return vec3(0.02); }"};
    assert_ok(terrain_renderer_set_hooks(stage.renderer, &dark, &error));
    stage.camera = camera_standing(stage.world, 10, 10, 150, 40, -45);
    stage.camera.near = 20;
    picture *image = scene_shoot(&stage);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_SKY);
    static probe colors[PROBES];
    probe_pixels(&stage, image, colors);
    probe_evaluate(modules, "vec4(terrain_encode(terrain_fog(vec3(0.02), p.xyz)), 0)", colors);
    double least = 1, most = 0;
    for (int i = 0; i < PROBES; i++) {
        if (!picture_covers(image, i))
            continue;
        assert_near(colors[i][2], image->pixels[i].color[2], 0.03);
        least = fmin(least, colors[i][2]), most = fmax(most, colors[i][2]);
    }
    assert_between(most - least, 0.15, 1);
    free(image);
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

/* Both stages ask for the height under the eye, and the fragment shows how far each is below it. */
static void check_stages(context_kind kind, terrain_height_mode mode)
{
    context_replace(kind);
    scene stage = open_land("hills", mode);
    stage.camera = camera_standing(stage.world, 40.3, -7.7, 0.6, 0, 0);
    scene_settle(&stage);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_ALL);
    probe_link_and_use((GLuint[]){
        probe_compile(
            GL_VERTEX_SHADER, modules,
            "out float below;\n"
            "void main() { below = terrain_eye().y - terrain_height(terrain_eye().xz);\n"
            "  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }"),
        probe_compile(GL_FRAGMENT_SHADER, modules,
                      "in float below; out vec4 color;\n"
                      "void main() { vec3 eye = terrain_eye();\n"
                      "  color = vec4(below, eye.y - terrain_ground_at(eye.xz).height, 0, 1); }"),
        0});
    GLuint vertex_array, sampler;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenSamplers(1, &sampler); /* its filters would make the modules' textures incomplete */
    for (GLuint unit = 21; unit < 21 + TERRAIN_MODULE_TEXTURE_UNITS; unit++)
        glBindSampler(unit, sampler);
    assert_ok(terrain_modules_bind(modules, 0, &error));
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    assert_int_equal(active, GL_TEXTURE0);
    canvas_clear(&stage.canvas, false);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    picture *image = canvas_read(&stage.canvas);
    assert_near(image->pixels[0].color[0], 0.6, SURFACE_TOLERANCE);
    assert_near(image->pixels[0].color[1], 0.6, SURFACE_TOLERANCE);
    free(image);
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

static void modules_work_in_vertex_and_fragment_shaders_of_both_languages(void)
{
    check_stages(CONTEXT_ES, TERRAIN_HEIGHT_CACHED);
    check_stages(CONTEXT_DESKTOP, TERRAIN_HEIGHT_CACHED);
    check_stages(CONTEXT_DESKTOP, TERRAIN_HEIGHT_DIRECT);
}

static void the_noise_needs_no_renderer_and_is_smooth_at_the_worlds_edge(void)
{
    terrain_modules *modules = probe_modules(NULL, TERRAIN_MODULE_NOISE);
    static probe values[PROBES];
    for (int i = 0; i < PROBES; i++)
        values[i][0] = (float)i, values[i][1] = (float)(i % 4);
    probe_evaluate(modules,
                   "vec4(terrain_noise(int(p.y), vec2(p.x, -5) / 64.0, 7u),"
                   "     terrain_grid_noise(int(p.y), ivec2(p.x, -5), 64.0, 7u),"
                   "     terrain_grid_noise(int(p.y), ivec2(p.x, 0) + 500000000, 64.0, 7u),"
                   "     terrain_fbm(int(p.y), vec2(p.x, -5) / 64.0, 7u, 1.0, 0.5))",
                   values);
    double energy[4] = {0};
    for (int i = 4; i < PROBES; i++) {
        assert_between(values[i][0], -1, 1);
        assert_near(values[i][1], values[i][0], 1e-3);
        assert_near(values[i][2], values[i - 4][2], 0.45);
        assert_near(values[i][3], values[i][0], 1e-6);
        energy[i % 4] += fabsf(values[i][2] - values[i - 4][2]) * 4 / PROBES;
    }
    for (int kind = 0; kind < 4; kind++)
        assert_between(energy[kind], 0.01, 0.2);
    terrain_modules_destroy(modules);
}

static void the_text_is_outdated_only_when_it_must_change(void)
{
    scene stage = open_land("hills", TERRAIN_HEIGHT_CACHED);
    terrain_modules *ground = probe_modules(stage.renderer, TERRAIN_MODULE_GROUND);
    terrain_modules *wind = probe_modules(stage.renderer, TERRAIN_MODULE_WIND);
    assert_fails(terrain_modules_bind(ground, 0, &error), TERRAIN_ERROR_ARGUMENT,
                 "not been updated");
    scene_change_world(&stage, "layer1.noise=worley;");
    scene_update(&stage);
    assert_false(terrain_modules_outdated(ground));

    stage.config.height_mode = TERRAIN_HEIGHT_DIRECT;
    scene_configure(&stage);
    assert_fails(terrain_modules_bind(ground, 0, &error), TERRAIN_ERROR_ARGUMENT, "outdated");
    terrain_modules_destroy(ground);
    ground = probe_modules(stage.renderer, TERRAIN_MODULE_GROUND);
    scene_change_world(&stage, "layer1.amplitude=3;");
    scene_update(&stage);
    assert_false(terrain_modules_outdated(ground));
    scene_change_world(&stage, "layer1.noise=value;");
    scene_update(&stage);
    assert_true(terrain_modules_outdated(ground));
    assert_ok(terrain_modules_bind(wind, 0, &error));
    scene_close(&stage);
    terrain_modules_destroy(ground);
    terrain_modules_destroy(wind);
}

static void bad_input_and_failed_allocations_leave_nothing(void)
{
    scene stage = open_land("hills", TERRAIN_HEIGHT_CACHED);
    terrain_modules_config config = terrain_modules_defaults();
    terrain_modules *modules;
    assert_fails(terrain_modules_create(NULL, &config, &modules, &error), TERRAIN_ERROR_ARGUMENT,
                 "renderer");
    config.first_texture_unit = UINT32_MAX;
    assert_fails(terrain_modules_create(stage.renderer, &config, &modules, &error),
                 TERRAIN_ERROR_LIMIT, "first_texture_unit");
    config.modules = 16;
    assert_fails(terrain_modules_create(stage.renderer, &config, &modules, &error),
                 TERRAIN_ERROR_ARGUMENT, "modules is 16");

    test_heap heap = {0};
    config = terrain_modules_defaults();
    config.allocator = test_allocator(&heap);
    for (size_t failing = 1; !modules; failing++) {
        assert_int_equal(heap.live, 0);
        heap = (test_heap){.fail_at = failing};
        const terrain_result result =
            terrain_modules_create(stage.renderer, &config, &modules, NULL);
        assert_int_equal(result, modules ? TERRAIN_OK : TERRAIN_ERROR_MEMORY);
    }
    terrain_modules_destroy(modules);
    assert_int_equal(heap.live, 0);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_cached_ground_is_what_is_drawn),
        gl_test(the_direct_ground_is_what_is_drawn),
        gl_test(the_wind_is_the_worlds),
        gl_test(the_fog_is_what_is_drawn),
        gl_test(modules_work_in_vertex_and_fragment_shaders_of_both_languages),
        gl_test(the_noise_needs_no_renderer_and_is_smooth_at_the_worlds_edge),
        gl_test(the_text_is_outdated_only_when_it_must_change),
        gl_test(bad_input_and_failed_allocations_leave_nothing),
    };
    return run_gl_tests(tests);
}
