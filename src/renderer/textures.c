/* Takes a game's pictures, from files or from memory. */
#include "renderer/renderer.h"

#include "gpu/image.h"
#include "ground/ground.h"
#include "io/picture.h"

/* An image with its pixels in memory. */
typedef struct loaded_image {
    terrain_image image;
    void *owned;
} loaded_image;

static terrain_result decode_file(const terrain_renderer *renderer, loaded_image *loaded,
                                  terrain_error *error)
{
    trn_picture decoded = {0};
    const terrain_result result = trn_picture_read(
        terrain_world_get_config(renderer->core.world), &renderer->core.gpu.allocator,
        loaded->image.file, NULL, 0, TERRAIN_MAX_IMAGE_SIDE, &decoded, error);
    loaded->owned = decoded.pixels;
    loaded->image = (terrain_image){.pixels = decoded.pixels,
                                    .width = (uint32_t)decoded.columns,
                                    .height = (uint32_t)decoded.rows};
    return result;
}

/* Accepts a NULL `image`. Free `owned` afterwards, whatever the result. */
static terrain_result load(const terrain_renderer *renderer, const char *role,
                           const terrain_image *image, loaded_image *loaded, terrain_error *error)
{
    if (!image)
        return TERRAIN_OK;
    loaded->image = *image;
    terrain_result result = image->file ? decode_file(renderer, loaded, error) : TERRAIN_OK;
    if (result == TERRAIN_OK)
        result = trn_image_check(&renderer->core.gpu, &loaded->image, error);
    if (result != TERRAIN_OK)
        trn_error_prefix(error, "%s: ", image->file ? image->file : role);
    return result;
}

static trn_pictures *pictures_of(const terrain_renderer *renderer)
{
    return &((trn_ground *)renderer->core.kept[TRN_FEATURE_GROUND])->pictures;
}

static terrain_result check_ground(const terrain_renderer *renderer, terrain_error *error)
{
    if (!(renderer->config.layers & TERRAIN_LAYER_GROUND))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED, "render.layers leaves the ground out");
    return TERRAIN_OK;
}

terrain_result terrain_renderer_set_material(terrain_renderer *renderer, terrain_material material,
                                             const terrain_image *albedo,
                                             const terrain_image *normals, float size,
                                             terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_TRY(check_ground(renderer, error));
    if ((unsigned)material >= TERRAIN_MAX_MATERIALS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "material is not a terrain_material");
    if (albedo && !(size >= 0.05f && size <= TRN_ANCHOR_PERIOD))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "size: %g is out of range (0.05 to %g m)",
                        size, TRN_ANCHOR_PERIOD);

    loaded_image colors = {0}, bumps = {0};
    terrain_result result = load(renderer, "albedo", albedo, &colors, error);
    if (result == TERRAIN_OK)
        result = load(renderer, "normals", normals, &bumps, error);
    if (result == TERRAIN_OK) {
        trn_guard guard;
        trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
        trn_shaders shaders = {.gpu = &renderer->core.gpu, .programs = &renderer->core.programs};
        result = trn_pictures_set_material(pictures_of(renderer), &shaders, (int)material,
                                           albedo ? &colors.image : NULL,
                                           normals ? &bumps.image : NULL, size, error);
        renderer->core.inputs.materials = pictures_of(renderer)->materials;
        trn_guard_leave(&guard, &renderer->core.gpu);
    }
    trn_free(&renderer->core.gpu.allocator, colors.owned);
    trn_free(&renderer->core.gpu.allocator, bumps.owned);
    return result;
}

terrain_result terrain_renderer_set_overlay(terrain_renderer *renderer, const terrain_image *image,
                                            terrain_region region, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(image, error);
    TRN_TRY(check_ground(renderer, error));
    if (!(region.width > 0.0 && region.depth > 0.0) ||
        !isfinite(region.x + region.z + region.width + region.depth))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "region is empty, NaN or infinite");

    loaded_image loaded = {0};
    terrain_result result = load(renderer, "image", image, &loaded, error);
    if (result == TERRAIN_OK) {
        trn_guard guard;
        trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
        result = trn_pictures_set_overlay(pictures_of(renderer), &renderer->core.gpu, &loaded.image,
                                          region, error);
        trn_guard_leave(&guard, &renderer->core.gpu);
    }
    trn_free(&renderer->core.gpu.allocator, loaded.owned);
    return result;
}
