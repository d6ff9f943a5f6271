/* One octave of each kind of noise, from -1 to 1. kinds.h lists them. */
#ifndef TRN_KERNELS_NOISE_H
#define TRN_KERNELS_NOISE_H

#include "kernels/hash.h"
#include "kernels/kinds.h"
#include "kernels/lattice.h"

/* terrain_interpolation */
#define TRN_INTERPOLATION_COSINE 0
#define TRN_INTERPOLATION_LINEAR 1
#define TRN_INTERPOLATION_QUINTIC 2

/* Simplex noise lives on a lattice of triangles: a square one, skewed by these factors. */
#define TRN_SIMPLEX_SKEW 0.366025404f
#define TRN_SIMPLEX_UNSKEW 0.211324865f

/* The slope only steers the damped sum. It is about 1 at its steepest, and is continuous even where
 * the true derivative is not, or the sum would have steps. */
TRN_STRUCT(trn_noise)
{
    float value;
    float slope_u, slope_v;
};

/* The plane through a lattice point along its random direction, at offset (u, v). The direction
 * lies on two parabolas that stand in for the unit circle. */
TRN_KERNEL trn_noise trn_lattice_plane(uint hash, float u, float v)
{
    trn_noise plane;
    plane.slope_u = trn_hash_signed(hash);
    float rest = 1.0f - plane.slope_u * plane.slope_u;
    plane.slope_v = trn_bits_float(trn_float_bits(rest) ^ trn_int(hash << 31));
    plane.value = plane.slope_u * u + plane.slope_v * v;
    return plane;
}

/* A corner's plane, faded to nothing before the far side of any triangle that it belongs to. */
TRN_KERNEL trn_noise trn_add_simplex_corner(trn_noise sum, uint hash, float u, float v)
{
    trn_noise plane = trn_lattice_plane(hash, u, v);
    float reach = trn_positive(0.5f - u * u - v * v);
    float squared = reach * reach;
    float weight = squared * squared;
    float falloff = 8.0f * squared * reach * plane.value;
    sum.value += weight * plane.value;
    sum.slope_u += weight * plane.slope_u - falloff * u;
    sum.slope_v += weight * plane.slope_v - falloff * v;
    return sum;
}

TRN_KERNEL trn_noise trn_noise_zero(void)
{
    trn_noise zero;
    zero.value = 0.0f;
    zero.slope_u = 0.0f;
    zero.slope_v = 0.0f;
    return zero;
}

TRN_KERNEL trn_noise trn_noise_scale(trn_noise noise, float value_scale, float slope_scale)
{
    noise.value *= value_scale;
    noise.slope_u *= slope_scale;
    noise.slope_v *= slope_scale;
    return noise;
}

/* A site in a lattice of triangles: the hash of each corner around it, and its offset from each. */
TRN_STRUCT(trn_triangle_site)
{
    uint first_hash, middle_hash, last_hash;
    float first_u, first_v, middle_u, middle_v, last_u, last_v;
};

/* `site` is in the skewed lattice, and the offsets are not. */
TRN_KERNEL trn_triangle_site trn_find_triangle(trn_site site, uint seed)
{
    float unskew = (site.u + site.v) * TRN_SIMPLEX_UNSKEW;
    bool lower = site.u > site.v;
    trn_triangle_site at;
    at.first_u = site.u - unskew;
    at.first_v = site.v - unskew;
    at.middle_u = at.first_u + (lower ? TRN_SIMPLEX_UNSKEW - 1.0f : TRN_SIMPLEX_UNSKEW);
    at.middle_v = at.first_v + (lower ? TRN_SIMPLEX_UNSKEW : TRN_SIMPLEX_UNSKEW - 1.0f);
    at.last_u = at.first_u + (2.0f * TRN_SIMPLEX_UNSKEW - 1.0f);
    at.last_v = at.first_v + (2.0f * TRN_SIMPLEX_UNSKEW - 1.0f);

    uint near_u = site.cell_u * TRN_HASH_PER_X + seed, far_u = near_u + TRN_HASH_PER_X;
    uint near_v = site.cell_v * TRN_HASH_PER_Y, far_v = near_v + TRN_HASH_PER_Y;
    at.first_hash = trn_mix_cell(near_u ^ near_v);
    at.middle_hash = trn_mix_cell(lower ? far_u ^ near_v : near_u ^ far_v);
    at.last_hash = trn_mix_cell(far_u ^ far_v);
    return at;
}

