/* Builds all that a config needs. */
#include "renderer/renderer.h"

#include "grass/budget.h"

enum {
    MOST_CHUNKS =
        256 << 2 * TRN_ATLAS_SHIFT /* fills the 256 layers that a texture is sure to have */
};

static float reach_of(const terrain_renderer_config *config)
{
    return trn_max(config->detail, trn_least_reach((int)config->chunk_cells));
}

static int chunk_capacity(const terrain_world *world, const terrain_renderer_config *config)
{
    if (!(config->layers & ~(uint32_t)TERRAIN_LAYER_SKY))
        return 0;
    if (config->chunk_capacity)
        return (int)config->chunk_capacity;
    const int need = trn_tree_need((int)config->chunk_cells, reach_of(config),
                                   config->view_distance / world->state->config.spacing);
    const int layer = 1 << 2 * TRN_ATLAS_SHIFT;
    const int capacity = (need * (int)config->view_slots + layer - 1) & -layer;
    return capacity < MOST_CHUNKS ? capacity : MOST_CHUNKS;
}

static uint32_t blade_capacity(const terrain_renderer_config *config)
{
    if (!(config->layers & TERRAIN_LAYER_GRASS))
        return 0;
    return config->blade_capacity ? config->blade_capacity : trn_grass_need(config);
}

/* The settings that shaders, textures and buffers are built for. */
static bool built_alike(const terrain_renderer_config *a, const terrain_renderer_config *b)
{
    return a->height_mode == b->height_mode && a->layers == b->layers && a->shading == b->shading &&
           a->output == b->output && a->view_slots == b->view_slots &&
           a->chunk_cells == b->chunk_cells && a->normal_scale == b->normal_scale &&
           a->chunk_capacity == b->chunk_capacity && a->blade_capacity == b->blade_capacity &&
           a->shadow_size == b->shadow_size;
}

bool trn_scene_suits(const trn_scene *scene, const terrain_renderer_config *config)
{
    return built_alike(config, &scene->config) && reach_of(config) <= scene->most_reach &&
           chunk_capacity(scene->field.world, config) <= scene->field.tree.capacity &&
           blade_capacity(config) <= scene->slots[0].grass.capacity;
}

static terrain_result create_slot(trn_scene *scene, trn_slot *slot, terrain_error *error)
{
    trn_gpu *gpu = scene->shaders.gpu;
    TRN_TRY(trn_stream_create(gpu, "a view", sizeof(trn_frame), &slot->frame_block, error));
    if (scene->field.tree.capacity == 0)
        return TERRAIN_OK;
    TRN_TRY(trn_selection_create(&slot->selection, &scene->field, scene->most_reach, error));
    TRN_TRY(trn_shadows_create(&slot->shadows, gpu, (int)scene->config.shadow_size, error));
    const uint32_t blades = blade_capacity(&scene->config);
    return blades ? trn_grass_create(&slot->grass, gpu, blades, error) : TERRAIN_OK;
}

static terrain_result create_parts(terrain_renderer *renderer, trn_scene *scene,
                                   terrain_error *error)
{
    const terrain_renderer_config *config = &scene->config;
    scene->most_reach = reach_of(config);
    scene->shaders.gpu = &renderer->gpu;
    scene->shaders.hooks = &renderer->hooks;
    scene->shaders.view_uniforms = trn_frame_uniforms;
    scene->shaders.variant = (trn_variant){
        .direct = config->height_mode == TERRAIN_HEIGHT_DIRECT,
        .chunk_cells = (int)config->chunk_cells,
        .normal_shift = (int)config->normal_scale / 2,
        .shading = (int)config->shading,
        .output = (int)config->output,
        .shadows = config->shadow_size != 0,
    };
    TRN_TRY(trn_field_create(&scene->field, &scene->shaders, renderer->world, config,
                             chunk_capacity(renderer->world, config), error));
    TRN_TRY(trn_scene_check_hooks(scene, &renderer->hooks, error));
    if (config->layers & TERRAIN_LAYER_GROUND)
        TRN_TRY(trn_ground_create(&scene->ground, &scene->shaders, error));
    renderer->gpu.gl.GenVertexArrays(1, &scene->empty_vertex_array);
    for (uint32_t i = 0; i < config->view_slots; i++)
        TRN_TRY(create_slot(scene, &scene->slots[i], error));
    return TERRAIN_OK;
}

terrain_result trn_scene_create(terrain_renderer *renderer, const terrain_renderer_config *config,
                                trn_scene **scene, terrain_error *error)
{
    trn_scene *created =
        trn_allocate(&renderer->gpu.allocator, 1,
                     sizeof *created + config->view_slots * sizeof(trn_slot), error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->config = *config;
    const terrain_result result = create_parts(renderer, created, error);
    if (result == TERRAIN_OK)
        *scene = created;
    else
        trn_scene_destroy(created, &renderer->gpu);
    return result;
}

void trn_scene_destroy(trn_scene *scene, trn_gpu *gpu)
{
    for (trn_slot *slot = scene->slots; slot < scene->slots + scene->config.view_slots; slot++) {
        trn_stream_destroy(gpu, &slot->frame_block);
        trn_selection_destroy(&slot->selection, gpu);
        trn_shadows_destroy(&slot->shadows, gpu);
        trn_grass_destroy(&slot->grass, gpu);
    }
    trn_vertex_array_destroy(gpu, &scene->empty_vertex_array);
    trn_ground_destroy(&scene->ground, gpu);
    trn_field_destroy(&scene->field);
    trn_shaders_destroy(&scene->shaders);
    trn_free(&gpu->allocator, scene);
}

terrain_result trn_scene_check_ground(const trn_scene *scene, terrain_error *error)
{
    if (scene->field.tree.capacity == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "render.layers has no ground, grass or water, so there are no heights");
    return TERRAIN_OK;
}

void trn_slot_bind(trn_scene *scene, const trn_slot *slot)
{
    trn_gpu *gpu = scene->shaders.gpu;
    trn_field_bind(&scene->field);
    scene->shaders.view = &slot->frame;
    trn_texture_bind(gpu, TRN_UNIT_CHUNK_TABLE, &slot->selection.table_texture);
    trn_texture_bind(gpu, TRN_UNIT_SHADOWS, &slot->lender->shadows.light);
}
