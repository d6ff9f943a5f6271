/* The NativeActivity around app.c. Everything runs on the activity's own thread. */
#include "app.h"

#include <android/choreographer.h>
#include <android/log.h>
#include <android/native_activity.h>
#include <stdlib.h>

typedef struct shell {
    ANativeActivity *activity; /* NULL once it is destroyed */
    AInputQueue *input;
    app flyover;
    bool resumed, frame_requested;
    int64_t last_frame; /* nanoseconds */
    double height;      /* of the window, in pixels */
} shell;

static void give_up(shell *self, const terrain_error *error)
{
    __android_log_write(ANDROID_LOG_ERROR, "terrain", error->message);
    self->resumed = false;
    ANativeActivity_finish(self->activity);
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
    terrain_error error;
    if (self->resumed &&
        app_frame(&self->flyover, (double)(now - self->last_frame) * 1e-9, &error) != TERRAIN_OK)
        give_up(self, &error);
    self->last_frame = now;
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
    const int32_t action = AMotionEvent_getAction(event) & AMOTION_EVENT_ACTION_MASK;
    fingers now = {0};
    if (action == AMOTION_EVENT_ACTION_CANCEL)
        self->flyover.gesture = (touch){0};
    else if (action != AMOTION_EVENT_ACTION_UP)
        now.count = AMotionEvent_getPointerCount(event) > 1 ? 2 : 1;
    for (size_t i = 0; i < now.count; i++) {
        now.x[i] = AMotionEvent_getX(event, i) / self->height;
        now.y[i] = AMotionEvent_getY(event, i) / self->height;
    }
    app_touch(&self->flyover, now);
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
        const bool is_touch = AInputEvent_getType(event) == AINPUT_EVENT_TYPE_MOTION &&
                              AInputEvent_getSource(event) == AINPUT_SOURCE_TOUCHSCREEN;
        if (is_touch && self->height > 0)
            on_motion(self, event);
        AInputQueue_finishEvent(self->input, event, is_touch);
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

static void on_window_resized(ANativeActivity *activity, ANativeWindow *window)
{
    ((shell *)activity->instance)->height = ANativeWindow_getHeight(window);
}

static void on_window_created(ANativeActivity *activity, ANativeWindow *window)
{
    on_window_resized(activity, window);
    app_set_window(&((shell *)activity->instance)->flyover, (EGLNativeWindowType)window);
}

static void on_window_destroyed(ANativeActivity *activity, ANativeWindow *window)
{
    (void)window;
    app_set_window(&((shell *)activity->instance)->flyover, 0);
}

static void on_resume(ANativeActivity *activity)
{
    shell *self = activity->instance;
    self->resumed = true;
    request_frame(self);
}

static void on_pause(ANativeActivity *activity)
{
    ((shell *)activity->instance)->resumed = false;
}

static void on_destroy(ANativeActivity *activity)
{
    shell *self = activity->instance;
    app_close(&self->flyover);
    self->activity = NULL;
    if (!self->frame_requested)
        free(self);
}

void ANativeActivity_onCreate(ANativeActivity *activity, void *saved, size_t saved_size)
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
    if (app_open(&self->flyover, &error) != TERRAIN_OK) {
        give_up(self, &error);
        return;
    }
    callbacks->onResume = on_resume;
    callbacks->onPause = on_pause;
    callbacks->onNativeWindowCreated = on_window_created;
    callbacks->onNativeWindowResized = on_window_resized;
    callbacks->onNativeWindowDestroyed = on_window_destroyed;
    callbacks->onInputQueueCreated = on_input_created;
    callbacks->onInputQueueDestroyed = on_input_destroyed;
}
