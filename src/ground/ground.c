#include "ground/ground.h"

#include "field/selection.h"

#define OVERLAY_UNIFORMS(ONE, MANY)                                                                \
    ONE(highp, vec2, origin) /* the eye's texture coordinate */                                    \
    ONE(highp, vec2, scale)  /* and its change per metre */

TRN_UNIFORM_STRUCT(overlay_values, OVERLAY_UNIFORMS);
static const trn_uniform_group overlay_uniforms =
    TRN_UNIFORM_GROUP("trn_overlay_", OVERLAY_UNIFORMS);

static const trn_shader detail_shader = {.compute = "ground/details.comp", .standalone = true};
const trn_shader trn_ground_shader = {.vertex = "ground/ground.vert",
                                      .fragment = "ground/ground.frag",
                                      .passes = TRN_ALL_PASSES,
                                      .calls_hooks = true};
static const trn_shader holed_shader = {.vertex = "ground/ground.vert",
                                        .fragment = "ground/ground.frag",
                                        .defines = "#define TRN_HOLES\n",
                                        .passes = TRN_ALL_PASSES};

terrain_result trn_ground_reserve_details(trn_ground *ground, trn_gpu *gpu, terrain_error *error)
{
    const trn_texture_plan plan = {"the materials",   GL_RGBA8,       TRN_DETAIL_SIZE,
                                   TRN_DETAIL_SIZE,   TRN_MATERIALS,  .filtered = true,
                                   .mipmapped = true, .repeats = true};
    return ground->details.name ? TERRAIN_OK
                                : trn_texture_create(gpu, plan, &ground->details, error);
}

static terrain_result create(const trn_context *context, terrain_error *error)
{
    return trn_ground_reserve_details(context->kept, context->gpu, error);
}

static void release(void *kept, trn_gpu *gpu, bool all)
{
    trn_ground *ground = kept;
    if (!all)
        return;
    trn_texture_destroy(gpu, &ground->details);
    trn_texture_destroy(gpu, &ground->pictures);
    trn_texture_destroy(gpu, &ground->overlay);
}

/* Writes the procedural detail of the materials that lack theirs. */
static terrain_result prepare(const trn_context *context, terrain_error *error)
{
    trn_ground *ground = context->kept;
    if (ground->detailed == (1u << TRN_MATERIALS) - 1)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(context->shaders, &detail_shader, TERRAIN_PASS_FORWARD, error));
    trn_image_bind(context->gpu, 0, &ground->details, GL_WRITE_ONLY);
    for (int material = 0; material < TRN_MATERIALS; material++) {
        if (ground->detailed >> material & 1)
            continue;
        context->gpu->gl.Uniform1i(0, material);
        trn_dispatch(context->gpu, TRN_DETAIL_SIZE, TRN_DETAIL_SIZE, 1);
        ground->detailed |= 1u << material;
    }
    trn_texture_make_mipmaps(context->gpu, &ground->details);
    return TERRAIN_OK;
}

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    const terrain_region region = ((const trn_ground *)context->kept)->overlay_region;
    const double *eye = frame->camera->eye;
    if (region.width > 0.0)
        *(overlay_values *)values =
            (overlay_values){{trn_wrap((eye[0] - region.x) / region.width, 1.0),
                              trn_wrap((eye[2] - region.z) / region.depth, 1.0)},
                             {(float)(1.0 / region.width), (float)(1.0 / region.depth)}};
}

void trn_ground_bind(const trn_context *context)
{
    const trn_ground *ground = context->kept;
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_0, &ground->details);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_1, &ground->pictures);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_1, &ground->overlay);
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const trn_selection *selection = frame->ground;
    trn_ground_bind(context);
    context->gpu->gl.Enable(GL_CULL_FACE);
    for (int holed = 0; holed < 2; holed++) {
        const trn_patch_run patches = holed ? selection->holed : selection->solid;
        if (patches.count == 0)
            continue;
        TRN_TRY(trn_shaders_use(context->shaders, holed ? &holed_shader : &trn_ground_shader,
                                frame->view->pass, error));
        frame->stats->ground_triangles += trn_selection_draw(selection, patches, selection->skirts);
    }
    return TERRAIN_OK;
}

const trn_feature trn_ground_feature = {
    .layer = TERRAIN_LAYER_GROUND,
    .kept_size = sizeof(trn_ground),
    .shaders = (const trn_shader *const[]){&detail_shader, &trn_ground_shader, &holed_shader, NULL},
    .uniforms = &overlay_uniforms,
    .create = create,
    .prepare = prepare,
    .describe = describe,
    .draw = draw,
    .release = release,
};
