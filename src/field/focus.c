#include "field/focus.h"

const trn_uniform_group trn_lod_uniforms = TRN_UNIFORM_GROUP("trn_lod_", TRN_LOD_UNIFORMS);

enum {
    BEARINGS = 8
};

#define FIRST_RING 4.0f /* metres */
#define LAST_RING 16384.0f

/* The greatest of `count` heights on a ring. Interpolating keeps it from jumping as the
 * eye moves. */
static float highest_on_ring(const terrain_world *world, trn_grid_point center, float radius,
                             int count)
{
    trn_block block = {.count = 4 * count};
    float shares[BEARINGS][2];
    for (int i = 0; i < count; i++) {
        const float u = (float)center.u + radius * trn_sin_turns((float)i / BEARINGS);
        const float v = (float)center.v + radius * trn_sin_turns((float)i / BEARINGS + 0.25f);
        shares[i][0] = u - floorf(u);
        shares[i][1] = v - floorf(v);
        for (int corner = 0; corner < 4; corner++) {
            block.x[4 * i + corner] = center.x + (int32_t)floorf(u) + (corner & 1);
            block.z[4 * i + corner] = center.z + (int32_t)floorf(v) + (corner >> 1);
        }
    }
    float heights[TRN_BLOCK_SIZE], highest = -INFINITY;
    trn_world_heights(world, &block, heights);
    for (int i = 0; i < count; i++) {
        const float *corners = &heights[4 * i];
        highest =
            trn_max(highest, trn_mix(trn_mix(corners[0], corners[1], shares[i][0]),
                                     trn_mix(corners[2], corners[3], shares[i][0]), shares[i][1]));
    }
    return highest;
}

trn_focus trn_focus_make(const terrain_world *world, const trn_camera *camera, float reach,
                         float view_distance)
{
    const float spacing = world->state->config.spacing, eye = (float)camera->eye[1];
    trn_focus focus = {.place = camera->place, .reach = reach, .spacing = spacing, .zoom = 1.0f};
    memcpy(focus.position, camera->eye, sizeof focus.position);
    focus.view_distance = view_distance / spacing;
    focus.above_ground = eye - highest_on_ring(world, camera->place, 0.0f, 1);

    float nearest = focus.above_ground;
    for (int ring = 0;; ring++) {
        const float radius = ldexpf(FIRST_RING, ring);
        if (radius >= nearest || radius > LAST_RING)
            break;
        const float drop = eye - highest_on_ring(world, camera->place, radius / spacing, BEARINGS);
        nearest = trn_min(nearest, hypotf(radius, trn_max(drop, 0.0f)));
    }
    /* The rings miss some land, so the estimate is cut: land within 8 m is never coarsened. */
    focus.clearance = trn_max(0.85f * nearest - 8.0f, 0.0f) / spacing;
    return focus;
}
