#include "targets.h"

#include "failure.h"

#include <glad/gles2.h>

enum {
    COLORS = 3,
    DEPTH = COLORS,
    SHADOWS,
    TEXTURES
};

static void attach(GLuint texture, GLenum attachment, GLenum format, uint32_t width,
                   uint32_t height, GLint filter)
{
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, (GLsizei)width, (GLsizei)height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

terrain_result targets_fit(targets *self, uint32_t width, uint32_t height, terrain_error *error)
{
    if (width == self->width && height == self->height)
        return TERRAIN_OK;
    if (!self->gbuffer) {
        glGenFramebuffers(1, &self->gbuffer);
        glGenFramebuffers(1, &self->shadow_map);
    }
    self->width = width;
    self->height = height;
    glDeleteTextures(TEXTURES, self->textures);
    glGenTextures(TEXTURES, self->textures);

    /* The albedo is linear, so an sRGB texture keeps its dark shades apart. */
    const GLenum outputs[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
    glBindFramebuffer(GL_FRAMEBUFFER, self->gbuffer);
    for (int i = 0; i < COLORS; i++)
        attach(self->textures[i], outputs[i], i ? GL_RGBA8 : GL_SRGB8_ALPHA8, width, height,
               GL_NEAREST);
    attach(self->textures[DEPTH], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height,
           GL_NEAREST);
    glDrawBuffers(COLORS, outputs);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;

    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_map);
    attach(self->textures[SHADOWS], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIZE,
           SHADOW_MAP_SIZE, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    if (!complete || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "the driver cannot make a G-buffer of %ux%u",
                       width, height);
    return TERRAIN_OK;
}

void targets_bind_textures(const targets *self)
{
    for (GLenum i = 0; i < TEXTURES; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, self->textures[i]);
    }
}
