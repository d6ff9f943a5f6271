/* The water at a vertex, be it the sea, a lake or a river. Whatever depends on water asks for one
 * of these: trn_world_waters in C, and trn_water_at in GLSL. */
#ifndef TRN_KERNELS_WATER_H
#define TRN_KERNELS_WATER_H

#include "kernels/math.h"

/* A level far below any ground. */
#define TRN_NO_WATER (-1e9f)

TRN_STRUCT(trn_water)
{
    /* Ground below this is under water. It carries on under the banks, and then sinks away, so
     * the ground's height above it tells a shore from dry land. */
    float level;
    float flow_x, flow_z; /* m/s */
    float moisture;       /* 1 at the edge of a river or a lake, and 0 some tens of metres off */
};

/* Where there is neither river nor lake. `sea_level` may be TRN_NO_WATER. */
TRN_KERNEL trn_water trn_sea_water(float sea_level)
{
    trn_water water;
    water.level = sea_level;
    water.flow_x = 0.0f;
    water.flow_z = 0.0f;
    water.moisture = 0.0f;
    return water;
}

#endif
