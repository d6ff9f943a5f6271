/* The sky in one direction: the atmosphere under the sun and the moon, graded for the picture, and
 * then veiled by an overcast, by fog, and by the mist or water around the eye. */
#ifndef TRN_KERNELS_SKY_H
#define TRN_KERNELS_SKY_H

#include "kernels/atmosphere.h"

/* The aerosol's lobe: a glow about 20 degrees wide, which the table can still resolve. */
#define TRN_AEROSOL_FORWARD 0.7f

/* A photograph's sky is bluer than the measured one, and the tone curve takes colour away. */
#define TRN_SKY_VIVIDNESS 0.5f

/* All that the sky depends on. Only floats, in fours, so that it can travel as an array of vec4. */
TRN_STRUCT(trn_sky)
{
    /* The light is the sun or the moon. Both lie in one upright plane, and `ahead` is along that
     * plane's level line toward the light. light_ahead is never 0. */
    float sun_ahead, sun_up, light_ahead, light_up;
    trn_rgb sun;       /* above the air */
    float aerosol;     /* its extinction at sea level, per km */
    trn_rgb diffuse;   /* what air sends on of light that was scattered before */
    float fog;         /* extinction beyond what the atmosphere is trusted with, per km */
    trn_rgb night;     /* what air sends on of the moon's and the stars' */
    float overcast;    /* 0 to 1 */
    trn_rgb grey;      /* of fog and of an overcast */
    float altitude;    /* of the eye, in km */
    trn_rgb land;      /* as seen from far above */
    float cloud_rise;  /* from the eye to the clouds' base, in km */
    trn_rgb layer;     /* the colour of the mist or water */
    float layer_depth; /* of the eye below its top, in metres */
    trn_rgb layer_glow;
    float layer_floor;                   /* the metres from the eye down to where it ends */
    float layer_at_top, layer_per_meter; /* see trn_layer_extinction */
    float mean;                          /* the clear sky's mean luminance */
    float moon_halo;                     /* 0 to 1 */
};

TRN_STRUCT(trn_sky_sample)
{
    trn_rgb color; /* of the sky, or below the horizon of what lies beyond the drawn land */
    float clouds;  /* the share of them that shows through the mist or water */
    trn_rgb haze;  /* what thick haze looks like this way */
    float bodies;  /* the share of the sun, moon and stars that shows, but for single clouds */
};

/* Deepens a colour and, as an eye would, holds back what is far above `mean`. Three wavelengths
 * make olive where a low sun's orange meets the blue, which a whole spectrum would not: so green is
 * also drawn toward the geometric mean of the other two. */
TRN_KERNEL trn_rgb trn_sky_grade(trn_rgb color, float mean, float sun_up)
{
    float luminance = trn_luminance(color) + 1e-12f;
    float excess = trn_max(color.g - trn_sqrt(color.r * color.b), 0.0f);
    trn_rgb even = trn_rgb_add(color, trn_rgb_of(0.3f, -0.5f, 0.0f),
                               excess * trn_saturate(1.2f - 2.4f * sun_up));
    float plain = 1.0f - TRN_SKY_VIVIDNESS;
    trn_rgb vivid =
        trn_rgb_add(trn_rgb_of(plain, plain, plain), even, TRN_SKY_VIVIDNESS / luminance);
    return trn_rgb_scale(trn_rgb_product(even, vivid),
                         1.0f / trn_sqrt(0.85f + 0.15f * luminance / (mean + 1e-12f)));
}

