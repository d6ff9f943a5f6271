#include "gl/support/canvas.h"

#define GL_FRAMEBUFFER_SRGB 0x8DB9 /* desktop OpenGL's; ES always encodes */

static const pixel magenta = {.color = {1, 0, 1, 1}};

/* ES cannot read depth with glReadPixels. */
static const char depth_reader[] =
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0) uniform highp sampler2D depth;\n"
    "layout(std430, binding = 0) writeonly buffer copy { highp float values[]; };\n"
    "void main() {\n"
    "    int width = textureSize(depth, 0).x, y = int(gl_WorkGroupID.x);\n"
    "    for (int x = 0; x < width; x++)\n"
    "        values[y * width + x] = texelFetch(depth, ivec2(x, y), 0).r;\n"
    "}\n";

static GLuint attach(const canvas *target, GLenum attachment, GLenum format, int samples)
{
    const GLenum kind = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (samples) {
        glTexStorage2DMultisample(kind, samples, format, target->width, target->height, GL_TRUE);
    } else {
        glTexStorage2D(kind, 1, format, target->width, target->height);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    glBindTexture(kind, 0);
    return texture;
}

static GLuint create_framebuffer(canvas *target, int samples)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(target, GL_COLOR_ATTACHMENT0, target->format, samples);
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

canvas canvas_create(int width, int height, GLenum format, int samples)
{
    canvas target = {.width = width, .height = height, .format = format};
    target.framebuffer = create_framebuffer(&target, samples);
    target.resolved = samples ? create_framebuffer(&target, 0) : target.framebuffer;
    target.depth_reader = context_compute_program(depth_reader);
    glGenBuffers(1, &target.depth_copy);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, target.depth_copy);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)sizeof(float) * width * height, NULL,
                 GL_DYNAMIC_READ);
    if (context_is_desktop())
        glEnable(GL_FRAMEBUFFER_SRGB);
    return target;
}

void canvas_clear(canvas *target, bool reversed_depth)
{
    target->clear_depth = reversed_depth ? 0 : 1;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, magenta.color);
    glClearBufferfv(GL_DEPTH, 0, &target->clear_depth);
}

static void read_color(const canvas *target, picture *image)
{
    const bool floats = target->format == GL_RGBA16F || target->format == GL_RGBA32F;
    void *values = malloc((size_t)image->count * 4 * sizeof(float));
    if (!values)
        FAIL("no memory for a picture");
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 values);
    for (int i = 0; i < image->count * 4; i++)
        image->pixels[i / 4].color[i % 4] =
            floats ? ((float *)values)[i] : (float)((uint8_t *)values)[i] / 255;
    free(values);
}

static void read_depth(const canvas *target, picture *image)
{
    glUseProgram(target->depth_reader);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, target->depth);
    glBindSampler(0, 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, target->depth_copy);
    glDispatchCompute((GLuint)image->height, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const float *depths = glMapBufferRange(
        GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)sizeof(float) * image->count, GL_MAP_READ_BIT);
    if (!depths)
        FAIL("the depth could not be mapped");
    for (int i = 0; i < image->count; i++)
        image->pixels[i].depth = depths[i];
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    glBindTexture(GL_TEXTURE_2D, 0);
    glUseProgram(0);
}

picture *canvas_read(const canvas *target)
{
    const int width = target->width, height = target->height;
    if (target->resolved != target->framebuffer) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                          GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    }
    picture *image = picture_create(width, height);
    image->clear_depth = target->clear_depth;
    read_color(target, image);
    read_depth(target, image);
    picture_remember(image);
    return image;
}

int count_magenta(const picture *image)
{
    int count = 0;
    for (int i = 0; i < image->count; i++)
        count += pixel_difference(&image->pixels[i], &magenta) == 0;
    return count;
}
