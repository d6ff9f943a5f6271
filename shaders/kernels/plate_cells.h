/* What the plates' rules share: integer arithmetic, noise that wraps, and reading a cell.
 *
 * Whoever includes this file first defines the type trn_plate_memory and the function
 * `uint trn_plate_word(trn_plate_memory memory, int index)`. */
#ifndef TRN_KERNELS_PLATE_CELLS_H
#define TRN_KERNELS_PLATE_CELLS_H

#include "kernels/hash.h"
#include "kernels/plate_layout.h"

TRN_KERNEL int trn_int_min(int a, int b)
{
    return a < b ? a : b;
}

TRN_KERNEL int trn_int_max(int a, int b)
{
    return a > b ? a : b;
}

TRN_KERNEL int trn_int_clamp(int value, int low, int high)
{
    return trn_int_min(trn_int_max(value, low), high);
}

TRN_KERNEL int trn_int_abs(int value)
{
    return value < 0 ? -value : value;
}

/* `share` has `bits` fractional bits. Rounds to nearest, so that repeating it sinks nothing. */
TRN_KERNEL int trn_int_mix(int from, int to, int share, int bits)
{
    return from + (((to - from) * share + (1 << (bits - 1))) >> bits);
}

/* The word of cell (x, z), where only z wraps. The CPU loads a row of these at once. */
TRN_KERNEL uint trn_plate_own(trn_plate_memory memory, trn_plate_pass pass, int plane, int x, int z)
{
    return trn_plate_word(memory, trn_plate_index(pass.bits, plane, x, z & ((1 << pass.bits) - 1)));
}

/* The word of any cell. */
TRN_KERNEL uint trn_plate_read(trn_plate_memory memory, trn_plate_pass pass, int plane, int x,
                               int z)
{
    return trn_plate_own(memory, pass, plane, x & ((1 << pass.bits) - 1), z);
}

/* A lattice corner's random gradient times the offset from it, which has 12 fractional bits. */
TRN_KERNEL int trn_plate_gradient(uint seed, int cell_x, int cell_z, int x, int z)
{
    uint hash = trn_hash_cell(trn_uint(cell_x), trn_uint(cell_z), seed);
    return ((trn_int(hash) >> 24) * x + (trn_int(hash << 8) >> 24) * z) >> 6;
}

TRN_KERNEL int trn_plate_ease(int t)
{
    return (((t * t) >> 10) * (3 * 4096 - 2 * t)) >> 14;
}

/* Gradient noise with 2^bits waves across the map, at a position. Mostly within 4096 of 0. */
TRN_KERNEL int trn_plate_noise(uint seed, int bits, int x, int z)
{
    int last = (1 << bits) - 1;
    int u = (x + trn_int(seed & 0xffffu)) << bits;
    int v = (z + trn_int(seed >> 16)) << bits;
    int x0 = (u >> 16) & last, x1 = (x0 + 1) & last;
    int z0 = (v >> 16) & last, z1 = (z0 + 1) & last;
    u = (u & 0xffff) >> 4;
    v = (v & 0xffff) >> 4;
    int across = trn_plate_ease(u);
    int north = trn_int_mix(trn_plate_gradient(seed, x0, z0, u, v),
                            trn_plate_gradient(seed, x1, z0, u - 4096, v), across, 12);
    int south = trn_int_mix(trn_plate_gradient(seed, x0, z1, u, v - 4096),
                            trn_plate_gradient(seed, x1, z1, u - 4096, v - 4096), across, 12);
    return trn_int_mix(north, south, trn_plate_ease(v), 12);
}

/* Five octaves, each `persistence` / 256 as high as the last. Mostly within 5000 of 0. */
TRN_KERNEL int trn_plate_fractal(uint seed, int bits, int persistence, int x, int z)
{
    int sum = 0, weight = 256;
    TRN_UNROLL
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * trn_plate_noise(trn_hash(seed + trn_uint(octave)), bits + octave, x, z);
        weight = (weight * persistence) >> 8;
    }
    return sum >> 8;
}

#endif
