#include "world/sky/air.h"

#include "world/bounds/bounds.h"
#include "world/sky/phase.h"
#include "world/water/water.h"

#define CLOUD_SPEED 2.0 /* times the wind's on the ground */

/* In metres: clouds that find their own height stand this high, or this far above the land. */
#define LOWEST_CLOUDS 2400.0f
#define CLOUD_CLEARANCE 150.0f

/* The thickest mist's extinction at a valley's floor, per metre. */
#define MIST_EXTINCTION (1.0f / 110.0f)

/* Water is taken to be this many times as clear from within as its setting says from above, where
 * light goes down to the bed and back. */
#define CLARITY_WITHIN 3.0f

float trn_cloud_rise(const terrain_world *world, const double place[3])
{
    float base = world->state->config.sky.cloud_height;
    if (base == 0.0f)
        base = trn_max(trn_world_unedited_range(world).high + CLOUD_CLEARANCE, LOWEST_CLOUDS);
    return base - (float)place[1];
}

/* The pattern's values are spread about normally, and the logit is close to that spread's inverse.
 * Their sides make clouds cover more of the sky than of the map, hence the offset. An overcast
 * keeps some gaps, which show its grey and so give it a texture. */
static float cloud_threshold(float share)
{
    if (share == 0.0f)
        return 2.0f;
    const float bounded = trn_clamp(share, 0.001f, 0.9f);
    return 0.52f - 0.075f * logf(bounded / (1.0f - bounded));
}

trn_clouds trn_clouds_over(const terrain_world *world, const double place[3], double time)
{
    const trn_daylight *light = &world->state->daylight;
    const terrain_weather_phase phase = trn_world_phase(world, time);
    const double u = (place[0] - phase.drift[0] * CLOUD_SPEED) / TRN_CLOUD_TILE;
    const double v = (place[2] - phase.drift[1] * CLOUD_SPEED) / TRN_CLOUD_TILE;

    /* The shadows of a low sun would race over the land as it moves. */
    const float slant = 1.0f / (trn_max(light->direction[1], 0.25f) * TRN_CLOUD_TILE);
    return (trn_clouds){
        .u = (float)(u - TRN_BANK_SCALE * floor(u / TRN_BANK_SCALE)),
        .v = (float)(v - TRN_BANK_SCALE * floor(v / TRN_BANK_SCALE)),
        .rise = trn_cloud_rise(world, place),
        .threshold = cloud_threshold(light->clouds),
        .slant = {light->direction[0] * slant, light->direction[2] * slant},
        .shadow =
            0.62f * (1.0f - light->sky.overcast), /* an overcast has dimmed the light itself */
    };
}

void trn_air_add_mist(const terrain_world *world, double height, trn_valleys valleys, trn_air *air)
{
    const terrain_sky_config *config = &world->state->config.sky;
    const trn_daylight *light = &world->state->daylight;
    const float depth =
        config->mist_depth > 0.0f ? trn_max(config->mist_depth, 1.0f) : valleys.depth;
    const float above_floor = (float)height - valleys.floor;
    trn_sky *sky = &air->sky;
    sky->layer_depth = depth - above_floor;
    sky->layer_floor = trn_max(above_floor, 0.0f) + 0.5f * depth;
    sky->layer_per_meter = config->mist * config->mist * MIST_EXTINCTION / depth;
    sky->layer = trn_rgb_add(trn_rgb_scale(sky->grey, 0.9f), light->cloud_shade,
                             0.8f * (1.0f - sky->overcast));
    sky->layer_glow = trn_rgb_scale(light->color, trn_mix(0.55f, 0.15f, light->night));
    air->mist_heave = TRN_MIST_HEAVE * depth;
}

void trn_air_add_water(const terrain_world *world, float depth, trn_air *air)
{
    const terrain_water_config *water = &world->state->config.water;
    const trn_daylight *light = &world->state->daylight;
    trn_sky *sky = &air->sky;
    sky->layer_depth = depth;
    sky->layer_floor = 1000.0f * water->clarity;
    sky->layer_at_top = 1.0f / (CLARITY_WITHIN * water->clarity);

    /* Near the surface it has the turquoise of shallows. */
    const float lit = expf(-0.5f * depth * sky->layer_at_top);
    const trn_rgb albedo =
        trn_rgb_of(water->color[0] * (0.5f + 1.5f * lit), water->color[1] * (0.5f + 3.5f * lit),
                   water->color[2] * (0.5f + 2.2f * lit));
    sky->layer = trn_rgb_product(albedo, light->ambient);
    sky->layer_glow = trn_rgb_scale(trn_rgb_product(albedo, light->color), 2.0f * lit);
}

trn_air trn_air_around(const terrain_world *world, const double eye[3])
{
    const trn_daylight *light = &world->state->daylight;
    const float kilometers = (float)eye[1] / 1000.0f;
    trn_air air = {.sky = light->sky};
    air.sky.altitude = trn_clamp(kilometers, 0.01f, TRN_HIGHEST_ALTITUDE);
    air.sky.cloud_rise = trn_cloud_rise(world, eye) / 1000.0f;
    air.sky.layer_floor = 1.0f;

    /* A visibility beyond that of pure air clears the land of that too, but leaves the sky blue. */
    air.air = trn_min(TRN_AIR_EXTINCTION / 1000.0f, light->extinction);
    air.aerosol = light->extinction - air.air;

    /* Thin haze is blue, while thick haze takes the colour of the sky. Drops scatter all alike. */
    const float dry = (1.0f - 0.5f * light->sky.overcast) / (1.0f + 8.0f * light->sky.fog);
    air.tint = trn_rgb_of(1.0f - 0.36f * dry, 1.0f, 1.0f + 0.6f * dry);
    return air;
}

bool trn_is_under_water(const terrain_world *world, const double place[3], float *depth)
{
    /* The water's level alone is much cheaper than the ground under it, and nearly always says no.
     */
    trn_grid_point point;
    terrain_water_sample water;
    if (!trn_grid_locate(trn_spacing(world), place[0], place[2], &point) ||
        trn_world_water(world, point).level <= place[1] ||
        !terrain_world_water(world, place[0], place[2], &water))
        return false;
    *depth = (float)(water.level - place[1]);
    return true;
}

trn_rgb trn_past_water(const terrain_world *world, float depth)
{
    if (depth == 0.0f)
        return trn_rgb_of(1.0f, 1.0f, 1.0f);
    /* It takes the water's hue within the first metre, and then deepens it. */
    const terrain_water_config *water = &world->state->config.water;
    const float *color = water->color, reach = depth / (CLARITY_WITHIN * water->clarity);
    const float peak = trn_max(trn_max(color[0], color[1]), trn_max(color[2], 1e-6f));
    const float purity = 0.35f * trn_min(depth, 1.0f) + 0.5f * reach;
    return trn_rgb_scale(trn_rgb_of(powf(color[0] / peak, purity), powf(color[1] / peak, purity),
                                    powf(color[2] / peak, purity)),
                         expf(-0.5f * reach));
}
