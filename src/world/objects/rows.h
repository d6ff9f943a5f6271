/* The sections of terrain_world_config that describe objects. */
#ifndef TRN_WORLD_OBJECTS_ROWS_H
#define TRN_WORLD_OBJECTS_ROWS_H

#include "world/settings/table.h"

extern const terrain_section trn_woods_section, trn_object_section;

#endif
