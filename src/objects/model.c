/* Checks a game's model, and turns its triangles into the quads that all shapes are made of. Its
 * levels of detail dissolve into one another, since nothing says how they could shrink. */
#include "objects/model.h"

#include "gpu/image.h"

/* In heights. Beyond it, halves hold a position too coarsely. */
#define MOST_EXTENT 64.0f

terrain_mesh terrain_mesh_defaults(void)
{
    return (terrain_mesh){.color = {1.0f, 1.0f, 1.0f}};
}

static terrain_result check_numbers(const char *name, const float *numbers, size_t count,
                                    float most, terrain_error *error)
{
    for (size_t i = 0; numbers && i < count; i++)
        if (!(fabsf(numbers[i]) <= most))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s[%zu] is %g, not from %g to %g", name,
                            i, numbers[i], -most, most);
    return TERRAIN_OK;
}

static terrain_result check_below(const char *name, uint32_t value, uint32_t end,
                                  terrain_error *error)
{
    if (value >= end)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s is %u, but must be below %u", name,
                        (unsigned)value, (unsigned)end);
    return TERRAIN_OK;
}

static terrain_result check_mesh(const terrain_mesh *mesh, uint32_t textures, terrain_error *error)
{
    TRN_REQUIRE(mesh->positions, error);
    TRN_REQUIRE(mesh->indices, error);
    if (mesh->index_count == 0 || mesh->index_count % 3)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "index_count is %u, not 3 for each triangle",
                        (unsigned)mesh->index_count);
    TRN_TRY(check_below("variant", mesh->variant, TERRAIN_MAX_MODEL_VARIANTS, error));
    TRN_TRY(check_below("level", mesh->level, TERRAIN_MAX_MODEL_LEVELS, error));
    TRN_TRY(check_below("texture", mesh->texture, textures ? textures : 1, error));
    for (uint32_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "indices[%u] is %u, but vertex_count is %u", (unsigned)i,
                            (unsigned)mesh->indices[i], (unsigned)mesh->vertex_count);
    for (int i = 0; i < 3; i++)
        if (!(mesh->color[i] >= 0.0f && mesh->color[i] <= 1.0f))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "color[%d] is not from 0 to 1", i);
    const size_t vertices = mesh->vertex_count;
    TRN_TRY(check_numbers("positions", mesh->positions, 3 * vertices, 1e6f, error));
    TRN_TRY(check_numbers("normals", mesh->normals, 3 * vertices, 1e6f, error));
    return check_numbers("uvs", mesh->uvs, 2 * vertices, 1024.0f, error);
}

/* What a variant's meshes add up to. */
typedef struct survey {
    uint32_t levels; /* a bit for each */
    int triangles;
    float top, extent;
} survey;

static survey survey_variant(const terrain_object_model *source, int variant)
{
    survey found = {0};
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        const terrain_mesh *mesh = &source->meshes[i];
        if (mesh->variant != (uint32_t)variant)
            continue;
        found.levels |= 1u << mesh->level;
        found.triangles += (int)mesh->index_count / 3;
        for (uint32_t k = 0; k < mesh->index_count; k++) {
            const float *position = &mesh->positions[(size_t)3 * mesh->indices[k]];
            found.top = trn_max(found.top, mesh->level ? 0.0f : position[1]);
            for (int axis = 0; axis < 3; axis++)
                found.extent = trn_max(found.extent, fabsf(position[axis]));
        }
    }
    return found;
}

static terrain_result check_variants(const terrain_object_model *source, terrain_error *error)
{
    bool ended = false;
    for (int variant = 0; variant < TERRAIN_MAX_MODEL_VARIANTS; variant++) {
        const survey found = survey_variant(source, variant);
        if (found.levels && (ended || found.levels & (found.levels + 1)))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "variant %d: variants and levels must count from 0 with no gaps",
                            variant);
        if (found.levels && !(found.top > 1e-6f && found.extent <= MOST_EXTENT * found.top))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "variant %d: its top is %g above its foot, and it reaches %g from "
                            "there; put the foot at 0, with y up",
                            variant, found.top, found.extent);
        ended = !found.levels;
    }
    return TERRAIN_OK;
}

terrain_result trn_model_check(const terrain_object_model *source, terrain_error *error)
{
    if (!source->meshes || source->mesh_count == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "it has no meshes");
    if (source->texture_count > TERRAIN_MAX_MODEL_TEXTURES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "texture_count is %u; the limit is %d",
                        (unsigned)source->texture_count, TERRAIN_MAX_MODEL_TEXTURES);
    if (source->texture_count)
        TRN_REQUIRE(source->textures, error);
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < source->mesh_count; i++) {
        triangles += source->meshes[i].index_count / 3;
        if (triangles > TERRAIN_MAX_MODEL_TRIANGLES)
            return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it has over %d triangles",
                            TERRAIN_MAX_MODEL_TRIANGLES);
        const terrain_result result = check_mesh(&source->meshes[i], source->texture_count, error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "meshes[%u]: ", (unsigned)i);
            return result;
        }
    }
    return check_variants(source, error);
}

static vec3s vector_at(const float *numbers, size_t index)
{
    return trn_vector(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]);
}

/* Orders a triangle's vertices as a quad's, with the next triangle's if the two share an edge.
 * Returns the number of triangles that it took. */
