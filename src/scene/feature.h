/* A feature: one thing that the renderer draws, such as grass or the sky. It owns its programs,
 * uniforms and textures, and knows no other feature. renderer/features.c has the table of them.
 *
 * A feature has two pieces of memory, which the renderer allocates zeroed:
 * - Its *state* is built for one config. While a game changes quality, two states live and are
 *   updated side by side, and the old one is drawn until the new one has settled.
 * - What it *keeps* lasts as long as the renderer: what a game handed it, and what is slow to make.
 *
 * Any of the functions may be NULL. All run inside a trn_guard. */
#ifndef TRN_SCENE_FEATURE_H
#define TRN_SCENE_FEATURE_H

#include "gpu/shaders.h"
#include "scene/budget.h"
#include "scene/camera.h"

/* What a feature is given at all times. The pointers last as long as its state. */
typedef struct trn_context {
    trn_gpu *gpu;
    trn_shaders *shaders;
    const terrain_world *world;
    const terrain_renderer_config *config; /* its between-frames settings change under it */
    void *state, *kept;
    int chunk_capacity; /* chunks' slots in the cache lie below this */
} trn_context;

/* One view, in an update or a draw. */
typedef struct trn_frame {
    const terrain_view *view; /* its slot, pass and time */
    const trn_camera *camera;
    const struct trn_selection *ground; /* the ground as this view draws it: field/selection.h */
    const trn_texture *shadow_map;      /* the one on TRN_UNIT_SHADOWS; zeroed without shadows */
    uint32_t detail_slot; /* whose detail and shadow map it has: its own, unless it borrows */
    float governor_scale; /* 1, or less while detail is held back */
    terrain_stats *stats; /* add what is drawn, and to pending_chunks what is left */

    /* In an update only. */
    bool unseen; /* nothing will be drawn from it, so work that lasts one frame can be left out */
    trn_budget *budget;
    const trn_texture **shared; /* by unit: see trn_feature.update_shared */
} trn_frame;

typedef struct trn_feature {
    uint32_t layer; /* its TERRAIN_LAYER_ bit. It has a state only while render.layers has that */
    bool always;    /* or regardless, since other shaders read what it makes */
    size_t state_size, kept_size;

    /* Ends with NULL. They are built ahead: those for compute before the first update. */
    const trn_shader *const *shaders;

    /* Every shader may read these, and a game's modules. They are 0 while it has no state. */
    const trn_uniform_group *uniforms;

    /* After a failure, destroy is still called. */
    terrain_result (*create)(const trn_context *context, terrain_error *error);
    void (*destroy)(const trn_context *context);

    /* Whether the state could serve another config's between-frames settings. */
    bool (*suits)(const trn_context *context, const terrain_renderer_config *config);

    /* The part of an update that may fail, such as allocating for a world that has changed. It
     * comes before any view changes, and a failure must leave what was drawn before still drawable.
     */
    terrain_result (*prepare)(const trn_context *context, terrain_error *error);

    /* Fills the struct of its uniforms, which is zeroed. */
    void (*describe)(const trn_context *context, const trn_frame *frame, void *values);

    /* The rest of an update, in this order. They fail only for a shader that is not declared.
     *
     * build_chunks follows the dispatches that built `count` chunks, whose jobs and pages are still
     * bound: see shaders/field/jobs.glsl. It is for a texture that holds something for each chunk.
     *
     * update_shared makes what other features' shaders read. A texture that it puts in
     * frame->shared is bound on that unit for all that follows, draws and modules included. */
    terrain_result (*build_chunks)(const trn_context *context, const trn_frame *frame, int count,
                                   terrain_error *error);
    terrain_result (*update_shared)(const trn_context *context, const trn_frame *frame,
                                    terrain_error *error);
    terrain_result (*update)(const trn_context *context, const trn_frame *frame,
                             terrain_error *error);

    /* Called in every pass. It finds depth tested and written, and no culling or blending; the
     * renderer puts that back afterwards. */
    terrain_result (*draw)(const trn_context *context, const trn_frame *frame,
                           terrain_error *error);

    /* Frees what it keeps: at the renderer's end `all`, and when memory is short only what it can
     * make again. Then it has no state. */
    void (*release)(void *kept, trn_gpu *gpu, bool all);
} trn_feature;

#endif
