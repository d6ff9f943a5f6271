/* The plates' cell rules. Each gathers from planes that its pass does not write, in integers alone,
 * so neither the order of the cells nor the processor changes a bit. */
#ifndef TRN_KERNELS_PLATE_RULES_H
#define TRN_KERNELS_PLATE_RULES_H

#include "kernels/plate_cells.h"

/* Each noise adds one of these to the seed. */
#define TRN_STREAM_WARP_X 0u
#define TRN_STREAM_WARP_Z 16u
#define TRN_STREAM_RELIEF 32u
#define TRN_STREAM_MASSIFS 48u

/* A border replaces at most this much of the ground a step, in 1/65536. */
#define TRN_PLATE_MOST_RENEWAL 512

/* With the renewal it stays below 1, which is what keeps every elevation from 0 to 1. */
#define TRN_PLATE_MOST_UPLIFT 16384

TRN_KERNEL int trn_plate_position(trn_plate_pass pass, int cell)
{
    return cell << (TRN_PLATE_POSITION_BITS - pass.bits);
}

/* How far the borders' warp moves a position along one axis. */
TRN_KERNEL int trn_plate_push(trn_plate_pass pass, uint stream, int x, int z)
{
    return (trn_plate_fractal(pass.seed + stream, pass.noise_bits, 125, x, z) * pass.warp) >> 12;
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

/* The cell's plate's entry in an array of the header. */
TRN_KERNEL uint trn_plate_look_up(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    /* Before the flood, the first plate owns every cell. */
    uint owner = trn_plate_read(memory, pass, TRN_PLANE_OWNER, x, z) >> 24;
    return trn_plate_word(memory,
                          pass.source + (pass.source == TRN_PLATE_POINTS ? 0 : trn_int(owner)));
}

/* The mean of 3 x 3 pairs, weighted 1 2 1 each way, which spreads equally in all directions. */
TRN_KERNEL uint trn_plate_smooth(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int first = 8, second = 8;
    TRN_UNROLL
    for (int i = 0; i < 9; i++) {
        int column = i % 3 - 1, row = i / 3 - 1;
        int weight = (2 - column * column) * (2 - row * row);
        uint pair = trn_plate_read(memory, pass, pass.source, x + column * pass.reach,
                                   z + row * pass.reach);
        first += weight * trn_pair_first(pair);
        second += weight * trn_pair_second(pair);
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
    int above = trn_int(trn_plate_read(memory, pass, pass.source, x, z)) - lowest;
    int level = pass.low + (span > 0 ? above : 1) * (pass.high - pass.low) / (span > 0 ? span : 2);
    int relief = trn_plate_relief(pass, trn_plate_position(pass, x), trn_plate_position(pass, z));
    return trn_pair(level >> 1, relief);
}

/* The elevation of fresh ground: one cell's level with another's relief. */
TRN_KERNEL int trn_plate_crust(uint level, uint relief)
{
    int sum = trn_int_clamp(trn_pair_first(level) + trn_pair_second(relief), 0, 32767);
    return sum * 32 + (sum >> 14) * 16;
}

TRN_KERNEL uint trn_plate_start(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint crust = trn_plate_read(memory, pass, TRN_PLANE_CRUST, x, z);
    uint owner = trn_plate_read(memory, pass, TRN_PLANE_OWNER, x, z);
    return (owner & 0xff000000u) | trn_uint(trn_plate_crust(crust, crust));
}

/* How much of a collision's push lifts this cell, in 1/256. The lower plate dives under the higher
 * and hands it elevation in proportion to their difference, which leaves a trench beside the range.
 * Thick crust piles up more than sea floor, and noise breaks the range into massifs and passes. */
TRN_KERNEL int trn_plate_pile(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    int far = 3 * pass.reach;
    int own = trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x, z));
    int around = trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x - far, z)) +
                 trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x + far, z)) +
                 trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x, z - far)) +
                 trn_pair_first(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x, z + far));
    int transfer = (4 * own - around) >> 5;
    int noise = trn_plate_fractal(pass.seed + TRN_STREAM_MASSIFS, pass.noise_bits + 1, 170,
                                  trn_plate_position(pass, x), trn_plate_position(pass, z));
    int massif = trn_int_max(256 + (noise >> 4), 32);
    return trn_int_clamp((((own >> 6) + transfer) * massif) >> 8, -512, 1024);
}

