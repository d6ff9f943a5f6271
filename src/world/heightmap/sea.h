/* The sea in a heightmap. Most files have no sea floor: they store the water's surface, as 0. */
#ifndef TRN_WORLD_HEIGHTMAP_SEA_H
#define TRN_WORLD_HEIGHTMAP_SEA_H

#include "world/heightmap/facts.h"

/* Whether so much of the plane is flat at 0, or lower than that, that it must be a sea. */
bool trn_sea_is_in(const trn_plane *plane, const trn_map_facts *facts);

/* Lowers each sample of 0 toward `floor`, which is negative, the more the further it is from land.
 */
terrain_result trn_sea_deepen(const terrain_allocator *allocator, const trn_plane *plane,
                              float floor, terrain_error *error);

enum {
    TRN_RIM_LOW, /* at or under 0 */
    TRN_RIM_HIGH
};

/* The outermost samples of a map. It starts zeroed. */
typedef struct trn_rim {
    double sums[2];
    int counts[2];
} trn_rim;

/* Adds those of a plane that is a piece of a map of `columns` x `rows`. */
void trn_rim_add(trn_rim *rim, const trn_plane *plane, trn_rect piece, int columns, int rows);

/* The value that the land around the map settles to: its sea's floor if the sea reaches its rim,
 * and otherwise the rim's mean. */
float trn_rim_surroundings(const trn_rim *rim, bool has_sea);

#endif
