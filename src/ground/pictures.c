#include "ground/pictures.h"

#include "gpu/image.h"

enum {
    PLAIN_SIDE = 512,   /* plain images are resampled to this, so that any sizes go together */
    LARGEST_SIDE = 2048 /* of a texture that every device takes */
};

static const trn_shader mean_shader = {.compute = "ground/mean.comp", .standalone = true};

/* Sets a texel of a grid PLAIN_SIDE across to the mean of the pixels under it. */
static void resample(const terrain_image *image, uint32_t column, uint32_t row, uint8_t texel[4])
{
    const uint32_t first_x = column * image->width / PLAIN_SIDE,
                   first_y = row * image->height / PLAIN_SIDE;
    uint32_t sums[4] = {0}, count = 0;
    for (uint32_t y = first_y; y == first_y || y < (row + 1) * image->height / PLAIN_SIDE; y++) {
        for (uint32_t x = first_x; x == first_x || x < (column + 1) * image->width / PLAIN_SIDE;
             x++) {
            for (size_t channel = 0; channel < 4; channel++)
                sums[channel] += image->pixels[4 * ((size_t)y * image->width + x) + channel];
            count++;
        }
    }
    for (size_t channel = 0; channel < 4; channel++)
        texel[channel] = (uint8_t)((sums[channel] + count / 2) / count);
}

static terrain_result check_side(const terrain_image *image, terrain_error *error)
{
    if (image->width > LARGEST_SIDE || image->height > LARGEST_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it is %u x %u; the limit is %d a side",
                        (unsigned)image->width, (unsigned)image->height, LARGEST_SIDE);
    return TERRAIN_OK;
}

/* Makes the copy that is kept. Accepts a NULL `image`. */
static terrain_result copy_image(const terrain_allocator *allocator, const terrain_image *image,
                                 terrain_image *copy, terrain_error *error)
{
    if (!image)
        return TERRAIN_OK;
    const bool compressed = trn_image_is_compressed(image);
    terrain_image made =
        compressed ? *image : (terrain_image){.width = PLAIN_SIDE, .height = PLAIN_SIDE};
    TRN_TRY(check_side(&made, error));
    uint8_t *pixels = trn_allocate(allocator, trn_image_size(&made), 1, error);
    if (!pixels)
        return TERRAIN_ERROR_MEMORY;
    if (compressed)
        memcpy(pixels, image->pixels, image->size);
    for (uint32_t i = 0; !compressed && i < PLAIN_SIDE * PLAIN_SIDE; i++)
        resample(image, i % PLAIN_SIDE, i / PLAIN_SIDE, pixels + 4 * (size_t)i);
    made.pixels = pixels;
    *copy = made;
    return TERRAIN_OK;
}

static void free_images(const terrain_allocator *allocator, const terrain_image images[2])
{
    for (int i = 0; i < 2; i++)
        trn_free(allocator, (void *)images[i].pixels);
}

static void average_pixels(const terrain_image *image, float mean[3])
{
    for (size_t channel = 0; channel < 3; channel++) {
        uint32_t sum = 0;
        for (size_t i = 0; i < (size_t)PLAIN_SIDE * PLAIN_SIDE; i++)
            sum += image->pixels[4 * i + channel];
        mean[channel] = (float)sum / (255.0f * PLAIN_SIDE * PLAIN_SIDE);
    }
}

/* Has the GPU decode a compressed layer, and waits for it. */
static terrain_result average_layer(trn_shaders *shaders, const trn_texture *texture, int layer,
                                    float mean[3], terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    const trn_gl *gl = &gpu->gl;
    vec4 samples[64];
    trn_buffer buffer;
    TRN_TRY(trn_shaders_use(shaders, &mean_shader, TERRAIN_PASS_FORWARD, error));
    TRN_TRY(trn_buffer_create(gpu, "a picture's mean", sizeof samples, NULL, GL_STREAM_READ,
                              &buffer, error));
    gl->Uniform1i(0, layer);
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, texture);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name);
    trn_dispatch(gpu, 8, 8, 1);
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void *mapped =
        gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, sizeof samples, GL_MAP_READ_BIT);
    if (mapped)
        memcpy(samples, mapped, sizeof samples);
    trn_buffer_destroy(gpu, &buffer); /* which unmaps it */
    if (!mapped)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not map a picture's mean");
    glm_vec3_zero(mean);
    for (int i = 0; i < 64; i++)
        glm_vec3_muladds(samples[i], 1.0f / 64, mean);
    return TERRAIN_OK;
}

