/* The trials of what the CPU cannot predict pixel by pixel. They look for the marks that broken
 * drivers leave: nothing drawn, vertices flung far away, the black or white of a NaN, and a picture
 * that differs each time, as after a missed barrier. */
#include "check/sites.h"
#include "check/trial.h"

#include <terrain/objects.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EYE_HEIGHT 1.7
#define FIELD_OF_VIEW 55.0f
#define FAR_PLANE 1e5f

#define LEAST_DAYLIGHT 10.0f /* the sun's elevation; below it, black may be right */
#define MOST_SATURATED 0.5   /* of the pixels drawn; the sun and snow are white too */
#define MOST_UNSTEADY 0.02   /* of the pixels; blades at one depth are drawn in any order */
#define STEADY_DIFFERENCE 16 /* of 255 */
#define GRASS_REACH 2.5f     /* a blade's most, over its kind's height, which is a mean */

#define OBJECT_RADIUS 8.0    /* within which neighbours could reach toward the camera */
#define OBJECT_CLEARANCE 2.0 /* of their height; it allows for a slope */
#define LEAST_FALL 0.2f      /* of rain or snow; less may miss every pixel */

enum {
    OBJECTS_COMPARED = 64
};

typedef struct census {
    int covered, saturated;
} census;

static census count_pixels(const trn_stage *stage)
{
    census counts = {0};
    for (int i = 0; i < TRN_STAGE_PIXELS; i++) {
        const trn_pixel pixel = stage->pixels[i];
        const int sum = pixel.red + pixel.green + pixel.blue;
        counts.covered += trn_pixel_covered(pixel);
        counts.saturated += sum == 0 || sum == 3 * UINT8_MAX;
    }
    return counts;
}

/* True at night too, and under an exposure that could itself saturate. */
static bool is_lit_sanely(const trn_stage *stage, census counts)
{
    const terrain_sky_config *sky = &terrain_world_get_config(stage->world)->sky;
    return sky->sun_elevation < LEAST_DAYLIGHT || sky->exposure < 0.5f || sky->exposure > 2 ||
           counts.saturated <= MOST_SATURATED * counts.covered;
}

static double percent(int pixels)
{
    return 100.0 * pixels / TRN_STAGE_PIXELS;
}

static void stand(trn_stage *stage, trn_site site, double clearance, float pitch)
{
    const double floor = trn_site_floor(stage->world, site.x, site.z);
    stage->pose = (trn_pose){.eye = {site.x, floor + clearance, site.z},
                             .yaw = terrain_world_get_config(stage->world)->sky.sun_azimuth + 180,
                             .pitch = pitch,
                             .field_of_view = FIELD_OF_VIEW,
                             .near_plane = 0.1f,
                             .far_plane = FAR_PLANE};
}

static float tallest_grass(const terrain_world *world)
{
    const terrain_world_config *config = terrain_world_get_config(world);
    float tallest = 0;
    for (uint32_t i = 0; i < config->grass_count; i++)
        tallest = fmaxf(tallest, config->grass[i].height);
    return tallest * GRASS_REACH;
}

/* The camera looks down from above the tallest blade. */
static const char *aim_at_grass(trn_stage *stage)
{
    const terrain_renderer_config *config = terrain_renderer_get_config(stage->renderer);
    const double clearance = tallest_grass(stage->world) + 2 * EYE_HEIGHT;
    trn_site site = {0, 0};
    if (config->grass_density < 4 || config->grass_distance < 3 * clearance)
        return "the settings leave too little grass to judge";
    if (!trn_site_find(stage->world, trn_site_is_meadow, &site))
        return "no meadow was found near the origin";
    stand(stage, site, clearance, -90);
    return NULL;
}

static terrain_result judge_grass(trn_stage *stage, terrain_check_trial *result,
                                  terrain_error *error)
{
    terrain_blade_count grown;
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_GRASS, error));
    TRN_TRY(terrain_renderer_count_blades(stage->renderer, 0, &grown, error));
    const census all = count_pixels(stage);

    /* No blade reaches this far up, even on a slope. */
    TRN_TRY(trn_stage_shoot_nearer(stage, TERRAIN_LAYER_GRASS, EYE_HEIGHT, error));
    const census strays = count_pixels(stage);
    return TRN_CONCLUDE(
        result,
        grown.blades > 0 && all.covered > 0 && strays.covered == 0 && is_lit_sanely(stage, all),
        "%u blades cover %.1f%% of the picture; %d pixels are in mid-air, and %d black or white",
        (unsigned)grown.blades, percent(all.covered), strays.covered, all.saturated);
}

/* The tallest of the first few that stand around a place; its height is 0 if there are none. */
static terrain_object tallest_object(const terrain_world *world, trn_site site, double radius)
{
    terrain_object objects[OBJECTS_COMPARED], tallest = {0};
    const terrain_region region = {site.x - radius, site.z - radius, 2 * radius, 2 * radius};
    size_t count = 0;
    if (terrain_world_objects(world, region, objects, OBJECTS_COMPARED, &count, NULL) != TERRAIN_OK)
        return tallest;
    for (size_t i = 0; i < count && i < OBJECTS_COMPARED; i++)
        tallest = objects[i].height > tallest.height ? objects[i] : tallest;
    return tallest;
}

