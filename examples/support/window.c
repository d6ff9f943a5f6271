#include "window.h"

#include "failure.h"

#include <glad/gles2.h>

static GLFWwindow *create_hidden(const char *title, const render_options *options, uint32_t samples)
{
    /* Some drivers offer OpenGL ES only through EGL. */
    static const int interfaces[] = {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API};
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    glfwWindowHint(GLFW_SAMPLES, samples > 1 ? (int)samples : 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    for (size_t i = 0; i < sizeof interfaces / sizeof *interfaces; i++) {
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, interfaces[i]);
        GLFWwindow *window =
            glfwCreateWindow((int)options->width, (int)options->height, title, NULL, NULL);
        if (window) {
            glfwMakeContextCurrent(window);
            gladLoadGLES2(glfwGetProcAddress);
            return window;
        }
    }
    return NULL;
}

terrain_result window_open(const char *title, const char *alternative, render_options *options,
                           GLFWwindow **window, terrain_error *error)
{
    const uint32_t samples = render_options_samples(options);
    *window = glfwInit() ? create_hidden(title, options, samples) : NULL;
    if (*window) {
        /* Only a context can name its renderer, and by then its samples are fixed. */
        render_options_fit_context(options);
        if (render_options_samples(options) != samples) {
            glfwDestroyWindow(*window);
            *window = create_hidden(title, options, render_options_samples(options));
        }
    }
    if (!*window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        failure_describe(error, TERRAIN_ERROR_UNSUPPORTED,
                         "cannot open an OpenGL ES 3.1 window (%s); %s needs none",
                         cause ? cause : "no cause given", alternative);
        glfwTerminate();
        return TERRAIN_ERROR_UNSUPPORTED;
    }
    glfwSwapInterval(1);
    glfwShowWindow(*window);
    return TERRAIN_OK;
}

bool window_size(GLFWwindow *window, uint32_t *width, uint32_t *height)
{
    int across, down;
    glfwGetFramebufferSize(window, &across, &down);
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return across > 0 && down > 0;
}

void window_close(GLFWwindow *window)
{
    if (!window)
        return;
    glfwDestroyWindow(window);
    glfwTerminate();
}
