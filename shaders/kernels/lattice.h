/* Where a grid vertex falls in an octave's lattice. The product is taken in 64-bit fixed point, so
 * the answer is as exact at the world's edge as at its origin. */
#ifndef TRN_KERNELS_LATTICE_H
#define TRN_KERNELS_LATTICE_H

#include "kernels/math.h"

/* 2^-31 cells. A grid step is under one cell, so it fits an int; with the vertex doubled, the
 * product has the cell in its high word and the place inside it in the low one. */
#define TRN_LATTICE_UNIT (1.0f / 2147483648.0f)

TRN_STRUCT(trn_octave)
{
    /* Lattice cells along u and v for each grid step along x and z, in TRN_LATTICE_UNITs. */
    int u_per_x, u_per_z, v_per_x, v_per_z;
    uint seed;
    float amplitude;
    float wavelength; /* in grid steps; at least 2 */
    float shift;      /* of the lattice, in cells, so that octaves share no zero at the origin */
};

/* A place in a lattice. Cells wrap at 2^32, which only their hashes see. */
TRN_STRUCT(trn_site)
{
    uint cell_u, cell_v;
    float u, v; /* inside the cell, 0 to 1 */
};

/* The site that lies (u, v) TRN_LATTICE_UNITs from the corner of a cell, before the shift. */
TRN_KERNEL trn_site trn_shift_site(trn_octave octave, uint cell_u, uint cell_v, float u, float v)
{
    float shifted_u = u * TRN_LATTICE_UNIT + octave.shift;
    float shifted_v = v * TRN_LATTICE_UNIT - octave.shift;
    float whole_u = trn_floor(shifted_u);
    float whole_v = trn_floor(shifted_v);

    trn_site site;
    site.cell_u = cell_u + trn_uint(trn_int(whole_u));
    site.cell_v = cell_v + trn_uint(trn_int(whole_v));
    site.u = shifted_u - whole_u;
    site.v = shifted_v - whole_v;
    return site;
}

/* The rest of trn_locate, from u and v in 32.32 fixed point. */
TRN_KERNEL trn_site trn_push_site(trn_octave octave, trn_wide u, trn_wide v, float push_x,
                                  float push_z)
{
    float push_u = push_x * trn_float(octave.u_per_x) + push_z * trn_float(octave.u_per_z);
    float push_v = push_x * trn_float(octave.v_per_x) + push_z * trn_float(octave.v_per_z);
    return trn_shift_site(octave, u.high, v.high, trn_float(trn_int(u.low >> 1)) + push_u,
                          trn_float(trn_int(v.low >> 1)) + push_v);
}

/* The same bits for no push. A C compiler may not drop a product with zero by itself. */
TRN_KERNEL trn_site trn_plain_site(trn_octave octave, trn_wide u, trn_wide v)
{
    return trn_shift_site(octave, u.high, v.high, trn_float(trn_int(u.low >> 1)),
                          trn_float(trn_int(v.low >> 1)));
}

/* The site of grid vertex (x, z), pushed sideways by (push_x, push_z) grid steps. */
TRN_KERNEL trn_site trn_locate(trn_octave octave, int x, int z, float push_x, float push_z)
{
    trn_wide wide_u = trn_wide_dot(x * 2, octave.u_per_x, z * 2, octave.u_per_z);
    trn_wide wide_v = trn_wide_dot(x * 2, octave.v_per_x, z * 2, octave.v_per_z);
    return trn_push_site(octave, wide_u, wide_v, push_x, push_z);
}

/* How much of an octave a level keeps: all at four samples a wave, and none at two. The bits
 * are those of 2^-(level + 1). */
TRN_KERNEL float trn_octave_fade(trn_octave octave, int level)
{
    return trn_saturate(octave.wavelength * trn_bits_float((126 - level) * 0x800000) - 1.0f);
}

#endif
