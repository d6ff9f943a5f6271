/* A world's routed rivers: a cache of tiles, of fixed size, that any number of threads may read.
 *
 * A tile is a pure function of the land, so the cache changes no answer. Reading takes no lock: a
 * reader counts itself into a tile, and no tile with readers is evicted. One tile is made at a
 * time, in short turns under a lock, and whichever thread wants a missing tile takes the next turn.
 * Nothing is allocated after creation. */
#ifndef TRN_WORLD_RIVERS_NETWORK_H
#define TRN_WORLD_RIVERS_NETWORK_H

#include "world/rivers/tile.h"

typedef struct trn_network trn_network;

/* A shared object; NULL if memory ran out. Every `world` below must have the same land. */
trn_network *trn_network_create(const terrain_allocator *allocator, const trn_river_plan *plan,
                                terrain_error *error);

/* The tile at `corner`, which is made first if need be. Close it before opening another.
 * NULL if a heightmap could not be read, which trn_raster_failures has then counted. */
const trn_tile *trn_network_open(trn_network *network, const terrain_world *world, trn_cell corner);
void trn_network_close(trn_network *network, const trn_tile *tile);

/* Whether the tile is there at this moment. */
bool trn_network_has(trn_network *network, trn_cell corner);

/* The same, but if it is not, takes one turn at the work, unless another thread is. A tile
 * that cannot be made counts as there, since waiting would not help. */
bool trn_network_prepare(trn_network *network, const terrain_world *world, trn_cell corner);

/* What an open tile's nodes index. */
const trn_reach *trn_network_reaches(const trn_network *network);

#endif
