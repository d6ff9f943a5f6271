/* Lights a world from its settings.
 *
 * Real light falls a thousandfold from noon to the end of twilight, and an eye adapts. So the
 * atmosphere decides each light's hue and how the sky's is spread, and a table by the sun's
 * elevation decides how bright they are shown: the sky is metered, as by a camera. Night is not
 * physical at all. It is the cinema's: blue, and about a quarter as bright as day on the screen. */
#include "world/sky/daylight.h"

/* Haze thicker than a visibility of 7 km scatters mostly light that was scattered before, which
 * the atmosphere does not follow. The rest is drawn as grey fog. Per kilometre. */
#define MOST_AEROSOL 0.13f

/* What the heaviest rain and snow add to the haze, per metre. */
#define RAIN_EXTINCTION (1.0f / 2200.0f)
#define SNOW_EXTINCTION (1.0f / 900.0f)

/* The sun lights the land down to this elevation, and the moon from there on. */
#define CHANGE_OVER (-3.0f)

/* Below this elevation too little of the air is sunlit for its few steps. The afterglow keeps the
 * shape that it has there, and fades. */
#define LOWEST_SUN (-5.0f)

/* The moon stands opposite the sun, but raised by this, so that it is well up when dusk needs it.
 */
#define MOON_LIFT 0.3f

/* The cosine of a light at the zenith, which the sky divides by. */
#define LEAST_LEVEL 1e-3f

/* In kilometres: where the light is metered, and where the clouds' is. */
#define METER_ALTITUDE 0.4f
#define CLOUD_ALTITUDE 1.5f

static const trn_rgb land_albedo = {0.12f, 0.15f, 0.07f};
static const trn_rgb full_moonlight = {0.18f, 0.3f, 0.46f}, night_ambient = {0.07f, 0.125f, 0.23f};
static const trn_rgb night_air = {0.019f, 0.03f, 0.056f}, sunset_shade = {1.0f, 0.56f, 0.6f};

/* How bright each light is shown. */
typedef struct levels {
    float elevation;
    float sun;     /* its brightest channel */
    float sky;     /* its mean luminance */
    float ambient; /* the luminance that it gives level ground */
    float clouds;  /* the brightest channel that the sun adds to them */
} levels;

/* A low sun is shown brighter than a high one, as level ground catches so little of it. */
static const levels day[] = {
    {-90.0f, 0.0f, 0.0f, 0.0f, 0.0f},        {-15.0f, 0.0f, 0.0f, 0.0f, 0.0f},
    {-11.0f, 0.0f, 0.012f, 0.03f, 0.0f},     {-7.0f, 0.0f, 0.05f, 0.15f, 0.0f},
    {CHANGE_OVER, 0.0f, 0.12f, 0.36f, 0.0f}, {-1.0f, 1.0f, 0.16f, 0.46f, 0.9f},
    {2.0f, 2.7f, 0.22f, 0.54f, 1.5f},        {4.0f, 3.2f, 0.245f, 0.55f, 1.5f},
    {9.0f, 3.3f, 0.29f, 0.56f, 1.5f},        {25.0f, 2.2f, 0.3f, 0.48f, 1.35f},
    {90.0f, 1.6f, 0.29f, 0.44f, 1.25f},
};

static levels levels_at(float elevation)
{
    const levels *from = day;
    while (from[1].elevation < elevation)
        from++;
    const levels *to = from + 1;
    const float share = (elevation - from->elevation) / (to->elevation - from->elevation);
    return (levels){elevation, trn_mix(from->sun, to->sun, share),
                    trn_mix(from->sky, to->sky, share), trn_mix(from->ambient, to->ambient, share),
                    trn_mix(from->clouds, to->clouds, share)};
}

static float ramp(float value, float from, float to)
{
    return trn_ease((value - from) / (to - from));
}

static trn_rgb grey_of(float luminance)
{
    return trn_rgb_of(luminance, luminance, luminance);
}

/* A hue with its brightest channel at 1. A `purity` below 1 stands for an eye's white balance. */
static trn_rgb hue_of(trn_rgb color, float purity)
{
    const float peak = trn_max(trn_max(color.r, color.g), trn_max(color.b, 1e-30f));
    return trn_rgb_of(powf(color.r / peak, purity), powf(color.g / peak, purity),
                      powf(color.b / peak, purity));
}

