#include "weather/weather.h"

#include "scene/sky_buffer.h"
#include "weather/fall.h"

#define APPROACH 200.0f /* metres below the clouds: more than any eye climbs in a frame */

static const trn_shader march_shader = {.compute = "weather/march.comp",
                                        .uniforms = &trn_sky_buffer_uniforms,
                                        .standalone = true,
                                        .lights = true};
static const trn_shader clouds_shader = {.vertex = "weather/clouds.vert",
                                         .fragment = "weather/clouds.frag",
                                         .uniforms = &trn_sky_buffer_uniforms,
                                         .standalone = true};

/* As the slot's last update found it, since the world may change before the draw. */
typedef struct slot_weather {
    bool has_clouds, nears_clouds;
    trn_sky_buffer clouds;
    trn_falls falls;
} slot_weather;

typedef struct weather {
    GLuint vertex_array; /* with no attributes */
    slot_weather slots[TERRAIN_MAX_VIEW_SLOTS];
} weather;

static terrain_result create(const trn_context *context, terrain_error *error)
{
    (void)error;
    weather *self = context->state;
    context->gpu->gl.GenVertexArrays(1, &self->vertex_array);
    return TERRAIN_OK;
}

static void destroy(const trn_context *context)
{
    weather *self = context->state;
    trn_vertex_array_destroy(context->gpu, &self->vertex_array);
    for (int slot = 0; slot < TERRAIN_MAX_VIEW_SLOTS; slot++)
        trn_sky_buffer_destroy(context->gpu, &self->slots[slot].clouds);
}

/* Most games never fly as high as the clouds, so their picture waits for an eye that nears them. */
static terrain_result prepare(const trn_context *context, terrain_error *error)
{
    weather *self = context->state;
    for (slot_weather *slot = self->slots; slot < self->slots + TERRAIN_MAX_VIEW_SLOTS; slot++)
        if (slot->nears_clouds && !slot->clouds.texture.name)
            TRN_TRY(trn_sky_buffer_create(context, &slot->clouds, error));
    return TERRAIN_OK;
}

static terrain_result update(const trn_context *context, const trn_frame *frame,
                             terrain_error *error)
{
    slot_weather *slot = &((weather *)context->state)->slots[frame->view->slot];
    trn_falls_plan(context, frame, &slot->falls);
    const trn_cloud_part clouds = trn_cloud_part_of(context, frame, true);
    slot->nears_clouds = clouds.share > 0.0f || (clouds.rise > 0.0f && clouds.rise < APPROACH);
    slot->has_clouds = clouds.share > 0.0f && slot->clouds.texture.name;
    frame->stats->pending_chunks += slot->nears_clouds && !slot->clouds.texture.name;
    if (!slot->has_clouds)
        return TERRAIN_OK;
    return trn_sky_buffer_fill(context, frame, &march_shader, clouds, &slot->clouds, error);
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const weather *self = context->state;
    const slot_weather *slot = &self->slots[frame->view->slot];
    if (frame->view->pass != TERRAIN_PASS_FORWARD)
        return TERRAIN_OK;
    const trn_gl *gl = &context->gpu->gl;
    gl->BindVertexArray(self->vertex_array);
    gl->DepthMask(GL_FALSE);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (slot->has_clouds) {
        TRN_TRY(trn_sky_buffer_use(context, &clouds_shader, &slot->clouds, error));
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
        context->gpu->draws++;
    }
    return trn_falls_draw(context, frame, &slot->falls, error);
}

const trn_feature trn_weather_feature = {
    .layer = TERRAIN_LAYER_WEATHER,
    .state_size = sizeof(weather),
    .shaders = (const trn_shader *const[]){&march_shader, &clouds_shader, &trn_fall_shader, NULL},
    .create = create,
    .prepare = prepare,
    .destroy = destroy,
    .update = update,
    .draw = draw,
};
