#include "objects/culling.h"

#define CULL_UNIFORMS(ONE, MANY)                                                                   \
    ONE(highp, mat4, sides)            /* of the frustum, as rows; or zero */                      \
    MANY(highp, vec4, depth_planes, 2) /* the near one and the far one */                          \
    ONE(highp, vec2, thicket_ahead)    /* these three as in trn_thicket_grid */                    \
    ONE(highp, vec2, thicket_columns)                                                              \
    ONE(highp, vec2, thicket_rows)                                                                 \
    ONE(highp, float, thicket_depth) /* where its last slice ends; 0 without it */                 \
    ONE(highp, ivec2, thicket_jobs)  /* the first that fills it, and how many */                   \
    ONE(highp, vec4, eye)                                                                          \
    ONE(highp, float, distance)                                                                    \
    ONE(highp, float, mesh_distance)                                                               \
    ONE(highp, float, texture_size)                                                                \
    ONE(highp, float, wood_brightness) /* of all crowns together; 0 if there are none */           \
    ONE(highp, int, turn)              /* which tally counts */                                    \
    ONE(highp, int, first_job)         /* of this dispatch of cull.comp */                         \
    ONE(highp, int, most_meshes)                                                                   \
    ONE(highp, int, most_trunks)                                                                   \
    ONE(highp, int, most_meshlets)

TRN_UNIFORM_STRUCT(cull_values, CULL_UNIFORMS);
static const trn_uniform_group cull_uniforms = TRN_UNIFORM_GROUP("trn_cull_", CULL_UNIFORMS);

const trn_shader trn_object_cull_shader = {.compute = "objects/cull.comp",
                                           .lights = true,
                                           .uniforms = &cull_uniforms,
                                           .wanted = trn_world_has_objects};
const trn_shader trn_thicket_fill_shader = {.compute = "objects/thicket_fill.comp",
                                            .uniforms = &cull_uniforms,
                                            .wanted = trn_world_has_objects};
const trn_shader trn_thicket_sum_shader = {.compute = "objects/thicket_sum.comp",
                                           .uniforms = &cull_uniforms,
                                           .standalone = true,
                                           .wanted = trn_world_has_objects};
const trn_shader trn_object_list_shader = {.compute = "objects/list.comp",
                                           .uniforms = &cull_uniforms,
                                           .standalone = true,
                                           .wanted = trn_world_has_objects};

/* The start of shaders/objects/work.glsl's block. */
typedef struct work_header {
    trn_draw_command commands[TRN_MAX_LISTS + 1];
    trn_tally tallies[2];
} work_header;

enum {
    /* The thicket's grid comes next, aligned to four words. */
    GRID_WORDS = 4 + TRN_THICKET_COLUMNS * (5 * TRN_THICKET_SLICES + 2 * TRN_THICKET_ROWS),
    SOUNDING_GROUPS =
        TRN_THICKET_COLUMNS * TRN_THICKET_SLICES * TRN_THICKET_SOUNDINGS / TRN_PAGE_OBJECTS,
    MOST_MESHES = 32768,
    MOST_IMPOSTORS = 1000448, /* with the meshes, they fit a texture 2,048 tall */
    SPARE_TRUNKS = 2048, /* quads for them; without one, a tree looks the same and costs more */
    MOST_MESHLETS = 262144,
    MOST_JOBS = 65024,
    FIRST_RING = 16 /* pages. Each ring has half as many again, so a wide view takes about 12 */
};

/* Metres. From higher up objects reach further still, but less of their disc is in view. */
#define LOW_FLIGHT 130.0f

static int round_up(float count, int least, int most)
{
    return ((int)trn_clamp(count, (float)least, (float)most) + 511) / 512 * 512;
}

/* The mean over the disc in which a kind has meshes. */
static float mean_meshlets(const trn_shape *shape)
{
    float sums[2] = {0};
    for (int i = 0; i < 2 * TRN_REACH_STEPS; i++)
        sums[i % 2] += (float)((trn_shape_meshlets(shape, i / 2, i % 2) & 0xffff) * (i | 1));
    return trn_max(sums[0], sums[1]) / (TRN_REACH_STEPS * TRN_REACH_STEPS);
}

