/* Takes the Android example through a day on a mock phone, using only what Android would: the
 * activity's callbacks, touches, the log and the screen.
 *
 *   test_android FOLDER [--blind]
 *
 * FOLDER becomes the phone's storage. --blind is for drivers that draw nothing. */
#include "mock.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONG_SIDE = 2400,
    SHORT_SIDE = 1080,
    SHRINK = 12,
    PIXEL_SCREEN = 0x5002, /* a touch screen that is also a stylus */
    MOST_FRAMES = 2000
};

/* The buttons, from the left. */
enum {
    CAMERA,
    WORLD,
    TIME,
    WEATHER,
    QUALITY,
    SCALE,
    GOVERNOR,
    CHECK
};

/* The green of a band across the screen that the overlay leaves clear. */
typedef struct band {
    uint8_t green[16][64];
} band;

static ANativeActivityCallbacks callbacks;
static ANativeActivity activity = {.callbacks = &callbacks,
                                   .internalDataPath = "data/files",
                                   .externalDataPath = "./Android/data/flyover/files"};
static AInputQueue *const queue = (AInputQueue *)&callbacks;
static bool blind;

static bool has_logged(const char *start)
{
    return strncmp(phone.last_log, start, strlen(start)) == 0;
}

static void run_until_logged(const char *start)
{
    phone.last_log[0] = '\0';
    for (int frame = 0; !has_logged(start); frame++)
        EXPECT(frame < MOST_FRAMES && mock_frame(0));
}

static band look(void)
{
    band seen;
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 64; x++)
            seen.green[y][x] = phone.picture[(phone.height * (y + 10) / 40) * phone.width +
                                             phone.width * x / 64][1];
    return seen;
}

/* The share of the band that has changed. */
static double change_from(const band *earlier)
{
    const band now = look();
    int changed = 0;
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 64; x++)
            changed += abs(now.green[y][x] - earlier->green[y][x]) > 4;
    return changed / (16.0 * 64);
}

/* With time standing still. */
static band settle(void)
{
    band last = look();
    for (int frame = 0, still = 0; still < 8 && !blind; frame++) {
        EXPECT(frame < MOST_FRAMES && mock_frame(0));
        still = change_from(&last) == 0 ? still + 1 : 0;
        last = look();
    }
    return last;
}

static void expect_to_reach(const band *picture)
{
    int frame = 0;
    do
        EXPECT(frame++ < 300 && mock_frame(0));
    while (!blind && change_from(picture) > 0.05);
}

static void touch(int32_t action, float x, float y)
{
    EXPECT(mock_input((AInputEvent){PIXEL_SCREEN, action, 1, {{7, x, y}}}));
}

static void tap(int button, const char *log)
{
    const int columns = phone.window.width > phone.window.height ? 8 : 4, row = button / columns;
    const float x = ((float)(button % columns) + 0.5f) * (float)phone.window.width / (float)columns;
    touch(AMOTION_EVENT_ACTION_DOWN, x, 60 + 120 * (float)row);
    touch(AMOTION_EVENT_ACTION_UP, x, 60 + 120 * (float)row);
    EXPECT(has_logged(log));
}

static void show_window(void)
{
    phone.window = (ANativeWindow){.width = LONG_SIDE, .height = SHORT_SIDE};
    callbacks.onResume(&activity);
    callbacks.onNativeWindowCreated(&activity, &phone.window);
}

static void hide_window(void)
{
    callbacks.onPause(&activity);
    callbacks.onNativeWindowDestroyed(&activity, &phone.window);
    EXPECT(!phone.window.surface);
    phone.window = (ANativeWindow){0};
}

static void rotate(void)
{
    const int32_t width = phone.window.width;
    phone.window.width = phone.window.height;
    phone.window.height = width;
    callbacks.onNativeWindowResized(&activity, &phone.window);
    EXPECT(mock_frame(0));
}

static void launch(void)
{
    ANativeActivity_onCreate(&activity, NULL, 0);
    EXPECT(!phone.finished);
    callbacks.onInputQueueCreated(&activity, queue);
    show_window();
    run_until_logged("drawing on");
    EXPECT(phone.window.buffer_width == 1600 && phone.window.buffer_height == 720);
}

static void close_app(void)
{
    hide_window();
    callbacks.onInputQueueDestroyed(&activity, queue);
    callbacks.onDestroy(&activity);
    mock_frame(0); /* a request that was still open */
    EXPECT(!mock_frame(0) && eglGetCurrentContext() == EGL_NO_CONTEXT);
}

