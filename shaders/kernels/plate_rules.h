/* The plates' cell rules. Each gathers from planes that its pass does not write, in integers alone,
 * so neither the order of the cells nor the processor changes a bit. */
#ifndef TRN_KERNELS_PLATE_RULES_H
#define TRN_KERNELS_PLATE_RULES_H

#include "kernels/plate_drift.h"

/* Each noise adds one of these to the seed. */
#define TRN_STREAM_WARP_X 0u
#define TRN_STREAM_WARP_Z 16u
#define TRN_STREAM_RELIEF 32u
#define TRN_STREAM_MASSIFS 48u

/* A border replaces up to this much of the ground a step, in 1/65536, besides what a collision
 * wears away. */
#define TRN_PLATE_RENEWAL 512

/* With the renewal it stays below 1, which is what keeps every elevation from 0 to 1. */
#define TRN_PLATE_MOST_UPLIFT 16384

TRN_KERNEL int trn_plate_position(trn_plate_pass pass, int cell)
{
    return cell << (TRN_PLATE_POSITION_BITS - pass.bits);
}

/* How far the borders' warp moves a position along one axis. */
TRN_KERNEL int trn_plate_push(trn_plate_pass pass, uint stream, int x, int z)
{
    return (trn_plate_fractal(pass.seed + stream, pass.noise_bits, 110, x, z) * pass.warp) >> 12;
}

/* A quarter of the squared distance from a position to a point, the short way round. */
TRN_KERNEL int trn_plate_distance(uint point, int x, int z)
{
    int along_x = trn_pair_first(((point >> 8) & 0xfff0u) - trn_uint(x)) >> 1;
    int along_z = trn_pair_first((point << 4) - trn_uint(z)) >> 1;
    return along_x * along_x + along_z * along_z;
}

/* Of the points in the 3 x 3 cells around (cell_x, cell_z), the nearest to position (x, z). */
TRN_KERNEL uint trn_plate_nearest(trn_plate_memory memory, trn_plate_pass pass, int cell_x,
                                  int cell_z, int x, int z)
{
    uint nearest = 0u;
    int least = 0x7fffffff;
    TRN_UNROLL
    for (int i = 0; i < 9; i++) {
        uint point = trn_plate_read(memory, pass, pass.source, cell_x + (i % 3 - 1) * pass.reach,
                                    cell_z + (i / 3 - 1) * pass.reach);
        int away = trn_plate_distance(point, x, z);
        nearest = away < least ? point : nearest;
        least = trn_int_min(away, least);
    }
    return nearest;
}

/* One round of the jump flood. */
TRN_KERNEL uint trn_plate_flood(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    return trn_plate_nearest(memory, pass, x, z, trn_plate_position(pass, x),
                             trn_plate_position(pass, z));
}

/* Reads the flood at a warped position. Flooding by warped distances would strand the pockets that
 * a fold cuts off. */
TRN_KERNEL uint trn_plate_warp(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int u = trn_plate_position(pass, x), v = trn_plate_position(pass, z);
    int warped_u = u + trn_plate_push(pass, TRN_STREAM_WARP_X, u, v);
    int warped_v = v + trn_plate_push(pass, TRN_STREAM_WARP_Z, u, v);
    int shift = TRN_PLATE_POSITION_BITS - pass.bits;
    return trn_plate_nearest(memory, pass, warped_u >> shift, warped_v >> shift, warped_u,
                             warped_v);
}

/* The cell's plate's entry in an array of the header. Points are looked up before the flood, when
 * the first plate owns every cell. */
TRN_KERNEL uint trn_plate_look_up(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint owner = trn_plate_own(memory, pass, TRN_PLANE_OWNER, x, z) >> 24;
    return trn_plate_word(memory,
                          pass.source + (pass.source == TRN_PLATE_POINTS ? 0 : trn_int(owner)));
}

/* The mean of 3 x 3 pairs, weighted 1 2 1 each way, which spreads equally in all directions. */
TRN_KERNEL uint trn_plate_smooth(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int first = 8, second = 8;
    TRN_UNROLL
    for (int row = -1; row <= 1; row++) {
        int weight = row == 0 ? 2 : 1, at = z + row * pass.reach;
        uint west = trn_plate_read(memory, pass, pass.source, x - pass.reach, at);
        uint middle = trn_plate_own(memory, pass, pass.source, x, at);
        uint east = trn_plate_read(memory, pass, pass.source, x + pass.reach, at);
        first +=
            weight * (trn_pair_first(west) + 2 * trn_pair_first(middle) + trn_pair_first(east));
        second +=
            weight * (trn_pair_second(west) + 2 * trn_pair_second(middle) + trn_pair_second(east));
    }
    return trn_pair(first >> 4, second >> 4);
}

