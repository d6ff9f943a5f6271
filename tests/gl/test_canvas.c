/* The other tests' measuring instrument, checked against a plane that is known exactly. */
#include "gl/support/camera.h"
#include "gl/support/canvas.h"

static const char vertex_source[] =
    "#version 310 es\n"
    "layout(location = 0) uniform mat4 view;\n"
    "layout(location = 1) uniform mat4 projection;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 40.0 - 20.0;\n"
    "    gl_Position = projection * (view * vec4(corner.x, 0.5 * corner.x, corner.y, 1.0));\n"
    "}\n";

static const char fragment_source[] = "#version 310 es\n"
                                      "out highp vec4 color;\n"
                                      "void main() { color = vec4(0.25, 0.25, 0.25, 1.0); }\n";

static void attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/* Draws y = x / 2 through the view's origin, and checks every pixel of it. */
static void check_plane(canvas target, camera lens, double expected_color)
{
    terrain_view view;
    camera_apply(&lens, target.width, target.height, &view);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(0, 1, GL_FALSE, view.view);
    glUniformMatrix4fv(1, 1, GL_FALSE, view.projection);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(lens.reversed_depth ? GL_GREATER : GL_LESS);
    canvas_clear(&target, lens.reversed_depth);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    /* A multisampled depth is one sample's, which lies off the pixel's centre. */
    const double tolerance = target.resolved == target.framebuffer ? 0.0005 : 0.1;
    picture *image = canvas_read(&target);
    assert_near(picture_coverage(image), 1, 0);
    for (int i = 0; i < image->count; i++) {
        const point drawn = camera_unproject(&lens, image, i);
        assert_near(drawn.y - view.origin[1], (drawn.x - view.origin[0]) / 2, tolerance);
        assert_near(image->pixels[i].color[1], expected_color, 0.003);
    }
    free(image);
}

static const camera perspective = {.eye = {1e7 + 1, 323, -1e7 + 2},
                                   .yaw = 70,
                                   .pitch = -50,
                                   .field_of_view = 60,
                                   .near = 0.2,
                                   .far = 20000};

static void depth_leads_back_to_the_world(void)
{
    camera lens = perspective;
    for (int i = 0; i < 4; i++) {
        lens.reversed_depth = i % 2;
        if (i == 2)
            lens = (camera){lens.eye, 20, -80, 0, 8, -100, 100, {1, -2}, .focuses_on_eye = true};
        check_plane(canvas_create(96, 64, GL_RGBA8, 0), lens, 0.25);
    }
}

static void every_kind_of_framebuffer_reads_back(void)
{
    for (context_kind kind = CONTEXT_ES; kind <= CONTEXT_DESKTOP; kind++) {
        context_replace(kind);
        check_plane(canvas_create(96, 64, GL_SRGB8_ALPHA8, 0), perspective, 0.537);
        check_plane(canvas_create(96, 64, GL_RGBA16F, 0), perspective, 0.25);
        check_plane(canvas_create(96, 64, GL_RGBA32F, 0), perspective, 0.25);
        check_plane(canvas_create(96, 64, GL_RGBA8, 4), perspective, 0.25);
    }
}

static void a_gl_error_is_noticed_even_if_its_flag_is_cleared(void)
{
    for (context_kind kind = CONTEXT_ES; kind <= CONTEXT_DESKTOP; kind++) {
        context_replace(kind);
        glEnable(GL_TRIANGLES);
        assert_int_equal(glGetError(), GL_INVALID_ENUM);
        assert_int_equal(context_take_errors(), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(depth_leads_back_to_the_world),
        gl_test(every_kind_of_framebuffer_reads_back),
        gl_test(a_gl_error_is_noticed_even_if_its_flag_is_cleared),
    };
    return run_gl_tests(tests);
}
