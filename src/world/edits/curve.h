/* Lays a path's stations along a smooth curve through its points. */
#ifndef TRN_WORLD_EDITS_CURVE_H
#define TRN_WORLD_EDITS_CURVE_H

#include <terrain/edit.h>

/* In metres. Points closer than this to the one before count as that one. */
#define TRN_LEAST_PATH_STEP 0.01

/* Writes each station's x and z, unless `stations` is NULL, and returns their number. Every point
 * is a station. A path whose last point is its first closes smoothly. It gives up counting beyond
 * TERRAIN_MAX_PATH_STATIONS, and gives fewer than 2 if all the points are one. */
size_t trn_curve_lay(const terrain_path *path, terrain_path_station *stations);

#endif
