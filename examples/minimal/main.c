/* A whole game loop: a walk through the default world.
 * Usage: terrain-minimal [cached|direct] */
#include <glad/gles2.h>

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <terrain/terrain.h>

/* Column-major: 55 degrees high at 16:9, from 0.1 m to infinity. */
static const float projection[16] = {1.08f, 0, 0, 0, 0, 1.92f, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};

static _Noreturn void fail(const char *message)
{
    fprintf(stderr, "terrain-minimal: %s\n", message);
    exit(1);
}

int main(int argc, char **argv)
{
    const bool direct = argc == 2 && strcmp(argv[1], "direct") == 0;
    if (argc > 2 || (argc == 2 && !direct && strcmp(argv[1], "cached") != 0))
        fail("the one argument is the height mode: cached or direct");
    if (!glfwInit())
        fail("cannot open the display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    GLFWwindow *window = glfwCreateWindow(960, 540, "terrain-minimal", NULL, NULL);
    if (!window)
        fail("cannot open an OpenGL ES 3.1 window");
    glfwMakeContextCurrent(window);
    gladLoadGLES2(glfwGetProcAddress);

    terrain_error error;
    terrain_world *world;
    terrain_world_config config = terrain_world_defaults();
    if (terrain_world_create(&config, &world, &error) != TERRAIN_OK)
        fail(error.message);

    terrain_renderer *renderer;
    terrain_renderer_config options = terrain_renderer_defaults(TERRAIN_QUALITY_MEDIUM);
    options.get_proc_address = glfwGetProcAddress;
    options.height_mode = direct ? TERRAIN_HEIGHT_DIRECT : TERRAIN_HEIGHT_CACHED;
    if (terrain_renderer_create(world, &options, &renderer, &error) != TERRAIN_OK)
        fail(error.message);

    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        terrain_view view = terrain_view_defaults(); /* looks along -Z from its origin */
        view.width = width > 0 ? (uint32_t)width : 1;
        view.height = height > 0 ? (uint32_t)height : 1;
        view.time = glfwGetTime();
        view.origin[2] = -1.4 * view.time;
        view.origin[1] = terrain_world_height(world, 0, view.origin[2]) + 1.7;
        memcpy(view.projection, projection, sizeof projection);
        view.projection[0] = projection[5] * (float)view.height / (float)view.width;

        if (terrain_renderer_update(renderer, &view, &error) != TERRAIN_OK)
            fail(error.message);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (terrain_renderer_draw(renderer, &view, TERRAIN_LAYER_ALL, &error) != TERRAIN_OK)
            fail(error.message);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    terrain_renderer_destroy(renderer);
    terrain_world_destroy(world);
    glfwTerminate();
    return 0;
}
