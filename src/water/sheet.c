#include "water/sheet.h"

#include "world/water/water.h"
#include "world/world.h"

static bool is_wanted(const terrain_world_config *world, const terrain_renderer_config *config)
{
    return trn_has_fresh_water(world) && config->height_mode == TERRAIN_HEIGHT_CACHED;
}

const trn_shader trn_sheet_shader = {.compute = "water/levels.comp", .wanted = is_wanted};
const trn_shader trn_sheet_clear_shader = {
    .compute = "water/levels.comp", .defines = "#define TRN_CLEARS\n", .wanted = is_wanted};

static void finish(trn_gpu *gpu)
{
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

terrain_result trn_sheet_prepare(trn_texture *sheet, const trn_context *context,
                                 terrain_error *error)
{
    if (!is_wanted(&context->world->state->config, context->config)) {
        trn_texture_destroy(context->gpu, sheet);
        return TERRAIN_OK;
    }
    if (sheet->name)
        return TERRAIN_OK;

    /* A game's first lake rebuilds only the chunks around it, so the rest must start dry. */
    TRN_TRY(
        trn_shaders_use(context->shaders, &trn_sheet_clear_shader, TERRAIN_PASS_FORWARD, error));
    const int side = (context->shaders->variant.chunk_cells + 1) << TRN_ATLAS_SHIFT;
    const trn_texture_plan plan = {"the chunks' water", GL_RGBA16F, side, side,
                                   .layers =
                                       ((context->chunk_capacity - 1) >> 2 * TRN_ATLAS_SHIFT) + 1};
    TRN_TRY(trn_texture_create(context->gpu, plan, sheet, error));
    trn_image_bind(context->gpu, 0, sheet, GL_WRITE_ONLY);
    trn_dispatch(context->gpu, side, side, plan.layers);
    finish(context->gpu);
    return TERRAIN_OK;
}

terrain_result trn_sheet_build(const trn_texture *sheet, const trn_context *context, int count,
                               terrain_error *error)
{
    if (!sheet->name)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(context->shaders, &trn_sheet_shader, TERRAIN_PASS_FORWARD, error));
    trn_image_bind(context->gpu, 0, sheet, GL_WRITE_ONLY);
    const int side = context->shaders->variant.chunk_cells + 1;
    trn_dispatch(context->gpu, (side * side + 7) / 8, 1, count);
    finish(context->gpu);
    return TERRAIN_OK;
}
