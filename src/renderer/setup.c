#include "renderer/setup.h"

/* The settings that shaders, textures and buffers are built for. */
static bool built_alike(const terrain_renderer_config *a, const terrain_renderer_config *b)
{
    return a->height_mode == b->height_mode && a->layers == b->layers && a->shading == b->shading &&
           a->output == b->output && a->view_slots == b->view_slots &&
           a->chunk_cells == b->chunk_cells && a->normal_scale == b->normal_scale &&
           a->chunk_capacity == b->chunk_capacity && a->blade_capacity == b->blade_capacity &&
           a->shadow_size == b->shadow_size && a->motion_vectors == b->motion_vectors;
}

bool trn_setup_suits(const trn_setup *setup, const terrain_renderer_config *config)
{
    if (!setup->parts || !built_alike(config, &setup->config) ||
        !trn_field_suits(&setup->field, config))
        return false;
    const float spacing = setup->field.spacing;
    if (trn_shadows_first_level(config, spacing) !=
        trn_shadows_first_level(&setup->config, spacing))
        return false;
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        if (setup->features[i].gpu && trn_features[i]->suits &&
            !trn_features[i]->suits(&setup->features[i], config))
            return false;
    return true;
}

void trn_setup_take_switches(trn_setup *setup, const terrain_renderer_config *config)
{
    terrain_renderer_config *own = &setup->config;
    own->trail_recovery = config->trail_recovery;
    own->fog = config->fog;
    own->cloud_shadows = config->cloud_shadows;
    own->frustum_culling = config->frustum_culling;
    own->occlusion_culling = config->occlusion_culling;
    own->skirts = config->skirts;
    own->show = config->show;
    own->workers = config->workers;
    if (!built_alike(config, own))
        return;

    /* As a slider moves. The ground and the grass go as far as their capacities let them. */
    own->detail = config->detail;
    own->grass_density = config->grass_density;
    own->grass_near = config->grass_near;
    own->grass_distance = config->grass_distance;
    own->grass_curve_distance = config->grass_curve_distance;
}

static terrain_result create_slot(trn_setup *setup, trn_slot *slot, terrain_error *error)
{
    trn_core *core = setup->core;
    slot->values =
        trn_allocate(&core->gpu.allocator, 1, core->value_offsets[TRN_FEATURE_COUNT], error);
    const size_t packed_size = trn_uniforms_pack(core->groups, NULL, NULL);
    slot->packed_values = trn_allocate(&core->gpu.allocator, 1, packed_size, error);
    if (!slot->values || !slot->packed_values)
        return TERRAIN_ERROR_MEMORY;
    TRN_TRY(trn_stream_create(&core->gpu, "a view", packed_size, &slot->values_block, error));
    if (!trn_config_has_ground(&setup->config))
        return TERRAIN_OK;
    TRN_TRY(trn_selection_create(&slot->selection, &setup->field, error));
    return trn_shadows_create(&slot->shadows, &core->gpu, (int)setup->config.shadow_size,
                              (setup->config.layers & TERRAIN_LAYER_OBJECTS) != 0, error);
}

static terrain_result create_feature(trn_setup *setup, int index, terrain_error *error)
{
    trn_core *core = setup->core;
    const trn_feature *feature = trn_features[index];
    void *state = NULL;
    if (feature->state_size) {
        state = trn_allocate(&core->gpu.allocator, 1, feature->state_size, error);
        if (!state)
            return TERRAIN_ERROR_MEMORY;
    }
    setup->features[index] = (trn_context){
        &core->gpu,        &setup->shaders,           core->world, &setup->config, state,
        core->kept[index], setup->field.tree.capacity};
    return feature->create ? feature->create(&setup->features[index], error) : TERRAIN_OK;
}

static terrain_result create_part(trn_setup *setup, terrain_error *error)
{
    trn_core *core = setup->core;
    const terrain_renderer_config *config = &setup->config;
    const int slot = setup->parts - 1, feature = slot - (int)config->view_slots;
    if (feature >= 0)
        return trn_feature_is_on(trn_features[feature], config)
                   ? create_feature(setup, feature, error)
                   : TERRAIN_OK;
    if (slot >= 0)
        return create_slot(setup, &setup->slots[slot], error);
    setup->shaders = trn_core_shaders(core, config);
    return trn_field_create(&setup->field, &setup->shaders, core->world, &core->inputs, config,
                            error);
}

terrain_result trn_setup_build_part(trn_setup *setup, terrain_error *error)
{
    const terrain_result result = create_part(setup, error);
    if (result == TERRAIN_OK)
        setup->built = ++setup->parts == 1 + (int)setup->config.view_slots + TRN_FEATURE_COUNT;
    else
        trn_setup_release(setup);
    return result;
}

