/* The light, the sky and the fog for a game's CPU. shaders/common/air.glsl is the GPU's twin: it
 * reads from tables what is evaluated here. */
#include <terrain/light.h>

#include "world/sky/air.h"
#include "world/sky/phase.h"

#define HIGHEST_PLACE 1e8 /* metres, as for a view's eye */

static bool is_place(const terrain_world *world, const double position[3])
{
    trn_grid_point point;
    return world && position && fabs(position[1]) <= HIGHEST_PLACE &&
           trn_grid_locate(trn_spacing(world), position[0], position[2], &point);
}

static void store(trn_rgb color, float channels[3])
{
    channels[0] = color.r;
    channels[1] = color.g;
    channels[2] = color.b;
}

static float pattern_at(float u, float v)
{
    return trn_cloud_pattern(u - floorf(u), v - floorf(v));
}

static float past_clouds(const terrain_world *world, const double position[3], double time)
{
    const trn_clouds clouds = trn_clouds_over(world, position, time);
    const float pattern = pattern_at(clouds.u + clouds.slant[0] * clouds.rise,
                                     clouds.v + clouds.slant[1] * clouds.rise);
    return 1.0f - clouds.shadow * trn_cloud_shade(pattern - clouds.threshold, clouds.rise);
}

bool terrain_world_light(const terrain_world *world, const double position[3], double time,
                         terrain_light *light)
{
    if (!light || !is_place(world, position) || !trn_is_time(time))
        return false;
    const trn_daylight *daylight = &world->state->daylight;
    float depth;
    const trn_rgb past_water =
        trn_past_water(world, trn_is_under_water(world, position, &depth) ? depth : 0.0f);
    *light = (terrain_light){.sunlight = past_clouds(world, position, time) *
                                         trn_past_horizon(daylight->direction[1]),
                             .night = daylight->night,
                             .wetness = daylight->wetness,
                             .snow_cover = daylight->snow_cover};
    memcpy(light->sun_direction, daylight->direction, sizeof light->sun_direction);
    memcpy(light->to_sun, daylight->to_sun, sizeof light->to_sun);
    memcpy(light->to_moon, daylight->to_moon, sizeof light->to_moon);
    store(trn_rgb_product(daylight->color, past_water), light->sun_color);
    store(trn_rgb_product(daylight->ambient, past_water), light->ambient_color);
    store(trn_rgb_product(daylight->bounce, past_water), light->ground_color);
    store(trn_rgb_product(daylight->sideways, past_water), light->side_color);
    return true;
}

/* A direction as kernels/sky.h takes it. */
typedef struct cosines {
    float toward_light, up;
} cosines;

static cosines cosines_of(const trn_daylight *light, const double vector[3], double length)
{
    double toward = 0.0;
    for (int axis = 0; axis < 3; axis++)
        toward += vector[axis] * light->direction[axis];
    return (cosines){(float)(toward / length), (float)(vector[1] / length)};
}

static double length_of(const double vector[3])
{
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static trn_air air_around(const terrain_world *world, const double eye[3])
{
    trn_air air = trn_air_around(world, eye);
    float depth;
    if (trn_is_under_water(world, eye, &depth))
        trn_air_add_water(world, depth, &air);
    else if (world->state->config.sky.mist > 0.0f)
        trn_air_add_mist(world, eye[1],
                         trn_valleys_around(world, eye[0], eye[2], &(trn_valley_survey){0}), &air);
    return air;
}

bool terrain_world_sky_color(const terrain_world *world, const double eye[3],
                             const float direction[3], float color[3])
{
    if (!direction || !color || !is_place(world, eye))
        return false;
    const double vector[3] = {direction[0], direction[1], direction[2]};
    const double length = length_of(vector);
    if (!(length > 0.0 && trn_is_finite(length)))
        return false;
    const cosines ray = cosines_of(&world->state->daylight, vector, length);
    store(trn_sky_toward(air_around(world, eye).sky, ray.toward_light, ray.up).color, color);
    return true;
}

/* The share of light that passes the mist or the water. */
static float past_layer(const trn_air *air, const trn_clouds *clouds, float rise, float away)
{
    const trn_sky *sky = &air->sky;
    float depth = sky->layer_depth;
    if (air->mist_heave > 0.0f)
        depth += air->mist_heave *
                 (pattern_at(clouds->u * TRN_MIST_SCALE, clouds->v * TRN_MIST_SCALE) - 0.5f);
    return expf(-away * trn_layer_extinction(sky->layer_depth, depth - rise, sky->layer_at_top,
                                             sky->layer_per_meter));
}

bool terrain_world_fog(const terrain_world *world, const double eye[3], const double position[3],
                       double time, float fog[4])
{
    if (!fog || !is_place(world, eye) || !is_place(world, position) || !trn_is_time(time))
        return false;
    const double vector[3] = {position[0] - eye[0], position[1] - eye[1], position[2] - eye[2]};
    const float away = (float)length_of(vector) + 1e-6f, rise = (float)vector[1];
    const cosines ray = cosines_of(&world->state->daylight, vector, away);
    const trn_air air = air_around(world, eye);
    const trn_sky *sky = &air.sky;

    const float depth = away * trn_haze_extinction((float)eye[1], rise, air.air, air.aerosol);
    const trn_rgb left = trn_transmit(trn_rgb_scale(air.tint, depth));
    const trn_rgb thick = trn_sky_toward(*sky, ray.toward_light, ray.up).haze;
    const trn_rgb haze = trn_rgb_add(thick, trn_rgb_product(thick, left), -1.0f);

    const trn_clouds clouds = trn_clouds_over(world, position, time);
    const float clear = past_layer(&air, &clouds, rise, away);
    const float glow = trn_mist_glow(ray.toward_light);
    store(trn_rgb_mix(trn_rgb_add(sky->layer, sky->layer_glow, glow), haze, clear), fog);
    fog[3] = left.g * clear;
    return true;
}
