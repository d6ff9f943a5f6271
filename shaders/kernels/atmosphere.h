/* The atmosphere of a round Earth: air that scatters blue, aerosol that scatters forward, and ozone
 * that absorbs orange and keeps twilight blue. The GPU runs it once for each texel of the sky's
 * table, and the CPU for its queries and to meter the light.
 *
 * It follows Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique"
 * (2020), with two of his tables replaced so that the haze may change every frame: sunlight's path
 * has a closed form, after Chapman (1931), and all orders of scattering above the first are one
 * colour, which world/sky/daylight.c finds.
 *
 * Lengths are in kilometres, and `up` is a direction's cosine to the zenith. */
#ifndef TRN_KERNELS_ATMOSPHERE_H
#define TRN_KERNELS_ATMOSPHERE_H

#include "kernels/haze.h"

#define TRN_EARTH_RADIUS 6360.0f
#define TRN_AIR_TOP 80.0f
#define TRN_HIGHEST_ALTITUDE 60.0f /* an eye above it sees the sky from there */
#define TRN_OZONE_BOTTOM 12.0f
#define TRN_OZONE_TOP 38.0f

/* With fewer, the edge of the Earth's shadow shows as bands at twilight. */
#define TRN_AIR_STEPS 14

TRN_STRUCT(trn_rgb)
{
    float r, g, b;
};

TRN_KERNEL trn_rgb trn_rgb_of(float r, float g, float b)
{
    trn_rgb color;
    color.r = r;
    color.g = g;
    color.b = b;
    return color;
}

TRN_KERNEL trn_rgb trn_rgb_scale(trn_rgb color, float scale)
{
    return trn_rgb_of(color.r * scale, color.g * scale, color.b * scale);
}

TRN_KERNEL trn_rgb trn_rgb_product(trn_rgb a, trn_rgb b)
{
    return trn_rgb_of(a.r * b.r, a.g * b.g, a.b * b.b);
}

TRN_KERNEL trn_rgb trn_rgb_ratio(trn_rgb a, trn_rgb b)
{
    return trn_rgb_of(a.r / b.r, a.g / b.g, a.b / b.b);
}

/* sum + color * scale. */
TRN_KERNEL trn_rgb trn_rgb_add(trn_rgb sum, trn_rgb color, float scale)
{
    return trn_rgb_of(sum.r + color.r * scale, sum.g + color.g * scale, sum.b + color.b * scale);
}

TRN_KERNEL trn_rgb trn_rgb_mix(trn_rgb from, trn_rgb to, float share)
{
    return trn_rgb_add(trn_rgb_scale(from, 1.0f - share), to, share);
}

TRN_KERNEL float trn_luminance(trn_rgb color)
{
    return 0.2126f * color.r + 0.7152f * color.g + 0.0722f * color.b;
}

/* What is left of white light behind an optical depth. */
TRN_KERNEL trn_rgb trn_transmit(trn_rgb depth)
{
    return trn_rgb_of(trn_exp(-depth.r), trn_exp(-depth.g), trn_exp(-depth.b));
}

/* The optical depth of kilometres of sea-level air, and of aerosol given by its depth in green.
 * Aerosol scatters blue a little more, with an Angstrom exponent of about 0.8. */
TRN_KERNEL trn_rgb trn_scattering(float air, float aerosol)
{
    return trn_rgb_of(0.0062f * air + 0.88f * aerosol, TRN_AIR_EXTINCTION * air + aerosol,
                      0.031f * air + 1.18f * aerosol);
}

/* The kilometres of sea-level gas on a ray to space. A ray that would meet the ground goes on into
 * ever denser gas, which gives the Earth a shadow with a soft edge. */
TRN_KERNEL float trn_gas_column(float altitude, float up, float scale_height)
{
    float radius = TRN_EARTH_RADIUS + altitude;
    float curve = 8.0f / TRN_PI * scale_height / TRN_EARTH_RADIUS;
    float rising = 2.0f * scale_height * trn_exp(-altitude / scale_height) /
                   (trn_abs(up) + trn_sqrt(up * up + curve));
    float lowest = altitude - radius * up * up / (1.0f + trn_sqrt(trn_max(1.0f - up * up, 0.0f)));
    float level =
        2.0f * scale_height * trn_exp(trn_min(-lowest / scale_height, 12.0f)) / trn_sqrt(curve);
    return up < 0.0f ? 2.0f * level - rising : rising;
}

/* The square of half the chord that a ray's line cuts from the sphere at altitude `shell`: negative
 * if it misses. Written so that no two squares of the Earth's radius are subtracted. */
TRN_KERNEL float trn_half_chord_squared(float altitude, float up, float shell)
{
    float along = (TRN_EARTH_RADIUS + altitude) * up;
    return along * along + (shell - altitude) * (2.0f * TRN_EARTH_RADIUS + shell + altitude);
}

/* How much of a ray lies inside that sphere. */
TRN_KERNEL float trn_length_within(float altitude, float up, float shell)
{
    float middle = -(TRN_EARTH_RADIUS + altitude) * up;
    float reach = trn_sqrt(trn_max(trn_half_chord_squared(altitude, up, shell), 0.0f));
    return trn_max(middle + reach, 0.0f) - trn_max(middle - reach, 0.0f);
}

