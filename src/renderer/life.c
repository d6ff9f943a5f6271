/* A renderer's life: creating, configuring, preparing, trimming and destroying it. */
#include "renderer/hooks.h"
#include "renderer/settings.h"

static terrain_result start(terrain_renderer *renderer, const terrain_world *world,
                            terrain_error *error)
{
    const terrain_renderer_config *config = &renderer->config;
    trn_guard guard;
    renderer->core.gpu.program_cache = config->program_cache;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    terrain_result result = trn_core_create(&renderer->core, world, error);
    if (result == TERRAIN_OK)
        result = trn_setup_create(&renderer->core, config, &renderer->setup, error);
    if (result == TERRAIN_OK)
        result = trn_setup_build(renderer->setup, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result == TERRAIN_OK ? trn_renderer_follow_height_hook(renderer, error) : result;
}

terrain_result terrain_renderer_create(const terrain_world *world,
                                       const terrain_renderer_config *config,
                                       terrain_renderer **renderer, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    *renderer = NULL;
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(config->get_proc_address, error);
    TRN_TRY(trn_allocator_check(&config->allocator, error));
    TRN_TRY(trn_renderer_config_check(config, error));

    terrain_renderer *created = trn_allocate(&config->allocator, 1, sizeof *created, error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->config = *config;
    created->stats = (terrain_stats){.pending_chunks = 1, .governor_scale = 1.0f};
    trn_gpu *gpu = &created->core.gpu;
    terrain_result result = trn_gpu_load(gpu, config->get_proc_address, &config->allocator, error);
    if (result == TERRAIN_OK)
        result = start(created, world, error);
    if (result != TERRAIN_OK) {
        terrain_renderer_destroy(created);
        return result;
    }
    trn_log(&config->logger, "drawing with %s; %.1f MB of GPU memory",
            (const char *)gpu->gl.GetString(GL_RENDERER), (double)gpu->bytes / 1e6);
    *renderer = created;
    return TERRAIN_OK;
}

void terrain_renderer_destroy(terrain_renderer *renderer)
{
    if (!renderer)
        return;
    trn_readback_destroy(&renderer->readback, &renderer->core.gpu);
    trn_setup_destroy(renderer->retired);
    trn_setup_destroy(renderer->next);
    trn_setup_destroy(renderer->setup);
    trn_core_destroy(&renderer->core);
    trn_shared_release(renderer->seen_state);
    trn_free(&renderer->core.gpu.allocator, renderer);
}

void terrain_renderer_abandon(terrain_renderer *renderer)
{
    if (renderer)
        renderer->core.gpu.lost = true;
    terrain_renderer_destroy(renderer);
}

/* Whether the old setup can go on being drawn for a game that now asks for `config`. Not if the
 * game would notice: in its slots, its framebuffer, its modules, or a layer that is missing. */
static bool can_stand_in(const trn_setup *old, const terrain_renderer_config *config)
{
    const terrain_renderer_config *own = &old->config;
    bool in_use = false;
    for (uint32_t i = 0; i < own->view_slots; i++)
        in_use |= old->slots[i].updated;
    return in_use && own->height_mode == config->height_mode && own->layers == config->layers &&
           own->output == config->output && own->view_slots == config->view_slots &&
           own->motion_vectors == config->motion_vectors;
}

static terrain_result rebuild(terrain_renderer *renderer, const terrain_renderer_config *config,
                              terrain_error *error)
{
    trn_core *core = &renderer->core;
    const terrain_renderer_config *old = &renderer->config;
    if (config->layers != old->layers || config->height_mode != old->height_mode)
        TRN_TRY(trn_core_check_hooks(core, config, &core->hooks, error));
    trn_setup *fresh;
    TRN_TRY(trn_setup_create(core, config, &fresh, error));
    const bool at_once = !can_stand_in(renderer->setup, config);
    const terrain_result result = at_once ? trn_setup_build(fresh, error) : TERRAIN_OK;
    trn_setup_destroy(result == TERRAIN_OK ? renderer->next : fresh);
    TRN_TRY(result);
    renderer->next = fresh;
    renderer->waiting_slots = 0;
    renderer->stats.pending_chunks = 1;
    if (at_once) {
        trn_setup_destroy(renderer->setup);
        renderer->setup = fresh;
        renderer->next = NULL;
    }
    return TERRAIN_OK;
}

terrain_result terrain_renderer_configure(terrain_renderer *renderer,
                                          const terrain_renderer_config *config,
                                          terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(config, error);
    terrain_renderer_config wanted = *config;
    wanted.get_proc_address = renderer->config.get_proc_address;
    wanted.allocator = renderer->config.allocator;
    wanted.logger = renderer->config.logger;
    wanted.program_cache = renderer->config.program_cache;
    TRN_TRY(trn_renderer_config_check(&wanted, error));

    if (trn_setup_suits(renderer->setup, &wanted)) {
        trn_setup_destroy(renderer->next);
        renderer->next = NULL;
    } else if (!renderer->next || !trn_setup_suits(renderer->next, &wanted)) {
        trn_guard guard;
        trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
        const terrain_result result = rebuild(renderer, &wanted, error);
        trn_guard_leave(&guard, &renderer->core.gpu);
        TRN_TRY(result);
    }
    trn_setup *newest = renderer->next ? renderer->next : renderer->setup;
    renderer->config = newest->config = wanted;
    newest->ready_passes = 0;
    trn_setup_take_switches(renderer->setup, &wanted);
    if (wanted.target_frame_time == 0.0f)
        renderer->stats.governor_scale = 1.0f;
    return TERRAIN_OK;
}

const terrain_renderer_config *terrain_renderer_get_config(const terrain_renderer *renderer)
{
    return renderer ? &renderer->config : NULL;
}

terrain_prepare_options terrain_prepare_defaults(void)
{
    return (terrain_prepare_options){.passes = 1u << TERRAIN_PASS_FORWARD};
}

static terrain_result check_preparation(const terrain_prepare_options *options,
                                        terrain_error *error)
{
    if (options->passes & ~TRN_ALL_PASSES)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "options.passes is %u, which is not a set of 1 << terrain_pass",
                        (unsigned)options->passes);
    if (options->config_count && !options->configs)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "options.configs is NULL");
    for (uint32_t i = 0; i < options->config_count; i++) {
        const terrain_result result = trn_renderer_config_check(&options->configs[i], error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "options.configs[%u]: ", (unsigned)i);
            return result;
        }
    }
    return TERRAIN_OK;
}

