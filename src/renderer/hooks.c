/* Takes a game's hooks, and its world's, once they are known to compile. */
#include <terrain/hooks.h>

#include "renderer/renderer.h"
#include "water/water.h"

static const struct hooked_layer {
    uint32_t layer;
    const trn_shader *shader;
} hooked_layers[] = {
    {TERRAIN_LAYER_GROUND, &trn_ground_shader},
    {TERRAIN_LAYER_GRASS, &trn_curved_blade_shader},
    {TERRAIN_LAYER_WATER, &trn_water_shader},
};

terrain_hooks terrain_hooks_defaults(void)
{
    return (terrain_hooks){0};
}

terrain_result trn_scene_check_hooks(const trn_scene *scene, const trn_hooks *hooks,
                                     terrain_error *error)
{
    const bool drawn = trn_hooks_on_surfaces(hooks) ||
                       (hooks->texts[TRN_HOOK_HEIGHT] && trn_field_is_direct(&scene->field));
    for (size_t i = 0; drawn && i < TRN_COUNT(hooked_layers); i++) {
        const struct hooked_layer *hooked = &hooked_layers[i];
        if (!(scene->config.layers & hooked->layer))
            continue;
        TRN_TRY(
            trn_shaders_try(&scene->shaders, hooks, hooked->shader, TERRAIN_PASS_FORWARD, error));
        if (hooks->texts[TRN_HOOK_GBUFFER] && hooked->layer != TERRAIN_LAYER_WATER)
            TRN_TRY(trn_shaders_try(&scene->shaders, hooks, hooked->shader, TERRAIN_PASS_GBUFFER,
                                    error));
    }
    return TERRAIN_OK;
}

/* Keeps `wanted` or the renderer's own hooks, as `result` says, and frees the others. */
static terrain_result settle(terrain_renderer *renderer, const trn_hooks *wanted,
                             terrain_result result)
{
    const trn_hooks old = renderer->hooks;
    if (result == TERRAIN_OK)
        renderer->hooks = *wanted;
    trn_hooks_free(result == TERRAIN_OK ? &old : wanted, &renderer->hooks,
                   &renderer->gpu.allocator);
    return result;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static terrain_result take_texts(const terrain_renderer *renderer, const terrain_hooks *hooks,
                                 trn_hooks *wanted, terrain_error *error)
{
    const char *const texts[TRN_HOOK_HEIGHT] = {hooks->shared, hooks->ground, hooks->blade,
                                                hooks->light,  hooks->fog,    hooks->gbuffer};
    bool changed = false;
    for (trn_hook hook = 0; hook < TRN_HOOK_HEIGHT; hook++) {
        if (same_text(texts[hook], wanted->texts[hook]))
            continue;
        TRN_TRY(trn_hooks_copy(wanted, hook, texts[hook], &renderer->gpu.allocator, error));
        changed = true;
    }
    wanted->surface_edition += changed;
    return changed ? trn_scene_check_hooks(renderer->scene, wanted, error) : TERRAIN_OK;
}

terrain_result terrain_renderer_set_hooks(terrain_renderer *renderer, const terrain_hooks *hooks,
                                          terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(hooks, error);
    trn_hooks wanted = renderer->hooks;
    wanted.set_uniforms = hooks->set_uniforms;
    wanted.user = hooks->user;
    return settle(renderer, &wanted, take_texts(renderer, hooks, &wanted, error));
}

void terrain_renderer_refresh_heights(terrain_renderer *renderer)
{
    if (renderer)
        renderer->scene->field.outdated = true;
}

static terrain_result take_height_hook(const terrain_renderer *renderer,
                                       const terrain_height_hook *hook, trn_hooks *wanted,
                                       terrain_error *error)
{
    wanted->height_edition++;
    wanted->height_range[0] = hook->minimum;
    wanted->height_range[1] = hook->maximum;
    TRN_TRY(trn_hooks_copy(wanted, TRN_HOOK_HEIGHT, hook->glsl, &renderer->gpu.allocator, error));
    if (!hook->glsl)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_try(&renderer->scene->shaders, wanted, &trn_readback_shader, 0, error));
    return trn_field_is_direct(&renderer->scene->field)
               ? trn_scene_check_hooks(renderer->scene, wanted, error)
               : TERRAIN_OK;
}

static bool same_on_gpu(const terrain_height_hook *a, const terrain_height_hook *b)
{
    return same_text(a->glsl, b->glsl) &&
           (!a->glsl || (a->minimum == b->minimum && a->maximum == b->maximum));
}

terrain_result trn_renderer_follow_height_hook(terrain_renderer *renderer, terrain_error *error)
{
    trn_world_state *state = renderer->world->state, *seen = renderer->seen_state;
    if (state == seen)
        return TERRAIN_OK;
    terrain_result result = TERRAIN_OK;
    if (!seen || !same_on_gpu(&state->config.height_hook, &seen->config.height_hook)) {
        trn_hooks wanted = renderer->hooks;
        result = settle(renderer, &wanted,
                        take_height_hook(renderer, &state->config.height_hook, &wanted, error));
    }
    if (result != TERRAIN_ERROR_MEMORY) {
        renderer->seen_state = trn_shared_retain(state);
        trn_shared_release(seen);
    }
    return result;
}
