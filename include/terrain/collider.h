/* The surface in square patches, for a physics engine. docs/physics.md gives the layout, and the
 * calls for ODE and Bullet. */
#ifndef TERRAIN_COLLIDER_H
#define TERRAIN_COLLIDER_H

#include <terrain/world.h>

#define TERRAIN_MAX_CHUNK_CELLS 512
#define TERRAIN_MAX_CACHED_COLLIDERS 65536

/* Chunk (x, z) starts at the surface's vertex (x, z) * cells. */
typedef struct terrain_chunk {
    int32_t x, z;
} terrain_chunk;

typedef struct terrain_collider_config {
    uint32_t cells;  /* of the surface along a chunk's side: a multiple of 8 */
    uint32_t stride; /* 1 is the surface exactly; 2 and 4 take every second or fourth vertex */
} terrain_collider_config;

/* A heightfield. Vertex `row * size + column` lies at origin + (column * spacing, its height,
 * row * spacing). Each cell is split from its lowest x and z to its highest. */
typedef struct terrain_collider {
    terrain_chunk chunk;
    double origin[3]; /* y is 0, so that neighbours share the very same heights */
    uint32_t size;    /* vertices along a side: cells / stride + 1 */
    float spacing;
    float height_min, height_max;
    float error; /* the most that it lies above or below the surface; 0 at stride 1 */
    uint32_t hole_count;
    const float *heights; /* size * size */
    const uint8_t *holes; /* (size - 1) * (size - 1), 1 for a cell that is all cut out; or NULL */
} terrain_collider;

/* 64 cells at stride 1. */
TERRAIN_API terrain_collider_config terrain_collider_defaults(void);

/* The chunk that holds a point. Returns false outside the world, and for a bad config. */
TERRAIN_API bool terrain_world_chunk(const terrain_world *world,
                                     const terrain_collider_config *config, double x, double z,
                                     terrain_chunk *chunk);

/* Fills the caller's `heights`, and `holes` unless that is NULL, and points `collider` at them. It
 * allocates nothing. */
TERRAIN_API terrain_result terrain_world_collider(const terrain_world *world,
                                                  const terrain_collider_config *config,
                                                  terrain_chunk chunk, float *heights,
                                                  uint8_t *holes, terrain_collider *collider,
                                                  terrain_error *error);

/* The same patch as an indexed mesh, relative to its origin and anticlockwise from above, without
 * its holes. `positions` takes 3 * size * size values and `indices` up to 6 * (size - 1) * (size -
 * 1); either may be NULL. Returns the number of indices. */
TERRAIN_API size_t terrain_collider_mesh(const terrain_collider *collider, float *positions,
                                         uint32_t *indices);

/* Keeps colliders ready around moving bodies, in memory that is all taken when it is created. */
typedef struct terrain_collider_cache terrain_collider_cache;

typedef struct terrain_collider_cache_config {
    terrain_collider_config collider;
    uint32_t capacity; /* 1 to TERRAIN_MAX_CACHED_COLLIDERS */
    terrain_allocator allocator;
} terrain_collider_cache_config;

/* Needs every chunk within `radius` of it along x and z. */
typedef struct terrain_body {
    double x, z;
    double radius;
} terrain_body;

typedef enum terrain_collider_event_kind {
    TERRAIN_COLLIDER_ADDED,
    TERRAIN_COLLIDER_CHANGED, /* filled again, in the same memory */
    TERRAIN_COLLIDER_REMOVED
} terrain_collider_event_kind;

typedef struct terrain_collider_event {
    terrain_collider_event_kind kind;
    terrain_chunk chunk;
    uint32_t slot;                    /* below the capacity, and the chunk's until it is removed */
    const terrain_collider *collider; /* valid until it is removed, and NULL then */
} terrain_collider_event;

/* 256 default colliders. */
TERRAIN_API terrain_collider_cache_config terrain_collider_cache_defaults(void);

TERRAIN_API terrain_result
terrain_collider_cache_create(const terrain_collider_cache_config *config,
                              terrain_collider_cache **cache, terrain_error *error);

TERRAIN_API void terrain_collider_cache_destroy(terrain_collider_cache *cache);

/* Fills the chunks that the bodies need, fills again those that changed, and drops those that no
 * body is near. Pass the same world each time, or snapshots of it. Needing more chunks than the
 * capacity is TERRAIN_ERROR_LIMIT. A chunk whose heightmap tile cannot be read is left out, or left
 * as it was, until an update can read it. */
TERRAIN_API terrain_result terrain_collider_cache_update(terrain_collider_cache *cache,
                                                         const terrain_world *world,
                                                         const terrain_body *bodies, size_t count,
                                                         terrain_error *error);

/* What the last successful update did, with removals first; valid until the next. */
TERRAIN_API const terrain_collider_event *
terrain_collider_cache_events(const terrain_collider_cache *cache, size_t *count);

#endif
