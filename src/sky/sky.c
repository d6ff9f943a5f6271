#include "sky/sky.h"

#include "scene/sky_buffer.h"
#include "sky/air.h"

/* A triangle each. About as many stars as a naked eye sees, above and below the horizon. */
enum {
    DISCS = 2,
    STARS = 5000
};

static bool is_drawn(const terrain_world_config *world, const terrain_renderer_config *config)
{
    (void)world;
    return (config->layers & TERRAIN_LAYER_SKY) != 0;
}

static const trn_shader march_shader = {.compute = "sky/march.comp",
                                        .uniforms = &trn_sky_buffer_uniforms,
                                        .standalone = true,
                                        .lights = true,
                                        .wanted = is_drawn};
static const trn_shader sky_shader = {.vertex = "sky/sky.vert",
                                      .fragment = "sky/sky.frag",
                                      .uniforms = &trn_sky_buffer_uniforms,
                                      .standalone = true,
                                      .wanted = is_drawn};
static const trn_shader bodies_shader = {.vertex = "sky/bodies.vert",
                                         .fragment = "sky/bodies.frag",
                                         .uniforms = &trn_sky_buffer_uniforms,
                                         .standalone = true,
                                         .wanted = is_drawn};

typedef struct sky {
    GLuint vertex_array; /* with no attributes */
    trn_air_table tables[TERRAIN_MAX_VIEW_SLOTS];
    trn_sky_buffer buffers[TERRAIN_MAX_VIEW_SLOTS];
} sky;

static terrain_result create(const trn_context *context, terrain_error *error)
{
    sky *self = context->state;
    context->gpu->gl.GenVertexArrays(1, &self->vertex_array);
    for (uint32_t slot = 0; slot < context->config->view_slots; slot++) {
        TRN_TRY(trn_air_table_create(context->gpu, &self->tables[slot], error));
        if (is_drawn(NULL, context->config))
            TRN_TRY(trn_sky_buffer_create(context, &self->buffers[slot], error));
    }
    return TERRAIN_OK;
}

static void destroy(const trn_context *context)
{
    sky *self = context->state;
    trn_vertex_array_destroy(context->gpu, &self->vertex_array);
    for (int slot = 0; slot < TERRAIN_MAX_VIEW_SLOTS; slot++) {
        trn_air_table_destroy(context->gpu, &self->tables[slot]);
        trn_sky_buffer_destroy(context->gpu, &self->buffers[slot]);
    }
}

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    sky *self = context->state;
    trn_air_describe(context, frame, &self->tables[frame->view->slot], values);
}

static terrain_result update_shared(const trn_context *context, const trn_frame *frame,
                                    terrain_error *error)
{
    sky *self = context->state;
    return trn_air_table_update(context, frame, &self->tables[frame->view->slot], error);
}

static terrain_result update(const trn_context *context, const trn_frame *frame,
                             terrain_error *error)
{
    sky *self = context->state;
    if (!is_drawn(NULL, context->config))
        return TERRAIN_OK;
    const trn_cloud_part clouds = trn_cloud_part_of(context, frame, false);
    return trn_sky_buffer_fill(context, frame, &march_shader, clouds,
                               &self->buffers[frame->view->slot], error);
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const sky *self = context->state;
    const trn_sky_buffer *buffer = &self->buffers[frame->view->slot];
    if (frame->view->pass != TERRAIN_PASS_FORWARD)
        return TERRAIN_OK;
    TRN_TRY(trn_sky_buffer_use(context, &sky_shader, buffer, error));
    const trn_gl *gl = &context->gpu->gl;
    gl->BindVertexArray(self->vertex_array);
    gl->DepthMask(GL_FALSE);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    context->gpu->draws++;
    if (!frame->camera->perspective)
        return TERRAIN_OK;

    /* The framebuffer may hold tone-mapped colours, to which light cannot be added. So each body
     * draws the sky again with its own light on top, and the brighter of the two stays. */
    TRN_TRY(trn_sky_buffer_use(context, &bodies_shader, buffer, error));
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_MAX);
    gl->DrawArrays(GL_TRIANGLES, 0, 3 * (DISCS + (buffer->values.stars > 0.0f ? STARS : 0)));
    context->gpu->draws++;
    return TERRAIN_OK;
}

const trn_feature trn_sky_feature = {
    .layer = TERRAIN_LAYER_SKY,
    .always = true,
    .state_size = sizeof(sky),
    .shaders = (const trn_shader *const[]){&trn_air_table_shader, &march_shader, &sky_shader,
                                           &bodies_shader, NULL},
    .uniforms = &trn_air_uniforms,
    .create = create,
    .destroy = destroy,
    .describe = describe,
    .update_shared = update_shared,
    .update = update,
    .draw = draw,
};
