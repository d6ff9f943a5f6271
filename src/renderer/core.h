/* The part of a renderer that no setting rebuilds: its context, programs and hooks, and what the
 * features keep. */
#ifndef TRN_RENDERER_CORE_H
#define TRN_RENDERER_CORE_H

#include "field/field.h"
#include "field/focus.h"
#include "field/shadows.h"
#include "renderer/features.h"
#include "scene/light.h"
#include "scene/motion.h"
#include "scene/wind.h"

/* The values of one view that belong to no feature. Each feature's own follow them in memory. */
typedef struct trn_view_values {
    trn_camera_values camera;
    trn_lod_values lod;
    trn_shadow_values shadow;
    trn_wind_values wind;
    trn_light_values light;
    trn_before_values before;
} trn_view_values;

enum {
    TRN_VIEW_GROUPS = 6
};

typedef struct trn_core {
    trn_gpu gpu;
    const terrain_world *world;
    trn_hooks hooks;
    trn_programs programs;
    trn_field_inputs inputs;
    void *kept[TRN_FEATURE_COUNT];

    const trn_uniform_group *groups[TRN_VIEW_GROUPS + TRN_FEATURE_COUNT + 1];
    size_t value_offsets[TRN_FEATURE_COUNT + 1]; /* of each feature's; the last is their end */
} trn_core;

/* `core` is zeroed but for its loaded gpu. After a failure, destroy it. Both need a guard. */
terrain_result trn_core_create(trn_core *core, const terrain_world *world, terrain_error *error);
void trn_core_destroy(trn_core *core);

/* Has each feature free what it keeps: see trn_feature.release. */
void trn_core_release(trn_core *core, bool all);

/* The programs as `config` would see them, over the world as it is now. */
trn_shaders trn_core_shaders(trn_core *core, const terrain_renderer_config *config);

/* Takes one step toward having every program that `config` may use in `passes`. */
terrain_result trn_core_advance(trn_core *core, const terrain_renderer_config *config,
                                uint32_t passes, trn_build_step *step, terrain_error *error);

/* Builds every compute program that an update may use, so that it cannot fail half way. */
terrain_result trn_core_prepare_compute(trn_core *core, const terrain_renderer_config *config,
                                        terrain_error *error);

/* Whether the shaders that `config` draws with compile with `hooks`. */
terrain_result trn_core_check_hooks(trn_core *core, const terrain_renderer_config *config,
                                    const trn_hooks *hooks, terrain_error *error);

#endif
