/* The self-check must pass a good driver on any world, and fail a bad one. The bad ones are made
 * here, from a loader that rewrites shaders or drops calls. */
#include "gl/support/host_state.h"
#include "gl/support/spy.h"

#include <terrain/check.h>

#include <stdio.h>

/* Meadows among ponds, from a recipe that compiles quickly. */
#define PONDS "water.enabled=true; water.level=-1.5; biome1.beach_height=0.1; world.spacing=1;"

#define ROCKS_IN_RAIN "object1.form=boulder; object1.in_open=1; object1.density=100; sky.rain=0.5;"

static struct {
    const char *within;    /* a shader that holds this text... */
    const char *from, *to; /* ...has its last `from` replaced */
    bool drops_indirect;   /* indirect draws do nothing */
} fault;

static void GL_APIENTRY wrap_ShaderSource(GLuint shader, GLsizei count, const GLchar *const *texts,
                                          const GLint *lengths)
{
    const char *last = NULL;
    if (fault.from && count == 1 && strstr(texts[0], fault.within))
        for (const char *next = texts[0]; (next = strstr(next, fault.from)); next++)
            last = next;
    if (!last) {
        glShaderSource(shader, count, texts, lengths);
        return;
    }
    /* scripts/name-shaders looks for the last part. */
    const GLchar *parts[] = {texts[0], fault.to, last + strlen(fault.from), "\n// spoiled\n"};
    glShaderSource(shader, COUNT(parts), parts, (GLint[]){(GLint)(last - texts[0]), -1, -1, -1});
}

static void GL_APIENTRY wrap_DrawArraysIndirect(GLenum mode, const void *command)
{
    if (!fault.drops_indirect)
        glDrawArraysIndirect(mode, command);
}

static void GL_APIENTRY wrap_DrawElementsIndirect(GLenum mode, GLenum type, const void *command)
{
    if (!fault.drops_indirect)
        glDrawElementsIndirect(mode, type, command);
}

static terrain_gl_function faulty_loader(const char *name)
{
    static const gl_wrapper wrappers[] = {GL_WRAPPER(ShaderSource) GL_WRAPPER(DrawArraysIndirect)
                                              GL_WRAPPER(DrawElementsIndirect)};
    return find_wrapper(wrappers, COUNT(wrappers), name);
}

static terrain_check_config small_config(uint32_t layers)
{
    terrain_check_config config = terrain_check_defaults(TERRAIN_QUALITY_LOW);
    config.renderer.get_proc_address = faulty_loader;
    config.renderer.layers = layers;
    config.renderer.view_distance = 100;
    config.renderer.shadow_size = 0;
    memset(&fault, 0, sizeof fault);
    return config;
}

static terrain_check *run(const terrain_world *world, const terrain_check_config *config)
{
    terrain_check *check;
    assert_ok(terrain_check_create(world, config, &check, &error));
    const terrain_check_report *report = terrain_check_get_report(check);
    while (!report->finished) {
        const float before = report->progress;
        assert_ok(terrain_check_step(check, &error));
        assert_between(report->progress, before, 1);
    }
    return check;
}

/* Runs a check, and compares the names of the trials that got `verdict`. */
static void expect(const terrain_world *world, const terrain_check_config *config,
                   terrain_verdict verdict, const char *names)
{
    terrain_check *check = run(world, config);
    const terrain_check_report *report = terrain_check_get_report(check);
    char found[256] = "";
    for (uint32_t i = 0; i < report->trial_count; i++)
        if (report->trials[i].verdict == verdict)
            snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s", *found ? " " : "",
                     report->trials[i].name);
    if (strcmp(found, names) != 0 || report->passed == (verdict == TERRAIN_VERDICT_FAILED)) {
        for (uint32_t i = 0; i < report->trial_count; i++)
            print_error("%s, %d: %s\n", report->trials[i].name, report->trials[i].verdict,
                        report->trials[i].detail);
        FAIL("verdict %d went to \"%s\", not \"%s\"", verdict, found, names);
    }
    terrain_check_destroy(check);
}

static void a_good_driver_passes_by_day_and_in_the_dark(void)
{
    const terrain_check_config config = small_config(TERRAIN_LAYER_ALL);
    terrain_world *world = test_world("hills", PONDS ROCKS_IN_RAIN);
    expect(world, &config, TERRAIN_VERDICT_SKIPPED, "");
    terrain_world_destroy(world);
    world = test_world("hills", "water.enabled=false; sky.sun_elevation=-5; sky.exposure=0.1;");
    expect(world, &config, TERRAIN_VERDICT_SKIPPED, "water objects weather");
    terrain_world_destroy(world);
}

static void lost_precision_is_found_and_named(void)
{
    terrain_world *world = test_world("hills", PONDS);
    const terrain_check_config config = small_config(TERRAIN_LAYER_GROUND);
    fault.within = "trn_wide_dot";
    fault.from = "+ rest, low)";
    fault.to = "+ rest, low & 0xFFFFu)";
    expect(world, &config, TERRAIN_VERDICT_FAILED, "precision heights far_ground ground");
    terrain_world_destroy(world);
}

