/* What a frame cost, and the governor that answers to it. */
#include "grass/grass.h"
#include "renderer/renderer.h"

#define LEAST_SCALE 0.15f

terrain_stats terrain_renderer_stats(const terrain_renderer *renderer)
{
    if (!renderer)
        return (terrain_stats){0};
    terrain_stats stats = renderer->stats;
    stats.draws = renderer->core.gpu.draws;
    stats.dispatches = renderer->core.gpu.dispatches;
    stats.gpu_bytes = renderer->core.gpu.bytes;
    return stats;
}

terrain_result terrain_renderer_count_blades(terrain_renderer *renderer, uint32_t slot,
                                             terrain_blade_count *count, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(count, error);
    if (slot >= renderer->config.view_slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "slot is %u, but render.view_slots is %u",
                        (unsigned)slot, (unsigned)renderer->config.view_slots);
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result =
        trn_grass_count(&renderer->setup->features[TRN_FEATURE_GRASS], slot, count, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

/* It backs off quickly and returns slowly, in steps too small to see, and rests between 85% and
 * 100% of the target so that it does not hunt. */
void terrain_renderer_report_frame_time(terrain_renderer *renderer, double seconds)
{
    if (!renderer || !(seconds >= 0.0))
        return;
    const double target = renderer->config.target_frame_time;
    renderer->frame_time += 0.15 * (fmin(seconds, 2.0 * target) - renderer->frame_time);
    float scale = renderer->stats.governor_scale;
    if (renderer->frame_time > target)
        scale *= 0.985f;
    else if (renderer->frame_time < 0.85 * target)
        scale *= 1.005f;
    renderer->stats.governor_scale = target > 0.0 ? trn_clamp(scale, LEAST_SCALE, 1.0f) : 1.0f;
}
