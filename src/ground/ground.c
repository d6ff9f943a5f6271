#include "ground/ground.h"

#include "field/selection.h"
#include "world/channels.h"

#define GROUND_UNIFORMS(ONE, MANY)                                                                 \
    ONE(highp, vec3, anchor)          /* the eye modulo TRN_PATTERN_PERIOD, around 0 */            \
    MANY(mediump, vec3, tones, 3)     /* of grass, rock and snow */                                \
    ONE(mediump, float, loose_below)  /* their share, under which a pixel looks further */         \
    ONE(mediump, float, strata)       /* the setting, unless a picture has replaced rock */        \
    ONE(mediump, float, rugged_from)  /* the squared sine of a slope: see materials.glsl */        \
    ONE(highp, float, canopy_repeats) /* a metre, of the pattern of far crowns */                  \
    ONE(mediump, float, canopy_level) /* log2 of its texels a metre */                             \
    ONE(highp, vec2, overlay_origin)  /* the eye's texture coordinate */                           \
    ONE(highp, vec2, overlay_scale)   /* and its change per metre */

TRN_UNIFORM_STRUCT(ground_values, GROUND_UNIFORMS);
static const trn_uniform_group uniforms = TRN_UNIFORM_GROUP("trn_ground_", GROUND_UNIFORMS);

typedef struct ground_state {
    trn_texture hole_masks; /* see shaders/ground/holes.comp; none in the direct mode */
} ground_state;

static bool is_cached(const terrain_world_config *world, const terrain_renderer_config *config)
{
    (void)world;
    return config->height_mode == TERRAIN_HEIGHT_CACHED;
}

static const trn_shader draft_shader = {.compute = "ground/patterns.comp", .standalone = true};
static const trn_shader relief_shader = {.compute = "ground/relief.comp", .standalone = true};
static const trn_shader masks_shader = {.compute = "ground/holes.comp", .wanted = is_cached};
const trn_shader trn_ground_shader = {.vertex = "ground/ground.vert",
                                      .fragment = "ground/ground.frag",
                                      .passes = TRN_ALL_PASSES,
                                      .calls_hooks = true};
static const trn_shader holed_shader = {.vertex = "ground/ground.vert",
                                        .fragment = "ground/ground.frag",
                                        .defines = "#define TRN_HOLES\n",
                                        .passes = TRN_ALL_PASSES};

static bool has_holes(const trn_context *context)
{
    return trn_channels_present(context->world) >> TRN_CHANNEL_HOLES & 1;
}

/* Most worlds never have a hole, so the masks wait for the first. */
static terrain_result prepare_masks(const trn_context *context, terrain_error *error)
{
    trn_texture *masks = &((ground_state *)context->state)->hole_masks;
    if (masks->name || !is_cached(NULL, context->config) || !has_holes(context))
        return TERRAIN_OK;
    const int side = (int)context->config->chunk_cells << TRN_ATLAS_SHIFT;
    const trn_texture_plan plan = {"the holes' masks", GL_R32UI, 2 * side, side,
                                   .layers =
                                       ((context->chunk_capacity - 1) >> 2 * TRN_ATLAS_SHIFT) + 1};
    return trn_texture_create(context->gpu, plan, masks, error);
}

static void destroy(const trn_context *context)
{
    trn_texture_destroy(context->gpu, &((ground_state *)context->state)->hole_masks);
}

static void release(void *kept, trn_gpu *gpu, bool all)
{
    trn_ground *ground = kept;
    if (!all)
        return;
    trn_texture_destroy(gpu, &ground->patterns);
    trn_pictures_destroy(&ground->pictures, gpu);
}

/* Makes a texture of patterns, and fills it with `shader`, which may read `source`. */
static terrain_result draw_patterns(const trn_context *context, const trn_shader *shader,
                                    const trn_texture *source, trn_texture *texture,
                                    terrain_error *error)
{
    const int side = 1 << TRN_PATTERN_SHIFT;
    const trn_texture_plan plan = {
        "the materials",  GL_RGBA8,          side,           side, TRN_PATTERNS,
        .filtered = true, .mipmapped = true, .repeats = true};
    TRN_TRY(trn_shaders_use(context->shaders, shader, TERRAIN_PASS_FORWARD, error));
    TRN_TRY(trn_texture_create(context->gpu, plan, texture, error));
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_0, source);
    trn_image_bind(context->gpu, 0, texture, GL_WRITE_ONLY);
    trn_dispatch(context->gpu, side, side, TRN_PATTERNS);
    trn_texture_make_mipmaps(context->gpu, texture);
    return TERRAIN_OK;
}

