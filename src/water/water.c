#include "water/water.h"

#include "field/selection.h"

#define SEA_UNIFORMS(ONE, MANY)                                                                    \
    ONE(highp, float, level)                                                                       \
    ONE(highp, float, murk) /* 1 / clarity */                                                      \
    ONE(mediump, vec3, color)

TRN_UNIFORM_STRUCT(sea_values, SEA_UNIFORMS);
static const trn_uniform_group sea_uniforms = TRN_UNIFORM_GROUP("trn_sea_", SEA_UNIFORMS);

static const trn_shader water_shader = {
    .vertex = "water/water.vert", .fragment = "water/water.frag", .calls_hooks = true};

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    (void)frame;
    const terrain_water_config *water = &context->world->state->config.water;
    *(sea_values *)values = (sea_values){
        water->level, 1.0f / water->clarity, {water->color[0], water->color[1], water->color[2]}};
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const trn_selection *ground = frame->ground;
    if (ground->flooded.count == 0 || frame->view->pass != TERRAIN_PASS_FORWARD ||
        context->config->show != TERRAIN_SHOW_SHADED)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(context->shaders, &water_shader, TERRAIN_PASS_FORWARD, error));
    const trn_gl *gl = &context->gpu->gl;
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    /* Water always wins a close depth test, and is invisible where it should have lost. */
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(0.0f, frame->view->reversed_depth ? 8.0f : -8.0f);
    frame->stats->ground_triangles += trn_selection_draw(ground, ground->flooded, false);
    return TERRAIN_OK;
}

const trn_feature trn_water_feature = {
    .layer = TERRAIN_LAYER_WATER,
    .shaders = (const trn_shader *const[]){&water_shader, NULL},
    .uniforms = &sea_uniforms,
    .describe = describe,
    .draw = draw,
};
