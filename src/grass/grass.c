#include "grass/grass.h"

#include "grass/budget.h"

/* The ground reads these too, to stand in for the blades beyond their end. */
#define GRASS_UNIFORMS(ONE, MANY)                                                                  \
    ONE(highp, float, near)         /* beyond it, blades thin out */                               \
    ONE(highp, float, per_distance) /* 1 / where they end */                                       \
    ONE(highp, float, present)      /* 1 if there are any */

TRN_UNIFORM_STRUCT(grass_values, GRASS_UNIFORMS);
static const trn_uniform_group grass_uniforms = TRN_UNIFORM_GROUP("trn_grass_", GRASS_UNIFORMS);
static const trn_uniform_group sowing_uniforms =
    TRN_UNIFORM_GROUP("trn_sowing_", TRN_SOWING_UNIFORMS);
static const trn_uniform_group strip_uniforms = TRN_UNIFORM_GROUP("trn_strip_", TRN_STRIP_UNIFORMS);

#define SPLIT_UNIFORMS(ONE, MANY) ONE(highp, int, counter) ONE(highp, int, parts)

TRN_UNIFORM_STRUCT(split_values, SPLIT_UNIFORMS);
static const trn_uniform_group split_uniforms = TRN_UNIFORM_GROUP("trn_split_", SPLIT_UNIFORMS);

#define POSE_SIZE (2 * sizeof(GLuint))

/* A magnified view may hold this share of the blades that stand all round an ordinary one, by an
 * estimate that runs high. So it costs about what a wide view does. */
#define MAGNIFIED_SHARE 0.6f

static const trn_shader split_shader = {
    .compute = "grass/split.comp", .uniforms = &split_uniforms, .standalone = true};
const trn_shader trn_sow_shader = {
    .compute = "grass/sow.comp", .uniforms = &sowing_uniforms, .lights = true};
const trn_shader trn_curved_blade_shader = {.vertex = "grass/blade.vert",
                                            .fragment = "grass/blade.frag",
                                            .uniforms = &strip_uniforms,
                                            .passes = TRN_ALL_PASSES,
                                            .standalone = true,
                                            .calls_hooks = true};
static const trn_shader straight_shader = {.vertex = "grass/blade.vert",
                                           .fragment = "grass/blade.frag",
                                           .defines = "#define TRN_STRAIGHT\n",
                                           .passes = TRN_ALL_PASSES,
                                           .standalone = true};

typedef struct draw_command {
    GLuint vertices, instances, first, reserved;
} draw_command;

typedef draw_command command_set[TRN_BLADE_DETAILS];

static const command_set no_blades[2] = {{{15, 0, 0, 0}, {7, 0, 0, 0}, {3, 0, 0, 0}},
                                         {{15, 0, 0, 0}, {7, 0, 0, 0}, {3, 0, 0, 0}}};

/* The steps are rounded up, so that the last one reaches the tip in any precision. */
const trn_strip trn_blade_strips[TRN_BLADE_DETAILS] = {{0.1430f, 0.3337f, 0.0f},
                                                       {0.3337f, 1.0f, 1.0f}};

static uint32_t capacity_for(const terrain_renderer_config *config)
{
    return config->blade_capacity ? config->blade_capacity : trn_grass_need(config);
}

/* How many draws one detail's blades may be cut into. */
static int most_parts(const trn_grass *grass)
{
    return (int)grass->capacity / TRN_MOST_INSTANCES + 1;
}

