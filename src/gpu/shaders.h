/* A renderer's programs, each built when it is first needed and again when its variant changes. */
#ifndef TRN_GPU_SHADERS_H
#define TRN_GPU_SHADERS_H

#include "gpu/program.h"

/* Its address is its identity. */
typedef struct trn_shader {
    const char *compute, *vertex, *fragment;
    bool reads_recipe; /* in the direct height mode, all do */
    bool holes;
} trn_shader;

/* What the text of shaders depends on. Each becomes a TRN_ macro. */
typedef struct trn_variant {
    int features; /* TRN_USES_ bits */
    int direct, chunk_cells, normal_shift;
    int shading, output, show;
    int shadows, pictures;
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
    const trn_source *overrides; /* a game's hooks, or NULL */
    trn_built_shader built[24];
    size_t count;
} trn_shaders;

/* Makes the shader's program current, building it if need be. A failure keeps the old program. */
terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error);

void trn_shaders_destroy(trn_shaders *shaders);

#endif
