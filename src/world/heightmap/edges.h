/* Where a world's vertices fall on a heightmap, and what lies beyond its edges. Positions are in
 * samples of the first level. */
#ifndef TRN_WORLD_HEIGHTMAP_EDGES_H
#define TRN_WORLD_HEIGHTMAP_EDGES_H

#include "world/heightmap/spline.h"

static inline double trn_map_position(const trn_map_axis *axis, int32_t vertex)
{
    return vertex * axis->step + axis->start;
}

/* How many metres a span of positions lies beyond the map. */
static inline double trn_map_beyond(const trn_map_axis *axis, double from, double to)
{
    const double last = axis->count - 1;
    return axis->spacing * (to < 0.0 ? -to : from > last ? from - last : 0.0);
}

/* 1 on the map, and down to 0 beyond one that fades or settles. */
static inline float trn_map_share(const trn_heightmap *map, double beyond_x, double beyond_z)
{
    if (map->fade_width == 0.0 || beyond_x + beyond_z == 0.0)
        return 1.0f;
    const double distance = sqrt(beyond_x * beyond_x + beyond_z * beyond_z);
    const double t = trn_within(1.0 - distance / map->fade_width, 0.0, 1.0);
    return (float)(t * t * (3.0 - 2.0 * t));
}

/* Around a map that settles lies its mirror image: real hills, where stretching the outermost
 * samples would draw long ridges. Past the end of the fade nothing shows, and nothing need load.
 * Around an island lies only its sea. */
static inline double trn_map_mirrored(const trn_heightmap *map, const trn_map_axis *axis,
                                      double position)
{
    if (map->edge != TERRAIN_EDGE_SETTLE || map->samples->is_island)
        return position;
    const double last = axis->count - 1;
    const double reach = trn_within(map->fade_width / axis->spacing, 0.0, last);
    position = trn_within(position, -reach, last + reach);
    return position < 0.0 ? -position : position > last ? 2.0 * last - position : position;
}

/* The positions that are read for those from `*from` to `*to`. */
static inline void trn_map_mirror_span(const trn_heightmap *map, const trn_map_axis *axis,
                                       double *from, double *to)
{
    if (map->edge != TERRAIN_EDGE_SETTLE || map->samples->is_island)
        return;
    const double last = axis->count - 1;
    const double a = trn_map_mirrored(map, axis, *from), b = trn_map_mirrored(map, axis, *to);
    const bool crosses_first = *from <= 0.0 && *to >= 0.0,
               crosses_last = *from <= last && *to >= last;
    *from = crosses_first ? 0.0 : a < b ? a : b;
    *to = crosses_last ? last : a < b ? b : a;
}

/* A sample's value where only `share` of it is left, around a map that settles. */
static inline double trn_map_settled(const trn_heightmap *map, double sample, float share)
{
    const double around = map->samples->surroundings;
    return share == 1.0f ? sample : share == 0.0f ? around : around + share * (sample - around);
}

#endif