/* The last factors bring its value and its slope up to about 1. */
TRN_KERNEL trn_noise trn_simplex_in(trn_triangle_site at)
{
    trn_noise sum = trn_add_simplex_corner(trn_noise_zero(), at.first_hash, at.first_u, at.first_v);
    sum = trn_add_simplex_corner(sum, at.middle_hash, at.middle_u, at.middle_v);
    sum = trn_add_simplex_corner(sum, at.last_hash, at.last_u, at.last_v);
    return trn_noise_scale(sum, 99.0f, 16.0f);
}

/* Ken Perlin's simplex noise. */
TRN_KERNEL trn_noise trn_simplex(trn_site site, uint seed)
{
    return trn_simplex_in(trn_find_triangle(site, seed));
}

TRN_KERNEL float trn_interpolant(int interpolation, float t)
{
    float cosine = 0.5f + 0.5f * trn_sin_turns(0.5f * t - 0.25f);
    float quintic = t * t * t * (10.0f + t * (6.0f * t - 15.0f));
    float curved = interpolation == TRN_INTERPOLATION_COSINE ? cosine : quintic;
    return interpolation == TRN_INTERPOLATION_LINEAR ? t : curved;
}

/* Blends the values at a cell's corners: a at (0, 0), b at (1, 0), c at (0, 1) and d at (1, 1). */
TRN_KERNEL trn_noise trn_blend_corners(trn_site site, int interpolation, float a, float b, float c,
                                       float d)
{
    float u = trn_interpolant(interpolation, site.u);
    float v = trn_interpolant(interpolation, site.v);
    trn_noise noise;
    noise.value = trn_mix(trn_mix(a, b, u), trn_mix(c, d, u), v);
    noise.slope_u = trn_mix(b - a, d - c, v) * 2.0f * site.u * (1.0f - site.u);
    noise.slope_v = trn_mix(c - a, d - b, u) * 2.0f * site.v * (1.0f - site.v);
    return noise;
}

TRN_KERNEL float trn_gradient_corner(trn_site site, uint seed, int u, int v)
{
    uint hash = trn_hash_cell(site.cell_u + trn_uint(u), site.cell_v + trn_uint(v), seed);
    return trn_lattice_plane(hash, site.u - trn_float(u), site.v - trn_float(v)).value;
}

/* Perlin's gradient noise. It reaches the root of 1/2, which is scaled to 1. */
TRN_KERNEL trn_noise trn_gradient(trn_site site, uint seed)
{
    trn_noise noise = trn_blend_corners(
        site, TRN_INTERPOLATION_QUINTIC, trn_gradient_corner(site, seed, 0, 0),
        trn_gradient_corner(site, seed, 1, 0), trn_gradient_corner(site, seed, 0, 1),
        trn_gradient_corner(site, seed, 1, 1));
    return trn_noise_scale(noise, 1.41421356f, 1.41421356f);
}

TRN_KERNEL float trn_value_corner(trn_site site, uint seed, int u, int v)
{
    return trn_hash_signed(
        trn_hash_cell(site.cell_u + trn_uint(u), site.cell_v + trn_uint(v), seed));
}

/* A random value at each lattice point. */
TRN_KERNEL trn_noise trn_value(trn_site site, uint seed, int interpolation)
{
    return trn_blend_corners(site, interpolation, trn_value_corner(site, seed, 0, 0),
                             trn_value_corner(site, seed, 1, 0), trn_value_corner(site, seed, 0, 1),
                             trn_value_corner(site, seed, 1, 1));
}

/* Value noise whose corners are first averaged with their neighbours, weighing the centre 1/4, the
 * sides 1/8 and the diagonals 1/16 (Hugo Elias's method). That filter is separable. */
