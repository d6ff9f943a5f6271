/* The samples of a heightmap that is too large to hold: a pyramid of square tiles, of which only
 * those in use are in memory.
 *
 * Sample (i, j) of a level is the mean of the four under it in the level before, so it lies at
 * (i + 0.5) * 2^level - 0.5 in the first. What a reader gets never depends on what is resident.
 * Any number of threads may read at once; none takes a lock or waits for another's load. */
#ifndef TRN_WORLD_HEIGHTMAP_TILES_H
#define TRN_WORLD_HEIGHTMAP_TILES_H

#include "base/memory.h"
#include "world/heightmap/plane.h"

enum {
    /* 128 samples a side load in a small part of a millisecond, and keep a country's index small.
     */
    TRN_TILE_SHIFT = 7,
    TRN_TILE_SIDE = 1 << TRN_TILE_SHIFT,
    TRN_TILE_SAMPLES = TRN_TILE_SIDE * TRN_TILE_SIDE,
    TRN_TILE_LEVELS = 15,
    TRN_TILED_LONGEST_SIDE = TRN_TILE_SIDE << (TRN_TILE_LEVELS - 1),
    TRN_MOST_TILES = 1 << 20 /* in the first level; their index then takes about 50 MB */
};

typedef struct trn_tile_level {
    int columns, rows; /* of samples */
    int across, down;  /* of tiles */
    uint32_t first;    /* the number of its north-west tile */
} trn_tile_level;

/* The last level has one tile. */
typedef struct trn_tile_layout {
    int level_count;
    trn_tile_level levels[TRN_TILE_LEVELS];
    uint32_t count;
} trn_tile_layout;

/* Where tiles are kept: the start of a shared object. */
typedef struct trn_tile_store trn_tile_store;

struct trn_tile_store {
    trn_shared shared;
    trn_tile_layout layout;
    trn_interval *ranges; /* of the first level's samples under each tile */

    /* Writes all of a tile's samples, or says why not in the log, once, and returns false. */
    bool (*load)(trn_tile_store *store, uint32_t tile, float *values);
};

typedef struct trn_tiles {
    trn_shared shared;
    trn_tile_layout layout;
    trn_tile_store *store;
    float sea_floor; /* takes the place of every 0 */

    atomic_uint *homes; /* for each tile: its slot + 1 when it was last loaded, or a mark */
    struct trn_tile_slot *slots;
    uint32_t slot_count;
    atomic_uint hand; /* of the clock that picks slots to evict */
} trn_tiles;

/* Holds the tile that was read last, so that its neighbours cost nothing. Start with only `tiles`
 * and `level` set, and end with trn_tile_cursor_close. */
typedef struct trn_tile_cursor {
    trn_tiles *tiles;
    int level;
    uint32_t held;              /* that tile's number + 1, or 0 */
    struct trn_tile_slot *slot; /* NULL if it cannot be read */
} trn_tile_cursor;

/* Refuses sizes beyond the limits above. */
terrain_result trn_tile_layout_make(uint64_t columns, uint64_t rows, trn_tile_layout *layout,
                                    terrain_error *error);

static inline uint32_t trn_tile_number(const trn_tile_level *level, int across, int down)
{
    return level->first + (uint32_t)(down * level->across + across);
}

/* Retains `store`, and takes up to `budget` bytes at once, so that no read ever allocates. */
terrain_result trn_tiles_create(trn_tile_store *store, size_t budget, float sea_floor,
                                trn_tiles **tiles, terrain_error *error);

/* If its tile cannot be read, the lowest of that; see trn_raster_failures. */
float trn_tile_cursor_read(trn_tile_cursor *cursor, int column, int row);
void trn_tile_cursor_close(trn_tile_cursor *cursor);

/* Whether the tiles of a rectangle of a level's samples are resident. If not, it loads one. */
bool trn_tiles_prepare(trn_tiles *tiles, int level, trn_rect samples);

/* Holds all samples, and those in a rectangle of the first level. */
trn_interval trn_tiles_range(const trn_tiles *tiles);
trn_interval trn_tiles_bound(trn_tiles *tiles, trn_rect samples);

#endif
