/* A world's artists' maps, decoded and placed. What they mean is up to the cover and the objects.
 */
#ifndef TRN_WORLD_MAPS_MAPS_H
#define TRN_WORLD_MAPS_MAPS_H

#include <terrain/settings.h>

#include "world/maps/picture.h"

typedef struct trn_map {
    trn_picture *picture;
    terrain_region region; /* which its pixels divide evenly */
} trn_map;

/* maps[i] belongs to the config's maps[i]. Immutable and shared; a world without maps has NULL. */
typedef struct trn_maps {
    trn_shared shared;
    uint32_t count;
    trn_map maps[TERRAIN_MAX_MAPS];
    uint64_t hash; /* of the pictures, their places and their settings */
} trn_maps;

extern const terrain_section trn_map_section;

/* With no maps yet. It releases the pictures that it is given. */
trn_maps *trn_maps_create(const terrain_allocator *allocator, terrain_error *error);

static inline uint64_t trn_maps_hash(const trn_maps *maps)
{
    return maps ? maps->hash : 0;
}

/* The channels at a world position, from 0 to 1, interpolated in the level whose pixels are at most
 * `footprint` metres wide. False outside the map. Every machine gets the same bits. */
bool trn_map_sample(const trn_map *map, double x, double z, double footprint, float channels[4]);

/* The pixel that holds a world position, for maps of labels; NULL outside the map. */
const uint8_t *trn_map_pixel(const trn_map *map, double x, double z);

#endif