static bool has_objects(const terrain_world *world, double x, double z)
{
    return trn_site_is_gentle(world, x, z) &&
           tallest_object(world, (trn_site){x, z}, OBJECT_RADIUS).height > 0;
}

/* The camera looks down on one from well above it. */
static const char *aim_at_objects(trn_stage *stage)
{
    trn_site site = {0, 0};
    if (terrain_world_get_config(stage->world)->object_count == 0 ||
        !trn_site_find(stage->world, has_objects, &site))
        return "no object was found near the origin";
    const terrain_object object = tallest_object(stage->world, site, OBJECT_RADIUS);
    site = (trn_site){object.position[0], object.position[2]};
    const float height =
        fmaxf(tallest_object(stage->world, site, OBJECT_RADIUS).height, object.height);
    const double clearance = OBJECT_CLEARANCE * height + 2 * EYE_HEIGHT;
    if (terrain_renderer_get_config(stage->renderer)->object_distance < 2 * clearance)
        return "the settings draw objects too near to judge";
    stand(stage, site, clearance, -90);
    return NULL;
}

static terrain_result judge_objects(trn_stage *stage, terrain_check_trial *result,
                                    terrain_error *error)
{
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_OBJECTS, error));
    const census all = count_pixels(stage);
    TRN_TRY(trn_stage_shoot_nearer(stage, TERRAIN_LAYER_OBJECTS, EYE_HEIGHT, error));
    const census strays = count_pixels(stage);
    return TRN_CONCLUDE(
        result, all.covered > 0 && strays.covered == 0 && is_lit_sanely(stage, all),
        "they cover %.1f%% of the picture; %d pixels are in mid-air, and %d black or white",
        percent(all.covered), strays.covered, all.saturated);
}

static const char *aim_at_sky(trn_stage *stage)
{
    trn_site site = {0, 0};
    trn_site_find(stage->world, trn_site_is_meadow, &site); /* where the chunks already are */
    stand(stage, site, EYE_HEIGHT, FIELD_OF_VIEW / 2 + 5);
    return NULL;
}

static terrain_result judge_sky(trn_stage *stage, terrain_check_trial *result, terrain_error *error)
{
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_SKY, error));
    const census all = count_pixels(stage);
    return TRN_CONCLUDE(result, all.covered == TRN_STAGE_PIXELS && is_lit_sanely(stage, all),
                        "it covers %.1f%% of the picture; %d pixels are black or white",
                        percent(all.covered), all.saturated);
}

static const char *aim_at_weather(trn_stage *stage)
{
    const terrain_sky_config *sky = &terrain_world_get_config(stage->world)->sky;
    return fmaxf(sky->rain, sky->snow) < LEAST_FALL ? "little or nothing is falling"
                                                    : aim_at_sky(stage);
}

/* Drops blend with what is behind them, so their colour says nothing. */
static terrain_result judge_weather(trn_stage *stage, terrain_check_trial *result,
                                    terrain_error *error)
{
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_WEATHER, error));
    const int covered = count_pixels(stage).covered;
    return TRN_CONCLUDE(result, covered > 0, "it covers %.1f%% of the picture", percent(covered));
}

static const char *aim_at_everything(trn_stage *stage)
{
    aim_at_sky(stage);
    stage->pose.pitch = -FIELD_OF_VIEW / 4;
    return NULL;
}

static terrain_result judge_picture(trn_stage *stage, terrain_check_trial *result,
                                    terrain_error *error)
{
    uint8_t greens[TRN_STAGE_PIXELS];
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_ALL, error));
    for (int i = 0; i < TRN_STAGE_PIXELS; i++)
        greens[i] = stage->pixels[i].green;

    /* Frames follow one another with no wait, as in a game, and the one between looks elsewhere. */
    stage->pose.yaw += 180;
    TRN_TRY(trn_stage_update(stage, error));
    TRN_TRY(trn_stage_draw(stage, TERRAIN_LAYER_ALL, error));
    stage->pose.yaw -= 180;
    TRN_TRY(trn_stage_shoot(stage, TERRAIN_LAYER_ALL, error));
    int unsteady = 0;
    for (int i = 0; i < TRN_STAGE_PIXELS; i++)
        unsteady += abs(greens[i] - stage->pixels[i].green) > STEADY_DIFFERENCE;

    const census all = count_pixels(stage);
    return TRN_CONCLUDE(result,
                        unsteady <= MOST_UNSTEADY * TRN_STAGE_PIXELS && is_lit_sanely(stage, all),
                        "%.1f%% of it changes when drawn again, and %.1f%% is black or white",
                        percent(unsteady), percent(all.saturated));
}

const trn_trial trn_grass_trial = {"grass", TERRAIN_LAYER_GRASS, aim_at_grass, judge_grass};
const trn_trial trn_objects_trial = {"objects", TERRAIN_LAYER_OBJECTS, aim_at_objects,
                                     judge_objects};
const trn_trial trn_weather_trial = {"weather", TERRAIN_LAYER_WEATHER, aim_at_weather,
                                     judge_weather};
const trn_trial trn_sky_trial = {"sky", TERRAIN_LAYER_SKY, aim_at_sky, judge_sky};
const trn_trial trn_picture_trial = {"picture", 0, aim_at_everything, judge_picture};