trn_object_room trn_object_room_for(const trn_context *context, const trn_library *library)
{
    const terrain_world_config *world = &context->world->state->config;
    const terrain_renderer_config *config = context->config;
    float meshes = 0.0f, impostors = 0.0f, meshlets = 0.0f;
    const float wooded = trn_saturate(world->woods.coverage + 0.2f);
    for (size_t i = 0; i < world->object_count; i++) {
        const terrain_object_kind *kind = &world->objects[i];
        const float height = context->world->state->objects.kinds[i].height;
        const float share = trn_max(trn_max(kind->in_woods, kind->in_open), 0.5f * kind->at_edges);
        const float in_unit_disc =
            TRN_PI * 1e-4f * trn_object_density(context->world, (uint32_t)i) * share;
        const float near = config->object_mesh_distance * trn_mesh_range(height);
        const float far = trn_object_distance(config, LOW_FLIGHT) * trn_object_range(height);
        meshes += in_unit_disc * (near + TRN_OBJECT_TILE) * (near + TRN_OBJECT_TILE);
        meshlets +=
            in_unit_disc * near * near * mean_meshlets(&library->shapes[i * TRN_OBJECT_VARIANTS]);
        impostors += in_unit_disc * (far + TRN_OBJECT_TILE) * (far + TRN_OBJECT_TILE) *
                     trn_mix(kind->in_open, 1.0f, wooded);
    }
    /* A view holds about a third of those around it, and more of the nearest. The least counts
     * are for what a game plants. */
    const float seen = config->frustum_culling ? 0.36f : 1.0f;
    const int radius = trn_object_tiles_radius(trn_object_distance(config, INFINITY));
    return (trn_object_room){
        round_up(trn_min(2.2f * seen, 1.0f) * meshes, 1024, MOST_MESHES),
        round_up(seen * TRN_BEARING_SHARE * impostors, 8192, MOST_IMPOSTORS),
        library->list_count,
        round_up(meshlets, TRN_MOST_BATCHES, MOST_MESHLETS),
        round_up(seen * (float)trn_object_tiles_need(context->world, radius), 1024, MOST_JOBS),
    };
}

static terrain_result create(trn_object_culling *culling, trn_gpu *gpu, terrain_error *error)
{
    const trn_object_room room = culling->room;
    const char *purpose = "the objects in view";
    const trn_texture_plan plan = trn_data_plan(
        purpose, GL_RGBA32UI, room.meshes + room.impostors + SPARE_TRUNKS, TRN_PLACED_TEXELS);
    TRN_TRY(trn_texture_create(gpu, plan, &culling->placed, error));
    const size_t size = sizeof(work_header) + sizeof(uint32_t[GRID_WORDS]) +
                        (size_t)room.meshes * sizeof(trn_near_object);
    void *zeros = trn_allocate(&gpu->allocator, size, 1, error);
    if (!zeros)
        return TERRAIN_ERROR_MEMORY;
    const terrain_result result =
        trn_buffer_create(gpu, purpose, size, zeros, GL_DYNAMIC_COPY, &culling->work, error);
    trn_free(&gpu->allocator, zeros);
    TRN_TRY(result);
    TRN_TRY(trn_buffer_create(gpu, purpose,
                              (size_t)room.lists * (size_t)room.meshlets * sizeof(uint32_t), NULL,
                              GL_DYNAMIC_COPY, &culling->instances, error));
    const size_t jobs = (size_t)room.pages + TRN_THICKET_PAGES;
    culling->choice.jobs = trn_allocate(&gpu->allocator, jobs, sizeof(trn_page_job), error);
    if (!culling->choice.jobs)
        return TERRAIN_ERROR_MEMORY;
    return trn_stream_create(gpu, purpose, jobs * sizeof(trn_page_job), &culling->job_stream,
                             error);
}

/* By half as much again as was needed, so that it seldom happens twice. */
static int widen(int expected, int had, int needed, int most)
{
    const int room = needed > had ? round_up(1.5f * (float)needed, 0, most) : had;
    return room > expected ? room : expected;
}