/* The roughness at a position, in 1/32768 of elevation. */
TRN_KERNEL int trn_plate_relief(trn_plate_pass pass, int x, int z)
{
    int noise = trn_plate_fractal(pass.seed + TRN_STREAM_RELIEF, pass.noise_bits, 150, x, z);
    return trn_int_clamp((noise * pass.roughness) >> 13, -32767, 32767);
}

/* Stretches the smoothed elevations from pass.low to pass.high; if all are equal, they land half
 * way. The result is a cell of TRN_PLANE_CRUST. */
TRN_KERNEL uint trn_plate_remap(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int lowest = trn_int(trn_plate_word(memory, TRN_PLATE_LOWEST));
    int span = trn_int(trn_plate_word(memory, TRN_PLATE_HIGHEST)) - lowest;
    int above = trn_int(trn_plate_own(memory, pass, pass.source, x, z)) - lowest;
    int level = pass.low + (span > 0 ? above : 1) * (pass.high - pass.low) / (span > 0 ? span : 2);
    int relief = trn_plate_relief(pass, trn_plate_position(pass, x), trn_plate_position(pass, z));
    return trn_pair(level >> 1, relief);
}

TRN_KERNEL uint trn_plate_start(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint crust = trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, z);
    uint owner = trn_plate_own(memory, pass, TRN_PLANE_OWNER, x, z);
    return (owner & 0xff000000u) | trn_uint(trn_plate_crust(crust, crust));
}

/* How much of a collision's push lifts this cell, in 1/256. The lower plate dives under the higher
 * and hands it elevation in proportion to their difference, which leaves a trench beside the range.
 * Thick crust piles up more than sea floor, and noise breaks the range into massifs and bays. */
TRN_KERNEL int trn_plate_pile(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int far = 3 * pass.reach;
    int own = trn_pair_first(trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, z));
    int around = trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x - far, z)) +
                 trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x + far, z)) +
                 trn_pair_first(trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, z - far)) +
                 trn_pair_first(trn_plate_own(memory, pass, TRN_PLANE_CRUST, x, z + far));
    int transfer = (4 * own - around) >> 5;
    int noise = trn_plate_fractal(pass.seed + TRN_STREAM_MASSIFS, pass.noise_bits + 2, 120,
                                  trn_plate_position(pass, x), trn_plate_position(pass, z));
    return trn_int_clamp((own >> 6) + transfer + (noise >> 4), -256, 1024);
}

/* What the borders do to a cell each step, from how the motion differs across it. The result is a
 * cell of TRN_PLANE_FORCE, and 0 wherever the ground moves as one. */
TRN_KERNEL uint trn_plate_stress(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint west = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x - pass.reach, z);
    uint east = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x + pass.reach, z);
    uint north = trn_plate_own(memory, pass, TRN_PLANE_MOTION, x, z - pass.reach);
    uint south = trn_plate_own(memory, pass, TRN_PLANE_MOTION, x, z + pass.reach);
    int closing_x = trn_pair_first(west) - trn_pair_first(east);
    int closing_z = trn_pair_second(north) - trn_pair_second(south);
    int strain = trn_int_abs(closing_x) + trn_int_abs(closing_z) +
                 trn_int_abs(trn_pair_second(west) - trn_pair_second(east)) +
                 trn_int_abs(trn_pair_first(north) - trn_pair_first(south));

    int closing = closing_x + closing_z;
    int raised = (((closing * trn_plate_pile(memory, pass, x, z)) >> 10) * pass.uplift) >> 7;
    /* Without wear, the two sides would meet in a cliff. */
    int worn = trn_int_clamp(closing >> 3, 0, TRN_PLATE_MOST_UPLIFT / 2);
    int sunk = (closing * pass.rifting) >> 10;
    return trn_pair(
        trn_int_clamp(closing > 0 ? raised : sunk, -TRN_PLATE_MOST_UPLIFT, TRN_PLATE_MOST_UPLIFT),
        trn_int_min(strain, TRN_PLATE_RENEWAL) + worn);
}

/* The word that a pass writes to cell (x, z) of its target. */
TRN_KERNEL uint trn_plate_cell(trn_plate_memory memory, trn_plate_pass pass, int rule, int x, int z)
{
    switch (rule) {
    case TRN_RULE_LOOK_UP:
        return trn_plate_look_up(memory, pass, x, z);
    case TRN_RULE_FLOOD:
        return trn_plate_flood(memory, pass, x, z);
    case TRN_RULE_WARP:
        return trn_plate_warp(memory, pass, x, z);
    case TRN_RULE_SMOOTH:
        return trn_plate_smooth(memory, pass, x, z);
    case TRN_RULE_REMAP:
        return trn_plate_remap(memory, pass, x, z);
    case TRN_RULE_STRESS:
        return trn_plate_stress(memory, pass, x, z);
    case TRN_RULE_START:
        return trn_plate_start(memory, pass, x, z);
    default:
        return trn_plate_drift(memory, pass, x, z);
    }
}

#endif
