/* Colliders and placed objects. */
#include "promise.h"

static void colliders(terrain_world *world)
{
    terrain_collider_config config = terrain_collider_defaults();
    CHECK(config.cells == 64 && config.stride == 1);
    config.cells = 8;
    config.stride = 2;
    terrain_chunk chunk;
    CHECK(terrain_world_chunk(world, &config, -1, 9, &chunk) && chunk.x == -1 && chunk.z == 2);

    float heights[5 * 5], positions[3 * 5 * 5];
    uint8_t holes[4 * 4];
    uint32_t indices[6 * 4 * 4];
    terrain_collider patch;
    OK(terrain_world_collider(world, &config, chunk, heights, holes, &patch, &error));
    CHECK(patch.chunk.z == 2 && patch.origin[0] == -4 && patch.origin[1] == 0 &&
          patch.origin[2] == 8);
    CHECK(patch.size == 5 && patch.spacing == 1 && patch.error == 0);
    CHECK(patch.height_min == PLAIN_HEIGHT && patch.height_max == PLAIN_HEIGHT);
    CHECK(patch.heights[24] == PLAIN_HEIGHT && patch.hole_count == 0);
    CHECK(terrain_collider_mesh(&patch, positions, indices) == COUNT(indices));
    CHECK(positions[3] == 1 && positions[4] == PLAIN_HEIGHT && positions[5] == 0);

    terrain_edit hole = terrain_edit_defaults();
    hole.kind = TERRAIN_EDIT_HOLE;
    hole.x = -2.5;
    hole.z = 8.5;
    hole.radius = 0.5f;
    OK(terrain_world_add_edit(world, &hole, NULL, &error));
    OK(terrain_world_collider(world, &config, chunk, heights, holes, &patch, &error));
    CHECK(patch.hole_count == 1 && patch.holes[1] == 1);
    CHECK(terrain_collider_mesh(&patch, NULL, NULL) == COUNT(indices) - 6);
}

static const terrain_collider_event *one_event(terrain_collider_cache *cache,
                                               const terrain_world *world, size_t bodies)
{
    const terrain_body body = {.x = 16, .z = 48, .radius = 1};
    OK(terrain_collider_cache_update(cache, world, &body, bodies, &error));
    size_t count;
    const terrain_collider_event *event = terrain_collider_cache_events(cache, &count);
    CHECK(count == 1 && event->chunk.x == 0 && event->chunk.z == 1 && event->slot < 4);
    return event;
}

static void collider_cache(terrain_world *world)
{
    int live = 0;
    terrain_collider_cache_config config = terrain_collider_cache_defaults();
    config.collider = terrain_collider_defaults();
    config.capacity = 4;
    config.allocator = counting_allocator(&live);
    terrain_collider_cache *cache;
    OK(terrain_collider_cache_create(&config, &cache, &error));
    CHECK(live > 0 && one_event(cache, world, 1)->kind == TERRAIN_COLLIDER_ADDED);

    terrain_edit mound = terrain_edit_defaults();
    mound.x = 16;
    mound.z = 48;
    OK(terrain_world_add_edit(world, &mound, NULL, &error));
    const terrain_collider_event *event = one_event(cache, world, 1);
    CHECK(event->kind == TERRAIN_COLLIDER_CHANGED &&
          event->collider->height_max == PLAIN_HEIGHT + 1);

    const terrain_body giant = {.radius = 500};
    FAILS(terrain_collider_cache_update(cache, world, &giant, 1, &error), TERRAIN_ERROR_LIMIT);
    event = one_event(cache, world, 0);
    CHECK(event->kind == TERRAIN_COLLIDER_REMOVED && !event->collider);
    terrain_collider_cache_destroy(cache);
    CHECK(live == 0);
}

/* Saved games hold these IDs, and levels are built around these places. */
static void scatter(const terrain_world *world)
{
    terrain_scatter_config config = terrain_scatter_defaults();
    config.seed = 3;
    config.spacing = 8;
    config.density = 0.75f;
    config.biomes = 1;
    config.slope_min = config.height_min = 0;
    config.slope_max = config.height_max = 20;
    config.scale_min = 1;
    config.scale_max = 2;
    terrain_placement first;
    size_t count;
    OK(terrain_world_scatter(world, &config, (terrain_region){100, 100, 200, 200}, &first, 1,
                             &count, &error));
    CHECK(count == 174 && first.id == UINT64_C(51539607566));
    NEAR(first.position[0], 112.547913, 1e-5);
    NEAR(first.position[2], 103.480530, 1e-5);
    NEAR(first.rotation, 65.05930, 1e-4);
    NEAR(first.scale, 1.304754, 1e-5);
    CHECK(first.position[1] == PLAIN_HEIGHT && first.normal[1] == 1 && first.biome == 0 &&
          !first.hole);
}

void promise_physics(void)
{
    terrain_world *world = plain_world();
    colliders(world);
    collider_cache(world);
    scatter(world);
    terrain_world_destroy(world);
}
