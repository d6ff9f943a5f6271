#include "water/mirror.h"

#include "field/selection.h"
#include "water/layout.h"
#include "world/water/water.h"
#include "world/world.h"

enum {
    SPARE_BEARINGS = 3 /* on each side of the view, for what ripples bend into it */
};

/* The cosines of half the view's sweep between which the mirror fades out. A view that wide looks
 * steeply down, where water mirrors little but the sky. */
#define NARROW 0.3f
#define WIDE 0.05f

static bool is_wanted(const terrain_renderer_config *config)
{
    return config->shading != TERRAIN_SHADING_BAKED && config->height_mode == TERRAIN_HEIGHT_CACHED;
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

terrain_result trn_mirror_prepare(trn_texture *table, const trn_context *context,
                                  terrain_error *error)
{
    const int rows = TRN_MIRROR_DISTANCES((int)context->config->shading);
    const bool wanted = is_wanted(context->config) && trn_has_water(&context->world->state->config);
    if (!wanted || table->height != rows)
        trn_texture_destroy(context->gpu, table);
    if (!wanted || table->name)
        return TERRAIN_OK;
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

/* The bearings that a view sees. */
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
    const float bearings = (float)table->width;
    return (sweep){trn_saturate((least_cosine - WIDE) / (NARROW - WIDE)),
                   (int)((middle + turns.low + 1.0f) * bearings) - SPARE_BEARINGS,
                   (int)((turns.high - turns.low) * bearings) + 2 * SPARE_BEARINGS + 2};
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

void trn_mirror_describe(const trn_texture *table, const trn_context *context,
                         const trn_frame *frame, trn_water_values *values)
{
    const sweep seen = find_sweep(table, frame);
    values->mirror_share = seen.share;
    values->mirror_first = seen.first;
    values->woods_height = woods_height(context);

    /* Water that is nearer than the eye is high mirrors nothing lower than 45 degrees. */
    const float furthest = log2f(context->config->view_distance);
    const float nearest =
        trn_min(log2f(trn_max(frame->ground->focus.above_ground, 3.0f)) - 1.0f, furthest - 2.0f);
    values->mirror_rows[0] = 0.5f / (furthest - nearest);
    values->mirror_rows[1] = -nearest / (furthest - nearest);
}

terrain_result trn_mirror_update(const trn_texture *table, const trn_context *context,
                                 const trn_frame *frame, terrain_error *error)
{
    const sweep seen = find_sweep(table, frame);
    if (seen.count == 0)
        return TERRAIN_OK;
    const bool fresh = trn_has_fresh_water(&context->world->state->config);
    TRN_TRY(trn_shaders_use(context->shaders,
                            fresh ? &trn_fresh_mirror_shader : &trn_sea_mirror_shader,
                            TERRAIN_PASS_FORWARD, error));
    trn_gpu *gpu = context->gpu;
    gpu->gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); /* the last frame drew with it */
    trn_image_bind(gpu, 0, table, GL_WRITE_ONLY);
    trn_dispatch(gpu, 8 * seen.count, 1, 1); /* a work group for each */
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return TERRAIN_OK;
}