TRN_KERNEL trn_noise trn_smoothed_value(trn_site site, uint seed, int interpolation)
{
    float left[4], right[4];
    TRN_UNROLL
    for (int row = 0; row < 4; row++) {
        float inner = trn_value_corner(site, seed, 0, row - 1);
        float outer = trn_value_corner(site, seed, 1, row - 1);
        left[row] = trn_value_corner(site, seed, -1, row - 1) + 2.0f * inner + outer;
        right[row] = inner + 2.0f * outer + trn_value_corner(site, seed, 2, row - 1);
    }
    trn_noise noise =
        trn_blend_corners(site, interpolation, left[0] + 2.0f * left[1] + left[2],
                          right[0] + 2.0f * right[1] + right[2], left[1] + 2.0f * left[2] + left[3],
                          right[1] + 2.0f * right[2] + right[3]);
    return trn_noise_scale(noise, 1.0f / 16.0f, 1.0f / 16.0f);
}

/* A Voronoi point, seen from a site. */
TRN_STRUCT(trn_cell_point)
{
    uint hash;
    float u, v;
    float distance_squared;
};

/* The point of the cell (u, v) cells from the site's, at most `jitter` from that cell's middle. */
TRN_KERNEL trn_cell_point trn_voronoi_point(trn_site site, uint seed, int u, int v, float jitter)
{
    trn_cell_point point;
    point.hash = trn_hash_cell(site.cell_u + trn_uint(u), site.cell_v + trn_uint(v), seed);
    point.u = trn_float(u) + 0.5f + jitter * trn_hash_signed(point.hash) - site.u;
    point.v = trn_float(v) + 0.5f + jitter * trn_hash_signed(point.hash << 16) - site.v;
    point.distance_squared = point.u * point.u + point.v * point.v;
    return point;
}

/* The two Voronoi points nearest to a site. No point outside the nine cells searched is nearer than
 * 1, and both distances are cut off there, so they have no steps. */
TRN_STRUCT(trn_nearest_points)
{
    float first, second; /* squared distances */
    float u, v;          /* of the first */
};

TRN_KERNEL trn_nearest_points trn_find_nearest(trn_site site, uint seed)
{
    trn_nearest_points found;
    found.first = 1.0f;
    found.second = 1.0f;
    found.u = 0.0f;
    found.v = 0.0f;
    TRN_UNROLL
    for (int cell = 0; cell < 9; cell++) {
        trn_cell_point point = trn_voronoi_point(site, seed, cell % 3 - 1, cell / 3 - 1, 0.45f);
        bool nearer = point.distance_squared < found.first;
        found.u = nearer ? point.u : found.u;
        found.v = nearer ? point.v : found.v;
        found.second = trn_min(found.second, trn_max(found.first, point.distance_squared));
        found.first = trn_min(found.first, point.distance_squared);
    }
    return found;
}

/* Steven Worley's cellular noise: the distance to the nearest point. */
TRN_KERNEL trn_noise trn_worley(trn_site site, uint seed)
{
    trn_nearest_points points = trn_find_nearest(site, seed);
    trn_noise noise;
    noise.value = 2.0f * trn_sqrt(points.first) - 1.0f;
    noise.slope_u = 4.0f * (points.first - points.second) * points.u;
    noise.slope_v = 4.0f * (points.first - points.second) * points.v;
    return noise;
}

/* How much nearer the nearest point is than the next: a peak on each point, and -1 all along the
 * cells' borders, so that the valleys join up. */
TRN_KERNEL trn_noise trn_facets(trn_site site, uint seed)
{
    trn_nearest_points points = trn_find_nearest(site, seed);
    trn_noise noise;
    noise.value = 2.0f * (trn_sqrt(points.second) - trn_sqrt(points.first)) - 1.0f;
    noise.slope_u = 4.0f * (points.second - points.first) * points.u;
    noise.slope_v = 4.0f * (points.second - points.first) * points.v;
    return noise;
}

#endif
