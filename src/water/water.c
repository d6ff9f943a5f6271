#include "water/water.h"

#include "field/selection.h"
#include "scene/light.h"
#include "water/layout.h"
#include "water/mirror.h"
#include "water/ribbons.h"
#include "water/sheet.h"
#include "world/rivers/reach.h"
#include "world/rivers/rivers.h"
#include "world/water/water.h"

#define FLAT_SEA_CLARITIES 2.0f /* deep enough to hide most of a bed that a map does not have */

typedef struct water_view {
    trn_ribbons ribbons;
    trn_mirror mirror;
} water_view;

typedef struct water_state {
    bool fresh; /* the world had rivers or lakes at the last update */
    trn_texture sheet;
    water_view views[TERRAIN_MAX_VIEW_SLOTS];
} water_state;

static const trn_uniform_group uniforms = TRN_UNIFORM_GROUP("trn_water_", TRN_WATER_UNIFORMS);

static bool has_water(const terrain_world_config *world, const terrain_renderer_config *config)
{
    (void)config;
    return trn_has_water(world);
}

static bool has_fresh_water(const terrain_world_config *world,
                            const terrain_renderer_config *config)
{
    (void)config;
    return trn_has_fresh_water(world);
}

static bool has_only_sea(const terrain_world_config *world, const terrain_renderer_config *config)
{
    return has_water(world, config) && !trn_has_fresh_water(world);
}

static bool has_rivers(const terrain_world_config *world, const terrain_renderer_config *config)
{
    (void)config;
    return trn_has_rivers(world);
}

static const trn_shader ripples_shader = {
    .compute = "water/ripples.comp", .standalone = true, .wanted = has_water};
static const trn_shader sea_shader = {.vertex = "water/water.vert",
                                      .fragment = "water/water.frag",
                                      .calls_hooks = true,
                                      .wanted = has_only_sea};
static const trn_shader fresh_shader = {.vertex = "water/water.vert",
                                        .fragment = "water/water.frag",
                                        .defines = "#define TRN_FRESH_WATER\n",
                                        .wanted = has_fresh_water};
static const trn_shader ribbon_shader = {.vertex = "water/ribbon.vert",
                                         .fragment = "water/water.frag",
                                         .defines = "#define TRN_RIBBON\n",
                                         .wanted = has_rivers};

static void destroy(const trn_context *context)
{
    water_state *state = context->state;
    trn_texture_destroy(context->gpu, &state->sheet);
    for (size_t i = 0; i < TRN_COUNT(state->views); i++) {
        trn_ribbons_destroy(&state->views[i].ribbons, context->gpu);
        trn_texture_destroy(context->gpu, &state->views[i].mirror.table);
    }
}

/* All that it keeps is the texture of ripples. */
static void release(void *kept, trn_gpu *gpu, bool all)
{
    (void)all;
    trn_texture_destroy(gpu, kept);
}

static terrain_result make_ripples(const trn_context *context, terrain_error *error)
{
    trn_texture *ripples = context->kept;
    const trn_texture_plan plan = {"the ripples",    GL_RGBA8,         TRN_RIPPLES_SIZE,
                                   TRN_RIPPLES_SIZE, .filtered = true, .mipmapped = true,
                                   .repeats = true};
    TRN_TRY(trn_shaders_use(context->shaders, &ripples_shader, TERRAIN_PASS_FORWARD, error));
    TRN_TRY(trn_texture_create(context->gpu, plan, ripples, error));
    trn_image_bind(context->gpu, 0, ripples, GL_WRITE_ONLY);
    trn_dispatch(context->gpu, TRN_RIPPLES_SIZE, TRN_RIPPLES_SIZE, 1);
    trn_texture_make_mipmaps(context->gpu, ripples);
    return TERRAIN_OK;
}

static terrain_result prepare(const trn_context *context, terrain_error *error)
{
    water_state *state = context->state;
    if (trn_has_water(&context->world->state->config) && !((trn_texture *)context->kept)->name)
        TRN_TRY(make_ripples(context, error));
    TRN_TRY(trn_sheet_prepare(&state->sheet, context, error));
    state->fresh = trn_has_fresh_water(&context->world->state->config);
    for (uint32_t i = 0; i < context->config->view_slots; i++) {
        TRN_TRY(trn_ribbons_prepare(&state->views[i].ribbons, context, error));
        TRN_TRY(trn_mirror_prepare(&state->views[i].mirror, context, error));
    }
    return TERRAIN_OK;
}

static water_view *view_of(const trn_context *context, const trn_frame *frame)
{
    return &((water_state *)context->state)->views[frame->view->slot];
}

static bool has_heightmap(const terrain_world_config *config)
{
    for (uint32_t i = 0; i < config->layer_count; i++)
        if (config->layers[i].source == TERRAIN_SOURCE_HEIGHTMAP)
            return true;
    return false;
}

