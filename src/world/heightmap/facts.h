/* What a heightmap's file says about its samples, and the heights that this makes of them. */
#ifndef TRN_WORLD_HEIGHTMAP_FACTS_H
#define TRN_WORLD_HEIGHTMAP_FACTS_H

#include "world/heightmap/geography.h"
#include "world/heightmap/plane.h"

/* White. Eight-bit levels are kept as sixteen-bit ones, so that one is 257 of these. */
#define TRN_HIGHEST_LEVEL 65535.0
#define TRN_BYTE_LEVEL 257.0

#define TRN_DEFAULT_HEIGHT_MAX 250.0f

typedef struct trn_map_facts {
    terrain_heightmap_format format;
    bool in_levels; /* unless the layer names a unit */
    double white;   /* the sample that stands for height_max, if they are levels */
    double one;     /* the sample for a value of 1 in the file */
    double metres;  /* in a value of 1, if they are not levels */
    trn_georeference place;
    terrain_heightmap_format seeming; /* of a PNG whose colours look like metres; or AUTO */
} trn_map_facts;

/* metres = base + span * (sample / unit) */
typedef struct trn_map_scale {
    double base, span, unit;
    bool in_levels;
} trn_map_scale;

static inline trn_map_scale trn_map_scale_of(const trn_map_facts *facts, terrain_height_unit unit,
                                             const terrain_heightmap_layer *layer)
{
    if (unit == TERRAIN_UNIT_LEVELS || (unit == TERRAIN_UNIT_AUTO && facts->in_levels))
        return (trn_map_scale){layer->height_min, (double)layer->height_max - layer->height_min,
                               facts->white, true};
    const double metres = unit == TERRAIN_UNIT_AUTO   ? facts->metres
                          : unit == TERRAIN_UNIT_FEET ? TRN_FOOT
                                                      : 1.0;
    return (trn_map_scale){0.0, metres, facts->one, false};
}

/* Whether floats look like shares of some height. Exporters overshoot 0 and 1 a little. */
static inline bool trn_map_holds_shares(const trn_map_facts *facts, trn_interval range)
{
    return !facts->in_levels && facts->white == 1.0 && range.low >= -0.05f && range.high <= 1.05f;
}

#endif
