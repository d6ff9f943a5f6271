/* The collider cache. An update first lists the chunks that are needed, which is all that can fail,
 * and then brings the slots in line with that list. */
#include "base/error.h"
#include "world/colliders/collider.h"
#include "world/raster.h"
#include "world/world.h"

typedef struct slot {
    terrain_collider collider;
    bool used, stale;
} slot;

/* An entry of the open-addressed set of needed chunks. */
typedef struct need {
    terrain_chunk chunk;
    bool used, met;
} need;

struct terrain_collider_cache {
    terrain_collider_cache_config config;
    uint64_t revision;
    size_t height_count, hole_count; /* for each slot */
    float *heights;                  /* for each slot, and then for a spare one */
    uint8_t *holes;
    slot *slots;
    need *needs;
    size_t need_capacity, need_count; /* the first is a power of two */
    terrain_collider_event *events;
    size_t event_count;
};

terrain_collider_cache_config terrain_collider_cache_defaults(void)
{
    return (terrain_collider_cache_config){.collider = terrain_collider_defaults(),
                                           .capacity = 256};
}

terrain_result terrain_collider_cache_create(const terrain_collider_cache_config *config,
                                             terrain_collider_cache **cache, terrain_error *error)
{
    TRN_REQUIRE(cache, error);
    *cache = NULL;
    TRN_REQUIRE(config, error);
    const terrain_allocator *allocator = &config->allocator;
    TRN_TRY(trn_allocator_check(allocator, error));
    TRN_TRY(trn_collider_check_config(&config->collider, error));
    if (config->capacity == 0 || config->capacity > TERRAIN_MAX_CACHED_COLLIDERS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "collider cache: capacity is %u, not 1 to %d",
                        (unsigned)config->capacity, TERRAIN_MAX_CACHED_COLLIDERS);
    terrain_collider_cache *made = trn_allocate(allocator, 1, sizeof *made, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    const size_t side = config->collider.cells / config->collider.stride, slots = config->capacity;
    made->config = *config;
    made->height_count = (side + 1) * (side + 1);
    made->hole_count = side * side;
    for (made->need_capacity = 2; made->need_capacity < 2 * slots;)
        made->need_capacity *= 2;
    made->heights = trn_allocate(allocator, slots + 1, made->height_count * sizeof(float), error);
    made->holes = trn_allocate(allocator, slots + 1, made->hole_count, error);
    made->slots = trn_allocate(allocator, slots, sizeof *made->slots, error);
    made->needs = trn_allocate(allocator, made->need_capacity, sizeof *made->needs, error);
    made->events = trn_allocate(allocator, 2 * slots, sizeof *made->events, error);
    if (!made->heights || !made->holes || !made->slots || !made->needs || !made->events) {
        terrain_collider_cache_destroy(made);
        return TERRAIN_ERROR_MEMORY;
    }
    *cache = made;
    return TERRAIN_OK;
}

void terrain_collider_cache_destroy(terrain_collider_cache *cache)
{
    if (!cache)
        return;
    void *parts[] = {cache->heights, cache->holes,  cache->slots,
                     cache->needs,   cache->events, cache};
    const terrain_allocator allocator = cache->config.allocator;
    for (size_t i = 0; i < TRN_COUNT(parts); i++)
        trn_free(&allocator, parts[i]);
}

/* A chunk's entry, or the unused one where it would go. */
static need *find_need(const terrain_collider_cache *cache, int32_t x, int32_t z)
{
    for (size_t i = trn_hash(trn_hash((uint)x) + (uint)z);; i++) {
        need *entry = &cache->needs[i & (cache->need_capacity - 1)];
        if (!entry->used || (entry->chunk.x == x && entry->chunk.z == z))
            return entry;
    }
}

/* Adds the chunks that a body needs, as far as they meet the world. */
static terrain_result add_needs(terrain_collider_cache *cache, double spacing, terrain_body body,
                                terrain_error *error)
{
    const double cells = cache->config.collider.cells,
                 last = floor(TERRAIN_WORLD_HALF_CELLS / cells);
    const double low_x = fmax(floor((body.x - body.radius) / spacing / cells), -last - 1.0);
    const double low_z = fmax(floor((body.z - body.radius) / spacing / cells), -last - 1.0);
    const double high_x = fmin(floor((body.x + body.radius) / spacing / cells), last);
    const double high_z = fmin(floor((body.z + body.radius) / spacing / cells), last);
    if (low_x > high_x || low_z > high_z)
        return TERRAIN_OK;
    for (int32_t z = (int32_t)low_z; z <= high_z; z++) {
        for (int32_t x = (int32_t)low_x; x <= high_x; x++) {
            need *entry = find_need(cache, x, z);
            if (!entry->used && cache->need_count++ == cache->config.capacity)
                return TRN_FAIL(
                    error, TERRAIN_ERROR_LIMIT,
                    "collider cache: the bodies need more than its capacity of %u chunks",
                    (unsigned)cache->config.capacity);
            *entry = (need){.chunk = {x, z}, .used = true};
        }
    }
    return TERRAIN_OK;
}

static terrain_result list_needs(terrain_collider_cache *cache, double spacing,
                                 const terrain_body *bodies, size_t count, terrain_error *error)
{
    memset(cache->needs, 0, cache->need_capacity * sizeof *cache->needs);
    cache->need_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!trn_is_finite(bodies[i].x + bodies[i].z + bodies[i].radius) || bodies[i].radius < 0.0)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "collider cache: body %zu must be finite, with a radius of 0 or more",
                            i);
        TRN_TRY(add_needs(cache, spacing, bodies[i], error));
    }
    return TERRAIN_OK;
}

