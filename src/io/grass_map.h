/* The map of terrain_world_set_grass_map, as a record in a world file. */
#ifndef TRN_IO_GRASS_MAP_H
#define TRN_IO_GRASS_MAP_H

#include "world/records.h"

extern const trn_record_kind trn_grass_map_records;

#endif
