/* The NativeActivity around app.c. Everything runs on the activity's own thread. */
#include "app.h"

#include <android/choreographer.h>
#include <android/log.h>
#include <android/native_activity.h>
#include <android/window.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct shell {
    ANativeActivity *activity; /* NULL once it is destroyed */
    AInputQueue *input;
    ANativeWindow *window;
    double shorter_side; /* of the window, in the screen's pixels */
    uint32_t lines;      /* that its buffers were fitted to */
    bool resumed, frame_requested;
    int64_t last_frame; /* nanoseconds; 0 after a pause */
    char cache_folder[FILES_PATH_SIZE], downloads[FILES_PATH_SIZE];
    app flyover;
} shell;

static void write_log(bool is_error, const char *message)
{
    __android_log_write(is_error ? ANDROID_LOG_ERROR : ANDROID_LOG_INFO, "terrain", message);
}

static void give_up(shell *self, const terrain_error *error)
{
    write_log(true, error->message);
    self->resumed = false;
    ANativeActivity_finish(self->activity);
}

/* The render scale. The display's own scaler stretches smaller buffers at no cost to the GPU. */
static void fit_window(shell *self)
{
    ANativeWindow *window = self->window;
    display_set_window(&self->flyover.display, (EGLNativeWindowType)window);
    self->lines = menu_lines(&self->flyover.menu);
    if (!window)
        return;
    ANativeWindow_setBuffersGeometry(window, 0, 0, 0); /* back to the window's own size */
    const double width = ANativeWindow_getWidth(window), height = ANativeWindow_getHeight(window);
    self->shorter_side = fmax(fmin(width, height), 1);
    const double scale = self->lines / self->shorter_side;
    if (scale < 1)
        ANativeWindow_setBuffersGeometry(window, (int32_t)round(width * scale),
                                         (int32_t)round(height * scale), 0);
}

static void request_frame(shell *self);

static void on_frame(int64_t now, void *user)
{
    shell *self = user;
    self->frame_requested = false;
    if (!self->activity) { /* a request cannot be withdrawn, so its answer frees the shell */
        free(self);
        return;
    }
    if (!self->resumed)
        return;
    if (self->lines != menu_lines(&self->flyover.menu))
        fit_window(self);
    const double seconds = self->last_frame ? (double)(now - self->last_frame) * 1e-9 : 0;
    self->last_frame = now;
    terrain_error error;
    if (app_frame(&self->flyover, seconds, &error) != TERRAIN_OK)
        give_up(self, &error);
    request_frame(self);
}

static void request_frame(shell *self)
{
    if (!self->resumed || self->frame_requested)
        return;
    self->frame_requested = true;
    AChoreographer_postFrameCallback64(AChoreographer_getInstance(), on_frame, self);
}

static void on_motion(shell *self, const AInputEvent *event)
{
    const int32_t code = AMotionEvent_getAction(event), kind = code & AMOTION_EVENT_ACTION_MASK;
    touch_action action = TOUCH_MOVE;
    if (kind == AMOTION_EVENT_ACTION_DOWN || kind == AMOTION_EVENT_ACTION_POINTER_DOWN)
        action = TOUCH_DOWN;
    else if (kind == AMOTION_EVENT_ACTION_UP || kind == AMOTION_EVENT_ACTION_POINTER_UP)
        action = TOUCH_UP;
    else if (kind == AMOTION_EVENT_ACTION_CANCEL)
        action = TOUCH_CANCEL;

    /* An event lists every finger. One of them comes or goes, and the others may have moved. */
    const size_t acting = (size_t)(code & AMOTION_EVENT_ACTION_POINTER_INDEX_MASK) >>
                          AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
    for (size_t i = 0; i < AMotionEvent_getPointerCount(event); i++)
        app_touch(&self->flyover,
                  (touch_event){.action = i == acting ? action : TOUCH_MOVE,
                                .finger = AMotionEvent_getPointerId(event, i),
                                .x = AMotionEvent_getX(event, i) / self->shorter_side,
                                .y = AMotionEvent_getY(event, i) / self->shorter_side});
}

