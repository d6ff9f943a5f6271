/* The trials that hold the GPU's ground and water against the CPU's.
 *
 * OpenGL ES cannot read depth back, so a drawn surface is measured with the far plane. The camera
 * looks straight down, the far plane cuts through the surface like a contour line, and the pixels
 * that were drawn must be those where the CPU finds the surface above the cut. */
#include "base/yield.h"
#include "check/sites.h"
#include "check/trial.h"

#include <terrain/query.h>
#include <terrain/ray.h>
#include <terrain/readback.h>

#include <math.h>

/* Working drivers stay within 5 mm. One that loses precision is metres out. */
#define HEIGHT_TOLERANCE 0.05
#define RELATIVE_TOLERANCE 1e-5 /* of a height, for mountains of tens of kilometres */
#define WAVE_TOLERANCE 1.0

/* Beyond 2^24 cells a float cannot tell vertices apart, so only the fixed-point path can pass. */
#define FAR_CELLS 20000000.0

/* From this many cells up, the ground in view is at its finest level at every quality. */
#define EYE_CELLS 6.0
#define WATER_EYE_HEIGHT 4.0
#define FIELD_OF_VIEW 30.0f
#define HALF_EXTENT 0.2679492 /* the tangent of half that */

#define MOST_WRONG 0.03 /* of the rays; those at a hole's or a bank's edge may go either way */

enum {
    RAYS_ALONG = 16,
    RAYS = RAYS_ALONG * RAYS_ALONG,
    RAY_STRIDE = TRN_STAGE_SIZE / RAYS_ALONG,
    COLLIDER_CELLS = 32,
    MOST_POLLS = 100000 /* zink signals a fence on another thread, a little after glFinish */
};

static const char no_heights[] = "the world's height hook has no C function to compare with";

static terrain_result compare_collider(trn_stage *stage, terrain_chunk chunk, double *worst,
                                       bool *agrees, terrain_error *error)
{
    const terrain_collider_config config = {COLLIDER_CELLS, 1};
    float heights[(COLLIDER_CELLS + 1) * (COLLIDER_CELLS + 1)];
    terrain_collider wanted;
    const terrain_collider *found = NULL;
    TRN_TRY(terrain_world_collider(stage->world, &config, chunk, heights, NULL, &wanted, error));
    TRN_TRY(terrain_renderer_request_collider(stage->renderer, &config, chunk, error));
    for (int poll = 0; !found; poll++) {
        if (poll == MOST_POLLS)
            return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "a fence is never signalled");
        stage->gpu.gl.Finish();
        trn_yield();
        TRN_TRY(terrain_renderer_poll_collider(stage->renderer, &found, error));
    }
    for (size_t i = 0; i < TRN_COUNT(heights); i++) {
        const double gap = fabs((double)found->heights[i] - heights[i]);
        *agrees = *agrees && gap <= HEIGHT_TOLERANCE + RELATIVE_TOLERANCE * fabsf(heights[i]);
        *worst = isnan(gap) ? INFINITY : fmax(*worst, gap);
    }
    return TERRAIN_OK;
}

static terrain_result judge_heights(trn_stage *stage, terrain_check_trial *result,
                                    terrain_error *error)
{
    /* Each sign of each axis, from the origin to the world's edge. */
    static const terrain_chunk chunks[] = {{0, 0},       {-1, -1},         {97, -203},
                                           {-1511, 733}, {600011, 700001}, {-16000057, -16000001}};
    if (isnan(terrain_world_height(stage->world, 0, 0))) {
        result->verdict = TERRAIN_VERDICT_SKIPPED;
        snprintf(result->detail, sizeof result->detail, "%s", no_heights);
        return TERRAIN_OK;
    }
    double worst = 0;
    bool agrees = true;
    for (size_t i = 0; i < TRN_COUNT(chunks); i++)
        TRN_TRY(compare_collider(stage, chunks[i], &worst, &agrees, error));
    return TRN_CONCLUDE(result, agrees, "the GPU's heights are within %.0f mm of the CPU's",
                        ceil(worst * 1000));
}

static void look_down(trn_stage *stage, trn_site site, double floor, double clearance)
{
    stage->pose = (trn_pose){.eye = {site.x, floor + clearance, site.z},
                             .pitch = -90,
                             .field_of_view = FIELD_OF_VIEW,
                             .near_plane = (float)clearance / 32,
                             .far_plane = (float)clearance * 4};
}

static const char *aim_at_ground(trn_stage *stage, double cells)
{
    const double spacing = terrain_world_get_config(stage->world)->spacing;
    trn_site site = {cells * spacing, -cells * spacing};
    if (isnan(terrain_world_height(stage->world, 0, 0)))
        return no_heights;
    if (!trn_site_find(stage->world, trn_site_is_gentle, &site))
        return "no gentle ground was found";
    look_down(stage, site, terrain_world_height(stage->world, site.x, site.z),
              fmax(EYE_CELLS * spacing, 10 * HEIGHT_TOLERANCE));
    return NULL;
}