terrain_result trn_object_culling_reserve(trn_object_culling *culling, trn_gpu *gpu,
                                          trn_object_room room, terrain_error *error)
{
    const trn_object_room had = culling->room, needed = culling->choice.needed;
    room.meshes = widen(room.meshes, had.meshes, needed.meshes, MOST_MESHES);
    room.impostors = widen(room.impostors, had.impostors, needed.impostors, MOST_IMPOSTORS);
    room.pages = widen(room.pages, had.pages, needed.pages, MOST_JOBS);
    if (room.meshes <= had.meshes && room.impostors <= had.impostors && room.lists <= had.lists &&
        room.meshlets <= had.meshlets && room.pages <= had.pages)
        return TERRAIN_OK;
    trn_object_culling made = {.room = room};
    const terrain_result result = create(&made, gpu, error);
    trn_object_culling_destroy(result == TERRAIN_OK ? culling : &made, gpu);
    if (result == TERRAIN_OK)
        *culling = made;
    return result;
}

void trn_object_culling_destroy(trn_object_culling *culling, trn_gpu *gpu)
{
    trn_texture_destroy(gpu, &culling->placed);
    trn_buffer_destroy(gpu, &culling->work);
    trn_buffer_destroy(gpu, &culling->instances);
    trn_stream_destroy(gpu, &culling->job_stream);
    trn_free(&gpu->allocator, culling->choice.jobs);
    *culling = (trn_object_culling){0};
}

void trn_object_eye(const trn_frame *frame, vec4 eye)
{
    const float *view = frame->view->view;
    if (frame->camera->perspective)
        trn_vec4_set(eye, 0.0f, 0.0f, 0.0f, 1.0f);
    else
        trn_vec4_set(eye, view[2], view[6], view[10], 0.0f);
}

/* Each step's storage is read by the next. */
static void run(trn_shaders *shaders, const cull_values *values, int groups)
{
    trn_shaders_send(shaders, values);
    trn_dispatch(shaders->gpu, 8 * groups, 8, 1);
    shaders->gpu->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static terrain_result dispatch(trn_shaders *shaders, const trn_shader *shader,
                               const cull_values *values, int groups, terrain_error *error)
{
    TRN_TRY(trn_shaders_use(shaders, shader, TERRAIN_PASS_FORWARD, error));
    run(shaders, values, groups);
    return TERRAIN_OK;
}

/* Impostors are drawn in the order in which they are written, and the pages are listed from near to
 * far. A phone's GPU takes them in turn, but a desktop's takes all at once, and then far trees are
 * drawn only to be covered. So at the full shading they go in rings, one dispatch after another. */
static terrain_result cull_in_rings(trn_shaders *shaders, cull_values values, int jobs,
                                    terrain_error *error)
{
    TRN_TRY(trn_shaders_use(shaders, &trn_object_cull_shader, TERRAIN_PASS_FORWARD, error));
    int ring = shaders->variant.shading == TERRAIN_SHADING_FULL ? FIRST_RING : jobs;
    for (; values.first_job < jobs; values.first_job += ring, ring += ring / 2)
        run(shaders, &values, ring < jobs - values.first_job ? ring : jobs - values.first_job);
    return TERRAIN_OK;
}

static terrain_result dispatch_all(trn_object_culling *culling, trn_shaders *shaders,
                                   const trn_library *library, const trn_object_tiles *tiles,
                                   const cull_values *values, terrain_error *error)
{
    const trn_object_choice *choice = &culling->choice;
    trn_gpu *gpu = shaders->gpu;
    const trn_gl *gl = &gpu->gl;
    trn_stream_write(gpu, &culling->job_stream,
                     (size_t)(choice->job_count + choice->hider_count) * sizeof(trn_page_job),
                     choice->jobs);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_WORK, library->shape_block.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&culling->job_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, culling->work.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, culling->instances.name);
    trn_image_bind(gpu, 0, &culling->placed, GL_WRITE_ONLY);
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &tiles->pool);

    if (values->thicket_depth > 0.0f) {
        trn_texture_bind(gpu, TRN_UNIT_OWN_1, &library->impostor_colors);
        TRN_TRY(dispatch(shaders, &trn_thicket_fill_shader, values,
                         choice->hider_count + SOUNDING_GROUPS, error));
        TRN_TRY(dispatch(shaders, &trn_thicket_sum_shader, values,
                         TRN_THICKET_COLUMNS / TRN_THICKET_GROUP, error));
    }
    trn_texture_bind(gpu, TRN_UNIT_OWN_1, &library->geometry);
    TRN_TRY(cull_in_rings(shaders, *values, choice->job_count, error));
    TRN_TRY(dispatch(shaders, &trn_object_list_shader, values,
                     choice->meshes / TRN_IMPOSTOR_BATCH + 1, error));
    gl->MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return TERRAIN_OK;
}

