/* The public calls that concern a renderer's objects. */
#include "objects/objects.h"

#include "io/picture.h"
#include "objects/model.h"
#include "renderer/renderer.h"

/* Reads an image's file, if it has one, into `decoded`, and points the image at that. */
static terrain_result read_file(const terrain_renderer *renderer, terrain_image *image,
                                trn_picture *decoded, terrain_error *error)
{
    if (!image->file)
        return TERRAIN_OK;
    const terrain_result result = trn_picture_read(terrain_world_get_config(renderer->core.world),
                                                   &renderer->core.gpu.allocator, image->file, NULL,
                                                   0, TERRAIN_MAX_IMAGE_SIDE, decoded, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", image->file);
    *image = (terrain_image){.pixels = decoded->pixels,
                             .width = (uint32_t)decoded->columns,
                             .height = (uint32_t)decoded->rows};
    return result;
}

static terrain_result set_model(terrain_renderer *renderer, uint32_t kind,
                                const terrain_object_model *model, terrain_error *error)
{
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result = trn_objects_set_model(renderer->core.kept[TRN_FEATURE_OBJECTS],
                                                        &renderer->core.gpu, kind, model, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

static terrain_result load_model(terrain_renderer *renderer, uint32_t kind,
                                 terrain_object_model model, terrain_error *error)
{
    TRN_TRY(trn_model_check(&model, error));
    terrain_image images[TERRAIN_MAX_MODEL_TEXTURES];
    trn_picture decoded[TERRAIN_MAX_MODEL_TEXTURES] = {0};
    terrain_result result = TERRAIN_OK;
    for (uint32_t i = 0; i < model.texture_count && result == TERRAIN_OK; i++) {
        images[i] = model.textures[i];
        result = read_file(renderer, &images[i], &decoded[i], error);
    }
    model.textures = images;
    if (result == TERRAIN_OK)
        result = set_model(renderer, kind, &model, error);
    for (uint32_t i = 0; i < model.texture_count; i++)
        trn_free(&renderer->core.gpu.allocator, decoded[i].pixels);
    return result;
}

terrain_result terrain_renderer_set_object_model(terrain_renderer *renderer, uint32_t kind,
                                                 const terrain_object_model *model,
                                                 terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    const uint32_t kinds = renderer->core.world->state->config.object_count;
    if (kind >= (model ? kinds : TERRAIN_MAX_OBJECT_KINDS))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "kind is %u, but the world has %u kinds, counted from 0", (unsigned)kind,
                        (unsigned)kinds);
    if (!model)
        return set_model(renderer, kind, NULL, error);
    const terrain_result result = load_model(renderer, kind, *model, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "model: ");
    return result;
}

terrain_result terrain_renderer_count_objects(terrain_renderer *renderer, uint32_t slot,
                                              terrain_object_count *count, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(count, error);
    if (slot >= renderer->config.view_slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "slot is %u, but render.view_slots is %u",
                        (unsigned)slot, (unsigned)renderer->config.view_slots);
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result =
        trn_objects_count(&renderer->setup->features[TRN_FEATURE_OBJECTS], slot, count, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}
