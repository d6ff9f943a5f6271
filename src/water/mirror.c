#include "water/mirror.h"

#include "field/selection.h"
#include "world/water/water.h"
#include "world/world.h"

enum {
    SPARE_BEARINGS = 3, /* on each side of the view, for what ripples bend into it */
    TURNS = 4           /* updates in which every sector is renewed, as light and clouds move on */
};

/* A sector is renewed sooner once the eye has moved by this share of its height, which is under a
 * row's step at the nearest water that mirrors any land. */
#define DRIFT 0.05f
#define LOWEST_EYE 3.0f /* metres; a lower one counts as this high */

#define LONGEST_STEP 0.1 /* seconds between updates; any more is a jump in time */

/* The cosines of half the view's sweep between which the mirror fades out. A view that wide looks
 * steeply down, where water mirrors little but the sky. */
#define NARROW 0.3f
#define WIDE 0.05f

static bool is_wanted(const terrain_renderer_config *config)
{
    return config->height_mode == TERRAIN_HEIGHT_CACHED;
}

static bool wanted_for_sea(const terrain_world_config *world, const terrain_renderer_config *config)
{
    return is_wanted(config) && trn_has_water(world) && !trn_has_fresh_water(world);
}

static bool wanted_for_fresh(const terrain_world_config *world,
                             const terrain_renderer_config *config)
{
    return is_wanted(config) && trn_has_fresh_water(world);
}

const trn_shader trn_sea_mirror_shader = {
    .compute = "water/mirror.comp", .lights = true, .wanted = wanted_for_sea};
const trn_shader trn_fresh_mirror_shader = {.compute = "water/mirror.comp",
                                            .defines = "#define TRN_FRESH_WATER\n",
                                            .lights = true,
                                            .wanted = wanted_for_fresh};

terrain_result trn_mirror_prepare(trn_mirror *mirror, const trn_context *context,
                                  terrain_error *error)
{
    trn_texture *table = &mirror->table;
    const int rows = TRN_MIRROR_DISTANCES((int)context->config->shading);
    const bool wanted = is_wanted(context->config) && trn_has_water(&context->world->state->config);
    if (!wanted || table->height != rows)
        trn_texture_destroy(context->gpu, table);
    if (!wanted || table->name)
        return TERRAIN_OK;
    *mirror = (trn_mirror){0};
    const trn_texture_plan plan = {"the water's mirror",     GL_RGBA16F,
                                   rows * TRN_MIRROR_ASPECT, rows,
                                   .filtered = true,         .repeats = true};
    return trn_texture_create(context->gpu, plan, table, error);
}

/* As trn_mirror_bearing. */
static float bearing_of(const float direction[2])
{
    const float quarter =
        0.25f - 0.25f * direction[0] / (fabsf(direction[0]) + fabsf(direction[1]));
    return direction[1] < 0.0f ? -quarter : quarter;
}

/* The sectors that a view sees. */
typedef struct sweep {
    float share; /* of the mirror that shows */
    int first, count;
} sweep;

static sweep find_sweep(const trn_texture *table, const trn_frame *frame)
{
    const trn_camera *camera = frame->camera;
    if (!table->name || !camera->perspective || frame->ground->flooded.count == 0 ||
        frame->view->pass == TERRAIN_PASS_DEPTH)
        return (sweep){0};
    vec2 corners[4], ahead = {0.0f, 0.0f};
    for (int i = 0; i < 4; i++) {
        vec4 point = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, camera->depths[1], 1.0f};
        glm_mat4_mulv((vec4 *)camera->unclip, point, point);
        glm_vec2_normalize_to((vec2){point[0] / point[3], point[2] / point[3]}, corners[i]);
        glm_vec2_add(ahead, corners[i], ahead);
    }
    glm_vec2_normalize(ahead);
    float least_cosine = 1.0f;
    for (int i = 0; i < 4; i++)
        least_cosine = trn_min(least_cosine, glm_vec2_dot(corners[i], ahead));
    if (!(least_cosine > WIDE))
        return (sweep){0};

    const float middle = bearing_of(ahead);
    trn_interval turns = {0.0f, 0.0f};
    for (int i = 0; i < 4; i++) {
        const float turn = remainderf(bearing_of(corners[i]) - middle, 1.0f);
        turns = (trn_interval){trn_min(turns.low, turn), trn_max(turns.high, turn)};
    }
    const float spare = (SPARE_BEARINGS + 0.5f) / (float)table->width;
    const int first = (int)((middle + turns.low - spare + 2.0f) * TRN_MIRROR_SECTORS);
    const int last = (int)((middle + turns.high + spare + 2.0f) * TRN_MIRROR_SECTORS);
    return (sweep){trn_saturate((least_cosine - WIDE) / (NARROW - WIDE)), first, last - first + 1};
}