/* Woods hide things under the same conditions as hills do. */
static void describe_thicket(const trn_object_choice *choice, const trn_frame *frame,
                             cull_values *values)
{
    const trn_camera *camera = frame->camera;
    trn_thicket_grid grid;
    if (choice->hider_count == 0 || !frame->ground->horizon.active ||
        !trn_thicket_fit(camera, &grid))
        return;
    memcpy(values->depth_planes, &camera->planes[4], sizeof values->depth_planes);
    glm_vec2_copy(grid.ahead, values->thicket_ahead);
    glm_vec2_copy(grid.columns, values->thicket_columns);
    glm_vec2_copy(grid.rows, values->thicket_rows);
    values->thicket_depth = choice->hider_depth;
    values->thicket_jobs[0] = choice->job_count;
    values->thicket_jobs[1] = choice->hider_count;
}

static bool lacks_room(const trn_object_culling *culling)
{
    const trn_object_room room = culling->room, needed = culling->choice.needed;
    return (needed.meshes > room.meshes && room.meshes < MOST_MESHES) ||
           (needed.impostors > room.impostors && room.impostors < MOST_IMPOSTORS) ||
           (needed.pages > room.pages && room.pages < MOST_JOBS);
}

terrain_result trn_object_culling_run(trn_object_culling *culling, const trn_context *context,
                                      const trn_frame *frame, const trn_library *library,
                                      const trn_object_tiles *tiles, terrain_error *error)
{
    const terrain_renderer_config *config = context->config;
    trn_object_choice *choice = &culling->choice;
    trn_objects_choose(choice, culling->room, context, frame, library, tiles);
    frame->stats->pending_chunks += lacks_room(culling);
    if (choice->job_count == 0 || (frame->unseen && culling->has_run))
        return TERRAIN_OK;

    culling->has_run = true;
    culling->turn ^= 1;
    const int spare = culling->room.impostors - culling->choice.needed.impostors;
    cull_values values = {.distance = choice->distance,
                          .mesh_distance = choice->mesh_distance,
                          .texture_size = (float)library->plan.texture_size,
                          .wood_brightness = context->world->state->objects.canopy.brightness,
                          .turn = culling->turn,
                          .most_meshes = culling->room.meshes,
                          .most_trunks = SPARE_TRUNKS + (spare > 0 ? spare : 0),
                          .most_meshlets = culling->room.meshlets};
    for (int i = 0; config->frustum_culling && i < 4; i++)
        memcpy(values.sides[i], frame->camera->plane_columns[i], sizeof(vec4));
    trn_object_eye(frame, values.eye);
    describe_thicket(choice, frame, &values);
    return dispatch_all(culling, context->shaders, library, tiles, &values, error);
}

terrain_result trn_object_culling_count(const trn_object_culling *culling, trn_gpu *gpu,
                                        terrain_object_count *count, terrain_error *error)
{
    gpu->gl.BindBuffer(GL_COPY_READ_BUFFER, culling->work.name);
    const work_header *work =
        gpu->gl.MapBufferRange(GL_COPY_READ_BUFFER, 0, sizeof *work, GL_MAP_READ_BIT);
    if (!work)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not map the objects' commands");
    const trn_tally *tally = &work->tallies[culling->turn];
    *count = (terrain_object_count){tally->meshes, tally->impostors - tally->repeats,
                                    2 * tally->impostors};
    for (int list = 0; list < TRN_MAX_LISTS; list++)
        count->triangles += work->commands[list].instances * 2 * TRN_MESHLET_QUADS;
    gpu->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
    return TERRAIN_OK;
}
