#include "renderer/hooks.h"

#include <terrain/hooks.h>

terrain_hooks terrain_hooks_defaults(void)
{
    return (terrain_hooks){0};
}

/* Keeps `wanted` or the renderer's own hooks, as `result` says, and frees the others. */
static terrain_result settle(terrain_renderer *renderer, const trn_hooks *wanted,
                             terrain_result result)
{
    const trn_hooks old = renderer->core.hooks;
    if (result == TERRAIN_OK)
        renderer->core.hooks = *wanted;
    trn_hooks_free(result == TERRAIN_OK ? &old : wanted, &renderer->core.hooks,
                   &renderer->core.gpu.allocator);
    return result;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static terrain_result take_texts(terrain_renderer *renderer, const terrain_hooks *hooks,
                                 trn_hooks *wanted, terrain_error *error)
{
    const char *const texts[TRN_HOOK_HEIGHT] = {hooks->shared, hooks->ground, hooks->blade,
                                                hooks->light,  hooks->fog,    hooks->gbuffer};
    bool changed = false;
    for (trn_hook hook = 0; hook < TRN_HOOK_HEIGHT; hook++) {
        if (same_text(texts[hook], wanted->texts[hook]))
            continue;
        TRN_TRY(trn_hooks_copy(wanted, hook, texts[hook], &renderer->core.gpu.allocator, error));
        changed = true;
    }
    wanted->surface_edition += changed;
    return changed ? trn_core_check_hooks(&renderer->core, &renderer->config, wanted, error)
                   : TERRAIN_OK;
}

terrain_result terrain_renderer_set_hooks(terrain_renderer *renderer, const terrain_hooks *hooks,
                                          terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(hooks, error);
    trn_hooks wanted = renderer->core.hooks;
    wanted.set_uniforms = hooks->set_uniforms;
    wanted.user = hooks->user;
    return settle(renderer, &wanted, take_texts(renderer, hooks, &wanted, error));
}

void terrain_renderer_refresh_heights(terrain_renderer *renderer)
{
    if (renderer)
        renderer->core.inputs.heights_edition++;
}

static terrain_result take_height_hook(terrain_renderer *renderer, const terrain_height_hook *hook,
                                       trn_hooks *wanted, terrain_error *error)
{
    wanted->height_edition++;
    wanted->height_range[0] = hook->minimum;
    wanted->height_range[1] = hook->maximum;
    TRN_TRY(
        trn_hooks_copy(wanted, TRN_HOOK_HEIGHT, hook->glsl, &renderer->core.gpu.allocator, error));
    if (!hook->glsl)
        return TERRAIN_OK;
    const trn_shaders shaders = trn_core_shaders(&renderer->core, &renderer->config);
    TRN_TRY(trn_shaders_try(&shaders, wanted, &trn_readback_shader, TERRAIN_PASS_FORWARD, error));
    return shaders.variant.direct
               ? trn_core_check_hooks(&renderer->core, &renderer->config, wanted, error)
               : TERRAIN_OK;
}

static bool same_on_gpu(const terrain_height_hook *a, const terrain_height_hook *b)
{
    return same_text(a->glsl, b->glsl) &&
           (!a->glsl || (a->minimum == b->minimum && a->maximum == b->maximum));
}

terrain_result trn_renderer_follow_height_hook(terrain_renderer *renderer, terrain_error *error)
{
    trn_world_state *state = renderer->core.world->state, *seen = renderer->seen_state;
    if (state == seen)
        return TERRAIN_OK;
    terrain_result result = TERRAIN_OK;
    if (!seen || !same_on_gpu(&state->config.height_hook, &seen->config.height_hook)) {
        trn_hooks wanted = renderer->core.hooks;
        result = settle(renderer, &wanted,
                        take_height_hook(renderer, &state->config.height_hook, &wanted, error));
    }
    if (result != TERRAIN_ERROR_MEMORY) {
        renderer->seen_state = trn_shared_retain(state);
        trn_shared_release(seen);
    }
    return result;
}
