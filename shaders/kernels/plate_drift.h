/* One step of the plates' drift. Borders stay where the flood drew them, and the ground flows under
 * them: it is swallowed where plates close, and made where they part. */
#ifndef TRN_KERNELS_PLATE_DRIFT_H
#define TRN_KERNELS_PLATE_DRIFT_H

#include "kernels/plate_cells.h"

/* From a cell to where its ground was a step ago, in 1/1024 cell. */
TRN_STRUCT(trn_plate_offset)
{
    int x, z;
};

/* The height words around that place. */
TRN_STRUCT(trn_plate_corners)
{
    uint north_west, north_east, south_west, south_east;
};

/* The elevation of fresh ground: one cell's level with another's relief. */
TRN_KERNEL int trn_plate_crust(uint level, uint relief)
{
    int sum = trn_int_clamp(trn_pair_first(level) + trn_pair_second(relief), 0, 32767);
    return sum * 32 + (sum >> 14) * 16;
}

/* How far the ground moves along one axis in this step, in 1/1024 cell. Rigid ground saves up its
 * motion and moves by whole cells, so that carrying it blurs nothing. */
TRN_KERNEL int trn_plate_travel(trn_plate_pass pass, int velocity, bool rigid)
{
    int bits = TRN_PLATE_VELOCITY_BITS - pass.bits;
    uint cell = 1u << bits;
    int saved = trn_int((trn_uint(velocity) * trn_uint(pass.step) + (cell >> 1)) & (cell - 1u));
    int whole = ((saved + velocity) >> bits) * 1024;
    int exact = (velocity + trn_int(cell >> 11)) >> (bits - 10);
    return rigid ? whole : exact;
}

TRN_KERNEL trn_plate_offset trn_plate_upstream(trn_plate_memory memory, trn_plate_pass pass, int x,
                                               int z)
{
    uint motion = trn_plate_own(memory, pass, TRN_PLANE_MOTION, x, z);
    bool rigid = trn_plate_own(memory, pass, TRN_PLANE_FORCE, x, z) == 0u;
    trn_plate_offset offset;
    offset.x = -trn_plate_travel(pass, trn_pair_first(motion), rigid);
    offset.z = -trn_plate_travel(pass, trn_pair_second(motion), rigid);
    return offset;
}

TRN_KERNEL trn_plate_corners trn_plate_fetch(trn_plate_memory memory, trn_plate_pass pass, int x,
                                             int z, trn_plate_offset offset)
{
    int west = x + (offset.x >> 10), north = z + (offset.z >> 10);
    trn_plate_corners corners;
    corners.north_west = trn_plate_read(memory, pass, pass.source, west, north);
    corners.north_east = trn_plate_read(memory, pass, pass.source, west + 1, north);
    corners.south_west = trn_plate_read(memory, pass, pass.source, west, north + 1);
    corners.south_east = trn_plate_read(memory, pass, pass.source, west + 1, north + 1);
    return corners;
}

TRN_KERNEL int trn_plate_between(uint from, uint to, int offset)
{
    return trn_int_mix(trn_plate_elevation(from), trn_plate_elevation(to), offset & 1023, 10);
}

/* Raises the ground that arrives toward 1, or sinks it toward 0. Borders also wear ranges down and
 * heal rifts toward fresh crust, or in time every plate would be covered by the floor of the rift
 * behind it. That crust's relief changes from era to era, so it leaves no stripes. */
TRN_KERNEL uint trn_plate_arrive(trn_plate_memory memory, trn_plate_pass pass, int x, int z,
                                 trn_plate_offset offset, trn_plate_corners corners)
{
    int carried = trn_int_mix(trn_plate_between(corners.north_west, corners.north_east, offset.x),
                              trn_plate_between(corners.south_west, corners.south_east, offset.x),
                              offset.z & 1023, 10);
    int era = pass.step >> 7;
    int elsewhere = z + ((97 * era) << (pass.bits - 8));
    int fresh = trn_plate_crust(trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, z),
                                trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, elsewhere));

    uint force = trn_plate_own(memory, pass, TRN_PLANE_FORCE, x, z);
    int uplift = trn_pair_first(force), renewal = trn_pair_second(force);
    int room = uplift > 0 ? TRN_PLATE_TOP - carried : carried;
    int change = ((room >> 4) * uplift + ((fresh - carried) >> 4) * renewal + 2048) >> 12;
    uint owner = trn_plate_own(memory, pass, pass.source, x, z) & 0xff000000u;
    return owner | trn_uint(trn_int_clamp(carried + change, 0, TRN_PLATE_TOP));
}

TRN_KERNEL uint trn_plate_drift(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    trn_plate_offset offset = trn_plate_upstream(memory, pass, x, z);
    return trn_plate_arrive(memory, pass, x, z, offset,
                            trn_plate_fetch(memory, pass, x, z, offset));
}

#endif
