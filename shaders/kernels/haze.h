/* How much lies between the eye and a point, in closed form: gas that thins out exponentially with
 * height, and one level layer, which is mist or water. The land is flat, so these are too. */
#ifndef TRN_KERNELS_HAZE_H
#define TRN_KERNELS_HAZE_H

#include "kernels/math.h"

/* Light is not promised to the bit, so it takes each side's fast exponential. */
#ifdef TRN_BASE_DIALECT_H
#define trn_exp expf
#else
#define trn_exp exp
#endif

/* The kilometres over which each thins to 37%, and what a kilometre of air takes from green. */
#define TRN_AIR_HEIGHT 8.0f
#define TRN_AEROSOL_HEIGHT 1.6f
#define TRN_AIR_EXTINCTION 0.0128f

/* The mean density of a gas along a ray, as a multiple of that at sea level. The ray starts at the
 * height `from` and rises by `rise`, both in the gas's scale heights. Land far below sea level has
 * no thicker haze than that one scale height below. */
TRN_KERNEL float trn_mean_density(float from, float rise)
{
    float start = trn_max(from, -1.0f);
    float first = trn_exp(-start), last = trn_exp(trn_min(-start - rise, 3.0f));
    return trn_abs(rise) < 0.01f ? first * (1.0f - 0.5f * rise) : (first - last) / rise;
}

/* The mean extinction of green along such a ray, in metres. `air` and `aerosol` are those at sea
 * level. */
TRN_KERNEL float trn_haze_extinction(float from, float rise, float air, float aerosol)
{
    const float per_air = 0.001f / TRN_AIR_HEIGHT, per_aerosol = 0.001f / TRN_AEROSOL_HEIGHT;
    return air * trn_mean_density(from * per_air, rise * per_air) +
           aerosol * trn_mean_density(from * per_aerosol, rise * per_aerosol);
}

/* The mean extinction along a ray whose ends lie `first` and `second` metres below a layer's top.
 * Inside, it is `at_top` plus `per_meter` for each metre down. */
TRN_KERNEL float trn_layer_extinction(float first, float second, float at_top, float per_meter)
{
    float deep = trn_max(trn_max(first, second), 0.0f), shallow = trn_min(first, second);
    float inside = trn_min(deep / (deep - shallow + 1e-6f), 1.0f);
    return inside * (at_top + 0.5f * per_meter * (deep + trn_max(shallow, 0.0f)));
}

/* Mist glows around the light. `toward` is the cosine between the ray and the light. */
TRN_KERNEL float trn_mist_glow(float toward)
{
    return 0.1f + 0.09f / (1.12f - toward);
}

/* The top of the mist heaves with a noise of 0 to 1, by this share of its depth either way. */
#define TRN_MIST_HEAVE 1.6f

#endif