static void misplaced_and_missing_layers_are_found(void)
{
    terrain_world *world = test_world("hills", PONDS ROCKS_IN_RAIN);
    terrain_check_config config =
        small_config(TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS | TERRAIN_LAYER_OBJECTS);
    fault.drops_indirect = true;
    expect(world, &config, TERRAIN_VERDICT_FAILED, "grass objects");

    config = small_config(TERRAIN_LAYER_WEATHER);
    fault.within = "gl_Position";
    fault.from = "}";
    fault.to = "gl_Position = vec4(0.0); }";
    expect(world, &config, TERRAIN_VERDICT_FAILED, "precision weather");

    /* Every vertex lands at the near plane. */
    config = small_config(TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS | TERRAIN_LAYER_WATER);
    fault.within = "gl_Position";
    fault.from = "}";
    fault.to = "gl_Position.z = 0.0; }";
    expect(world, &config, TERRAIN_VERDICT_FAILED, "far_ground water ground grass");
    terrain_world_destroy(world);
}

static void a_shader_that_does_not_compile_is_a_failed_trial(void)
{
    terrain_world *world = test_world("hills", PONDS);
    terrain_check_config config = small_config(TERRAIN_LAYER_SKY);
    fault.within = "trn_precision_bits";
    fault.from = "}";
    fault.to = "\"";
    terrain_check *check = run(world, &config);
    const char *json;
    assert_false(terrain_check_get_report(check)->passed);
    assert_ok(terrain_check_get_json(check, &json, &error));
    assert_non_null(
        strstr(json, "\"failed\", \"detail\": \"check/precision.vert does not compile"));
    terrain_check_destroy(check);
    terrain_world_destroy(world);
}

/* Frame n takes n / 64 s. */
static double slowing_clock(void *user)
{
    int *calls = user;
    const int frame = *calls / 2 + 1;
    return (*calls)++ % 2 ? frame / 64.0 : 0;
}

static void the_benchmark_sums_up_its_frames_and_keeps_the_games_state(void)
{
    terrain_world *world = test_world("hills", PONDS);
    terrain_check_config config = small_config(TERRAIN_LAYER_GROUND);
    int calls = 0;
    config.path_seconds = 36 / 64.0; /* 1 + 2 + ... + 8 */
    config.width = 32;
    config.height = 16;
    config.clock = slowing_clock;
    config.clock_user = &calls;

    static host_state before;
    host_state_make_hostile();
    host_state_record(&before);
    terrain_check *check = run(world, &config);
    host_state_check(&before, "terrain_check_step");
    const terrain_check_report *report = terrain_check_get_report(check);
    assert_true(report->passed && glIsFramebuffer(report->framebuffer));
    assert_int_equal(report->path_count, 3);
    assert_int_equal(report->paths[0].frames, 8);
    assert_near(report->paths[0].median, 4 / 64.0, 0);
    assert_near(report->paths[0].worst, 8 / 64.0, 0);
    assert_near(report->paths[0].sustained, 7.5 / 64, 0);
    terrain_check_destroy(check);
    host_state_check(&before, "terrain_check_destroy");
    terrain_world_destroy(world);
}

static void bad_settings_are_refused(void)
{
    terrain_world *world = test_world("hills", PONDS);
    terrain_check_config config = small_config(TERRAIN_LAYER_SKY);
    terrain_check *check;
#define REFUSED(code, words)                                                                       \
    assert_fails(terrain_check_create(world, &config, &check, &error), code, words)
    config.path_seconds = NAN;
    REFUSED(TERRAIN_ERROR_ARGUMENT, "path_seconds");
    config.path_seconds = 1;
    REFUSED(TERRAIN_ERROR_ARGUMENT, "clock");
    config.clock = slowing_clock;
    config.width = 0;
    REFUSED(TERRAIN_ERROR_ARGUMENT, "width");
    config.width = 8;
    config.renderer.detail = -1;
    REFUSED(TERRAIN_ERROR_ARGUMENT, "detail");
    config.renderer.get_proc_address = spy_start();
    spy.version = "OpenGL ES 3.0";
    REFUSED(TERRAIN_ERROR_UNSUPPORTED, "ES 3.0");
    assert_null(check);
    terrain_world_destroy(world);
}

/* Ever later allocations of each call fail, until it gets through. */
static void no_failed_allocation_is_blamed_on_the_driver_or_leaks(void)
{
    terrain_world *world = test_world("hills", PONDS);
    test_heap heap = {0};
    terrain_check_config config = small_config(TERRAIN_LAYER_SKY);
    config.renderer.allocator = test_allocator(&heap);
    config.renderer.get_proc_address = spy_start();
    terrain_check *check = NULL;
    const char *json = NULL;
    for (size_t turn = 1; !json; turn++) {
        heap.fail_at = heap.calls + turn;
        const terrain_result result = !check ? terrain_check_create(world, &config, &check, NULL)
                                      : terrain_check_get_report(check)->finished
                                          ? terrain_check_get_json(check, &json, NULL)
                                          : terrain_check_step(check, NULL);
        assert_true(result == TERRAIN_OK || result == TERRAIN_ERROR_MEMORY);
        turn = result == TERRAIN_OK ? 0 : turn + turn / 4;
    }
    assert_true(terrain_check_get_report(check)->passed);
    const size_t calls = spy.calls;
    terrain_check_abandon(check);
    assert_int_equal(spy.calls, calls);
    assert_int_equal(heap.live, 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_good_driver_passes_by_day_and_in_the_dark),
        gl_test(lost_precision_is_found_and_named),
        gl_test(misplaced_and_missing_layers_are_found),
        gl_test(a_shader_that_does_not_compile_is_a_failed_trial),
        gl_test(the_benchmark_sums_up_its_frames_and_keeps_the_games_state),
        gl_test(bad_settings_are_refused),
        gl_test(no_failed_allocation_is_blamed_on_the_driver_or_leaks),
    };
    return run_gl_tests(tests);
}
