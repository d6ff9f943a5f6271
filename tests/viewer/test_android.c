/* The Android example's life cycle and touch controls, on X11 windows. Mesa never loses a context,
 * so the linker routes two EGL calls through here, where a swap can be made to fail. */
#include "support/testing.h"

#include "app.h"

#include <X11/Xlib.h>
#include <glad/gles2.h>

#define WIDTH 96
#define HEIGHT 64

static EGLint next_swap_error, pending_error;
static uint8_t swapped[HEIGHT][WIDTH][4];
static int swaps;

EGLBoolean __real_eglSwapBuffers(EGLDisplay display, EGLSurface surface);
EGLint __real_eglGetError(void);

EGLBoolean __wrap_eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
    pending_error = next_swap_error;
    next_swap_error = 0;
    if (pending_error)
        return EGL_FALSE;
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, swapped);
    swaps++;
    return __real_eglSwapBuffers(display, surface);
}

EGLint __wrap_eglGetError(void)
{
    const EGLint error = pending_error;
    pending_error = 0;
    return error ? error : __real_eglGetError();
}

static Window open_window(Display *display)
{
    const Window window =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

static void settle(app *shown)
{
    memset(swapped, 0, sizeof swapped);
    for (int frame = 0; frame < 2000; frame++) {
        assert_ok(app_frame(shown, 0, &error));
        if (terrain_renderer_stats(shown->renderer).pending_chunks == 0)
            return;
    }
    FAIL("the view never settled");
}

static void assert_picture(uint8_t expected[HEIGHT][WIDTH][4])
{
    int differing = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            differing += abs(swapped[y][x][1] - expected[y][x][1]) > 2;
    assert_between(differing, 0, WIDTH * HEIGHT / 100.0);
}

TEST(the_picture_survives_a_pause_a_lost_surface_and_a_lost_context)
{
    Display *display = XOpenDisplay(NULL);
    if (!display)
        FAIL("there is no X display");
    app shown;
    assert_ok(app_open(&shown, &error));
    shown.settings = terrain_renderer_defaults(TERRAIN_QUALITY_LOW);
    shown.settings.get_proc_address = eglGetProcAddress;

    assert_ok(app_frame(&shown, 1, &error));
    assert_int_equal(swaps, 0);
    const Window first = open_window(display);
    app_set_window(&shown, first);
    assert_ok(app_frame(&shown, 3600, &error));
    assert_between(shown.time, 0.01, 0.2);
    assert_between(shown.eye.position[2], -1, -1e-4);
    settle(&shown);
    static uint8_t picture[HEIGHT][WIDTH][4];
    memcpy(picture, swapped, sizeof picture);
    const uint8_t *ground = picture[0][WIDTH / 2], *sky = picture[HEIGHT - 1][WIDTH / 2];
    assert_true(ground[1] > ground[2] && sky[2] > ground[2] + 30);

    /* A pause takes the window away. The chunks are still there afterwards. */
    app_set_window(&shown, 0);
    XDestroyWindow(display, first);
    const int swaps_before = swaps;
    assert_ok(app_frame(&shown, 1, &error));
    app_set_window(&shown, open_window(display));
    settle(&shown);
    assert_int_equal(swaps, swaps_before + 1);
    assert_picture(picture);

    next_swap_error = EGL_BAD_SURFACE;
    assert_ok(app_frame(&shown, 0, &error));
    assert_true(!shown.surface && shown.renderer);
    settle(&shown);
    assert_picture(picture);

    next_swap_error = EGL_CONTEXT_LOST;
    assert_ok(app_frame(&shown, 0, &error));
    assert_true(!shown.context && !shown.renderer);
    settle(&shown);
    assert_picture(picture);

    next_swap_error = EGL_BAD_ALLOC;
    assert_fails(app_frame(&shown, 0, &error), TERRAIN_ERROR_UNSUPPORTED, "0x3003");
    app_close(&shown);
    XCloseDisplay(display);
}

TEST(fingers_turn_zoom_and_tap)
{
    app shown = {.eye = {.fov = 60}};
    app_touch(&shown, (fingers){1, {0.5}, {0.5}});
    app_touch(&shown, (fingers){1, {0.25}, {0.6}});
    app_touch(&shown, (fingers){0});
    assert_near(shown.eye.yaw, 15, 1e-9);
    assert_near(shown.eye.pitch, 6, 1e-9);

    app_touch(&shown, (fingers){1, {0.4}, {0.5}});
    app_touch(&shown, (fingers){2, {0.4, 0.6}, {0.5, 0.5}});
    app_touch(&shown, (fingers){2, {0.3, 0.7}, {0.5, 0.5}});
    app_touch(&shown, (fingers){1, {0.7}, {0.5}});
    app_touch(&shown, (fingers){0});
    assert_near(shown.eye.fov, 30, 1e-9);
    assert_near(shown.eye.yaw, 15, 1e-9);
    assert_false(shown.hovering);

    app_touch(&shown, (fingers){1, {0.9}, {0.1}});
    app_touch(&shown, (fingers){0});
    assert_true(shown.hovering);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_survives_a_pause_a_lost_surface_and_a_lost_context),
        cmocka_unit_test(fingers_turn_zoom_and_tap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
