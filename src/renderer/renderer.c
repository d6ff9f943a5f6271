/* A renderer's life: creating, configuring and destroying it. */
#include "renderer/renderer.h"

terrain_result terrain_renderer_create(const terrain_world *world,
                                       const terrain_renderer_config *config,
                                       terrain_renderer **renderer, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    *renderer = NULL;
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(config->get_proc_address, error);
    TRN_TRY(trn_allocator_check(&config->allocator, error));
    TRN_TRY(trn_renderer_config_check(config, error));

    terrain_renderer *created = trn_allocate(&config->allocator, 1, sizeof *created, error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->world = world;
    created->stats = (terrain_stats){.pending_chunks = 1, .governor_scale = 1.0f};
    terrain_result result =
        trn_gpu_load(&created->gpu, config->get_proc_address, &config->allocator, error);
    if (result == TERRAIN_OK) {
        trn_guard guard;
        trn_guard_enter(&guard, &created->gpu, TRN_GUARD_COMPUTE, config->restore_state);
        result = trn_scene_create(created, config, &created->scene, error);
        trn_guard_leave(&guard, &created->gpu);
    }
    if (result != TERRAIN_OK) {
        trn_free(&config->allocator, created);
        return result;
    }
    result = trn_renderer_follow_height_hook(created, error);
    if (result != TERRAIN_OK) {
        terrain_renderer_destroy(created);
        return result;
    }
    trn_log(&config->logger, "drawing with %s; %.1f MB of GPU memory",
            (const char *)created->gpu.gl.GetString(GL_RENDERER), (double)created->gpu.bytes / 1e6);
    *renderer = created;
    return TERRAIN_OK;
}

void terrain_renderer_destroy(terrain_renderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->release_plates)
        renderer->release_plates(renderer, renderer->gpu.lost);
    trn_readback_destroy(&renderer->readback, &renderer->gpu);
    trn_scene_destroy(renderer->scene, &renderer->gpu);
    trn_hooks_free(&renderer->hooks, &(trn_hooks){0}, &renderer->gpu.allocator);
    trn_shared_release(renderer->seen_state);
    trn_free(&renderer->gpu.allocator, renderer);
}

void terrain_renderer_abandon(terrain_renderer *renderer)
{
    if (renderer)
        renderer->gpu.lost = true;
    terrain_renderer_destroy(renderer);
}

/* Moves what a game has handed to the old scene into the new one. */
static void hand_over(trn_scene *from, trn_scene *to)
{
    trn_field_preview_plates(&to->field, from->field.plates_texture, from->field.plates_parameters);
    if (!from->ground.details.name || !to->ground.details.name)
        return;
    const trn_ground fresh = to->ground;
    to->ground = from->ground;
    from->ground = fresh;
    memcpy(to->field.materials, from->field.materials, sizeof to->field.materials);
    to->shaders.variant.pictures = from->shaders.variant.pictures;
}

terrain_result terrain_renderer_configure(terrain_renderer *renderer,
                                          const terrain_renderer_config *config,
                                          terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_renderer_config_check(config, error));
    trn_scene *old = renderer->scene;
    terrain_renderer_config wanted = *config;
    wanted.get_proc_address = old->config.get_proc_address;
    wanted.allocator = old->config.allocator;
    wanted.logger = old->config.logger;
    if (trn_scene_suits(old, &wanted)) {
        old->config = wanted;
        if (wanted.target_frame_time == 0.0f)
            renderer->stats.governor_scale = 1.0f;
        return TERRAIN_OK;
    }

    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = trn_scene_create(renderer, &wanted, &renderer->scene, error);
    if (result == TERRAIN_OK) {
        hand_over(old, renderer->scene);
        trn_scene_destroy(old, &renderer->gpu);
        renderer->stats.pending_chunks = 1;
    }
    trn_guard_leave(&guard, &renderer->gpu);
    return result;
}

const terrain_renderer_config *terrain_renderer_get_config(const terrain_renderer *renderer)
{
    return renderer ? &renderer->scene->config : NULL;
}