/* It routes nothing but one turn: until the eye's tile is there, no river is drawn either. */
static bool is_submerged(const terrain_world *world, const trn_camera *camera)
{
    const trn_grid_point eye = camera->place;
    terrain_water_sample water;
    return camera->perspective && trn_has_water(&world->state->config) &&
           (!world->state->rivers ||
            trn_rivers_prepare(world, (trn_rect){eye.x, eye.z, eye.x + 1, eye.z + 1}, 0)) &&
           terrain_world_water(world, camera->eye[0], camera->eye[2], &water) &&
           camera->eye[1] < water.level;
}

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    const trn_world_state *world = context->world->state;
    const terrain_water_config *water = &world->config.water;
    trn_water_values *own = values;
    *own = (trn_water_values){
        .submerged = is_submerged(context->world, frame->camera),
        .sea_level = trn_sea_level(water),
        .flat_sea_depth = has_heightmap(&world->config) ? FLAT_SEA_CLARITIES * water->clarity : 0,
        .color = {water->color[0], water->color[1], water->color[2]},
        .cloud_lit = {TRN_RGB(world->daylight.cloud_lit)},
        .cloud_shade = {TRN_RGB(world->daylight.cloud_shade)},
        .murk = 1.0f / water->clarity,
        .channel_depth = world->rivers ? trn_channel_depth(trn_rivers_plan(world->rivers), 1) : 0};
    for (int axis = 0; axis < 3 && !frame->camera->perspective; axis++)
        own->viewer[axis] = (float)(frame->ground->focus.viewer[axis] - frame->camera->eye[axis]);
    trn_mirror_plan(&view_of(context, frame)->mirror, context, frame, own);
}

static terrain_result build_chunks(const trn_context *context, const trn_frame *frame, int count,
                                   terrain_error *error)
{
    (void)frame;
    return trn_sheet_build(&((water_state *)context->state)->sheet, context, count, error);
}

static void bind_sheet(const trn_context *context)
{
    const water_state *state = context->state;
    if (state->sheet.name)
        trn_texture_bind(context->gpu, TRN_UNIT_SHEET, &state->sheet);
}

static terrain_result update(const trn_context *context, const trn_frame *frame,
                             terrain_error *error)
{
    water_view *view = view_of(context, frame);
    trn_ribbons_update(&view->ribbons, context, frame);
    bind_sheet(context);
    return trn_mirror_update(&view->mirror, context, error);
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const trn_selection *ground = frame->ground;
    const water_view *view = view_of(context, frame);
    if (ground->flooded.count + view->ribbons.count == 0 ||
        frame->view->pass != TERRAIN_PASS_FORWARD || context->config->show != TERRAIN_SHOW_SHADED)
        return TERRAIN_OK;
    trn_gpu *gpu = context->gpu;
    const trn_gl *gl = &gpu->gl;
    trn_texture_bind(gpu, TRN_UNIT_RIPPLES, context->kept);

    /* Blending two mip levels doubles the cost of a fetch, and fetches are all that baked water
     * has. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      context->config->shading == TERRAIN_SHADING_BAKED ? GL_LINEAR_MIPMAP_NEAREST
                                                                        : GL_LINEAR_MIPMAP_LINEAR);
    const trn_texture *mirror = &view->mirror.table;
    trn_texture_bind(gpu, TRN_UNIT_MIRROR, mirror->name ? mirror : context->kept);
    bind_sheet(context);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    /* Water always wins a close depth test, and is invisible where it should have lost. */
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    if (view->ribbons.count) {
        TRN_TRY(trn_shaders_use(context->shaders, &ribbon_shader, TERRAIN_PASS_FORWARD, error));
        gl->PolygonOffset(nearer, 8.0f * nearer);
        gl->DepthMask(GL_FALSE);
        frame->stats->ground_triangles += trn_ribbons_draw(&view->ribbons, gpu);
        gl->DepthMask(GL_TRUE);
    }
    if (ground->flooded.count) {
        const bool fresh = ((const water_state *)context->state)->fresh;
        TRN_TRY(trn_shaders_use(context->shaders, fresh ? &fresh_shader : &sea_shader,
                                TERRAIN_PASS_FORWARD, error));
        gl->PolygonOffset(0.0f, 8.0f * nearer);
        frame->stats->ground_triangles += trn_selection_draw(ground, ground->flooded, false);
    }
    return TERRAIN_OK;
}

const trn_feature trn_water_feature = {
    .layer = TERRAIN_LAYER_WATER,
    .state_size = sizeof(water_state),
    .kept_size = sizeof(trn_texture),
    .shaders =
        (const trn_shader *const[]){&ripples_shader, &trn_sheet_shader, &trn_sheet_clear_shader,
                                    &trn_sea_mirror_shader, &trn_fresh_mirror_shader, &sea_shader,
                                    &fresh_shader, &ribbon_shader, NULL},
    .uniforms = &uniforms,
    .destroy = destroy,
    .prepare = prepare,
    .describe = describe,
    .build_chunks = build_chunks,
    .update = update,
    .draw = draw,
    .release = release,
};
