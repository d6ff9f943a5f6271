#include "mock.h"

#include <android/choreographer.h>
#include <android/log.h>
#include <stdio.h>
#include <stdlib.h>

mock_phone phone;

static struct {
    AChoreographer_frameCallback64 callback;
    void *user;
    int64_t now;
} frames = {.now = 1000000000};

static struct {
    ALooper_callbackFunc callback;
    void *user;
    AInputEvent *waiting;
    bool finished, handled;
} input;

void mock_expect(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    exit(1);
}

bool mock_frame(double seconds)
{
    const AChoreographer_frameCallback64 callback = frames.callback;
    frames.callback = NULL;
    frames.now += (int64_t)(seconds * 1e9);
    if (callback)
        callback(frames.now, frames.user);
    return callback != NULL;
}

bool mock_input(AInputEvent event)
{
    EXPECT(input.callback != NULL);
    input.waiting = &event;
    input.finished = false;
    EXPECT(input.callback(0, ALOOPER_EVENT_INPUT, input.user) == 1);
    input.waiting = NULL;
    EXPECT(input.finished); /* or Android would call the app unresponsive */
    return input.handled;
}

int __android_log_write(int priority, const char *tag, const char *text)
{
    printf("%s: %s\n", tag, text);
    snprintf(phone.last_log, sizeof phone.last_log, "%s", text);
    EXPECT(priority < ANDROID_LOG_ERROR || phone.expects_error);
    return 1;
}

void ANativeActivity_finish(ANativeActivity *activity)
{
    phone.finished = true;
}

void ANativeActivity_setWindowFlags(ANativeActivity *activity, uint32_t added, uint32_t removed)
{
}

AChoreographer *AChoreographer_getInstance(void)
{
    return (AChoreographer *)&frames;
}

void AChoreographer_postFrameCallback64(AChoreographer *choreographer,
                                        AChoreographer_frameCallback64 callback, void *user)
{
    EXPECT(!frames.callback); /* two requests would draw each frame twice */
    frames.callback = callback;
    frames.user = user;
}

/* Like some versions of Android, these answer with the buffers' size once that has been set. */
int32_t ANativeWindow_getWidth(ANativeWindow *window)
{
    return window->buffer_width ? window->buffer_width : window->width;
}

int32_t ANativeWindow_getHeight(ANativeWindow *window)
{
    return window->buffer_height ? window->buffer_height : window->height;
}

int32_t ANativeWindow_setBuffersGeometry(ANativeWindow *window, int32_t width, int32_t height,
                                         int32_t format)
{
    window->buffer_width = width;
    window->buffer_height = height;
    return 0;
}

ALooper *ALooper_forThread(void)
{
    return (ALooper *)&input;
}

void AInputQueue_attachLooper(AInputQueue *queue, ALooper *looper, int identity,
                              ALooper_callbackFunc callback, void *user)
{
    input.callback = callback;
    input.user = user;
}

void AInputQueue_detachLooper(AInputQueue *queue)
{
    input.callback = NULL;
}

int32_t AInputQueue_getEvent(AInputQueue *queue, AInputEvent **event)
{
    *event = input.waiting;
    input.waiting = NULL;
    return *event ? 0 : -1;
}

int32_t AInputQueue_preDispatchEvent(AInputQueue *queue, AInputEvent *event)
{
    return 0;
}

void AInputQueue_finishEvent(AInputQueue *queue, AInputEvent *event, int handled)
{
    input.finished = true;
    input.handled = handled;
}

int32_t AInputEvent_getType(const AInputEvent *event)
{
    return event->count ? AINPUT_EVENT_TYPE_MOTION : AINPUT_EVENT_TYPE_KEY;
}

int32_t AInputEvent_getSource(const AInputEvent *event)
{
    return event->source;
}

int32_t AMotionEvent_getAction(const AInputEvent *event)
{
    return event->action;
}

size_t AMotionEvent_getPointerCount(const AInputEvent *event)
{
    return event->count;
}

int32_t AMotionEvent_getPointerId(const AInputEvent *event, size_t index)
{
    return event->fingers[index].id;
}

float AMotionEvent_getX(const AInputEvent *event, size_t index)
{
    return event->fingers[index].x;
}

float AMotionEvent_getY(const AInputEvent *event, size_t index)
{
    return event->fingers[index].y;
}
