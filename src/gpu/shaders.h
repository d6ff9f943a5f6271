/* A renderer's programs. A shader is a pair of files, or one; a program is a shader built for one
 * pass and one variant. Programs of several variants live side by side, so that a game can build
 * another quality's behind its loading screen, and going back to one costs nothing. */
#ifndef TRN_GPU_SHADERS_H
#define TRN_GPU_SHADERS_H

#include "gpu/hooks.h"
#include "gpu/program.h"
#include "gpu/uniforms.h"

#define TRN_ALL_PASSES                                                                             \
    (1u << TERRAIN_PASS_FORWARD | 1u << TERRAIN_PASS_DEPTH | 1u << TERRAIN_PASS_GBUFFER)

/* Its address is its identity. */
typedef struct trn_shader {
    const char *compute, *vertex, *fragment;
    const char *defines;               /* or NULL */
    const trn_uniform_group *uniforms; /* its own, for trn_shaders_send; or NULL */
    uint32_t passes;                   /* a bit for each that it draws in; 0 for the forward one */
    bool reads_recipe;                 /* in the direct height mode, all do that read the ground */
    bool standalone;                   /* it reads nothing of the ground, in either mode */
    bool lights;      /* a compute shader that depends on the shading and the output */
    bool calls_hooks; /* a game's new hooks are tried on it before they are taken */

    /* Whether it may be used with these settings; NULL for always. Only then is it built ahead. */
    bool (*wanted)(const terrain_world_config *world, const terrain_renderer_config *config);

    const trn_override *stand_in; /* one file to replace, for the benchmark's baselines; or NULL */
} trn_shader;

/* What the text of shaders depends on. All but the editions become TRN_ macros. */
typedef struct trn_variant {
    int features, kinds; /* see kernels/uses.h */
    int direct, chunk_cells, normal_shift;
    int shading, output, show;
    int shadows, pictures;
    int motion;                     /* the G-buffer pass writes motion vectors */
    int hooked;                     /* any hook on surfaces is set */
    int surface_hooks, height_hook; /* their editions; 0 where a shader has none */
} trn_variant;

typedef struct trn_built_shader trn_built_shader;

typedef struct trn_programs {
    trn_gpu *gpu;
    const trn_hooks *hooks;                 /* never NULL */
    const trn_uniform_group *const *groups; /* that every shader may read; ends with NULL */
    trn_built_shader *latest;               /* a list, from the one that was asked for last */
} trn_programs;

/* The programs as one configuration sees them. */
typedef struct trn_shaders {
    trn_gpu *gpu;
    trn_programs *programs;
    trn_variant variant;
    const void *values;              /* of the groups, once a view has been described */
    const trn_built_shader *current; /* since trn_shaders_use */
} trn_shaders;

/* Builds the shader's program, if need be, and waits for it. */
terrain_result trn_shaders_prepare(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, terrain_error *error);

/* Prepares it, makes it current, and sends it the view's values. */
terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error);

/* Sends the current shader its own uniforms. */
void trn_shaders_send(const trn_shaders *shaders, const void *values);

/* One short step through a list of programs. Starts zeroed. */
typedef struct trn_build_step {
    int ready, total;
    bool worked; /* this step has taken its one turn at slow work */
} trn_build_step;

/* Counts the shader's program in `step`, and moves it along: on the driver's threads if it has any,
 * and otherwise only if the step has built none yet. */
terrain_result trn_shaders_advance(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, trn_build_step *step, terrain_error *error);

/* Whether the shader would compile and link with other hooks. It changes no GL state. */
terrain_result trn_shaders_try(const trn_shaders *shaders, const trn_hooks *hooks,
                               const trn_shader *shader, terrain_pass pass, terrain_error *error);

/* Leaves out what the shader does not depend on, so that a change there does not rebuild it. */
trn_variant trn_variant_for(trn_variant variant, const trn_hooks *hooks, const trn_shader *shader);

/* Appends the variant's macros. */
void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text);

/* Deletes the programs that `shaders` would not use; all of them if it is NULL. */
void trn_programs_trim(trn_programs *programs, const trn_shaders *shaders);

#endif