/* Of a wood's roof: a little under the tallest kind's tips. */
static float woods_height(const trn_context *context)
{
    const trn_world_state *state = context->world->state;
    float tallest = 0.0f;
    for (uint32_t i = 0; i < state->config.object_count; i++)
        tallest = trn_max(tallest, state->objects.kinds[i].height);
    return context->config->layers & TERRAIN_LAYER_OBJECTS ? 0.85f * tallest : 0.0f;
}

/* How much of its freshness a sector has lost since the last update. A view that stands still in
 * time and place is renewed whole, so that a still picture owes nothing to the past. */
static float find_wear(const trn_mirror *mirror, const trn_context *context, const trn_frame *frame)
{
    const double *eye = frame->camera->eye, passed = frame->view->time - mirror->time;
    if (!(passed > 0.0 && passed < LONGEST_STEP) ||
        mirror->revision != context->world->changes.revision)
        return 1.0f;
    const float height = frame->ground->focus.above_ground;
    const float moved = (float)hypot(eye[0] - mirror->eye[0], eye[2] - mirror->eye[2]) +
                        (float)fabs(eye[1] - mirror->eye[1]) + fabsf(height - mirror->above_ground);
    return trn_max(moved / (DRIFT * trn_max(height, LOWEST_EYE)), 1.0f / (TURNS + 1));
}

static uint32_t choose_sectors(trn_mirror *mirror, sweep seen, float wear)
{
    for (int sector = 0; sector < TRN_MIRROR_SECTORS; sector++)
        mirror->freshness[sector] = trn_max(mirror->freshness[sector] - wear, 0.0f);
    mirror->updates++;
    uint32_t due = 0;
    for (int i = seen.first; i < seen.first + seen.count; i++) {
        const uint32_t sector = (uint32_t)i % TRN_MIRROR_SECTORS;
        if (mirror->freshness[sector] == 0.0f || (sector + mirror->updates) % TURNS == 0) {
            mirror->freshness[sector] = 1.0f;
            due |= 1u << sector;
        }
    }
    return due;
}

void trn_mirror_plan(trn_mirror *mirror, const trn_context *context, const trn_frame *frame,
                     trn_water_values *values)
{
    const sweep seen = find_sweep(&mirror->table, frame);
    mirror->due = choose_sectors(mirror, seen, find_wear(mirror, context, frame));
    memcpy(mirror->eye, frame->camera->eye, sizeof mirror->eye);
    mirror->time = frame->view->time;
    mirror->above_ground = frame->ground->focus.above_ground;
    mirror->revision = context->world->changes.revision;

    values->mirror_share = seen.share;
    memcpy(&values->mirror_due, &mirror->due, sizeof mirror->due);
    values->woods_height = woods_height(context);

    /* Water that is nearer than the eye is high mirrors nothing lower than 45 degrees. */
    const float furthest = log2f(context->config->view_distance);
    const float nearest =
        trn_min(log2f(trn_max(mirror->above_ground, LOWEST_EYE)) - 1.0f, furthest - 2.0f);
    values->mirror_rows[0] = 0.5f / (furthest - nearest);
    values->mirror_rows[1] = -nearest / (furthest - nearest);
}

terrain_result trn_mirror_update(const trn_mirror *mirror, const trn_context *context,
                                 terrain_error *error)
{
    int sectors = 0;
    for (uint32_t due = mirror->due; due; due &= due - 1)
        sectors++;
    if (sectors == 0)
        return TERRAIN_OK;
    const bool fresh = trn_has_fresh_water(&context->world->state->config);
    TRN_TRY(trn_shaders_use(context->shaders,
                            fresh ? &trn_fresh_mirror_shader : &trn_sea_mirror_shader,
                            TERRAIN_PASS_FORWARD, error));
    trn_gpu *gpu = context->gpu;
    gpu->gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); /* the last frame drew with it */
    trn_image_bind(gpu, 0, &mirror->table, GL_WRITE_ONLY);
    /* A work group for each bearing. */
    trn_dispatch(gpu, 8 * mirror->table.width / TRN_MIRROR_SECTORS, 8 * sectors, 1);
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return TERRAIN_OK;
}
