#include "gpu/uniforms.h"

#include <stdio.h>

static const struct {
    const char *name;
    size_t size, alignment; /* the latter in std140, outside an array */
} types[] = {
    [TRN_TYPE_float] = {"float", 4, 4},   [TRN_TYPE_vec2] = {"vec2", 8, 8},
    [TRN_TYPE_vec3] = {"vec3", 12, 16},   [TRN_TYPE_vec4] = {"vec4", 16, 16},
    [TRN_TYPE_int] = {"int", 4, 4},       [TRN_TYPE_ivec2] = {"ivec2", 8, 8},
    [TRN_TYPE_ivec3] = {"ivec3", 12, 16}, [TRN_TYPE_ivec4] = {"ivec4", 16, 16},
    [TRN_TYPE_mat4] = {"mat4", 64, 16},
};

static int elements(const trn_uniform *uniform)
{
    return uniform->length ? uniform->length : 1;
}

static size_t size_of(const trn_uniform *uniform)
{
    return types[uniform->type].size * (size_t)elements(uniform);
}

size_t trn_uniform_group_size(const trn_uniform_group *group)
{
    size_t size = 0;
    for (const trn_uniform *uniform = group->uniforms; uniform->name; uniform++)
        size += size_of(uniform);
    return size;
}

size_t trn_uniforms_count(const trn_uniform_group *const *groups)
{
    size_t count = 0;
    for (; *groups; groups++)
        for (const trn_uniform *uniform = (*groups)->uniforms; uniform->name; uniform++)
            count++;
    return count;
}

void trn_uniforms_declare(const trn_uniform_group *const *groups, const char *qualifier,
                          trn_text *text)
{
    for (; *groups; groups++) {
        for (const trn_uniform *uniform = (*groups)->uniforms; uniform->name; uniform++) {
            trn_text_format(text, "%s %s %s %s%s", qualifier, uniform->precision,
                            types[uniform->type].name, (*groups)->prefix, uniform->name);
            if (uniform->length)
                trn_text_format(text, "[%d]", uniform->length);
            trn_text_format(text, ";\n");
        }
    }
}

size_t trn_uniforms_find(const trn_gl *gl, GLuint program, const trn_uniform_group *const *groups,
                         trn_uniform_place *places)
{
    size_t count = 0, offset = 0;
    for (; *groups; groups++) {
        for (const trn_uniform *uniform = (*groups)->uniforms; uniform->name; uniform++) {
            char name[96];
            snprintf(name, sizeof name, "%s%s", (*groups)->prefix, uniform->name);
            const GLint location = gl->GetUniformLocation(program, name);
            if (location >= 0)
                places[count++] = (trn_uniform_place){uniform, location, (uint32_t)offset};
            offset += size_of(uniform);
        }
    }
    return count;
}

void trn_uniforms_send(const trn_gl *gl, const trn_uniform_place *places, size_t count,
                       const void *values)
{
    const PFNGLUNIFORM1FVPROC floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                          gl->Uniform4fv};
    const PFNGLUNIFORM1IVPROC integers[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
    for (const trn_uniform_place *place = places; place < places + count; place++) {
        const trn_uniform_type type = place->uniform->type;
        const GLsizei length = elements(place->uniform);
        const void *value = (const char *)values + place->offset;
        if (type == TRN_TYPE_mat4)
            gl->UniformMatrix4fv(place->location, length, GL_FALSE, value);
        else if (type >= TRN_TYPE_int)
            integers[type - TRN_TYPE_int](place->location, length, value);
        else
            floats[type](place->location, length, value);
    }
}

static size_t round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

size_t trn_uniforms_pack(const trn_uniform_group *const *groups, const void *values, void *block)
{
    size_t from = 0, to = 0;
    for (; *groups; groups++) {
        for (const trn_uniform *uniform = (*groups)->uniforms; uniform->name; uniform++) {
            /* Each element of an array takes whole vectors. */
            const size_t size = types[uniform->type].size;
            const size_t stride = uniform->length ? round_up(size, sizeof(vec4)) : size;
            to = round_up(to, uniform->length ? sizeof(vec4) : types[uniform->type].alignment);
            for (int i = 0; i < elements(uniform); i++, from += size, to += stride)
                if (block)
                    memcpy((char *)block + to, (const char *)values + from, size);
        }
    }
    return round_up(to, sizeof(vec4));
}
