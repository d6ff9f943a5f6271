/* A renderer's programs, each built when it is first needed and again when its variant changes. */
#ifndef TRN_GPU_SHADERS_H
#define TRN_GPU_SHADERS_H

#include "gpu/hooks.h"
#include "gpu/program.h"

/* Its address is its identity. */
typedef struct trn_shader {
    const char *compute, *vertex, *fragment;
    bool reads_recipe; /* in the direct height mode, all do */
    bool holes;
} trn_shader;

/* What the text of shaders depends on. All but the hooks become TRN_ macros. */
typedef struct trn_variant {
    int features; /* TRN_USES_ bits */
    int direct, chunk_cells, normal_shift;
    int shading, output, show;
    int shadows, pictures;
    int surface_hooks, height_hook; /* their editions; 0 where a shader has none */
} trn_variant;

typedef struct trn_built_shader {
    const trn_shader *shader;
    terrain_pass pass;
    trn_variant variant;
    GLuint program;
} trn_built_shader;

typedef struct trn_shaders {
    trn_gpu *gpu;
    trn_variant variant;
    const trn_hooks *hooks; /* never NULL */
    trn_built_shader built[24];
    size_t count;
} trn_shaders;

/* Makes the shader's program current, building it if need be. A failure keeps the old program. */
terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error);

/* Whether the shader would compile and link with other hooks. It changes no GL state. */
terrain_result trn_shaders_try(const trn_shaders *shaders, const trn_hooks *hooks,
                               const trn_shader *shader, terrain_pass pass, terrain_error *error);

/* Leaves out what the shader does not depend on, so that a change there does not rebuild it. */
trn_variant trn_shaders_variant(const trn_shaders *shaders, const trn_shader *shader);

/* Appends the variant's macros. */
void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text);

void trn_shaders_destroy(trn_shaders *shaders);

#endif