static void place_bodies(const terrain_sky_config *config, trn_daylight *light)
{
    const float east = trn_sin_degrees(config->sun_azimuth);
    const float south = -trn_cos_degrees(config->sun_azimuth);
    const float level = trn_cos_degrees(config->sun_elevation);
    const float up = trn_sin_degrees(config->sun_elevation);
    const float moon_length = hypotf(level, MOON_LIFT - up);
    const float moon_level = level / moon_length, moon_up = (MOON_LIFT - up) / moon_length;
    memcpy(light->to_sun, (float[]){level * east, up, level * south}, sizeof light->to_sun);
    memcpy(light->to_moon, (float[]){-moon_level * east, moon_up, -moon_level * south},
           sizeof light->to_moon);

    const bool by_moon = config->sun_elevation < CHANGE_OVER;
    memcpy(light->direction, by_moon ? light->to_moon : light->to_sun, sizeof light->direction);
    light->azimuth = config->sun_azimuth + (by_moon ? 180.0f : 0.0f);
    light->sky.light_ahead = trn_max(by_moon ? moon_level : level, LEAST_LEVEL);
    light->sky.light_up = by_moon ? moon_up : up;

    const float held = trn_max(config->sun_elevation, LOWEST_SUN);
    light->sky.sun_ahead = trn_max(trn_cos_degrees(held), LEAST_LEVEL) * (by_moon ? -1.0f : 1.0f);
    light->sky.sun_up = trn_sin_degrees(held);
}

static void find_weather(const terrain_sky_config *config, trn_daylight *light)
{
    const float falling = trn_max(config->rain, config->snow);
    light->clouds = trn_mix(config->clouds, 1.0f, ramp(falling, 0.0f, 0.45f));
    light->wetness = trn_saturate(ramp(config->rain, 0.0f, 0.6f) + config->wetness);
    light->snow_cover = trn_saturate(config->snow * (2.0f - config->snow) + config->snow_cover);
    light->extinction = 1.0f / config->visibility + RAIN_EXTINCTION * config->rain * config->rain +
                        SNOW_EXTINCTION * config->snow * config->snow;

    const float beyond_air = trn_max(1000.0f * light->extinction - TRN_AIR_EXTINCTION, 0.0f);
    light->sky.aerosol = trn_min(beyond_air, MOST_AEROSOL);
    light->sky.fog = beyond_air - light->sky.aerosol;
    light->sky.overcast = ramp(light->clouds, 0.55f, 1.0f);
}

/* The clear sky's means over the upper half of all directions, for a sun of 4 pi. */
typedef struct metering {
    trn_gathered even;   /* with every direction alike */
    trn_gathered upward; /* weighted as level ground sees it */
    trn_rgb sideways;    /* the sunlit part, weighted by the cosine to the sun's azimuth */
} metering;

static metering meter(const trn_sky *sky)
{
    /* Gauss's three points in height, and three bearings on one side, as both sides are alike.
     * So few rays would hit or miss the sun's glow, so it is widened. */
    static const float ups[] = {0.1127f, 0.5f, 0.8873f}, weights[] = {0.2778f, 0.4444f, 0.2778f};
    static const float bearings[] = {0.866f, 0.0f, -0.866f};
    const float wide_lobe = 0.4f, sun_level = fabsf(sky->sun_ahead);
    metering sum = {0};
    for (int i = 0; i < 9; i++) {
        const float up = ups[i / 3], ahead = bearings[i % 3] * sqrtf(1.0f - up * up);
        const float weight = weights[i / 3] / 3.0f;
        const trn_gathered ray =
            trn_gather(METER_ALTITUDE, up, sky->sun_up, ahead * sun_level + up * sky->sun_up,
                       sky->aerosol, wide_lobe);
        sum.even.sunlit = trn_rgb_add(sum.even.sunlit, ray.sunlit, weight);
        sum.even.opacity = trn_rgb_add(sum.even.opacity, ray.opacity, weight);
        sum.upward.sunlit = trn_rgb_add(sum.upward.sunlit, ray.sunlit, 2.0f * up * weight);
        sum.upward.opacity = trn_rgb_add(sum.upward.opacity, ray.opacity, 2.0f * up * weight);
        sum.sideways = trn_rgb_add(sum.sideways, ray.sunlit, ahead * weight);
    }
    return sum;
}

/* Air sees the sky above it and, below, the sunlit land through more air. Of what it sends on, a
 * share comes back from other air, again and again: Hillaire's geometric series. */
static trn_rgb find_diffuse(const metering *seen, trn_rgb sunlight, float sun_up)
{
    const float land = 4.0f * 0.12f * trn_max(sun_up, 0.0f); /* for a grey albedo of 0.12 */
    /* Below a day's horizon lies more bright haze, which doubles what the upper half gives. */
    const float around = trn_mix(0.9f, 2.0f, ramp(sun_up, 0.0f, 0.35f));
    const trn_rgb once =
        trn_rgb_add(trn_rgb_scale(seen->even.sunlit, around), sunlight, 0.5f * land);
    return trn_rgb_ratio(once, trn_rgb_add(grey_of(1.0f), seen->even.opacity, -0.8f));
}

