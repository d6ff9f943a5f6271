/* The objects that stand in one tile now. Lists, rays and renderers all get theirs here, so they
 * cannot disagree. */
#ifndef TRN_WORLD_OBJECTS_TILE_H
#define TRN_WORLD_OBJECTS_TILE_H

#include "world/changes.h"
#include "world/edits/edits.h"
#include "world/objects/placement.h"

/* Tiles from minus this up to it have objects: 536,000 km each way. Their numbers fit in IDs. */
#define TRN_OBJECT_TILE_LIMIT (1 << 23)

/* The changes after which a tile may differ. */
#define TRN_OBJECTS_READ                                                                           \
    (TRN_CHANGE_HEIGHTS | TRN_CHANGE_COVER | TRN_CHANGE_WATER | TRN_CHANGE_OBJECTS)

/* Whether nothing grows at a vertex, for a path or for cleared ground. */
static inline bool trn_is_bared(trn_edit_texel texel)
{
    return trn_edit_path(texel) || trn_edit_cleared(texel) > 0.5f;
}

typedef struct trn_standing {
    uint64_t id;
    double x, z;
    float height, rotation;
    uint8_t kind, variant;
    uint8_t tint; /* random */
    bool added;   /* by the game */
    bool near_water;
    uint32_t next; /* free for whoever sorts a tile's objects */
} trn_standing;

/* It starts zeroed, and keeps its memory from one tile to the next. */
typedef struct trn_object_tile {
    trn_standing *objects;
    size_t count;
    trn_interval heights; /* of the unedited land as the rules see it */

    size_t capacity;
    trn_seedling *candidates;
    size_t candidate_capacity;
} trn_object_tile;

/* Unless it is `whole`, objects shorter than TRN_SMALL_OBJECT may be missing. */
terrain_result trn_object_tile_fill(trn_object_tile *tile, const terrain_world *world,
                                    const terrain_allocator *allocator, int32_t x, int32_t z,
                                    bool whole, terrain_error *error);

void trn_object_tile_release(trn_object_tile *tile, const terrain_allocator *allocator);

/* The tile that holds a coordinate, or the nearest that has objects. */
int32_t trn_object_tile_at(double coordinate);

/* The vertices of the surface under a tile. */
trn_rect trn_object_tile_rect(const terrain_world *world, int32_t x, int32_t z);

#endif
