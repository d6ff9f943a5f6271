#include "world/grid.h"

#include <math.h>

static int32_t clamp_to_grid(double vertex)
{
    return (int32_t)(vertex > TRN_GRID_LIMIT    ? TRN_GRID_LIMIT
                     : vertex > -TRN_GRID_LIMIT ? vertex
                                                : -TRN_GRID_LIMIT);
}

trn_rect trn_grid_cover(double spacing, terrain_region region)
{
    return (trn_rect){clamp_to_grid(floor(region.x / spacing)),
                      clamp_to_grid(floor(region.z / spacing)),
                      clamp_to_grid(ceil((region.x + region.width) / spacing)),
                      clamp_to_grid(ceil((region.z + region.depth) / spacing))};
}

bool trn_grid_locate(double spacing, double x, double z, trn_grid_point *point)
{
    const double column = x / spacing, row = z / spacing;
    if (!(fabs(column) <= TERRAIN_WORLD_HALF_CELLS && fabs(row) <= TERRAIN_WORLD_HALF_CELLS))
        return false;
    point->x = (int32_t)floor(column);
    point->z = (int32_t)floor(row);
    point->u = column - point->x;
    point->v = row - point->z;
    return true;
}
