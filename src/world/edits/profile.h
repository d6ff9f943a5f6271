/* Fits a path's bed to the land. */
#ifndef TRN_WORLD_EDITS_PROFILE_H
#define TRN_WORLD_EDITS_PROFILE_H

#include <terrain/edit.h>

/* Gives each of `count` stations, which have their x and z, its height and verge. */
terrain_result trn_profile_fit(const terrain_world *world, const terrain_path *path,
                               terrain_path_station *stations, size_t count, terrain_error *error);

#endif