/* Numbers the layers and makes their texture, if there are any. `changed` is the material to blame
 * if they do not go together. */
static terrain_result upload(trn_pictures *pictures, trn_gpu *gpu, int changed,
                             terrain_error *error)
{
    terrain_image layers[2 * TERRAIN_MAX_MATERIALS];
    int count = 0;
    for (int material = 0; material < TERRAIN_MAX_MATERIALS; material++) {
        pictures->materials.list[material].layer = count;
        for (int i = 0; i < 2 && pictures->images[material][i].pixels; i++)
            layers[count++] = pictures->images[material][i];
    }
    for (int i = 0; i < 2 && pictures->images[changed][i].pixels; i++) {
        for (int layer = 0; layer < count; layer++) {
            const terrain_result result =
                trn_image_check_alike(&pictures->images[changed][i], &layers[layer], error);
            if (result != TERRAIN_OK) {
                trn_error_prefix(error, "%s: ", i ? "normals" : "albedo");
                return result;
            }
        }
    }
    pictures->materials.any_replaced = count > 0;
    /* Not as sRGB: tones are nearly that already. */
    return count ? trn_image_upload(gpu, "a game's materials", layers, count, false,
                                    &pictures->texture, error)
                 : TERRAIN_OK;
}

static terrain_result replace(trn_pictures *pictures, trn_shaders *shaders, int material,
                              const terrain_image *albedo, const terrain_image *normals,
                              terrain_error *error)
{
    terrain_image *copies = pictures->images[material];
    TRN_TRY(copy_image(&shaders->gpu->allocator, albedo, &copies[0], error));
    TRN_TRY(copy_image(&shaders->gpu->allocator, albedo ? normals : NULL, &copies[1], error));
    TRN_TRY(upload(pictures, shaders->gpu, material, error));
    trn_own_material *own = &pictures->materials.list[material];
    own->side = (int)copies[0].width;
    if (albedo && trn_image_is_compressed(albedo))
        return average_layer(shaders, &pictures->texture, own->layer, own->mean, error);
    if (albedo)
        average_pixels(&copies[0], own->mean);
    return TERRAIN_OK;
}

terrain_result trn_pictures_set_material(trn_pictures *pictures, trn_shaders *shaders, int material,
                                         const terrain_image *albedo, const terrain_image *normals,
                                         float size, terrain_error *error)
{
    trn_pictures changed = *pictures;
    changed.texture = (trn_texture){0};
    memset(changed.images[material], 0, sizeof changed.images[material]);
    changed.materials.list[material] = (trn_own_material){
        .replaced = albedo != NULL, .has_normals = albedo && normals, .size = size};
    changed.materials.edition++;

    const terrain_result result = replace(&changed, shaders, material, albedo, normals, error);
    trn_pictures *unwanted = result == TERRAIN_OK ? pictures : &changed;
    free_images(&shaders->gpu->allocator, unwanted->images[material]);
    trn_texture_destroy(shaders->gpu, &unwanted->texture);
    if (result == TERRAIN_OK)
        *pictures = changed;
    return result;
}

terrain_result trn_pictures_set_overlay(trn_pictures *pictures, trn_gpu *gpu,
                                        const terrain_image *image, terrain_region region,
                                        terrain_error *error)
{
    const terrain_result result = check_side(image, error);
    if (result != TERRAIN_OK) {
        trn_error_prefix(error, "the overlay: ");
        return result;
    }
    trn_texture overlay;
    TRN_TRY(trn_image_upload(gpu, "the overlay", image, 0, false, &overlay, error));
    trn_texture_destroy(gpu, &pictures->overlay);
    pictures->overlay = overlay;
    pictures->overlay_region = region;
    return TERRAIN_OK;
}

void trn_pictures_destroy(trn_pictures *pictures, trn_gpu *gpu)
{
    for (int material = 0; material < TERRAIN_MAX_MATERIALS; material++)
        free_images(&gpu->allocator, pictures->images[material]);
    trn_texture_destroy(gpu, &pictures->texture);
    trn_texture_destroy(gpu, &pictures->overlay);
}
