#include "gl/support/context.h"

#include "gl/support/picture.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static EGLDisplay display;
static EGLContext context;
static context_kind current_kind;
static int debug_errors;

static EGLDisplay open_platform(EGLenum platform, void *native)
{
    EGLDisplay opened = eglGetPlatformDisplay(platform, native, NULL);
    return opened && eglInitialize(opened, NULL, NULL) ? opened : EGL_NO_DISPLAY;
}

/* Mesa has a surfaceless platform; other drivers offer their devices. */
static EGLDisplay open_display(void)
{
    EGLDisplay opened = open_platform(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!opened && query_devices)
        query_devices(COUNT(devices), devices, &count);
    for (EGLint i = 0; i < count && !opened; i++)
        opened = open_platform(EGL_PLATFORM_DEVICE_EXT, devices[i]);
    if (!opened)
        FAIL("EGL has neither a surfaceless platform nor a device");
    return opened;
}

static void GL_APIENTRY on_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                         GLsizei length, const GLchar *message, const void *user)
{
    (void)id, (void)severity, (void)length, (void)user;
    /* The library reports a shader that does not compile as an error of its own. */
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER ||
        (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
        return;
    if (debug_errors++ < 5)
        print_error("GL error: %s\n", message);
}

static void close_context(void)
{
    if (!context)
        return;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    context = EGL_NO_CONTEXT;
}

void context_replace(context_kind kind)
{
    close_context();
    if (!display)
        display = open_display();
    current_kind = kind;
    const bool desktop = context_is_desktop();
    /* A core profile is what EGL gives by default. */
    const EGLint attributes[][2] = {{EGL_CONTEXT_MAJOR_VERSION, desktop ? 4 : 3},
                                    {EGL_CONTEXT_MINOR_VERSION, desktop ? 3 : 1},
                                    {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE},
                                    {EGL_NONE, EGL_NONE}};
    eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[0]);
    if (!context && desktop) /* ANGLE has only ES */
        skip();
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        FAIL("EGL made no context: error 0x%x", (unsigned)eglGetError());
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    /* Before ES 3.2, as on ANGLE, only the extension's name works. */
    ((PFNGLDEBUGMESSAGECALLBACKPROC)eglGetProcAddress(
        desktop ? "glDebugMessageCallback" : "glDebugMessageCallbackKHR"))(on_debug_message, NULL);
}

bool context_is_desktop(void)
{
    return current_kind == CONTEXT_DESKTOP;
}

terrain_gl_function context_loader(const char *name)
{
    return eglGetProcAddress(name);
}

GLuint context_compute_program(const char *body)
{
    const char *parts[] = {context_is_desktop() ? "#version 430 core\n" : "#version 310 es\n",
                           body};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, COUNT(parts), parts);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        FAIL("the test's shader does not link: %s", log);
    return program;
}

int context_take_errors(void)
{
    const int taken = debug_errors;
    debug_errors = 0;
    return taken;
}

void gl_case_run(void **state)
{
    gl_case *test = *state;
    debug_errors = 0;
    context_replace(CONTEXT_ES);
    test->body();
    assert_int_equal(context_take_errors(), 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    test->passed = true;
}

int gl_case_finish(void **state)
{
    const gl_case *test = *state;
    picture_forget_recent(test->passed && !getenv("TERRAIN_TEST_PICTURES") ? NULL : test->name);
    close_context();
    return 0;
}

int context_shut_down(void **state)
{
    (void)state;
    if (display)
        eglTerminate(display);
    eglReleaseThread();
    return 0;
}
