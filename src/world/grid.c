#include "world/grid.h"

#include <math.h>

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
