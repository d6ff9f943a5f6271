#include "gpu/uniforms.h"

void trn_uniforms_find(const trn_gl *gl, GLuint program, const trn_uniform *list,
                       trn_uniform_places *places)
{
    places->list = list;
    for (int i = 0; list && list[i].name; i++)
        places->locations[i] = gl->GetUniformLocation(program, list[i].name);
}

void trn_uniforms_send(const trn_gl *gl, const trn_uniform_places *places, const void *values)
{
    for (int i = 0; places->list && places->list[i].name; i++) {
        const trn_uniform *uniform = &places->list[i];
        const GLint location = places->locations[i];
        const void *value = (const char *)values + uniform->offset;
        const GLsizei vectors = (GLsizei)(uniform->size / sizeof(GLfloat[4]));
        if (location < 0)
            continue;
        if (uniform->type == GL_FLOAT_MAT4)
            gl->UniformMatrix4fv(location, vectors / 4, GL_FALSE, value);
        else if (uniform->type == GL_INT_VEC4)
            gl->Uniform4iv(location, vectors, value);
        else
            gl->Uniform4fv(location, vectors, value);
    }
}
