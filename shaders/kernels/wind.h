/* The wind: value noise that scrolls downwind. It repeats every TRN_WIND_PERIOD cells, so position
 * and time can be wrapped, in doubles, before they reach a float. */
#ifndef TRN_KERNELS_WIND_H
#define TRN_KERNELS_WIND_H

#include "kernels/hash.h"
#include "kernels/math.h"

#define TRN_WIND_PERIOD 32

/* Cells of the broad noise per cell of the gust noise. */
#define TRN_WIND_BROAD_SCALE 0.23f

/* The wind around one point at one time. */
TRN_STRUCT(trn_wind_field)
{
    float gust_u, gust_v, broad_u, broad_v; /* where that point is in each noise */
    float velocity_x, velocity_z;           /* the mean, m/s */
    float cells_per_meter;
    float gustiness;
};

TRN_STRUCT(trn_wind)
{
    float x, z; /* m/s */
    float gust; /* 0 in a lull, about 1 in a strong gust */
};

TRN_KERNEL float trn_wind_corner(float u, float v)
{
    uint wrap = trn_uint(TRN_WIND_PERIOD - 1);
    return trn_hash_unit(
        trn_hash_cell(trn_uint(trn_int(u)) & wrap, trn_uint(trn_int(v)) & wrap, 0x51ed270bu));
}

/* 0 to 1. */
TRN_KERNEL float trn_wind_noise(float u, float v)
{
    float cell_u = trn_floor(u);
    float cell_v = trn_floor(v);
    float across = trn_ease(u - cell_u);
    float first =
        trn_mix(trn_wind_corner(cell_u, cell_v), trn_wind_corner(cell_u + 1.0f, cell_v), across);
    float second = trn_mix(trn_wind_corner(cell_u, cell_v + 1.0f),
                           trn_wind_corner(cell_u + 1.0f, cell_v + 1.0f), across);
    return trn_mix(first, second, trn_ease(v - cell_v));
}

/* The wind where the two noises have these values. Squaring the fine one leaves long lulls between
 * short gusts. */
TRN_KERNEL trn_wind trn_wind_of(trn_wind_field field, float fine, float broad)
{
    trn_wind wind;
    wind.gust = fine * fine * (0.6f + broad);
    float strength = trn_mix(1.0f, 0.25f + 2.1f * wind.gust, field.gustiness);
    float veer = (broad - 0.5f) * field.gustiness;
    wind.x = strength * (field.velocity_x - veer * field.velocity_z);
    wind.z = strength * (field.velocity_z + veer * field.velocity_x);
    return wind;
}

/* The wind (x, z) metres from the field's point. */
TRN_KERNEL trn_wind trn_wind_at(trn_wind_field field, float x, float z)
{
    float u = x * field.cells_per_meter;
    float v = z * field.cells_per_meter;
    return trn_wind_of(field, trn_wind_noise(field.gust_u + u, field.gust_v + v),
                       trn_wind_noise(field.broad_u + u * TRN_WIND_BROAD_SCALE,
                                      field.broad_v + v * TRN_WIND_BROAD_SCALE));
}

#endif