static const char *aim_at_near_ground(trn_stage *stage)
{
    return aim_at_ground(stage, 0);
}

static const char *aim_at_far_ground(trn_stage *stage)
{
    return aim_at_ground(stage, FAR_CELLS);
}

static const char *aim_at_water(trn_stage *stage)
{
    trn_site site = {0, 0};
    if (!trn_site_find(stage->world, trn_site_is_water, &site))
        return "no water was found near the origin";
    look_down(stage, site, trn_site_floor(stage->world, site.x, site.z), WATER_EYE_HEIGHT);
    return NULL;
}

/* How far below the eye a ray meets a surface, or NaN if it is not sure to. The ray moves `across`
 * along x and z for each metre that it sinks. */
typedef double (*sounding)(const trn_stage *stage, const double across[2]);

static double sound_ground(const trn_stage *stage, const double across[2])
{
    const double *eye = stage->pose.eye;
    const terrain_ray ray = {.origin = {eye[0], eye[1], eye[2]},
                             .direction = {across[0], -1, across[1]},
                             .length = stage->pose.far_plane};
    terrain_ray_hit hit;
    const bool cast = terrain_world_cast_ray(stage->world, &ray, &hit, NULL) == TERRAIN_OK;
    return cast && hit.found ? eye[1] - hit.position[1] : NAN;
}

static double sound_water(const trn_stage *stage, const double across[2])
{
    const double *eye = stage->pose.eye;
    const double x = eye[0] + across[0] * WATER_EYE_HEIGHT;
    const double z = eye[2] + across[1] * WATER_EYE_HEIGHT;
    return trn_site_is_water(stage->world, x, z) ? eye[1] - trn_site_floor(stage->world, x, z)
                                                 : NAN;
}

static int ray_pixel(int ray)
{
    return (ray / RAYS_ALONG * RAY_STRIDE + RAY_STRIDE / 2) * TRN_STAGE_SIZE +
           ray % RAYS_ALONG * RAY_STRIDE + RAY_STRIDE / 2;
}

static terrain_result judge_surface(trn_stage *stage, uint32_t layer, sounding sound,
                                    double tolerance, terrain_check_trial *result,
                                    terrain_error *error)
{
    double depths[RAYS], least = INFINITY, most = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        const int column = ray_pixel(ray) % TRN_STAGE_SIZE, row = ray_pixel(ray) / TRN_STAGE_SIZE;
        const double across[] = {((2.0 * column + 1) / TRN_STAGE_SIZE - 1) * HALF_EXTENT,
                                 (1 - (2.0 * row + 1) / TRN_STAGE_SIZE) * HALF_EXTENT};
        depths[ray] = sound(stage, across);
        least = fmin(least, depths[ray]);
        most = fmax(most, depths[ray]);
    }

    /* Just above all of it, through its middle, and just below all of it. */
    const double cuts[] = {least - 1.5 * tolerance, (least + most) / 2, most + 1.5 * tolerance};
    int compared = 0, wrong = 0;
    for (size_t cut = 0; cut < TRN_COUNT(cuts); cut++) {
        if (!(cuts[cut] > 4 * stage->pose.near_plane && isfinite(cuts[cut])))
            continue;
        TRN_TRY(trn_stage_shoot_nearer(stage, layer, cuts[cut], error));
        for (int ray = 0; ray < RAYS; ray++) {
            if (!(fabs(depths[ray] - cuts[cut]) > tolerance))
                continue;
            compared++;
            wrong += trn_pixel_covered(stage->pixels[ray_pixel(ray)]) != (depths[ray] < cuts[cut]);
        }
    }
    return TRN_CONCLUDE(result, wrong <= MOST_WRONG * compared,
                        "%d of %d pixels lie more than %.0f cm from the CPU's surface", wrong,
                        compared, tolerance * 100);
}

static terrain_result judge_ground(trn_stage *stage, terrain_check_trial *result,
                                   terrain_error *error)
{
    const double tolerance = HEIGHT_TOLERANCE + RELATIVE_TOLERANCE * fabs(stage->pose.eye[1]);
    return judge_surface(stage, TERRAIN_LAYER_GROUND, sound_ground, tolerance, result, error);
}

static terrain_result judge_water(trn_stage *stage, terrain_check_trial *result,
                                  terrain_error *error)
{
    return judge_surface(stage, TERRAIN_LAYER_WATER, sound_water, WAVE_TOLERANCE, result, error);
}

const trn_trial trn_heights_trial = {"heights", TERRAIN_LAYER_GROUND, NULL, judge_heights};
const trn_trial trn_ground_trial = {"ground", TERRAIN_LAYER_GROUND, aim_at_near_ground,
                                    judge_ground};
const trn_trial trn_far_ground_trial = {"far_ground", TERRAIN_LAYER_GROUND, aim_at_far_ground,
                                        judge_ground};
const trn_trial trn_water_trial = {"water", TERRAIN_LAYER_WATER, aim_at_water, judge_water};