static terrain_result create_view(trn_grass *grass, trn_gpu *gpu,
                                  const terrain_renderer_config *config, terrain_error *error)
{
    const char *purpose = "the grass";
    const uint32_t capacity = grass->capacity = capacity_for(config);
    grass->range = grass->next_range = 1.0f;
    if (config->motion_vectors)
        TRN_TRY(trn_buffer_create(gpu, purpose, capacity * POSE_SIZE, NULL, GL_DYNAMIC_COPY,
                                  &grass->poses_before, error));
    if (gpu->limits_instances)
        TRN_TRY(trn_buffer_create(gpu, purpose, (size_t)most_parts(grass) * sizeof(command_set),
                                  NULL, GL_DYNAMIC_COPY, &grass->parts, error));
    TRN_TRY(trn_buffer_create(gpu, purpose, capacity * TRN_BLADE_SIZE, NULL, GL_DYNAMIC_COPY,
                              &grass->blades, error));
    TRN_TRY(trn_buffer_create(gpu, purpose, sizeof no_blades, no_blades, GL_DYNAMIC_COPY,
                              &grass->commands, error));
    TRN_TRY(trn_stream_create(gpu, purpose, sizeof grass->tiles.list, &grass->tile_stream, error));
    TRN_TRY(
        trn_stream_create(gpu, purpose, sizeof grass->trails.block, &grass->trail_stream, error));

    const trn_gl *gl = &gpu->gl;
    gl->GenVertexArrays(1, &grass->vertex_array);
    gl->BindVertexArray(grass->vertex_array);
    gl->VertexBindingDivisor(0, 1);
    for (GLuint i = 0; i < TRN_BLADE_VECTORS; i++) {
        gl->VertexAttribIFormat(i, 4, GL_UNSIGNED_INT, i * (GLuint)sizeof(ivec4));
        gl->VertexAttribBinding(i, 0);
        gl->EnableVertexAttribArray(i);
    }
    if (config->motion_vectors) { /* an attribute's binding starts as its own index */
        gl->VertexBindingDivisor(TRN_BLADE_VECTORS, 1);
        gl->VertexAttribIFormat(TRN_BLADE_VECTORS, 2, GL_UNSIGNED_INT, 0);
        gl->EnableVertexAttribArray(TRN_BLADE_VECTORS);
    }
    return TERRAIN_OK;
}

static terrain_result create(const trn_context *context, terrain_error *error)
{
    const uint32_t slots = context->config->view_slots;
    trn_grass *views = trn_allocate(&context->gpu->allocator, slots, sizeof *views, error);
    if (!views)
        return TERRAIN_ERROR_MEMORY;
    *(trn_grass **)context->state = views;
    for (uint32_t i = 0; i < slots; i++)
        TRN_TRY(create_view(&views[i], context->gpu, context->config, error));
    return TERRAIN_OK;
}

static void destroy(const trn_context *context)
{
    trn_gpu *gpu = context->gpu;
    trn_grass *views = *(trn_grass **)context->state;
    for (uint32_t i = 0; views && i < context->config->view_slots; i++) {
        trn_vertex_array_destroy(gpu, &views[i].vertex_array);
        trn_buffer_destroy(gpu, &views[i].blades);
        trn_buffer_destroy(gpu, &views[i].commands);
        trn_buffer_destroy(gpu, &views[i].poses_before);
        trn_buffer_destroy(gpu, &views[i].parts);
        trn_stream_destroy(gpu, &views[i].tile_stream);
        trn_stream_destroy(gpu, &views[i].trail_stream);
    }
    trn_free(&gpu->allocator, views);
}

static bool suits(const trn_context *context, const terrain_renderer_config *config)
{
    return capacity_for(config) <= trn_grass_of(context, 0)->capacity;
}

static bool has_blades(const trn_context *context)
{
    return context->world->state->config.grass_count && context->config->grass_density > 0.0f;
}

static float range_of(const trn_context *context, const trn_frame *frame)
{
    const trn_grass *source = trn_grass_of(context, frame->detail_slot);
    if (frame->ground->focus.zoom == 1.0f)
        return 1.0f;
    return frame->detail_slot == frame->view->slot ? source->next_range : source->range;
}

static void describe(const trn_context *context, const trn_frame *frame, void *values)
{
    const terrain_renderer_config *config = context->config;
    const float range = range_of(context, frame);
    *(grass_values *)values = (grass_values){
        config->grass_near * range, 1.0f / (config->grass_distance * range), has_blades(context)};
}

/* How many blades a magnified view holds depends on how its frustum meets the land, so the range is
 * found by trying. Blades grow and shrink as it changes. Returns whether it is still changing. */
static bool fit_range(trn_grass *grass, const terrain_renderer_config *config, float zoom)
{
    const float *needs = grass->tiles.needs;
    const float load =
        trn_max((needs[0] + needs[1] + needs[2]) / (MAGNIFIED_SHARE * trn_grass_all_round(config)),
                1.1f * (float)grass->tiles.count / TRN_MOST_TILES);
    const float step = load > 1.0f    ? trn_max(0.97f / sqrtf(load), 0.7f)
                       : load < 0.75f ? 1.04f
                                      : 1.0f;
    grass->next_range = trn_clamp(grass->range * step, 1.0f / zoom, 1.0f);
    return grass->next_range != grass->range;
}

