/* A renderer's programs, each built when it is first needed and again when its variant changes. */
#ifndef TRN_GPU_SHADERS_H
#define TRN_GPU_SHADERS_H

#include "gpu/hooks.h"
#include "gpu/program.h"
#include "gpu/uniforms.h"

/* Its address is its identity. */
typedef struct trn_shader {
    const char *compute, *vertex, *fragment;
    const char *defines;         /* or NULL */
    const trn_uniform *uniforms; /* its own, for trn_shaders_send; or NULL */
    bool reads_recipe;           /* in the direct height mode, all do */
    bool lights;                 /* a compute shader that depends on the shading and the output */
} trn_shader;

/* What the text of shaders depends on. All but the editions become TRN_ macros. */
typedef struct trn_variant {
    int features; /* TRN_USES_ bits */
    int direct, chunk_cells, normal_shift;
    int shading, output, show;
    int shadows, pictures;
    int hooked;                     /* any hook on surfaces is set */
    int surface_hooks, height_hook; /* their editions; 0 where a shader has none */
} trn_variant;

typedef struct trn_built_shader {
    const trn_shader *shader;
    terrain_pass pass;
    trn_variant variant;
    GLuint program;
    trn_uniform_places view_places, own_places;
} trn_built_shader;

typedef struct trn_shaders {
    trn_gpu *gpu;
    trn_variant variant;
    const trn_hooks *hooks;           /* never NULL */
    const trn_uniform *view_uniforms; /* that any shader may read */
    const void *view;                 /* their values, once there are any */
    trn_built_shader built[24], *current;
    size_t count;
} trn_shaders;

/* Builds the shader's program if need be. A failure keeps the old program. */
terrain_result trn_shaders_prepare(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, terrain_error *error);

/* Prepares it, makes it current, and sends it the view. */
terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error);

/* Sends the current shader its own uniforms. */
void trn_shaders_send(const trn_shaders *shaders, const void *values);

/* Whether the shader would compile and link with other hooks. It changes no GL state. */
terrain_result trn_shaders_try(const trn_shaders *shaders, const trn_hooks *hooks,
                               const trn_shader *shader, terrain_pass pass, terrain_error *error);

/* Leaves out what the shader does not depend on, so that a change there does not rebuild it. */
trn_variant trn_shaders_variant(const trn_shaders *shaders, const trn_shader *shader);

/* Appends the variant's macros. */
void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text);

void trn_shaders_destroy(trn_shaders *shaders);

#endif
