/* The public calls that concern a renderer's objects, and the ground that they stand on. */
#include "objects/objects.h"

#include "io/picture.h"
#include "objects/model.h"
#include "renderer/renderer.h"
#include "world/query/triangle.h"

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

/* In grid steps. */
static float focus_distance(const trn_lod_values *lod, int32_t x, int32_t z)
{
    const float away_x = (float)((int64_t)x - lod->vertex[0]) - lod->in_cell[0];
    const float away_z = (float)((int64_t)z - lod->vertex[1]) - lod->in_cell[1];
    return sqrtf(away_x * away_x + away_z * away_z + lod->clearance * lod->clearance);
}

/* The finest that holds a point, or NULL. */
static const trn_chunk *find_chunk(const trn_selection *ground, trn_grid_point point)
{
    const trn_tree *tree = &ground->field->tree;
    for (int level = 0; level <= tree->top; level++) {
        const int slot = trn_chunk_table_find(ground->table, tree, point.x, point.z, level);
        if (slot == TRN_NO_CHUNK)
            continue;
        const trn_chunk *chunk = &tree->chunks[slot];
        if (((chunk->x ^ point.x) | (chunk->z ^ point.z)) >> (level + trn_tree_shift(tree)) == 0)
            return chunk;
    }
    return NULL;
}

/* The twin of trn_find_place in shaders/field/drawn.glsl. That reads the chunks' heights from the
 * cache; this asks the world for the same ones. */
static bool find_drawn_height(const trn_selection *ground, double x, double z, double *height)
{
    const trn_field *field = ground->field;
    trn_grid_point point;
    const trn_chunk *chunk = ground->table && trn_grid_locate(field->spacing, x, z, &point)
                                 ? find_chunk(ground, point)
                                 : NULL;
    if (!chunk)
        return false;
    const int32_t size = 1 << chunk->level;
    const double u = ((point.x & (size - 1)) + point.u) / size;
    const double v = ((point.z & (size - 1)) + point.v) / size;

    /* The triangle's corners, and the ends of the parent's edges that they lie on. */
    trn_block own = {.level = chunk->level}, parent = {.level = chunk->level + 1};
    trn_block_add_triangle(
        &own, (trn_grid_point){point.x >> chunk->level, point.z >> chunk->level, u, v});
    for (int i = 0; i < 3; i++) {
        own.x[i] *= size;
        own.z[i] *= size;
        for (int end = -1; end <= 1; end += 2) {
            parent.x[parent.count] = own.x[i] + end * (own.x[i] & size);
            parent.z[parent.count++] = own.z[i] + end * (own.z[i] & size);
        }
    }
    float heights[TRN_BLOCK_SIZE], ends[TRN_BLOCK_SIZE];
    trn_world_heights(field->world, &own, heights);
    if (chunk->level < field->tree.top) {
        trn_lod_values lod;
        trn_selection_describe(ground, field, &lod);
        trn_world_heights(field->world, &parent, ends);
        for (size_t i = 0; i < 3; i++) {
            const float cells = focus_distance(&lod, own.x[i], own.z[i]) / (float)size;
            const float morph = trn_clamp((cells - lod.morph_start) * lod.morph_rate,
                                          (float)chunk->blend / 255.0f, 1.0f);
            heights[i] = trn_mix(heights[i], 0.5f * (ends[2 * i] + ends[2 * i + 1]), morph);
        }
    }
    *height = trn_triangle_at(u, v, heights[0], heights[1], heights[2]).height;
    return true;
}

bool terrain_renderer_drawn_height(const terrain_renderer *renderer, uint32_t slot, double x,
                                   double z, double *height)
{
    if (!renderer || !height || slot >= renderer->setup->config.view_slots)
        return false;
    const trn_slot *own = &renderer->setup->slots[slot];
    return own->updated && trn_config_has_ground(&renderer->setup->config) &&
           trn_world_answers(renderer->core.world) &&
           find_drawn_height(&own->selection, x, z, height);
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