/* Chooses the density and the tiles. */
static void plan(const trn_context *context, const trn_frame *frame, trn_grass *grass)
{
    const terrain_renderer_config *config = context->config;
    const float zoom = frame->ground->focus.zoom;
    trn_sowing *sowing = &grass->sowing;
    grass->range = grass->next_range = range_of(context, frame);
    *sowing = (trn_sowing){0};
    if (config->frustum_culling)
        memcpy(sowing->planes, frame->camera->planes, sizeof sowing->planes);
    trn_grass_begin(config, frame->governor_scale, grass->range, sowing);
    if (zoom == 1.0f) {
        /* From anywhere but the focus, a view may take in blades on all sides of it. */
        const double *focus = frame->ground->focus.position, *eye = frame->camera->eye;
        const bool swept =
            config->frustum_culling && hypot(focus[0] - eye[0], focus[2] - eye[2]) < 0.5;
        float needs[TRN_BLADE_DETAILS];
        trn_grass_in_sweep(config, swept ? trn_camera_sweep(frame->camera) : 1.0f, needs);
        trn_grass_share_out(config, needs, grass->capacity, sowing);
    }
    if (trn_tiles_choose(&grass->tiles, context, frame->ground, &grass->trails, grass->range,
                         sowing))
        trn_stream_write(context->gpu, &grass->tile_stream,
                         (size_t)grass->tiles.count * sizeof(trn_tile), grass->tiles.list);
    if (zoom == 1.0f)
        return;
    trn_grass_share_out(config, grass->tiles.needs, grass->capacity, sowing);
    if (frame->detail_slot == frame->view->slot)
        frame->stats->pending_chunks += fit_range(grass, config, zoom);
}

/* The index of the word that counts a set's first blades. */
static int first_counter(size_t set)
{
    return (int)((set * sizeof(command_set) + offsetof(draw_command, instances)) / sizeof(GLuint));
}

static terrain_result split(const trn_context *context, const trn_grass *grass,
                            terrain_error *error)
{
    trn_gpu *gpu = context->gpu;
    TRN_TRY(trn_shaders_use(context->shaders, &split_shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(context->shaders, &(split_values){grass->sowing.counter, most_parts(grass)});
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, grass->parts.name);
    trn_dispatch(gpu, most_parts(grass), TRN_BLADE_DETAILS, 1);
    gpu->gl.MemoryBarrier(GL_COMMAND_BARRIER_BIT);
    return TERRAIN_OK;
}

static terrain_result update(const trn_context *context, const trn_frame *frame,
                             terrain_error *error)
{
    const terrain_renderer_config *config = context->config;
    const terrain_world_config *world = &context->world->state->config;
    const trn_camera *camera = frame->camera;
    trn_grass *grass = trn_grass_of(context, frame->view->slot);
    trn_track *tracks = context->kept;
    trn_tracks_follow(tracks, frame->view, config->trail_recovery);
    if (!has_blades(context)) {
        grass->tiles.count = 0;
        grass->tiles.key.culled = 0;
        return TERRAIN_OK;
    }
    TRN_TRY(trn_shaders_use(context->shaders, &trn_sow_shader, TERRAIN_PASS_FORWARD, error));

    trn_trails_make(tracks, camera, frame->view->time, config->trail_recovery,
                    trn_longest_blade(world), &grass->trails);
    plan(context, frame, grass);
    frame->stats->grass_tiles = (uint32_t)grass->tiles.count;
    frame->stats->blades_considered =
        (uint32_t)(grass->tiles.count * grass->tiles.side * grass->tiles.side);
    if (grass->tiles.count == 0 || (frame->unseen && grass->has_sown))
        return TERRAIN_OK;

    trn_gpu *gpu = context->gpu;
    grass->has_sown = true;
    grass->turn ^= 1;
    grass->sowing.counter = first_counter(grass->turn);
    grass->sowing.next_counter = first_counter(grass->turn ^ 1);
    trn_shaders_send(context->shaders, &grass->sowing);
    if (grass->trails.active)
        trn_stream_write(gpu, &grass->trail_stream, sizeof grass->trails.block,
                         grass->trails.block);
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_TRAILS,
                           trn_stream_buffer(&grass->trail_stream));
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&grass->tile_stream));
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, grass->commands.name);
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, grass->blades.name);
    if (config->motion_vectors)
        gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, grass->poses_before.name);
    trn_dispatch(gpu, grass->tiles.side, grass->tiles.side, grass->tiles.count);
    gpu->gl.MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                          GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    return gpu->limits_instances ? split(context, grass, error) : TERRAIN_OK;
}

