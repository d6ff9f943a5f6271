/* The sky's colour, and the haze and cloud shadows that go with it. src/world/sky/query.c is the
 * CPU's twin. */
#include "common/frame.glsl"
#include "kernels/clouds.h"
#include "kernels/haze.h"

/* The members of kernels/sky.h's trn_sky_sample, by direction: color and clouds in one layer, and
 * haze and bodies in the other. */
layout(binding = TRN_UNIT_SKY) uniform mediump sampler2DArray trn_sky_table;
#define TRN_TABLE_SKY 0.0
#define TRN_TABLE_HAZE 1.0

/* No direction is further than this above or below the horizon, in y. */
#define TRN_TABLE_REACH 1.14

/* Across, the sine of half the angle from the light: as a length, it keeps its digits in mediump
 * near the sun, where a cosine would not. Down, the root of the height above the horizon. */
mediump vec2 trn_table_place(mediump vec3 direction)
{
    mediump float above = direction.y - trn_air_horizon;
    mediump float root = above * inversesqrt(abs(above) * TRN_TABLE_REACH + 1e-4);
    return 0.5 * vec2(distance(direction, trn_light_sun), 1.0 + root);
}

mediump vec4 trn_read_table(mediump vec2 place, mediump float layer)
{
    return textureLod(trn_sky_table, vec3(place, layer), 0.0);
}

/* Along a unit vector, without single clouds, the sun's disc, the moon or the stars. */
mediump vec3 trn_sky_color(mediump vec3 direction)
{
    return trn_read_table(trn_table_place(direction), TRN_TABLE_SKY).rgb;
}

/* The optical depth of green, to a point `away` metres off and `rise` metres higher. */
float trn_haze_depth(float away, float rise)
{
    return away * trn_haze_extinction(trn_camera_offset.y, rise, trn_air_extinctions.x,
                                      trn_air_extinctions.y);
}

vec2 trn_cloud_coordinate(vec2 position)
{
    return trn_light_cloud_origin + position * (1.0 / TRN_CLOUD_TILE);
}

mediump float trn_cloud_noise(vec2 coordinate, mediump float level)
{
    return textureLod(trn_noise_texture, coordinate, level).g;
}

/* The share of the light from `position` that passes the mist or the water. */
mediump float trn_past_layer(vec3 position, float away)
{
    float heave = trn_cloud_noise(trn_cloud_coordinate(position.xz) * float(TRN_MIST_SCALE), 0.0);
    float depth = trn_air_layer_depth + trn_air_mist_heave * (heave - 0.5) - position.y;
    return exp(-away * trn_layer_extinction(trn_air_layer_depth, depth, trn_air_layer_extinctions.x,
                                            trn_air_layer_extinctions.y));
}

/* The light that air adds in front of `position` (rgb), and the share of its own that is left (a).
 * It is smooth, so take it for each vertex. */
mediump vec4 trn_haze(vec3 position)
{
    float away = length(position) + 1e-6;
    mediump vec3 ray = position / away;
    mediump vec2 place = trn_table_place(ray);
    mediump float depth = min(trn_haze_depth(away, position.y), 30.0);
    mediump vec3 left = exp(-depth * trn_air_tint);
    mediump vec4 haze = vec4(trn_read_table(place, TRN_TABLE_HAZE).rgb * (1.0 - left), left.g);

    if (trn_air_layer_extinctions != vec2(0.0)) {
        mediump vec3 layer =
            trn_air_layer + trn_air_layer_glow * trn_mist_glow(dot(ray, trn_light_sun));
        haze = mix(vec4(layer, 0.0), haze, trn_past_layer(position, away));
    }

    /* At the rim of the view the land turns into the sky behind it. Land far below the eye has
     * only a few pixels for that, and begins sooner. A peak, which would be a ghost, begins later.
     */
    mediump float begins = clamp(0.74 + 0.0006 * position.y, 0.45, 0.9);
    mediump float rim = smoothstep(begins, 0.99, min(length(position.xz) * trn_air_rim, 1.0));
    if (rim > 0.0)
        haze = mix(haze, vec4(trn_read_table(place, TRN_TABLE_SKY).rgb, 0.0), rim);
    return haze;
}

/* The share of sunlight that passes the clouds. */
mediump float trn_cloud_light(vec3 position)
{
    float below = trn_light_cloud_rise - position.y;
    mediump float pattern =
        trn_cloud_noise(trn_cloud_coordinate(position.xz) + trn_light_cloud_slant * below, 0.0);
    return 1.0 -
           trn_light_cloud_shadow * trn_cloud_shade(pattern - trn_light_cloud_threshold, below);
}
