#include "scene/light.h"

#include "world/world.h"

const trn_uniform_group trn_light_uniforms = TRN_UNIFORM_GROUP("trn_light_", TRN_LIGHT_UNIFORMS);

#define HAZE_SCALE_HEIGHT 1600.0f /* metres over which it thins to 37% */
#define CLOUD_HEIGHT 1200.0f
#define CLOUD_SPEED 2.0 /* times the wind's on the ground */

/* The light at one elevation of the sun, in linear units in which 1 shows an albedo as it is. */
typedef struct daytime {
    float elevation;
    vec3 sun, ambient, zenith, horizon, glow;
} daytime;

static const daytime day[] = {
    {-90,
     {0, 0, 0},
     {0.02f, 0.028f, 0.055f},
     {0.002f, 0.004f, 0.011f},
     {0.008f, 0.012f, 0.024f},
     {0, 0, 0}},
    {-12,
     {0, 0, 0},
     {0.02f, 0.028f, 0.055f},
     {0.002f, 0.004f, 0.011f},
     {0.008f, 0.012f, 0.024f},
     {0, 0, 0}},
    {-2,
     {0, 0, 0},
     {0.26f, 0.27f, 0.42f},
     {0.015f, 0.035f, 0.1f},
     {0.15f, 0.13f, 0.19f},
     {0.5f, 0.14f, 0.03f}},
    {2,
     {3.2f, 1.3f, 0.4f},
     {0.66f, 0.58f, 0.7f},
     {0.018f, 0.075f, 0.19f},
     {0.33f, 0.3f, 0.33f},
     {1.5f, 0.52f, 0.06f}},
    {9,
     {3.5f, 2.15f, 0.95f},
     {0.62f, 0.62f, 0.76f},
     {0.02f, 0.14f, 0.36f},
     {0.4f, 0.47f, 0.54f},
     {1.5f, 0.82f, 0.17f}},
    {25,
     {2.15f, 1.84f, 1.38f},
     {0.38f, 0.49f, 0.72f},
     {0.025f, 0.135f, 0.44f},
     {0.44f, 0.6f, 0.8f},
     {0.75f, 0.72f, 0.5f}},
    {90,
     {1.6f, 1.52f, 1.35f},
     {0.32f, 0.44f, 0.66f},
     {0.03f, 0.13f, 0.48f},
     {0.46f, 0.62f, 0.86f},
     {0.36f, 0.35f, 0.3f}},
};

static void blend(const vec3 from, const vec3 to, float share, float exposure, vec3 result)
{
    for (int i = 0; i < 3; i++)
        result[i] = trn_mix(from[i], to[i], share) * exposure;
}

static void describe_sun(const terrain_sky_config *sky, trn_light_values *values)
{
    const daytime *from = day;
    while (from[1].elevation < sky->sun_elevation)
        from++;
    const daytime *to = from + 1;
    const float share = (sky->sun_elevation - from->elevation) / (to->elevation - from->elevation);
    blend(from->sun, to->sun, share, sky->exposure, values->sun_color);
    blend(from->ambient, to->ambient, share, sky->exposure, values->ambient);
    blend(from->zenith, to->zenith, share, sky->exposure, values->zenith);
    blend(from->horizon, to->horizon, share, sky->exposure, values->horizon);
    blend(from->glow, to->glow, share, sky->exposure, values->glow);
    values->glow_dimming = 2.4f * (values->glow[0] - values->glow[2]) / sky->exposure;

    const float level = trn_cos_degrees(sky->sun_elevation);
    values->sun[0] = level * trn_sin_degrees(sky->sun_azimuth);
    values->sun[1] = trn_sin_degrees(sky->sun_elevation);
    values->sun[2] = -level * trn_cos_degrees(sky->sun_azimuth);
}

/* The sky draws the clouds some way above the eye, however high it climbs. */
static void describe_clouds(const terrain_world_config *world, const trn_camera *camera,
                            double time, trn_light_values *values)
{
    const double drift = time * CLOUD_SPEED * world->wind.speed;
    const double x = camera->eye[0] - trn_sin_degrees(world->wind.direction) * drift;
    const double z = camera->eye[2] + trn_cos_degrees(world->wind.direction) * drift;
    values->cloud_origin[0] = trn_wrap(x / TRN_CLOUD_PERIOD, 1.0);
    values->cloud_origin[1] = trn_wrap(z / TRN_CLOUD_PERIOD, 1.0);
    values->cloud_height = CLOUD_HEIGHT - (float)camera->eye[1];
    values->cloud_drawn_height = trn_max(values->cloud_height, 0.4f * CLOUD_HEIGHT);
    values->cloud_threshold =
        world->sky.clouds > 0.0f ? trn_mix(0.72f, 0.2f, world->sky.clouds) : 2.0f;
    const float slant = 1.0f / (trn_max(values->sun[1], 0.25f) * TRN_CLOUD_PERIOD);
    values->cloud_slant[0] = values->sun[0] * slant;
    values->cloud_slant[1] = values->sun[2] * slant;
}

void trn_light_describe(const terrain_world *world, const terrain_renderer_config *config,
                        const trn_camera *camera, double time, trn_light_values *values)
{
    const terrain_sky_config *sky = &world->state->config.sky;
    describe_sun(sky, values);
    values->wetness = world->state->daylight.wetness;
    values->snow = world->state->daylight.snow_cover;
    describe_clouds(&world->state->config, camera, time, values);
    values->cloud_shadow = config->cloud_shadows ? 0.7f : 0.0f;
    if (!config->fog)
        return;
    const float altitude = trn_clamp((float)camera->eye[1] / HAZE_SCALE_HEIGHT, -1.0f, 20.0f);
    values->haze_density = expf(-altitude) / sky->visibility;
    values->haze_rim = 1.0f / config->view_distance;
    values->haze_falloff = 1.0f / HAZE_SCALE_HEIGHT;
}