TRN_KERNEL trn_sky_sample trn_clear_sky(trn_sky sky, float toward_light, float up)
{
    float ahead = (toward_light - up * sky.light_up) / sky.light_ahead;
    float toward_sun = trn_clamp(ahead * sky.sun_ahead + up * sky.sun_up, -1.0f, 1.0f);
    trn_gathered air =
        trn_gather(sky.altitude, up, sky.sun_up, toward_sun, sky.aerosol, TRN_AEROSOL_FORWARD);
    trn_rgb day = trn_rgb_add(trn_rgb_product(air.sunlit, sky.sun),
                              trn_rgb_product(air.opacity, sky.diffuse), 1.0f);
    trn_rgb haze = trn_rgb_ratio(day, air.opacity);
    float moon_glow = 0.9f + 0.1f * sky.moon_halo * trn_lobe(toward_light, 0.75f);

    /* At its true contrast the night's zenith would be black over readable ground. */
    trn_rgb night_opacity =
        trn_rgb_of(trn_sqrt(air.opacity.r), trn_sqrt(air.opacity.g), trn_sqrt(air.opacity.b));

    trn_sky_sample seen;
    seen.haze = trn_rgb_add(trn_sky_grade(haze, sky.mean, sky.sun_up), sky.night, moon_glow);
    seen.color = trn_rgb_add(trn_sky_grade(day, sky.mean, sky.sun_up),
                             trn_rgb_product(sky.night, night_opacity), moon_glow);
    seen.clouds = seen.bodies = 1.0f;

    /* The land fades into what lies below the horizon. From low down that must be haze alone, or a
     * second horizon would show through far hills. From the air it is more land, which the haze
     * takes by degrees. */
    if (up < trn_horizon_up(sky.altitude)) {
        trn_rgb clear = trn_rgb_add(trn_rgb_of(1.0f, 1.0f, 1.0f), air.opacity, -1.0f);
        /* Within a few degrees of the horizon it is paler than true, so that it has no edge. */
        clear = trn_rgb_scale(clear, trn_ease(0.2f + 13.0f * (trn_horizon_up(sky.altitude) - up)));
        trn_rgb far_below = trn_rgb_add(
            seen.haze, trn_rgb_product(trn_rgb_add(sky.land, seen.haze, -1.0f), clear), 1.0f);
        seen.color = trn_rgb_mix(seen.haze, far_below, trn_ease((sky.altitude - 0.2f) / 0.35f));
    }
    return seen;
}

/* How much of an overcast lies along a ray. Above the clouds, it is all below the horizon. */
TRN_KERNEL float trn_overcast_along(trn_sky sky, float up)
{
    bool down = up < trn_horizon_up(sky.altitude);
    return sky.overcast * (down ? 1.0f : trn_ease(1.0f + sky.cloud_rise / 0.4f));
}

/* The share of the clear sky that shows through the overcast and the fog. */
TRN_KERNEL float trn_past_cover(trn_sky sky, float up)
{
    float lowest =
        trn_max(sky.altitude * (1.0f - trn_saturate(up / trn_horizon_up(sky.altitude))), 0.0f);
    float column = TRN_AEROSOL_HEIGHT * trn_exp(-lowest / TRN_AEROSOL_HEIGHT) / trn_max(up, 0.004f);
    return (1.0f - trn_overcast_along(sky, up)) * trn_exp(-sky.fog * column);
}

/* The same for the mist or water. A ray is followed for 30 km, or down to the layer's floor. */
TRN_KERNEL float trn_past_layer_to_sky(trn_sky sky, float up)
{
    float reach = trn_min(30000.0f, sky.layer_floor / trn_max(-up, 1e-6f));
    return trn_exp(-reach * trn_layer_extinction(sky.layer_depth, sky.layer_depth - up * reach,
                                                 sky.layer_at_top, sky.layer_per_meter));
}

/* A direction is given by its cosines to the light and to the zenith. */
TRN_KERNEL trn_sky_sample trn_sky_toward(trn_sky sky, float toward_light, float up)
{
    trn_sky_sample seen = trn_clear_sky(sky, toward_light, up);
    trn_rgb grey =
        trn_rgb_scale(sky.grey, 0.94f + 0.02f * trn_lobe(toward_light, 0.5f) + 0.1f * toward_light);
    float clear_air = sky.aerosol + TRN_AIR_EXTINCTION;
    float unfogged = clear_air / (clear_air + 4.0f * sky.fog);
    seen.haze = trn_rgb_mix(grey, seen.haze, (1.0f - trn_overcast_along(sky, up)) * unfogged);

    float uncovered = trn_past_cover(sky, up);
    seen.clouds = trn_past_layer_to_sky(sky, up);
    seen.bodies = seen.clouds * uncovered;
    seen.color = trn_rgb_mix(trn_rgb_add(sky.layer, sky.layer_glow, trn_mist_glow(toward_light)),
                             trn_rgb_mix(grey, seen.color, uncovered), seen.clouds);
    return seen;
}

#endif