static terrain_result prepare(const trn_context *context, terrain_error *error)
{
    TRN_TRY(prepare_masks(context, error));
    trn_ground *ground = context->kept;
    if (ground->patterns.name)
        return TERRAIN_OK;
    trn_texture drafts = {0};
    terrain_result result =
        draw_patterns(context, &draft_shader, &(trn_texture){0}, &drafts, error);
    if (result == TERRAIN_OK)
        result = draw_patterns(context, &relief_shader, &drafts, &ground->patterns, error);
    trn_texture_destroy(context->gpu, &drafts);
    return result;
}

/* The pattern of far crowns is about 14 trees' heights wide. It must be a power of two, of at most
 * 512 m: see shaders/ground/canopy.glsl. Under 128 m, no crown would ever be a pixel wide. */
static float canopy_width(const trn_object_rules *objects)
{
    return exp2f(roundf(log2f(trn_clamp(14.0f * objects->canopy.height, 128.0f, 512.0f))));
}

static void describe(const trn_context *context, const trn_frame *frame, void *memory)
{
    const trn_pictures *pictures = &((const trn_ground *)context->kept)->pictures;
    const double *eye = frame->camera->eye;
    ground_values *values = memory;
    const trn_world_state *world = context->world->state;
    for (int i = 0; i < 3; i++)
        values->anchor[i] = (float)remainder(eye[i], TRN_PATTERN_PERIOD);
    static const int common[] = {TRN_FINISH_GRASS, TRN_FINISH_ROCK, TRN_FINISH_SNOW};
    for (size_t i = 0; i < TRN_COUNT(common); i++)
        trn_finish_tone(&world->config, pictures->materials.list, common[i], values->tones[i]);
    values->strata =
        pictures->materials.list[TRN_ROCK].replaced ? 0.0f : world->config.ground.strata;
    values->rugged_from = values->strata > 0.0f ? 0.05f : 0.4f; /* beds start before cliffs do */
    values->canopy_repeats = 1.0f / canopy_width(&world->objects);
    values->canopy_level = TRN_PATTERN_SHIFT + log2f(values->canopy_repeats);
    /* The same bytes say where a colour map lies, and that can be anywhere. */
    values->loose_below = world->maps ? 2.0f : 0.9f;

    const terrain_region region = pictures->overlay_region;
    if (region.width > 0.0) {
        glm_vec2_copy((vec2){trn_wrap((eye[0] - region.x) / region.width, 1.0),
                             trn_wrap((eye[2] - region.z) / region.depth, 1.0)},
                      values->overlay_origin);
        glm_vec2_copy((vec2){(float)(1.0 / region.width), (float)(1.0 / region.depth)},
                      values->overlay_scale);
    }
}

/* Only chunks with a hole read their masks, and a new hole rebuilds its chunks. */
static terrain_result build_chunks(const trn_context *context, const trn_frame *frame, int count,
                                   terrain_error *error)
{
    (void)frame;
    const trn_texture *masks = &((const ground_state *)context->state)->hole_masks;
    if (!masks->name || !has_holes(context))
        return TERRAIN_OK;
    const int cells = (int)context->config->chunk_cells;
    TRN_TRY(trn_shaders_use(context->shaders, &masks_shader, TERRAIN_PASS_FORWARD, error));
    trn_image_bind(context->gpu, 0, masks, GL_WRITE_ONLY);
    trn_dispatch(context->gpu, cells, cells, count);
    context->gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return TERRAIN_OK;
}

void trn_ground_bind(const trn_context *context)
{
    const trn_ground *ground = context->kept;
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_0, &ground->patterns);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_1, &ground->pictures.texture);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_2, &((ground_state *)context->state)->hole_masks);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_3, &ground->pictures.overlay);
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
    .state_size = sizeof(ground_state),
    .kept_size = sizeof(trn_ground),
    .shaders = (const trn_shader *const[]){&draft_shader, &relief_shader, &masks_shader,
                                           &trn_ground_shader, &holed_shader, NULL},
    .uniforms = &uniforms,
    .destroy = destroy,
    .prepare = prepare,
    .describe = describe,
    .build_chunks = build_chunks,
    .draw = draw,
    .release = release,
};
