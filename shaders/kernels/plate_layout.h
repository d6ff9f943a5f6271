/* The plates' simulation as data: its units, its memory and the description of one pass.
 *
 * Positions are in 1/65536 of the map and velocities in 1/2^24 of it a step, at every resolution.
 * The memory is one array of words: a header, then planes of one word a cell. */
#ifndef TRN_KERNELS_PLATE_LAYOUT_H
#define TRN_KERNELS_PLATE_LAYOUT_H

#define TRN_PLATE_POSITION_BITS 16
#define TRN_PLATE_VELOCITY_BITS 24

/* Elevation 1. A height word holds the elevation, and the plate's index in its top byte. */
#define TRN_PLATE_TOP 0xffff0

/* The header: three arrays of a word a plate, and the reduction's two results. */
#define TRN_PLATE_POINTS 0       /* the plate's index in 8 bits, then x and z in 12 each */
#define TRN_PLATE_ELEVATIONS 256 /* 0 to 32767 */
#define TRN_PLATE_VELOCITIES 512 /* a pair: along x and z */
#define TRN_PLATE_LOWEST 768
#define TRN_PLATE_HIGHEST 769
#define TRN_PLATE_HEADER 832 /* keeps the planes aligned to 256 bytes */

/* The planes. The first two take turns to hold the heights, and are scratch before that. */
#define TRN_PLANE_EVEN 0
#define TRN_PLANE_ODD 1
#define TRN_PLANE_MOTION 2 /* a pair: the velocity, blended across borders */
#define TRN_PLANE_CRUST 3  /* a pair: the plates' level, halved, and the relief on it */
#define TRN_PLANE_FORCE 4  /* a pair: uplift and renewal, in 1/65536 a step */
#define TRN_PLANE_OWNER 5  /* the point of the cell's plate */
#define TRN_PLANES 6

/* The rules. Each but the last two computes a cell of the target plane from other planes. */
#define TRN_RULE_LOOK_UP 0
#define TRN_RULE_FLOOD 1
#define TRN_RULE_WARP 2
#define TRN_RULE_SMOOTH 3
#define TRN_RULE_REMAP 4
#define TRN_RULE_STRESS 5
#define TRN_RULE_START 6
#define TRN_RULE_DRIFT 7
#define TRN_RULE_PLANT 8  /* writes each plate's point to the cell that holds it */
#define TRN_RULE_REDUCE 9 /* finds the source plane's lowest and highest words */

/* Sixteen words, which the GPU receives as four ivec4. */
TRN_STRUCT(trn_plate_pass)
{
    int rule;
    int source; /* a plane; for TRN_RULE_LOOK_UP, an array of the header */
    int target;
    int reach; /* in cells, to the neighbours that the rule reads */

    int step; /* of the drift, from 0 */
    int bits; /* the map has 2^bits cells a side */
    int plate_count;
    uint seed;

    int noise_bits; /* the widest noise has 2^noise_bits waves across the map */
    int warp;       /* positions for noise of 4096 */
    int low, high;  /* of the remap, 0 to 65535 */

    int roughness;       /* elevation in 1/65536, for noise of 4096 */
    int uplift, rifting; /* in 1/256 */
    int unused;
};

/* For x and z inside the map. */
TRN_KERNEL int trn_plate_index(int bits, int plane, int x, int z)
{
    return TRN_PLATE_HEADER + (((plane << bits) + z) << bits) + x;
}

/* The index of the word that TRN_RULE_PLANT writes `point` to. */
TRN_KERNEL int trn_plate_home(trn_plate_pass pass, uint point)
{
    return trn_plate_index(pass.bits, pass.target,
                           trn_int((point >> 12) & 0xfffu) >> (12 - pass.bits),
                           trn_int(point & 0xfffu) >> (12 - pass.bits));
}

/* A pair is two signed 16-bit numbers in a word. */
TRN_KERNEL uint trn_pair(int first, int second)
{
    return (trn_uint(first) & 0xffffu) | (trn_uint(second) << 16);
}

TRN_KERNEL int trn_pair_first(uint pair)
{
    return trn_int(pair << 16) >> 16;
}

TRN_KERNEL int trn_pair_second(uint pair)
{
    return trn_int(pair) >> 16;
}

TRN_KERNEL int trn_plate_elevation(uint height)
{
    return trn_int(height & 0xffffffu);
}

#endif
