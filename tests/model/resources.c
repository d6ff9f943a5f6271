#include "resources.h"

#include <stdbool.h>
#include <stdio.h>

/* Each kind of sampler's three types, and its target. */
static const GLenum samplers[][4] = {
    {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_TEXTURE_2D},
    {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
     GL_TEXTURE_2D_ARRAY},
    {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D, GL_TEXTURE_3D},
};

GLint resources_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static GLint texel_bytes(GLint unit, GLenum target)
{
    static const GLenum channels[] = {GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE,
                                      GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_ALPHA_SIZE,
                                      GL_TEXTURE_DEPTH_SIZE};
    const GLint active = resources_integer(GL_ACTIVE_TEXTURE);
    GLint bits = 0, compressed = 0;
    glActiveTexture((GLenum)(GL_TEXTURE0 + unit));
    for (size_t i = 0; i < sizeof channels / sizeof *channels; i++) {
        GLint size = 0;
        glGetTexLevelParameteriv(target, 0, channels[i], &size);
        bits += size;
    }
    glGetTexLevelParameteriv(target, 0, GL_TEXTURE_COMPRESSED, &compressed);
    glActiveTexture((GLenum)active);
    return compressed ? 1 : (bits + 7) / 8; /* as ETC2 with alpha, or ASTC 4 x 4 */
}

static GLint image_bytes(GLint unit)
{
    GLint format = 0;
    glGetIntegeri_v(GL_IMAGE_BINDING_FORMAT, (GLuint)unit, &format);
    if (format == GL_RGBA32F || format == GL_RGBA32I || format == GL_RGBA32UI)
        return 16;
    return format == GL_RGBA16F || format == GL_RGBA16I || format == GL_RGBA16UI ? 8 : 4;
}

/* As in probes.py. */
static uint32_t hash(const char *name)
{
    uint32_t value = 0;
    for (; *name; name++)
        value = value * 31 + (uint8_t)*name;
    return value;
}

GLint resources_texel_bytes(GLuint program, uint32_t bytes[RESOURCES_SAMPLERS])
{
    GLint count = 0, widest_image = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[128];
        GLint size, unit = 0;
        GLenum type;
        glGetActiveUniform(program, (GLuint)i, sizeof name, NULL, &size, &type, name);
        if (type >= GL_IMAGE_2D && type <= GL_UNSIGNED_INT_IMAGE_2D_ARRAY) {
            glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
            widest_image = image_bytes(unit) > widest_image ? image_bytes(unit) : widest_image;
        }
        for (size_t kind = 0; kind < sizeof samplers / sizeof *samplers; kind++) {
            const GLenum *row = samplers[kind];
            if (type != row[0] && type != row[1] && type != row[2])
                continue;
            glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
            bytes[hash(name) % RESOURCES_SAMPLERS] = (uint32_t)texel_bytes(unit, row[3]);
        }
    }
    return widest_image;
}

void resources_print_storage(GLuint program, GLint limit)
{
    GLint count = 0, printed = 0;
    glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &count);
    const GLint bound = resources_integer(GL_COPY_READ_BUFFER_BINDING);
    for (GLint i = 0; i < count; i++) {
        GLint binding = 0, buffer = 0, size = 0;
        glGetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, (GLuint)i, 1,
                               &(const GLenum){GL_BUFFER_BINDING}, 1, NULL, &binding);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, (GLuint)binding, &buffer);
        if (binding >= limit || !buffer)
            continue;
        glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
        glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
        char name[128];
        glGetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, (GLuint)i, sizeof name, NULL,
                                 name);
        printf("%s[\"%s\", %d]", printed++ ? ", " : "", name, size);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)bound);
}

uint64_t resources_attribute_bytes(uint32_t vertices, uint32_t instances)
{
    uint64_t bytes = 0;
    uint32_t counted = 0; /* a bit for each binding */
    for (GLuint attribute = 0; attribute < 16; attribute++) {
        GLint enabled = 0, binding = 0, stride = 0, divisor = 0;
        glGetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        glGetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_BINDING, &binding);
        if (!enabled || counted >> binding & 1)
            continue;
        counted |= 1u << binding;
        glGetIntegeri_v(GL_VERTEX_BINDING_STRIDE, (GLuint)binding, &stride);
        glGetIntegeri_v(GL_VERTEX_BINDING_DIVISOR, (GLuint)binding, &divisor);
        bytes += (uint64_t)stride * (divisor ? instances / (uint32_t)divisor : vertices);
    }
    return bytes;
}