static void test_touch(void)
{
    EXPECT(!mock_input((AInputEvent){.source = AINPUT_SOURCE_KEYBOARD})); /* Back must get by */
    const band landscape = settle(), black = {0};
    EXPECT(blind || change_from(&black) > 0.5);

    /* A second finger looks around while the first rests on the stick. */
    const int32_t second = 1 << AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
    AInputEvent both = {PIXEL_SCREEN,
                        AMOTION_EVENT_ACTION_POINTER_DOWN | second,
                        2,
                        {{7, 300, 950}, {3, 1500, 600}}};
    touch(AMOTION_EVENT_ACTION_DOWN, 300, 950);
    mock_input(both);
    both.action = AMOTION_EVENT_ACTION_MOVE;
    both.fingers[1].y = 200;
    mock_input(both);
    EXPECT(mock_frame(0) && (blind || change_from(&landscape) > 0.5));
    both.fingers[1].y = 600;
    mock_input(both);
    both.action = AMOTION_EVENT_ACTION_POINTER_UP | second;
    mock_input(both);
    expect_to_reach(&landscape);
    touch(AMOTION_EVENT_ACTION_CANCEL, 0, 0);
    tap(CAMERA, "camera: walk"); /* looking around had turned the flyover into flying */
}

static void test_rotation_and_scale(void)
{
    tap(SCALE, "scale: 1080p");
    EXPECT(mock_frame(0) && phone.height == SHORT_SIDE / SHRINK);
    rotate();
    EXPECT(phone.width == SHORT_SIDE / SHRINK && phone.height == LONG_SIDE / SHRINK);
    tap(SCALE, "scale: native");
    tap(SCALE, "scale: 540p");
    EXPECT(mock_frame(0) && phone.window.buffer_width == 540 && phone.window.buffer_height == 1200);
    tap(SCALE, "scale: 720p");
    rotate();
}

static void test_pause_and_losses(void)
{
    const band picture = settle();
    const int swaps = phone.swaps, links = phone.links;
    hide_window();
    callbacks.onLowMemory(&activity);
    mock_frame(1);
    EXPECT(!mock_frame(3600) && phone.swaps == swaps);
    show_window();
    EXPECT(mock_frame(3600) && (blind || change_from(&picture) < 0.05) && phone.contexts == 1);

    phone.next_swap_error = EGL_BAD_SURFACE;
    callbacks.onLowMemory(&activity);
    EXPECT(mock_frame(0) && !phone.window.surface);
    EXPECT(mock_frame(0) && (blind || change_from(&picture) < 0.05) && phone.contexts == 1);

    phone.next_swap_error = EGL_CONTEXT_LOST;
    run_until_logged("drawing on");
    expect_to_reach(&picture);
    EXPECT(phone.contexts == 2);
    EXPECT(!phone.stores_binaries || phone.links == links + 1); /* all but the overlay's are kept */
}

static void test_walking_and_settings(void)
{
    band before = look();
    touch(AMOTION_EVENT_ACTION_DOWN, 300, 950);
    touch(AMOTION_EVENT_ACTION_MOVE, 700, 950);
    for (int frame = 0; frame < 10; frame++)
        EXPECT(mock_frame(0.1));
    touch(AMOTION_EVENT_ACTION_UP, 700, 950);
    EXPECT(change_from(&before) > 0.2);

    tap(GOVERNOR, "governor: on");
    tap(WEATHER, "weather: mist");
    before = look();
    tap(TIME, "time: evening");
    tap(TIME, "time: sunset");
    tap(TIME, "time: night");
    EXPECT(mock_frame(0) && change_from(&before) > 0.5);
    tap(TIME, "time: morning");
    tap(TIME, "time: day");
    while (!has_logged("world: hills")) /* the cheapest to check */
        tap(WORLD, "world: ");
    run_until_logged("drawing on");
}

static void test_self_check(void)
{
    tap(CHECK, "self-check: close");
    phone.slow = true;
    run_until_logged("self-check: ");
    phone.slow = false;
    EXPECT(has_logged("self-check: Passed. The report is ./Download/libterrain-"));

    static char json[1 << 16];
    FILE *file = fopen(strstr(phone.last_log, "./Download"), "rb");
    EXPECT(file && fread(json, 1, sizeof json - 1, file) > 0 && fclose(file) == 0);
    EXPECT(strstr(json, "\"gpu\"") && strstr(json, "\"sustained_ms\""));
    tap(CHECK, "self-check: start");
    tap(QUALITY, "quality: medium");
    run_until_logged("drawing on");
}

static void test_giving_up(void)
{
    phone.next_swap_error = EGL_BAD_ALLOC;
    phone.expects_error = true;
    EXPECT(mock_frame(0) && phone.finished && strstr(phone.last_log, "0x3003"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void make_storage(const char *folder)
{
    mkdir(folder, 0777);
    EXPECT(chdir(folder) == 0);
    const char *const parts[] = {"data", "data/cache", "Download"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        nftw(parts[i], remove_entry, 4, FTW_DEPTH | FTW_PHYS);
        EXPECT(mkdir(parts[i], 0777) == 0);
    }
}

int main(int argc, char **argv)
{
    blind = argc == 3 && strcmp(argv[2], "--blind") == 0;
    EXPECT(argc == 2 || blind);
    setvbuf(stdout, NULL, _IOLBF, 0);
    make_storage(argv[1]);
    phone.shrink = SHRINK;

    launch();
    test_touch();
    test_rotation_and_scale();
    test_pause_and_losses();
    if (!blind) {
        test_walking_and_settings();
        test_self_check();
        test_giving_up();
    }
    close_app();
    free(phone.picture);
    return 0;
}
