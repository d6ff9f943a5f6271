/* A phone for the example to run on: the NDK's calls, and EGL with a pbuffer for a window. It stops
 * the program when the app breaks one of Android's rules. The executable defines these functions,
 * and so takes them over from the libraries that the app was linked with. */
#ifndef TESTS_ANDROID_MOCK_H
#define TESTS_ANDROID_MOCK_H

#include <EGL/egl.h>
#include <android/native_activity.h>
#include <stdbool.h>

#define EXPECT(condition) mock_expect(condition, #condition, __FILE__, __LINE__)

struct ANativeWindow {
    int32_t width, height;
    int32_t buffer_width, buffer_height; /* 0 for the window's own */
    EGLSurface surface;
};

struct AInputEvent {
    int32_t source, action;
    size_t count;
    struct {
        int32_t id;
        float x, y;
    } fingers[2];
};

typedef struct mock_phone {
    ANativeWindow window;
    char last_log[1024];
    bool expects_error; /* in the log */
    bool finished;      /* the app has asked to close */

    int32_t shrink; /* a pbuffer is this many times smaller than the buffers that it stands for */
    EGLint next_swap_error;
    int swaps, links, contexts;
    bool stores_binaries; /* the driver offers a format for them */
    bool slow;            /* each glFinish seems to take ten seconds */

    /* As it was last swapped, with the bottom row first. */
    int32_t width, height;
    uint8_t (*picture)[4];
} mock_phone;

extern mock_phone phone;

void mock_expect(bool holds, const char *condition, const char *file, int line);

/* Answers the app's request for a frame, `seconds` after the last. Returns false if it made none.
 */
bool mock_frame(double seconds);

/* Returns whether the app took the event as its own. */
bool mock_input(AInputEvent event);

#endif
