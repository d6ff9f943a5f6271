#include "ground/pictures.h"

enum {
    LARGEST_OVERLAY = 2048
};

/* An image, and what each of its bytes stands for. */
typedef struct sampler {
    const terrain_image *image;
    float values[256];
} sampler;

static sampler make_sampler(const terrain_image *image, bool srgb)
{
    sampler made = {.image = image};
    for (int i = 0; i < 256; i++) {
        const float value = (float)i / 255.0f;
        made.values[i] = !srgb              ? value
                         : value < 0.04045f ? value / 12.92f
                                            : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return made;
}

/* The mean of the pixels under texel `index` of a grid `size` across. */
static void resample(const sampler *source, int index, int size, vec3 mean)
{
    const terrain_image *image = source->image;
    const uint32_t across = (uint32_t)size, column = (uint32_t)index % across,
                   row = (uint32_t)index / across;
    const uint32_t first_x = column * image->width / across, first_y = row * image->height / across;
    float count = 0.0f;
    glm_vec3_zero(mean);
    for (uint32_t y = first_y; y == first_y || y < (row + 1) * image->height / across; y++) {
        for (uint32_t x = first_x; x == first_x || x < (column + 1) * image->width / across; x++) {
            for (size_t channel = 0; channel < 3; channel++)
                mean[channel] +=
                    source->values[image->pixels[4 * ((size_t)y * image->width + x) + channel]];
            count++;
        }
    }
    glm_vec3_divs(mean, count, mean);
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(trn_saturate(value) * 255.0f + 0.5f);
}

/* The shader multiplies the material's mean colour by twice the picture. */
static void encode_albedo(const terrain_image *albedo, vec3 mean, uint8_t (*texels)[4])
{
    const sampler source = make_sampler(albedo, true);
    vec3 color;
    glm_vec3_broadcast(1e-4f, mean);
    for (int i = 0; i < 64 * 64; i++) {
        resample(&source, i, 64, color);
        glm_vec3_muladds(color, 1.0f / (64 * 64), mean);
    }
    for (int i = 0; i < TRN_PICTURE_SIZE * TRN_PICTURE_SIZE; i++) {
        resample(&source, i, TRN_PICTURE_SIZE, color);
        for (int channel = 0; channel < 3; channel++)
            texels[i][channel] = to_byte(0.5f * color[channel] / mean[channel]);
    }
}

static void encode_slopes(const terrain_image *normals, uint8_t (*texels)[4])
{
    const sampler source = make_sampler(normals, false);
    for (int i = 0; i < TRN_DETAIL_SIZE * TRN_DETAIL_SIZE; i++) {
        vec3 normal = {0.5f, 0.5f, 1.0f};
        if (normals)
            resample(&source, i, TRN_DETAIL_SIZE, normal);
        const float up = trn_max(2.0f * normal[2] - 1.0f, 0.1f);
        texels[i][0] = to_byte(0.5f - (normal[0] - 0.5f) / up);
        texels[i][1] = to_byte(0.5f + (normal[1] - 0.5f) / up);
        texels[i][2] = texels[i][3] = to_byte(0.5f);
    }
}

static terrain_result replace(trn_ground *ground, trn_gpu *gpu, int material,
                              const terrain_image *albedo, const terrain_image *normals, vec3 mean,
                              terrain_error *error)
{
    const trn_texture_plan plan = {"a game's materials", GL_RGBA8,       TRN_PICTURE_SIZE,
                                   TRN_PICTURE_SIZE,     TRN_MATERIALS,  .filtered = true,
                                   .mipmapped = true,    .repeats = true};
    if (!ground->pictures.name)
        TRN_TRY(trn_texture_create(gpu, plan, &ground->pictures, error));
    uint8_t(*texels)[4] =
        trn_allocate(&gpu->allocator, TRN_PICTURE_SIZE * TRN_PICTURE_SIZE, 4, error);
    if (!texels)
        return TERRAIN_ERROR_MEMORY;
    encode_albedo(albedo, mean, texels);
    trn_texture_write(gpu, &ground->pictures, 0, 0, material, TRN_PICTURE_SIZE, TRN_PICTURE_SIZE,
                      texels);
    trn_texture_make_mipmaps(gpu, &ground->pictures);
    encode_slopes(normals, texels);
    trn_texture_write(gpu, &ground->details, 0, 0, material, TRN_DETAIL_SIZE, TRN_DETAIL_SIZE,
                      texels);
    trn_free(&gpu->allocator, texels);
    return TERRAIN_OK;
}

terrain_result trn_ground_set_material(trn_ground *ground, trn_gpu *gpu,
                                       trn_own_materials *materials, int material,
                                       const terrain_image *albedo, const terrain_image *normals,
                                       float size, terrain_error *error)
{
    trn_own_material own = {.replaced = albedo != NULL, .size = size};
    if (albedo) {
        TRN_TRY(replace(ground, gpu, material, albedo, normals, own.mean, error));
        trn_texture_make_mipmaps(gpu, &ground->details);
        ground->detailed |= 1u << material;
    } else {
        ground->detailed &= ~(1u << material);
    }
    materials->list[material] = own;
    materials->edition++;
    materials->any_replaced = false;
    for (int i = 0; i < TRN_MATERIALS; i++)
        materials->any_replaced |= materials->list[i].replaced;
    return TERRAIN_OK;
}

terrain_result trn_ground_set_overlay(trn_ground *ground, trn_gpu *gpu, const terrain_image *image,
                                      terrain_region region, terrain_error *error)
{
    if (image->width > LARGEST_OVERLAY || image->height > LARGEST_OVERLAY)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "the overlay is %u x %u; the limit is %d a side", (unsigned)image->width,
                        (unsigned)image->height, LARGEST_OVERLAY);
    const trn_texture_plan plan = {"the overlay",      GL_RGBA8,         (int)image->width,
                                   (int)image->height, .filtered = true, .mipmapped = true,
                                   .repeats = true};
    trn_texture overlay;
    TRN_TRY(trn_texture_create(gpu, plan, &overlay, error));
    trn_texture_write(gpu, &overlay, 0, 0, 0, plan.width, plan.height, image->pixels);
    trn_texture_make_mipmaps(gpu, &overlay);
    trn_texture_destroy(gpu, &ground->overlay);
    ground->overlay = overlay;
    ground->overlay_region = region;
    return TERRAIN_OK;
}
