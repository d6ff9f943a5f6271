#include "renderer/core.h"

#include "gpu/lazy.h"
#include "kernels/uses.h"

enum {
    MOST_SHADERS = 64 /* of the field and all features together */
};

terrain_result trn_core_create(trn_core *core, const terrain_world *world, terrain_error *error)
{
    const trn_uniform_group *const own[TRN_VIEW_GROUPS] = {
        &trn_camera_uniforms, &trn_lod_uniforms,   &trn_shadow_uniforms,
        &trn_wind_uniforms,   &trn_light_uniforms, &trn_before_uniforms};
    memcpy(core->groups, own, sizeof own);
    core->world = world;
    core->programs = (trn_programs){&core->gpu, &core->hooks, core->groups, NULL};
    core->value_offsets[0] = sizeof(trn_view_values);
    for (int i = 0, groups = TRN_VIEW_GROUPS; i < TRN_FEATURE_COUNT; i++) {
        const trn_feature *feature = trn_features[i];
        core->value_offsets[i + 1] = core->value_offsets[i];
        if (feature->uniforms) {
            core->groups[groups++] = feature->uniforms;
            core->value_offsets[i + 1] += trn_uniform_group_size(feature->uniforms);
        }
        if (feature->kept_size) {
            core->kept[i] = trn_allocate(&core->gpu.allocator, 1, feature->kept_size, error);
            if (!core->kept[i])
                return TERRAIN_ERROR_MEMORY;
        }
    }
    TRN_TRY(trn_lazy_create(&core->gpu, error));
    trn_shaders shaders = {.gpu = &core->gpu, .programs = &core->programs};
    return trn_field_inputs_create(&core->inputs, &shaders, error);
}

void trn_core_release(trn_core *core, bool all)
{
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        if (core->kept[i] && trn_features[i]->release)
            trn_features[i]->release(core->kept[i], &core->gpu, all);
}

void trn_core_destroy(trn_core *core)
{
    trn_core_release(core, true);
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        trn_free(&core->gpu.allocator, core->kept[i]);
    trn_field_inputs_destroy(&core->inputs, &core->gpu);
    trn_programs_trim(&core->programs, NULL);
    trn_lazy_destroy(&core->gpu);
    trn_hooks_free(&core->hooks, &(trn_hooks){0}, &core->gpu.allocator);
}

trn_shaders trn_core_shaders(trn_core *core, const terrain_renderer_config *config)
{
    return (trn_shaders){.gpu = &core->gpu,
                         .programs = &core->programs,
                         .variant = trn_field_variant(core->world, &core->inputs, config)};
}

/* Lists the shaders that `config` may use, and returns their number. */
static int list_shaders(const trn_core *core, const terrain_renderer_config *config,
                        const trn_shader *list[MOST_SHADERS])
{
    const trn_shader *const *sources[2 + TRN_FEATURE_COUNT] = {0};
    if (trn_config_has_ground(config)) {
        sources[0] = config->height_mode == TERRAIN_HEIGHT_CACHED ? trn_cache_shaders : NULL;
        sources[1] = config->shadow_size ? trn_shadow_shaders : NULL;
    }
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        sources[2 + i] =
            trn_feature_is_on(trn_features[i], config) ? trn_features[i]->shaders : NULL;

    int count = 0;
    for (size_t i = 0; i < TRN_COUNT(sources); i++)
        for (const trn_shader *const *shader = sources[i]; shader && *shader; shader++)
            if (count < MOST_SHADERS &&
                (!(*shader)->wanted || (*shader)->wanted(&core->world->state->config, config)))
                list[count++] = *shader;
    return count;
}

/* Those of `passes` in which a shader is used. A dispatch counts as the forward pass's, always. */
static uint32_t passes_of(const trn_shader *shader, uint32_t passes)
{
    const uint32_t forward = 1u << TERRAIN_PASS_FORWARD;
    return shader->compute ? forward : passes & (shader->passes ? shader->passes : forward);
}

static terrain_result advance_all(trn_shaders *shaders, const trn_shader *const *list, int count,
                                  uint32_t passes, trn_build_step *step, terrain_error *error)
{
    for (int i = 0; i < count; i++)
        for (terrain_pass pass = TERRAIN_PASS_FORWARD; pass <= TERRAIN_PASS_GBUFFER; pass++)
            if (passes_of(list[i], passes) >> pass & 1)
                TRN_TRY(trn_shaders_advance(shaders, list[i], pass, step, error));
    return TERRAIN_OK;
}

terrain_result trn_core_advance(trn_core *core, const terrain_renderer_config *config,
                                uint32_t passes, trn_build_step *step, terrain_error *error)
{
    const trn_shader *list[MOST_SHADERS];
    const int count = list_shaders(core, config, list);
    trn_shaders shaders = trn_core_shaders(core, config);
    TRN_TRY(advance_all(&shaders, list, count, passes, step, error));
    if (shaders.variant.features & TRN_USES_EDITS)
        return TERRAIN_OK;
    /* The direct mode has other programs for after the first edit: see trn_field_variant. */
    shaders.variant.features |= TRN_USES_EDITS;
    return advance_all(&shaders, list, count, passes, step, error);
}

terrain_result trn_core_prepare_compute(trn_core *core, const terrain_renderer_config *config,
                                        terrain_error *error)
{
    const trn_shader *list[MOST_SHADERS];
    const int count = list_shaders(core, config, list);
    trn_shaders shaders = trn_core_shaders(core, config);
    for (int i = 0; i < count; i++)
        if (list[i]->compute)
            TRN_TRY(trn_shaders_prepare(&shaders, list[i], TERRAIN_PASS_FORWARD, error));
    return TERRAIN_OK;
}

terrain_result trn_core_check_hooks(trn_core *core, const terrain_renderer_config *config,
                                    const trn_hooks *hooks, terrain_error *error)
{
    const trn_shaders shaders = trn_core_shaders(core, config);
    if (!trn_hooks_on_surfaces(hooks) && !(hooks->texts[TRN_HOOK_HEIGHT] && shaders.variant.direct))
        return TERRAIN_OK;
    const trn_shader *list[MOST_SHADERS];
    const int count = list_shaders(core, config, list);
    for (int i = 0; i < count; i++) {
        if (!list[i]->calls_hooks)
            continue;
        TRN_TRY(trn_shaders_try(&shaders, hooks, list[i], TERRAIN_PASS_FORWARD, error));
        if (hooks->texts[TRN_HOOK_GBUFFER] && list[i]->passes >> TERRAIN_PASS_GBUFFER & 1)
            TRN_TRY(trn_shaders_try(&shaders, hooks, list[i], TERRAIN_PASS_GBUFFER, error));
    }
    return TERRAIN_OK;
}