terrain_result trn_setup_build(trn_setup *setup, terrain_error *error)
{
    while (!setup->built)
        TRN_TRY(trn_setup_build_part(setup, error));
    return TERRAIN_OK;
}

terrain_result trn_setup_rehearse(trn_setup *setup, terrain_error *error)
{
    if (!setup->field.cache.heights.name)
        return TERRAIN_OK;
    trn_field_bind_blocks(&setup->field, 0);
    trn_field_bind_textures(&setup->field, 0);
    trn_field_bind_pages(&setup->field);
    return trn_cache_rehearse(&setup->field.cache, &setup->slots[0].selection.jobs, &setup->shaders,
                              error);
}

static void destroy_feature(trn_setup *setup, int index)
{
    trn_context *context = &setup->features[index];
    if (context->gpu && trn_features[index]->destroy)
        trn_features[index]->destroy(context);
    trn_free(&setup->core->gpu.allocator, context->state);
    *context = (trn_context){0};
}

void trn_setup_release(trn_setup *setup)
{
    trn_gpu *gpu = &setup->core->gpu;
    for (int i = 0; i < TRN_FEATURE_COUNT; i++)
        destroy_feature(setup, i);
    for (trn_slot *slot = setup->slots; slot < setup->slots + setup->config.view_slots; slot++) {
        trn_free(&gpu->allocator, slot->values);
        trn_free(&gpu->allocator, slot->packed_values);
        trn_stream_destroy(gpu, &slot->values_block);
        trn_selection_destroy(&slot->selection, gpu);
        trn_shadows_destroy(&slot->shadows, gpu);
        memset(slot, 0, sizeof *slot);
    }
    trn_field_destroy(&setup->field);
    memset(&setup->built, 0, offsetof(trn_setup, slots) - offsetof(trn_setup, built));
}

terrain_result trn_setup_create(trn_core *core, const terrain_renderer_config *config,
                                trn_setup **setup, terrain_error *error)
{
    trn_setup *created = trn_allocate(
        &core->gpu.allocator, 1, sizeof *created + config->view_slots * sizeof(trn_slot), error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->core = core;
    created->config = *config;
    const terrain_result result = trn_setup_build_part(created, error);
    if (result == TERRAIN_OK)
        *setup = created;
    else
        trn_free(&core->gpu.allocator, created);
    return result;
}

void trn_setup_destroy(trn_setup *setup)
{
    if (!setup)
        return;
    trn_setup_release(setup);
    trn_free(&setup->core->gpu.allocator, setup);
}

void trn_setup_dismantle(trn_setup **setup)
{
    trn_setup *own = *setup;
    if (own->field.gpu) {
        trn_field_destroy(&own->field);
        own->field.gpu = NULL;
        return;
    }
    for (int i = 0; i < TRN_FEATURE_COUNT; i++) {
        if (own->features[i].gpu) {
            destroy_feature(own, i);
            return;
        }
    }
    trn_setup_destroy(own);
    *setup = NULL;
}

terrain_result trn_config_check_ground(const terrain_renderer_config *config, terrain_error *error)
{
    if (!trn_config_has_ground(config))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "render.layers has no ground, grass or water, so there are no heights");
    return TERRAIN_OK;
}

void trn_slot_bind_shared(trn_setup *setup, const trn_slot *slot, GLuint first)
{
    trn_gpu *gpu = &setup->core->gpu;
    trn_field_bind_textures(&setup->field, first);
    trn_texture_bind(gpu, first + TRN_UNIT_CHUNK_TABLE, &slot->source->selection.own_table.texture);
    trn_texture_bind(gpu, first + TRN_UNIT_SHADOWS, &slot->source->shadows.light);
    for (GLuint unit = 0; unit < TRN_UNIT_OWN_0; unit++)
        if (slot->shared[unit])
            trn_texture_bind(gpu, first + unit, slot->shared[unit]);
}

void trn_slot_bind(trn_setup *setup, const trn_slot *slot)
{
    setup->shaders.values = slot->values;
    trn_field_bind_blocks(&setup->field, 0);
    trn_field_bind_pages(&setup->field);
    trn_slot_bind_shared(setup, slot, 0);
    for (GLuint unit = TRN_UNIT_OWN_0; unit < TRN_TEXTURE_UNITS; unit++)
        if (slot->shared[unit])
            trn_texture_bind(&setup->core->gpu, unit, slot->shared[unit]);
}

trn_frame trn_slot_frame(const trn_slot *slot, const terrain_view *view, terrain_stats *stats)
{
    return (trn_frame){.view = view,
                       .camera = &slot->selection.camera,
                       .ground = &slot->selection,
                       .shadow_map = &slot->source->shadows.light,
                       .detail_slot = slot->source->view.slot,
                       .governor_scale = stats->governor_scale,
                       .stats = stats};
}