static void light_by_day(float elevation, trn_daylight *light)
{
    trn_sky *sky = &light->sky;
    const levels shown = levels_at(elevation);
    const metering seen = meter(sky);
    const trn_rgb sunlight =
        trn_sunlight_at(METER_ALTITUDE, trn_max(sky->sun_up, 0.02f), sky->aerosol);
    const trn_rgb diffuse = find_diffuse(&seen, sunlight, sky->sun_up);

    const trn_rgb mean =
        trn_rgb_add(seen.even.sunlit, trn_rgb_product(seen.even.opacity, diffuse), 1.0f);
    const float gain = shown.sky / trn_luminance(mean);
    sky->sun = grey_of(gain);
    sky->diffuse = trn_rgb_scale(diffuse, gain);
    sky->mean = shown.sky;

    const trn_rgb from_above =
        trn_rgb_add(seen.upward.sunlit, trn_rgb_product(seen.upward.opacity, diffuse), 1.0f);
    const trn_rgb ambient = hue_of(from_above, 0.72f);
    /* Near sunset the glowing clouds and horizon warm the shade, which the clear sky alone would
     * leave a cold green. */
    const trn_rgb shade = trn_rgb_mix(
        ambient, sunset_shade, 0.5f * ramp(elevation, 9.0f, 2.5f) * ramp(elevation, -6.0f, -1.0f));
    light->ambient = trn_rgb_scale(shade, shown.ambient / trn_luminance(shade));
    light->sideways = trn_rgb_scale(seen.sideways, shown.ambient / trn_luminance(mean) *
                                                       copysignf(0.8f, sky->sun_ahead) /
                                                       trn_max(sky->light_ahead, 0.7f));

    light->color = trn_rgb_scale(hue_of(sunlight, 0.6f), shown.sun);
    light->sun_disc = trn_rgb_scale(hue_of(sunlight, 0.6f), 14.0f * ramp(elevation, -2.0f, 4.0f));

    /* Clouds go from gold to red as the sun sets, and keep a pink afterglow. */
    const trn_rgb aloft =
        trn_sunlight_at(CLOUD_ALTITUDE, trn_max(0.5f * sky->sun_up, -0.012f), sky->aerosol);
    const float afterglow = ramp(elevation, -7.0f, -2.0f) * ramp(elevation, 3.0f, -2.0f);
    light->cloud_lit = trn_rgb_scale(
        hue_of(aloft, trn_mix(0.42f, 0.15f, ramp(elevation, 5.0f, 25.0f))), shown.clouds);
    light->cloud_shade =
        trn_rgb_add(trn_rgb_scale(ambient, 0.8f * shown.sky / trn_luminance(ambient)),
                    trn_rgb_of(0.1f, 0.015f, 0.01f), afterglow);
}

static void add_night(const terrain_sky_config *config, trn_daylight *light)
{
    const float elevation = config->sun_elevation;
    light->night = ramp(elevation, -1.0f, -12.0f);
    const float lit = 0.5f + 0.5f * trn_sin_turns(config->moon_phase + 0.25f);
    const float level = light->night * trn_mix(1.0f, 0.04f, sqrtf(config->darkness));

    /* Without a moon the stars keep the ground readable. */
    const float glow = level * (0.7f + 0.3f * lit);
    light->sky.moon_halo = lit * ramp(elevation, CHANGE_OVER, -9.0f);
    const float moon = level * light->sky.moon_halo;
    light->color = trn_rgb_add(light->color, full_moonlight, moon);
    light->ambient = trn_rgb_add(light->ambient, night_ambient, glow);
    light->sky.night = trn_rgb_scale(night_air, glow);
    light->cloud_lit = trn_rgb_add(light->cloud_lit, full_moonlight, 0.22f * moon);
    light->cloud_shade = trn_rgb_add(light->cloud_shade, night_air, 0.7f * glow);
    light->moon_disc = trn_rgb_scale(trn_rgb_of(1.0f, 0.98f, 0.9f),
                                     0.12f * ramp(elevation, 14.0f, 4.0f) + 1.1f * light->night);
    light->stars = ramp(elevation, -4.0f, -13.0f);
}

