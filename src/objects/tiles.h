/* The tiles of objects around one focus, kept on the GPU. The world places each tile, so what is
 * drawn is what it lists. Only x and z are kept: each frame takes the heights from the ground as it
 * is drawn. */
#ifndef TRN_OBJECTS_TILES_H
#define TRN_OBJECTS_TILES_H

#include "field/selection.h"
#include "objects/quads.h"
#include "scene/feature.h"
#include "world/objects/tile.h"

enum {
    TRN_NO_PAGE = -1,
    TRN_GROWING_UPDATES = 16 /* a tile that comes late grows over this many */
};

/* A tile's pages are a list, from its tallest objects down. Each holds neighbours. */
typedef struct trn_object_page {
    int next, count;
    float tallest;
    uint8_t low[2], high[2]; /* x and z of its feet, in whole metres from the tile's corner */
} trn_object_page;

typedef struct trn_held_tile {
    int32_t x, z;
    bool held, stale;
    bool whole; /* it has its small objects too */
    int first_page;
    uint32_t arrival; /* the update that first placed it */
    float tallest;
} trn_held_tile;

typedef struct trn_tile_offset {
    int16_t x, z;
} trn_tile_offset;

typedef struct trn_object_tiles {
    int radius; /* in tiles: as far as `offsets` reach */
    int side;   /* of `grid`, which wraps: a power of two */
    trn_held_tile *grid;
    trn_tile_offset *offsets; /* from the focus's tile, near to far */
    int offset_count;

    trn_texture pool;
    trn_object_page *pages;
    int page_count, free_page, free_count;
    float tallest[TERRAIN_MAX_OBJECT_KINDS]; /* of all that it ever held */
    bool overflowed; /* a tile found no room, so the pool should be made again, larger */

    int32_t x, z; /* the focus's tile */
    int wanted_radius;
    int waiting; /* tiles that are missing or stale */
    uint32_t update, last_arrival;
    uint64_t revision; /* of the world */
} trn_object_tiles;

/* Is told of each tile that was placed. */
typedef struct trn_tile_watcher {
    void (*placed)(int32_t x, int32_t z, void *user);
    void *user;
} trn_tile_watcher;

/* Densities are those of ideal ground. Slopes, water and dry soil leave the presets 45% to 62% of
 * that within sight, so buffers start at this share, and grow if a world needs more. */
#define TRN_BEARING_SHARE 0.75f

/* Where trees end, for an eye `above` metres over the land. From the air the nearest are far off
 * already and none has a mesh, so they go on further. */
static inline float trn_object_distance(const terrain_renderer_config *config, float above)
{
    const float further = trn_min(above, 450.0f) * trn_max(config->object_distance / 1200.0f, 1.0f);
    return trn_min(config->object_distance + further, config->view_distance);
}

static inline float trn_frame_object_distance(const trn_context *context, const trn_frame *frame)
{
    const trn_focus *focus = &frame->ground->focus;
    return trn_object_distance(context->config, focus->clearance * focus->spacing);
}

/* The radius, in tiles, that covers a distance from anywhere in the middle one. */
int trn_object_tiles_radius(float distance);

/* A generous guess at how many of a kind stand on a hectare where it thrives. */
float trn_object_density(const terrain_world *world, uint32_t index);

/* How many pages that many tiles may need, by the world's rules. */
int trn_object_tiles_need(const terrain_world *source, int radius);

terrain_result trn_object_tiles_create(trn_object_tiles *tiles, trn_gpu *gpu, int radius,
                                       int page_count, terrain_error *error);
void trn_object_tiles_destroy(trn_object_tiles *tiles, trn_gpu *gpu);

/* Places tiles while the frame's budget lasts, and returns how many are not yet whole. `scratch`
 * is for each of TRN_MOST_PIECES. */
int trn_object_tiles_stream(trn_object_tiles *tiles, const trn_context *context,
                            const trn_frame *frame, trn_object_tile *scratch,
                            trn_tile_watcher watcher);

/* NULL if it is not held. */
static inline const trn_held_tile *trn_object_tiles_find(const trn_object_tiles *tiles, int32_t x,
                                                         int32_t z)
{
    const int mask = tiles->side - 1;
    const trn_held_tile *tile = &tiles->grid[(z & mask) * tiles->side + (x & mask)];
    return tile->held && tile->x == x && tile->z == z ? tile : NULL;
}

bool trn_object_tiles_want(const trn_object_tiles *tiles, int32_t x, int32_t z);

/* The job for one page of a tile, but for its heights. */
trn_page_job trn_object_tiles_job(const trn_object_tiles *tiles, const trn_held_tile *tile,
                                  int page, const trn_camera *camera);

#endif