/* The share of sunlight that reaches an altitude. `aerosol` is its extinction at sea level. */
TRN_KERNEL trn_rgb trn_sunlight_at(float altitude, float sun_up, float aerosol)
{
    float ozone = trn_length_within(altitude, sun_up, TRN_OZONE_TOP) -
                  trn_length_within(altitude, sun_up, TRN_OZONE_BOTTOM);
    trn_rgb depth = trn_scattering(trn_gas_column(altitude, sun_up, TRN_AIR_HEIGHT),
                                   trn_gas_column(altitude, sun_up, TRN_AEROSOL_HEIGHT) * aerosol);
    return trn_transmit(trn_rgb_add(depth, trn_rgb_of(0.00115f, 0.001f, 0.00005f), ozone));
}

/* The `up` of the true horizon, which dips by 5.5 degrees at 30 km. */
TRN_KERNEL float trn_horizon_up(float altitude)
{
    return -trn_sqrt(altitude * (2.0f * TRN_EARTH_RADIUS + altitude)) /
           (TRN_EARTH_RADIUS + altitude);
}

/* Henyey and Greenstein's phase function, as a multiple of even scattering. */
TRN_KERNEL float trn_lobe(float cosine, float forward)
{
    float spread = 1.0f + forward * (forward - 2.0f * cosine);
    return (1.0f - forward * forward) / (spread * trn_sqrt(spread));
}

/* What a ray from the eye gathers on its way to space or to the ground. */
TRN_STRUCT(trn_gathered)
{
    trn_rgb sunlit;  /* sunlight that was scattered once, for a sun of 4 pi */
    trn_rgb opacity; /* of the air */
};

/* `toward_sun` is the cosine between the ray and the sun, and `forward` the aerosol's lobe. */
TRN_KERNEL trn_gathered trn_gather(float altitude, float up, float sun_up, float toward_sun,
                                   float aerosol, float forward)
{
    float radius = TRN_EARTH_RADIUS + altitude, middle = -radius * up;
    float ground = trn_half_chord_squared(altitude, up, 0.0f);
    float end = up < 0.0f && ground > 0.0f
                    ? middle - trn_sqrt(ground)
                    : middle + trn_sqrt(trn_half_chord_squared(altitude, up, TRN_AIR_TOP));

    /* Steps grow with the square of the way from the ray's lowest point, where the air is. */
    float lowest = trn_clamp(middle, 0.0f, end);
    float root = -trn_sqrt(lowest);
    float root_step = (trn_sqrt(end - lowest) - root) / trn_float(TRN_AIR_STEPS);

    float air_phase = 0.75f + 0.75f * toward_sun * toward_sun;
    float aerosol_phase = 0.45f + 0.55f * trn_lobe(toward_sun, forward);

    /* Aerosol sends much of what it scatters nearly straight on, where it still lights the air. If
     * all counted as lost, the day's horizon would be a dull grey. */
    float lost = aerosol * trn_mix(0.85f, 0.4f, trn_saturate(3.0f * sun_up));
    trn_rgb left = trn_rgb_of(1.0f, 1.0f, 1.0f);
    trn_gathered sum;
    sum.sunlit = sum.opacity = trn_rgb_of(0.0f, 0.0f, 0.0f);
    for (int i = 0; i < TRN_AIR_STEPS; i++) {
        float from = root * trn_abs(root);
        root += root_step;
        float span = root * trn_abs(root) - from + 1e-4f;
        float away = lowest + from + 0.45f * span;
        float gain = away * (away - 2.0f * middle); /* of the radius squared */
        float radius_there = trn_sqrt(radius * radius + gain);
        float height = trn_max(altitude + gain / (radius_there + radius), 0.0f);

        float air = span * trn_exp(-height / TRN_AIR_HEIGHT);
        float dust = span * trn_exp(-height / TRN_AEROSOL_HEIGHT) * aerosol;
        trn_rgb depth = trn_scattering(air + 1e-9f, dust);
        trn_rgb phase = trn_rgb_ratio(trn_scattering(air * air_phase, dust * aerosol_phase), depth);
        trn_rgb sun =
            trn_sunlight_at(height, (radius * sun_up + away * toward_sun) / radius_there, lost);

        /* The step scatters as much of the light at it as it takes from the light behind. The
         * second form keeps its digits where the air is thin. */
        trn_rgb taken = depth.b > 0.002f
                            ? trn_rgb_add(left, trn_rgb_product(left, trn_transmit(depth)), -1.0f)
                            : trn_rgb_product(left, depth);
        sum.sunlit =
            trn_rgb_add(sum.sunlit, trn_rgb_product(taken, trn_rgb_product(phase, sun)), 1.0f);
        sum.opacity = trn_rgb_add(sum.opacity, taken, 1.0f);
        left = trn_rgb_add(left, taken, -1.0f);
    }
    return sum;
}

#endif
