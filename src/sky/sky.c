#include "sky/sky.h"

static const trn_shader sky_shader = {
    .vertex = "sky/sky.vert", .fragment = "sky/sky.frag", .standalone = true};

typedef struct sky {
    GLuint vertex_array; /* with no attributes */
} sky;

static terrain_result create(const trn_context *context, terrain_error *error)
{
    (void)error;
    sky *self = context->state;
    context->gpu->gl.GenVertexArrays(1, &self->vertex_array);
    return TERRAIN_OK;
}

static void destroy(const trn_context *context)
{
    sky *self = context->state;
    trn_vertex_array_destroy(context->gpu, &self->vertex_array);
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const sky *self = context->state;
    if (frame->view->pass != TERRAIN_PASS_FORWARD)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(context->shaders, &sky_shader, TERRAIN_PASS_FORWARD, error));
    const trn_gl *gl = &context->gpu->gl;
    gl->BindVertexArray(self->vertex_array);
    gl->DepthMask(GL_FALSE);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    context->gpu->draws++;
    return TERRAIN_OK;
}

const trn_feature trn_sky_feature = {
    .layer = TERRAIN_LAYER_SKY,
    .state_size = sizeof(sky),
    .shaders = (const trn_shader *const[]){&sky_shader, NULL},
    .create = create,
    .destroy = destroy,
    .draw = draw,
};