static uint32_t pair_up(const uint32_t *first, bool may_pair, uint32_t corners[4])
{
    const uint32_t *next = first + 3;
    for (int i = 0; may_pair && i < 9; i++) {
        const int own = i / 3, other = i % 3;
        if (first[own] != next[other] || first[(own + 2) % 3] != next[(other + 1) % 3])
            continue;
        for (int k = 0; k < 3; k++)
            corners[k] = first[(own + k) % 3];
        corners[3] = next[(other + 2) % 3];
        return 2;
    }
    memcpy(corners, first, 3 * sizeof *first);
    corners[3] = first[2];
    return 1;
}

static void set_corners(trn_quad *quad, const terrain_mesh *mesh, const uint32_t indices[4],
                        float scale)
{
    vec3s points[4];
    for (int i = 0; i < 4; i++)
        points[i] = glms_vec3_scale(vector_at(mesh->positions, indices[i]), scale);
    const vec3s facing =
        glms_vec3_cross(trn_toward(points[0], points[1]), trn_toward(points[0], points[2]));
    for (int i = 0; i < 4; i++) {
        const size_t index = indices[i];
        quad->corners[i] = (trn_corner){
            .position = points[i],
            /* Only a leaf's flutter reads it, and must be the same wherever triangles meet. */
            .anchor = trn_step(points[i], trn_vector(1, 0, 0), 0.02f),
            .normal = glms_vec3_normalize(mesh->normals ? vector_at(mesh->normals, index) : facing),
            .color = vector_at(mesh->color, 0),
            .u = mesh->uvs ? mesh->uvs[2 * index] : 0.0f,
            .v = mesh->uvs ? mesh->uvs[2 * index + 1] : 0.0f,
            .open = 1.0f,
        };
    }
}

/* Each level lasts about twice as far as the one before. */
static float level_end(uint32_t levels, uint32_t level)
{
    float end = 1.0f;
    while (levels >> ++level)
        end *= 0.48f;
    return end;
}

static void add_mesh(trn_quads *quads, const terrain_mesh *mesh, survey variant)
{
    trn_quad quad = {.from = mesh->level ? level_end(variant.levels, mesh->level - 1) : 0.0f,
                     .until = level_end(variant.levels, mesh->level),
                     .translucency = mesh->foliage ? 0.8f : 0.0f,
                     .layer = (int)mesh->texture,
                     .cut_out = true};
    for (uint32_t at = 0; at < mesh->index_count;) {
        uint32_t indices[4];
        at += 3 * pair_up(&mesh->indices[at], mesh->normals && at + 3 < mesh->index_count, indices);
        set_corners(&quad, mesh, indices, 1.0f / variant.top);
        quads->list[quads->count++] = quad;
    }
}

static terrain_result pack_variant(const terrain_object_model *source, int variant,
                                   const terrain_allocator *allocator, trn_packed_shape *packed,
                                   terrain_error *error)
{
    const survey found = survey_variant(source, variant);
    trn_quads quads = {trn_allocate(allocator, (size_t)found.triangles, sizeof(trn_quad), error),
                       .capacity = found.triangles};
    float *scratch = trn_allocate(allocator, TRN_SHADE_FLOATS, sizeof *scratch, error);
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (quads.list && scratch) {
        for (uint32_t i = 0; i < source->mesh_count; i++)
            if (source->meshes[i].variant == (uint32_t)variant)
                add_mesh(&quads, &source->meshes[i], found);
        trn_quads_shade(&quads, 1.0f, scratch);
        result = trn_quads_pack(&quads, allocator, packed, error);
    }
    trn_free(allocator, quads.list);
    trn_free(allocator, scratch);
    return result;
}

static terrain_result upload(trn_gpu *gpu, const terrain_object_model *source, trn_texture *texture,
                             terrain_error *error)
{
    const terrain_image white = {
        .pixels = (const uint8_t[]){255, 255, 255, 255}, .width = 1, .height = 1};
    const terrain_image *images = source->texture_count ? source->textures : &white;
    const int count = source->texture_count ? (int)source->texture_count : 1;
    for (int i = 0; i < count; i++) {
        terrain_result result = trn_image_check(gpu, &images[i], error);
        if (result == TERRAIN_OK)
            result = trn_image_check_alike(&images[i], images, error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "textures[%d]: ", i);
            return result;
        }
    }
    return trn_image_upload(gpu, "a model's textures", images, count, true, texture, error);
}

terrain_result trn_model_create(trn_gpu *gpu, const terrain_object_model *source, trn_model **model,
                                terrain_error *error)
{
    trn_model *made = trn_allocate(&gpu->allocator, 1, sizeof *made, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    made->references = 1;
    for (uint32_t i = 0; i < source->mesh_count; i++)
        if ((int)source->meshes[i].variant >= made->variant_count)
            made->variant_count = (int)source->meshes[i].variant + 1;
    terrain_result result = upload(gpu, source, &made->textures, error);
    for (int i = 0; i < made->variant_count && result == TERRAIN_OK; i++)
        result = pack_variant(source, i, &gpu->allocator, &made->variants[i], error);
    if (result == TERRAIN_OK)
        *model = made;
    else
        trn_model_release(made, gpu);
    return result;
}

void trn_model_release(trn_model *model, trn_gpu *gpu)
{
    if (!model || --model->references > 0)
        return;
    for (int i = 0; i < model->variant_count; i++)
        trn_free(&gpu->allocator, model->variants[i].texels);
    trn_texture_destroy(gpu, &model->textures);
    trn_free(&gpu->allocator, model);
}
