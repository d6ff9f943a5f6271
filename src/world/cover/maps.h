/* A world's artists' maps, placed and checked. Immutable, and shared with snapshots. Every query
 * here takes NULL for a world that has none. */
#ifndef TRN_WORLD_COVER_MAPS_H
#define TRN_WORLD_COVER_MAPS_H

#include <terrain/query.h>

#include "base/dialect.h"
#include "kernels/map.h"
#include "world/cover/map_image.h"
#include "world/grid.h"

typedef struct trn_placed_map {
    trn_map_image *image;
    terrain_map_kind kind;
    terrain_region region;
    float strength;
    terrain_material materials[4];
    uint32_t object_kinds;
    float canopy_share; /* of the woods' canopy, that the kinds it thins make up */
    int color_count;    /* 0 where a biome map holds indices */
    uint8_t biome_colors[TERRAIN_MAX_BIOMES][3];
} trn_placed_map;

typedef struct trn_maps {
    trn_shared shared;
    uint32_t count;
    trn_placed_map list[TERRAIN_MAX_MAPS];
    uint64_t hash; /* of all that decides what they say; equal on every machine */
} trn_maps;

/* Places config->maps, and retains each one's entry of `images`. `heightmap` is the first
 * heightmap layer's extent, or NULL. Gives NULL for a config without maps. */
terrain_result trn_maps_create(const terrain_allocator *allocator,
                               const terrain_world_config *config, trn_map_image *const *images,
                               const terrain_region *heightmap, trn_maps **maps,
                               terrain_error *error);

static inline uint64_t trn_maps_hash(const trn_maps *maps)
{
    return maps ? maps->hash : 0;
}

/* Whether any map lies on a vertex of `rect`. */
bool trn_maps_touch(const trn_maps *maps, double spacing, trn_rect rect);

/* Writes block->count texels, filtered for the block's level. */
void trn_maps_sample(const trn_maps *maps, double spacing, const trn_block *block,
                     trn_map_texel *texels);

/* Lays the biome maps over what the recipe deals at a point. Only the ID and the weights change. */
terrain_biome_sample trn_maps_biomes(const trn_maps *maps, double spacing, trn_grid_point point,
                                     terrain_biome_sample dealt);

/* The share of an object kind's density that the maps leave at a world position. `kind` is an
 * index, and the maps are averaged over about `footprint` metres. */
float trn_maps_object_density(const trn_maps *maps, uint32_t kind, double x, double z,
                              double footprint);

#endif