static void draw_detail(const trn_grass *grass, trn_gpu *gpu, int detail)
{
    const trn_gl *gl = &gpu->gl;
    const int *firsts = grass->sowing.firsts;
    const int most = gpu->limits_instances ? TRN_MOST_INSTANCES : (int)grass->capacity;
    size_t command = gpu->limits_instances ? (size_t)(detail * most_parts(grass))
                                           : grass->turn * TRN_BLADE_DETAILS + (size_t)detail;
    for (GLintptr first = firsts[detail]; first < firsts[detail + 1]; first += most, command++) {
        gl->BindVertexBuffer(0, grass->blades.name, first * (GLintptr)TRN_BLADE_SIZE,
                             TRN_BLADE_SIZE);
        if (grass->poses_before.name)
            gl->BindVertexBuffer(TRN_BLADE_VECTORS, grass->poses_before.name,
                                 first * (GLintptr)POSE_SIZE, POSE_SIZE);
        gl->DrawArraysIndirect(GL_TRIANGLE_STRIP, (const void *)(command * sizeof(draw_command)));
        gpu->draws++;
    }
}

static terrain_result draw(const trn_context *context, const trn_frame *frame, terrain_error *error)
{
    const trn_grass *grass = trn_grass_of(context, frame->view->slot);
    trn_shaders *shaders = context->shaders;
    if (grass->tiles.count == 0 || context->config->show != TERRAIN_SHOW_SHADED)
        return TERRAIN_OK;
    const trn_gl *gl = &shaders->gpu->gl;
    gl->BindVertexArray(grass->vertex_array);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER,
                   (shaders->gpu->limits_instances ? grass->parts : grass->commands).name);
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++) {
        if (detail != 1)
            TRN_TRY(trn_shaders_use(shaders, detail ? &straight_shader : &trn_curved_blade_shader,
                                    frame->view->pass, error));
        trn_shaders_send(shaders, &trn_blade_strips[detail]);
        draw_detail(grass, shaders->gpu, detail);
    }
    return TERRAIN_OK;
}

terrain_result trn_grass_count(const trn_context *context, uint32_t slot,
                               terrain_blade_count *count, terrain_error *error)
{
    *count = (terrain_blade_count){0};
    trn_gpu *gpu = context->gpu;
    const trn_grass *grass = gpu ? trn_grass_of(context, slot) : NULL;
    if (!grass || grass->tiles.count == 0)
        return TERRAIN_OK;
    gpu->gl.BindBuffer(GL_COPY_READ_BUFFER, grass->commands.name);
    const draw_command *commands =
        gpu->gl.MapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)(grass->turn * sizeof(command_set)),
                               sizeof(command_set), GL_MAP_READ_BIT);
    if (!commands)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not map the grass's commands");
    for (int detail = 0; detail < TRN_BLADE_DETAILS; detail++) {
        count->blades += commands[detail].instances;
        count->triangles += commands[detail].instances * (commands[detail].vertices - 2);
    }
    gpu->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
    return TERRAIN_OK;
}

const trn_feature trn_grass_feature = {
    .layer = TERRAIN_LAYER_GRASS,
    .state_size = sizeof(trn_grass *),
    .kept_size = TRN_TRAILS * sizeof(trn_track),
    .shaders = (const trn_shader *const[]){&trn_sow_shader, &trn_curved_blade_shader,
                                           &straight_shader, &split_shader, NULL},
    .uniforms = &grass_uniforms,
    .create = create,
    .destroy = destroy,
    .suits = suits,
    .describe = describe,
    .update = update,
    .draw = draw,
};
