/* The heights of the guide's nodes. Thousands of vertices share each one, so a world and its
 * snapshots remember the latest in a small table that wraps round. An entry is one word that holds
 * its own key, so threads need no lock, and the table changes no answer. */
#ifndef TRN_WORLD_EROSION_NODES_H
#define TRN_WORLD_EROSION_NODES_H

#include "world/grid.h"

typedef struct trn_guide_nodes trn_guide_nodes;

/* A shared object, for one recipe and its heightmaps; NULL if memory ran out. */
trn_guide_nodes *trn_guide_nodes_create(const terrain_allocator *allocator, terrain_error *error);

/* Writes the heights of a rectangle that is counted in nodes, row by row. */
void trn_guide_nodes_sample(const terrain_world *world, trn_rect nodes, float *heights);

#endif