/* A source is a set of bits. A Pixel's screen is also a stylus, and reports 0x5002. */
static bool is_touch(const AInputEvent *event)
{
    return AInputEvent_getType(event) == AINPUT_EVENT_TYPE_MOTION &&
           (AInputEvent_getSource(event) & AINPUT_SOURCE_TOUCHSCREEN) == AINPUT_SOURCE_TOUCHSCREEN;
}

static int on_input(int descriptor, int events, void *user)
{
    (void)descriptor;
    (void)events;
    shell *self = user;
    AInputEvent *event;
    while (AInputQueue_getEvent(self->input, &event) >= 0) {
        if (AInputQueue_preDispatchEvent(self->input, event))
            continue;
        const bool handled = self->window && is_touch(event);
        if (handled)
            on_motion(self, event);
        AInputQueue_finishEvent(self->input, event, handled);
    }
    return 1;
}

static void on_input_created(ANativeActivity *activity, AInputQueue *queue)
{
    shell *self = activity->instance;
    self->input = queue;
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, on_input, self);
}

static void on_input_destroyed(ANativeActivity *activity, AInputQueue *queue)
{
    (void)activity;
    AInputQueue_detachLooper(queue);
}

static void on_window_changed(ANativeActivity *activity, ANativeWindow *window)
{
    shell *self = activity->instance;
    self->window = window;
    fit_window(self);
}

static void on_window_destroyed(ANativeActivity *activity, ANativeWindow *window)
{
    (void)window;
    on_window_changed(activity, NULL);
}

static void on_resume(ANativeActivity *activity)
{
    shell *self = activity->instance;
    self->resumed = true;
    self->last_frame = 0;
    request_frame(self);
}

static void on_pause(ANativeActivity *activity)
{
    ((shell *)activity->instance)->resumed = false;
}

static void on_low_memory(ANativeActivity *activity)
{
    app_trim(&((shell *)activity->instance)->flyover);
}

static void on_destroy(ANativeActivity *activity)
{
    shell *self = activity->instance;
    app_close(&self->flyover);
    self->activity = NULL;
    if (!self->frame_requested)
        free(self);
}

/* Writes the part of `path` that comes before `marker`, and then `tail`. */
static void branch_off(char folder[FILES_PATH_SIZE], const char *path, const char *marker,
                       const char *tail)
{
    const char *end = strstr(path, marker);
    snprintf(folder, FILES_PATH_SIZE, "%.*s%s", end ? (int)(end - path) : -1, path,
             end ? tail : "");
}

/* Programs go in the app's cache, which Android may clear. A report goes among the downloads, where
 * its owner can find it: since Android 11 an app may add a file there with no permission. */
static app_host describe_host(shell *self)
{
    const char *inside = self->activity->internalDataPath;
    const char *outside = self->activity->externalDataPath; /* NULL if it is not mounted */
    outside = outside ? outside : inside;
    branch_off(self->cache_folder, inside, "/files", "/cache");
    branch_off(self->downloads, outside, "/Android/data/", "/Download");
    return (app_host){write_log, self->cache_folder, {self->downloads, outside}};
}

JNIEXPORT void ANativeActivity_onCreate(ANativeActivity *activity, void *saved, size_t saved_size)
{
    (void)saved;
    (void)saved_size;
    shell *self = calloc(1, sizeof *self);
    if (!self) {
        ANativeActivity_finish(activity);
        return;
    }
    self->activity = activity;
    activity->instance = self;
    ANativeActivityCallbacks *callbacks = activity->callbacks;
    callbacks->onDestroy = on_destroy;
    terrain_error error;
    if (app_open(&self->flyover, describe_host(self), &error) != TERRAIN_OK) {
        give_up(self, &error);
        return;
    }
    ANativeActivity_setWindowFlags(activity, AWINDOW_FLAG_KEEP_SCREEN_ON, 0);
    callbacks->onLowMemory = on_low_memory;
    callbacks->onResume = on_resume;
    callbacks->onPause = on_pause;
    callbacks->onNativeWindowCreated = on_window_changed;
    callbacks->onNativeWindowResized = on_window_changed;
    callbacks->onNativeWindowDestroyed = on_window_destroyed;
    callbacks->onInputQueueCreated = on_input_created;
    callbacks->onInputQueueDestroyed = on_input_destroyed;
}