/* Clouds and fog turn the light's beam into light from the whole sky. */
static void add_overcast(const terrain_sky_config *config, trn_daylight *light)
{
    trn_sky *sky = &light->sky;
    const float beam = (1.0f - sky->overcast) * expf(-0.25f * sky->fog * TRN_AEROSOL_HEIGHT);
    const float gloom = 1.0f - trn_max(0.42f * config->rain, 0.25f * config->snow);
    const trn_rgb total =
        trn_rgb_add(light->ambient, light->color, 0.55f * trn_max(sky->light_up, 0.0f) + 0.02f);
    const trn_rgb cool = trn_rgb_scale(trn_rgb_of(0.92f, 1.0f, 1.13f), trn_luminance(total));
    const trn_rgb soft = trn_rgb_scale(trn_rgb_mix(cool, total, 0.3f + 0.5f * light->night), gloom);

    /* Twilight and night light the ground far more than their skies could. Snow brightens the
     * clouds over it. */
    const float sky_share = trn_mix(0.13f, 0.46f, ramp(config->sun_elevation, -11.0f, 10.0f)) *
                            (1.0f + 0.15f * light->snow_cover);
    sky->grey = trn_rgb_scale(soft, sky_share);
    light->ambient = trn_rgb_mix(soft, light->ambient, beam);
    light->sideways = trn_rgb_scale(light->sideways, beam);

    light->cloud_top_lit = light->cloud_lit;
    light->cloud_top_shade = light->cloud_shade;
    light->cloud_lit = trn_rgb_mix(trn_rgb_scale(sky->grey, 0.6f), light->cloud_lit, beam);
    light->cloud_shade = trn_rgb_mix(trn_rgb_scale(sky->grey, 0.55f - 0.2f * config->rain),
                                     light->cloud_shade, beam);

    /* A trace of the beam stays, or the land would lose its shape. */
    light->color = trn_rgb_scale(light->color, trn_mix(0.09f * gloom, 1.0f, beam));
}

static void expose(float exposure, trn_daylight *light)
{
    trn_rgb *const colors[] = {&light->color,       &light->ambient,       &light->bounce,
                               &light->sideways,    &light->cloud_lit,     &light->cloud_shade,
                               &light->sun_disc,    &light->moon_disc,     &light->sky.sun,
                               &light->sky.diffuse, &light->sky.night,     &light->sky.grey,
                               &light->on_land,     &light->cloud_top_lit, &light->cloud_top_shade};
    for (size_t i = 0; i < sizeof colors / sizeof colors[0]; i++)
        *colors[i] = trn_rgb_scale(*colors[i], exposure);
    light->sky.mean *= exposure;
    light->stars *= exposure;
}

/* Roughly the mean of the land beyond the view distance: lush or dry grass, and what it leaves
 * bare. A world with a sea is taken to be half water. */
static trn_rgb far_albedo(const terrain_world_config *config)
{
    const float *soil = config->ground.soil_color, *sand = config->ground.sand_color;
    trn_rgb sum = {0};
    for (const terrain_biome *biome = config->biomes; biome < config->biomes + config->biome_count;
         biome++) {
        const trn_rgb grass = trn_rgb_mix(trn_rgb_of(0.07f, 0.14f, 0.03f),
                                          trn_rgb_of(0.24f, 0.2f, 0.06f), biome->dryness);
        const trn_rgb bare = trn_rgb_mix(trn_rgb_of(soil[0], soil[1], soil[2]),
                                         trn_rgb_of(sand[0], sand[1], sand[2]), biome->sand);
        sum = trn_rgb_add(sum, trn_rgb_mix(bare, grass, biome->grass * (1.0f - biome->sand)),
                          1.0f / (float)config->biome_count);
    }
    return trn_rgb_mix(sum, trn_rgb_of(0.02f, 0.06f, 0.12f), config->water.enabled ? 0.5f : 0.0f);
}

/* What level land of this albedo sends back, with whatever snow lies on it. */
static trn_rgb light_from_land(const trn_daylight *light, trn_rgb albedo)
{
    const trn_rgb snow = {0.6f, 0.62f, 0.66f};
    return trn_rgb_product(light->on_land, trn_rgb_mix(albedo, snow, light->snow_cover));
}

void trn_daylight_compile(const terrain_world_config *world, trn_daylight *light)
{
    const terrain_sky_config *config = &world->sky;
    *light = (trn_daylight){0};
    place_bodies(config, light);
    find_weather(config, light);
    light_by_day(config->sun_elevation, light);
    add_night(config, light);
    add_overcast(config, light);

    light->on_land = trn_rgb_add(light->ambient, light->color, trn_max(light->sky.light_up, 0.0f));
    /* A surface that faces down still sees the haze along the horizon. */
    light->bounce =
        trn_rgb_add(trn_rgb_scale(light_from_land(light, land_albedo), 0.6f), light->ambient, 0.2f);
    expose(config->exposure, light);
    light->sky.land = light_from_land(light, far_albedo(world));
}
