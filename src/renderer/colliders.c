/* The public calls for colliders that the GPU computes. */
#include "renderer/hooks.h"
#include "world/colliders/collider.h"

terrain_result terrain_renderer_request_collider(terrain_renderer *renderer,
                                                 const terrain_collider_config *config,
                                                 terrain_chunk chunk, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(config, error);
    TRN_TRY(trn_collider_check(config, chunk, error));
    TRN_TRY(trn_config_check_ground(&renderer->config, error));
    if (renderer->readback.count == TERRAIN_MAX_READBACKS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%d colliders are waiting: call terrain_renderer_poll_collider",
                        TERRAIN_MAX_READBACKS);
    TRN_TRY(trn_renderer_follow_height_hook(renderer, error));

    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    terrain_result result = trn_setup_build(renderer->setup, error);
    if (result == TERRAIN_OK)
        result = trn_readback_request(&renderer->readback, &renderer->setup->field, config, chunk,
                                      error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

terrain_result terrain_renderer_poll_collider(terrain_renderer *renderer,
                                              const terrain_collider **collider,
                                              terrain_error *error)
{
    TRN_REQUIRE(collider, error);
    *collider = NULL;
    TRN_REQUIRE(renderer, error);
    return trn_readback_poll(&renderer->readback, &renderer->core.gpu, collider, error);
}