static void mark_stale(terrain_collider_cache *cache, const terrain_world *world)
{
    const terrain_collider_config *config = &cache->config.collider;
    slot *const end = cache->slots + cache->config.capacity;
    trn_rect all = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (slot *held = cache->slots; held < end; held++)
        if (held->used)
            all = trn_rect_union(all, trn_chunk_rect(config, held->collider.chunk));
    for (trn_change change; trn_changes_next(&world->changes, &cache->revision, &change);) {
        if (!trn_change_touches(change, TRN_CHANGE_HEIGHTS) || !trn_rects_overlap(change.rect, all))
            continue;
        for (slot *held = cache->slots; held < end; held++)
            held->stale |=
                held->used &&
                trn_rects_overlap(change.rect, trn_chunk_rect(config, held->collider.chunk));
    }
}

static void report(terrain_collider_cache *cache, terrain_collider_event_kind kind,
                   const slot *held)
{
    cache->events[cache->event_count++] =
        (terrain_collider_event){kind, held->collider.chunk, (uint32_t)(held - cache->slots),
                                 held->used ? &held->collider : NULL};
}

static bool borders_a_need(const terrain_collider_cache *cache, terrain_chunk chunk)
{
    for (int i = 0; i < 9; i++)
        if (find_need(cache, chunk.x + i % 3 - 1, chunk.z + i / 3 - 1)->used)
            return true;
    return false;
}

/* While there is room, a chunk next to a needed one stays, so that a body on a border does not make
 * it come and go. */
static void remove_unneeded(terrain_collider_cache *cache)
{
    size_t room = cache->config.capacity - cache->need_count;
    for (slot *held = cache->slots; held < cache->slots + cache->config.capacity; held++) {
        if (!held->used)
            continue;
        need *entry = find_need(cache, held->collider.chunk.x, held->collider.chunk.z);
        if (entry->used) {
            entry->met = true;
        } else if (room > 0 && !held->stale && borders_a_need(cache, held->collider.chunk)) {
            room--;
        } else {
            held->used = held->stale = false;
            report(cache, TERRAIN_COLLIDER_REMOVED, held);
        }
    }
}

/* A physics engine reads a slot's memory, and must never meet the NaN of an unreadable tile. So the
 * chunk is made in the spare slot, and if it fails it stays missing or stale for the next update.
 */
static void fill(terrain_collider_cache *cache, const terrain_world *world, terrain_chunk chunk,
                 terrain_collider_event_kind kind, slot *held)
{
    const size_t index = (size_t)(held - cache->slots), spare = cache->config.capacity;
    const unsigned failures = trn_raster_failures();
    terrain_collider made;
    trn_collider_fill(world, &cache->config.collider, chunk, NULL,
                      &cache->heights[spare * cache->height_count],
                      &cache->holes[spare * cache->hole_count], &made);
    if (trn_raster_failures() != failures)
        return;
    made.heights = memcpy(&cache->heights[index * cache->height_count], made.heights,
                          cache->height_count * sizeof *made.heights);
    made.holes = memcpy(&cache->holes[index * cache->hole_count], made.holes, cache->hole_count);
    *held = (slot){.collider = made, .used = true};
    report(cache, kind, held);
}

terrain_result terrain_collider_cache_update(terrain_collider_cache *cache,
                                             const terrain_world *world, const terrain_body *bodies,
                                             size_t count, terrain_error *error)
{
    TRN_REQUIRE(cache, error);
    TRN_REQUIRE(world, error);
    if (count)
        TRN_REQUIRE(bodies, error);
    TRN_TRY(trn_world_check_answers(world, error));
    TRN_TRY(list_needs(cache, trn_spacing(world), bodies, count, error));

    cache->event_count = 0;
    mark_stale(cache, world);
    remove_unneeded(cache);
    for (slot *held = cache->slots; held < cache->slots + cache->config.capacity; held++)
        if (held->stale)
            fill(cache, world, held->collider.chunk, TERRAIN_COLLIDER_CHANGED, held);
    slot *vacant = cache->slots;
    for (const need *entry = cache->needs; entry < cache->needs + cache->need_capacity; entry++) {
        if (!entry->used || entry->met)
            continue;
        while (vacant->used)
            vacant++;
        fill(cache, world, entry->chunk, TERRAIN_COLLIDER_ADDED, vacant);
    }
    return TERRAIN_OK;
}

const terrain_collider_event *terrain_collider_cache_events(const terrain_collider_cache *cache,
                                                            size_t *count)
{
    if (count)
        *count = cache ? cache->event_count : 0;
    return cache ? cache->events : NULL;
}