/* What the borders do to a cell each step, from how the motion differs across it. The result is a
 * cell of TRN_PLANE_FORCE, and 0 wherever the ground moves as one. */
TRN_KERNEL uint trn_plate_stress(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint west = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x - pass.reach, z);
    uint east = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x + pass.reach, z);
    uint north = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x, z - pass.reach);
    uint south = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x, z + pass.reach);
    int closing_x = trn_pair_first(west) - trn_pair_first(east);
    int closing_z = trn_pair_second(north) - trn_pair_second(south);
    int strain = trn_int_abs(closing_x) + trn_int_abs(closing_z) +
                 trn_int_abs(trn_pair_second(west) - trn_pair_second(east)) +
                 trn_int_abs(trn_pair_first(north) - trn_pair_first(south));

    int closing = closing_x + closing_z;
    int raised = (((closing * trn_plate_pile(memory, pass, x, z)) >> 10) * pass.uplift) >> 8;
    int sunk = (closing * pass.rifting) >> 10;
    return trn_pair(
        trn_int_clamp(closing > 0 ? raised : sunk, -TRN_PLATE_MOST_UPLIFT, TRN_PLATE_MOST_UPLIFT),
        trn_int_min(strain, TRN_PLATE_MOST_RENEWAL));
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

/* The source plane's elevation at (u, v), in 1/1024 cell. */
TRN_KERNEL int trn_plate_between(trn_plate_memory memory, trn_plate_pass pass, int u, int v)
{
    int x = u >> 10, z = v >> 10;
    int north_west = trn_plate_elevation(trn_plate_read(memory, pass, pass.source, x, z));
    int north_east = trn_plate_elevation(trn_plate_read(memory, pass, pass.source, x + 1, z));
    int south_west = trn_plate_elevation(trn_plate_read(memory, pass, pass.source, x, z + 1));
    int south_east = trn_plate_elevation(trn_plate_read(memory, pass, pass.source, x + 1, z + 1));
    return trn_int_mix(trn_int_mix(north_west, north_east, u & 1023, 10),
                       trn_int_mix(south_west, south_east, u & 1023, 10), v & 1023, 10);
}

/* One step: fetch the ground that arrives here, then raise it toward 1 or sink it toward 0. Borders
 * also wear ranges down and heal rifts toward fresh crust, or in time every plate would be covered
 * by the floor of the rift behind it. That crust's relief wanders, so it leaves no stripes. */
TRN_KERNEL uint trn_plate_drift(trn_plate_memory memory, trn_plate_pass pass, int x, int z)
{
    uint motion = trn_plate_read(memory, pass, TRN_PLANE_MOTION, x, z);
    uint force = trn_plate_read(memory, pass, TRN_PLANE_FORCE, x, z);
    int uplift = trn_pair_first(force), renewal = trn_pair_second(force);
    int u = x * 1024 - trn_plate_travel(pass, trn_pair_first(motion), renewal == 0);
    int v = z * 1024 - trn_plate_travel(pass, trn_pair_second(motion), renewal == 0);
    int carried = trn_plate_between(memory, pass, u, v);

    int era = (pass.step >> 7) << (pass.bits - 8);
    int fresh =
        trn_plate_crust(trn_plate_read(memory, pass, TRN_PLANE_CRUST, x, z),
                        trn_plate_read(memory, pass, TRN_PLANE_CRUST, x + 97 * era, z + 59 * era));
    int room = uplift > 0 ? TRN_PLATE_TOP - carried : carried;
    int change = ((room >> 4) * uplift + ((fresh - carried) >> 4) * renewal + 2048) >> 12;
    uint owner = trn_plate_read(memory, pass, pass.source, x, z) & 0xff000000u;
    return owner | trn_uint(trn_int_clamp(carried + change, 0, TRN_PLATE_TOP));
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
