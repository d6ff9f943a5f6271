/* Where a grid vertex falls on the plates' map, and the cubic B-spline that is read there. It has
 * no creases, and never leaves the range of the cells that it blends. */
#ifndef TRN_KERNELS_PLATE_SAMPLING_H
#define TRN_KERNELS_PLATE_SAMPLING_H

/* Maps for each grid step, in 1/2^64: high * 2^32 + low. */
TRN_STRUCT(trn_plate_scale)
{
    uint high;
    int low;
};

/* How far across the map a vertex's x or z lies, in 1/2^32. Overflow is the map's wrap. */
TRN_KERNEL uint trn_plate_phase(trn_plate_scale scale, int vertex)
{
    return trn_uint(vertex) * scale.high + trn_wide_dot(vertex, scale.low, 0, 0).high;
}

/* How far a phase lies past its cell, 0 to 1, on a map of 2^bits cells a side. */
TRN_KERNEL float trn_plate_fraction(uint phase, int bits)
{
    return trn_float(trn_int((phase << bits) >> 8)) * (1.0f / 16777216.0f);
}

/* The spline at `t` of the way from b to c. Working on differences keeps level ground exact. */
TRN_KERNEL float trn_plate_spline(float a, float b, float c, float d, float t)
{
    float s = 1.0f - t;
    float weight_c = 1.0f + 3.0f * t * (1.0f + t * s);
    return b + ((a - b) * (s * s * s) + (c - b) * weight_c + (d - b) * (t * t * t)) * (1.0f / 6.0f);
}

#endif
