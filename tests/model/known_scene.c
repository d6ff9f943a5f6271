/* Draws a few triangles under trace.h whose quads, overdraw and fetches can be counted on paper.
 * test_model.py has the sums. */
#include "trace.h"

#include <glad/gles2.h>
#include <stdio.h>

enum {
    SIDE = 32
};

static const char vertex_text[] = {
#include "known_scene.vert.inc"
};
static const char fragment_text[] = {
#include "known_scene.frag.inc"
};

static void attach(GLuint program, GLenum stage, const char *text)
{
    const GLuint shader = glCreateShader(stage);
    ((PFNGLSHADERSOURCEPROC)trace_get_proc_address("glShaderSource"))(shader, 1, &text, NULL);
    glCompileShader(shader);
    ((PFNGLATTACHSHADERPROC)trace_get_proc_address("glAttachShader"))(program, shader);
}

/* A triangle over the whole picture, of which the columns left of `cut` are discarded. */
static void draw(const char *phase, float depth, float cut)
{
    glUniform1f(0, depth);
    glUniform1f(1, cut);
    ((PFNGLDRAWARRAYSPROC)trace_get_proc_address("glDrawArrays"))(GL_TRIANGLES, 0, 3);
    trace_end_phase(phase, 1, 0);
}

int main(void)
{
    headless target = {0};
    if (trace_open(&target, SIDE, SIDE, NULL) != TERRAIN_OK)
        return 1;
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_text);
    attach(program, GL_FRAGMENT_SHADER, fragment_text);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array, texture;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, SIDE, SIDE);
    glEnable(GL_DEPTH_TEST);
    trace_clear();
    glViewport(0, 0, 2 * SIDE, 2 * SIDE); /* llvmpipe would cut a triangle that leaves it in two */
    trace_report(true);

    puts("{\"view\": \"known\", \"camera\": \"\"}");
    glEnable(GL_SCISSOR_TEST);
    glScissor(5, 0, 1, SIDE);
    draw("thin", 0.1f, 0);
    glDisable(GL_SCISSOR_TEST);
    draw("cut", 0, SIDE / 2.0f);
    draw("behind", 0.5f, 0);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw("culled", -0.5f, 0);

    const bool failed = glGetError() != GL_NO_ERROR;
    headless_close(&target);
    return failed;
}