terrain_result terrain_renderer_prepare(terrain_renderer *renderer,
                                        const terrain_prepare_options *options, float *progress,
                                        terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(progress, error);
    const terrain_prepare_options wanted = options ? *options : terrain_prepare_defaults();
    TRN_TRY(check_preparation(&wanted, error));
    TRN_TRY(trn_renderer_follow_height_hook(renderer, error));

    /* Building programs binds nothing, so it needs no guard. */
    trn_build_step step = {0};
    for (uint32_t i = 0; i <= wanted.config_count; i++) {
        const terrain_renderer_config *config = i ? &wanted.configs[i - 1] : &renderer->config;
        TRN_TRY(trn_core_advance(&renderer->core, config, wanted.passes, &step, error));
        trn_shaders shaders = trn_core_shaders(&renderer->core, config);
        if (wanted.readback)
            TRN_TRY(trn_shaders_advance(&shaders, &trn_readback_shader, TERRAIN_PASS_FORWARD, &step,
                                        error));
    }
    *progress = step.ready == step.total ? 1.0f : (float)step.ready / (float)step.total;
    return TERRAIN_OK;
}

void terrain_renderer_trim(terrain_renderer *renderer, terrain_trim level)
{
    if (!renderer)
        return;
    /* Deleting unbinds only the library's own objects, so it needs no guard. */
    trn_core *core = &renderer->core;
    trn_readback_trim(&renderer->readback, &core->gpu);
    trn_setup_destroy(renderer->retired);
    renderer->retired = NULL;
    if (renderer->next && level == TERRAIN_TRIM_SPARE)
        return; /* both qualities' programs are in use */
    if (renderer->next) {
        trn_setup_destroy(renderer->setup);
        renderer->setup = renderer->next;
        renderer->next = NULL;
    }
    const trn_shaders shaders = trn_core_shaders(core, &renderer->config);
    trn_programs_trim(&core->programs, &shaders);
    renderer->setup->ready_passes = 0;
    if (level == TERRAIN_TRIM_SPARE)
        return;
    trn_setup_release(renderer->setup);
    trn_core_release(core, false);
    renderer->stats.pending_chunks = 1;
}
