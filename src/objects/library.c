#include "objects/library.h"

bool trn_world_has_objects(const terrain_world_config *world, const terrain_renderer_config *config)
{
    (void)config;
    return world->object_count > 0;
}
