#include "sky/air.h"

#include "field/pages.h"
#include "scene/sky_buffer.h"
#include "world/channels.h"

/* Angles from the light, by heights above and below the horizon. The heights crowd at the horizon,
 * where the sky changes fastest. */
enum {
    TABLE_WIDTH = 32,
    TABLE_HEIGHT = 48,
    TABLE_LAYERS = 2
};

/* world/sky/air.h and kernels/sky.h say what each is. */
#define AIR_UNIFORMS(ONE, MANY)                                                                    \
    ONE(mediump, float, horizon)  /* the y of a unit vector toward it */                           \
    ONE(highp, vec2, extinctions) /* of air and of aerosol */                                      \
    ONE(mediump, vec3, tint)      /* 0 if the land is to have no fog */                            \
    ONE(highp, float, rim)        /* 1 / the view distance */                                      \
    ONE(mediump, vec3, layer)                                                                      \
    ONE(mediump, vec3, layer_glow)                                                                 \
    ONE(highp, float, layer_depth)                                                                 \
    ONE(highp, vec2, layer_extinctions) /* at its top, and for each metre down */                  \
    ONE(highp, float, mist_heave)

TRN_UNIFORM_STRUCT(air_values, AIR_UNIFORMS);
const trn_uniform_group trn_air_uniforms = TRN_UNIFORM_GROUP("trn_air_", AIR_UNIFORMS);

#define TABLE_UNIFORMS(ONE, MANY) MANY(highp, vec4, sky, sizeof(trn_sky) / sizeof(vec4))
static const trn_uniform_group table_uniforms = TRN_UNIFORM_GROUP("trn_table_", TABLE_UNIFORMS);

const trn_shader trn_air_table_shader = {
    .compute = "sky/table.comp", .uniforms = &table_uniforms, .standalone = true};

terrain_result trn_air_table_create(trn_gpu *gpu, trn_air_table *table, terrain_error *error)
{
    const trn_texture_plan plan = {"the sky's table", GL_RGBA16F,   TABLE_WIDTH,
                                   TABLE_HEIGHT,      TABLE_LAYERS, .filtered = true};
    return trn_texture_create(gpu, plan, &table->texture, error);
}

void trn_air_table_destroy(trn_gpu *gpu, trn_air_table *table)
{
    trn_texture_destroy(gpu, &table->texture);
}

static float round_up(float value, float step)
{
    return ceilf(value / step) * step;
}

/* The eye's height goes into the table in steps too small to see, so that a walker under a standing
 * sun seldom needs a new one. */
static trn_sky coarsened(trn_sky sky, bool under_water)
{
    const float kilometers = 0.004f, meters = under_water ? 0.02f : 0.25f;
    sky.altitude = round_up(sky.altitude, kilometers);
    sky.cloud_rise = round_up(trn_min(sky.cloud_rise, 0.0f), kilometers);
    sky.layer_depth = round_up(sky.layer_depth, meters);
    sky.layer_floor = round_up(sky.layer_floor, 1.0f);
    return sky;
}

/* A survey may need tiles of a heightmap, which load under the budget. Until they have, the mist
 * stays at the height that it had. */
static void add_mist(const terrain_world *world, const trn_frame *frame, trn_air_table *table,
                     trn_air *air)
{
    const double *eye = frame->camera->eye;
    trn_page_span span = {.channels = trn_channels_present(world) &
                                      ((1u << TERRAIN_MAX_HEIGHT_LAYERS) - 1)};
    span.rect = trn_valleys_window(world, eye[0], eye[2], &span.level);
    if (trn_rect_contains(table->window, span.rect) ||
        trn_span_prepare(world, span, frame->budget)) {
        table->window = span.rect;
        table->valleys = trn_valleys_around(world, eye[0], eye[2], &table->survey);
    } else {
        frame->stats->pending_chunks++;
    }
    if (table->valleys.depth > 0.0f)
        trn_air_add_mist(world, eye[1], table->valleys, air);
}

void trn_air_describe(const trn_context *context, const trn_frame *frame, trn_air_table *table,
                      void *values)
{
    const bool fog = context->config->fog;
    trn_air air = trn_air_around(context->world, frame->camera->eye);
    const float depth = fog ? frame->camera->water_depth : 0.0f;
    if (depth > 0.0f)
        trn_air_add_water(context->world, depth, &air);
    else if (fog && context->world->state->config.sky.mist > 0.0f)
        add_mist(context->world, frame, table, &air);
    const trn_rgb tint = trn_rgb_scale(air.tint, fog);
    table->wanted = coarsened(air.sky, depth > 0.0f);
    *(air_values *)values = (air_values){
        .horizon = trn_horizon_up(table->wanted.altitude),
        .extinctions = {air.air, air.aerosol},
        .tint = {TRN_RGB(tint)},
        .rim = fog ? 1.0f / context->config->view_distance : 0.0f,
        .layer = {TRN_RGB(air.sky.layer)},
        .layer_glow = {TRN_RGB(air.sky.layer_glow)},
        .layer_depth = air.sky.layer_depth,
        .layer_extinctions = {air.sky.layer_at_top, air.sky.layer_per_meter},
        .mist_heave = air.mist_heave,
    };
}

terrain_result trn_air_table_update(const trn_context *context, const trn_frame *frame,
                                    trn_air_table *table, terrain_error *error)
{
    if (!trn_same_bits(&table->wanted, &table->held, sizeof table->held)) {
        TRN_TRY(
            trn_shaders_use(context->shaders, &trn_air_table_shader, TERRAIN_PASS_FORWARD, error));
        trn_shaders_send(context->shaders, &table->wanted);
        trn_image_bind(context->gpu, 0, &table->texture, GL_WRITE_ONLY);
        trn_dispatch(context->gpu, TABLE_WIDTH, TABLE_HEIGHT, 1);
        context->gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
        table->held = table->wanted;
    }
    frame->shared[TRN_UNIT_SKY] = &table->texture;
    return TERRAIN_OK;
}
