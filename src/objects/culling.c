#include "objects/culling.h"

#include "objects/thicket.h"

#define CULL_UNIFORMS(ONE, MANY)                                                                   \
    MANY(highp, vec4, planes, 6)       /* zero without frustum culling */                          \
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
    ONE(highp, int, turn) /* which tally counts */                                                 \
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
    /* The thicket's grid comes next. */
    GRID_WORDS = TRN_THICKET_COLUMNS * (5 * TRN_THICKET_SLICES + 2 * TRN_THICKET_ROWS),
    SOUNDING_GROUPS =
        TRN_THICKET_COLUMNS * TRN_THICKET_SLICES * TRN_THICKET_SOUNDINGS / TRN_PAGE_OBJECTS,
    BLOCK_TILES = 4, /* along a square that is culled as one */
    MOST_MESHES = 32768,
    MOST_IMPOSTORS = 1000448, /* with the meshes, they fit a texture 2,048 tall */
    SPARE_TRUNKS = 2048, /* quads for them; without one, a tree looks the same and costs more */
    MOST_MESHLETS = 262144,
    MOST_JOBS = 65024
};

/* Whether a tile is so near the focus's that it is tested against the hills by itself. */
static bool is_fine(int x, int z)
{
    return x * x + z * z <= 7 * 7;
}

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
        round_up(seen * impostors, 8192, MOST_IMPOSTORS),
        library->list_count,
        round_up(meshlets, TRN_MOST_BATCHES, MOST_MESHLETS),
        round_up((config->frustum_culling ? 0.6f : 1.0f) *
                     (float)trn_object_tiles_need(context->world, radius),
                 1024, MOST_JOBS),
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
    culling->jobs = trn_allocate(&gpu->allocator, jobs, sizeof(trn_page_job), error);
    if (!culling->jobs)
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
    const trn_object_room had = culling->room, needed = culling->needed;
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
    trn_free(&gpu->allocator, culling->jobs);
    *culling = (trn_object_culling){0};
}

typedef struct chooser {
    trn_object_culling *culling;
    const trn_object_tiles *tiles;
    const trn_frame *frame;
    bool frustum_culling;
    float distance;
    float mesh_distance;             /* through the camera's lens */
    float focus_x, focus_y, focus_z; /* from the eye */

    float tallest, widest; /* of all objects: the latter from its axis */
    int meshes;            /* the most that the jobs so far can make */
    trn_page_job hiders[TRN_THICKET_PAGES];
    int hider_count;
    float hider_depth; /* how far they reach */
} chooser;

static trn_box box_of(const chooser *self, int32_t x, int32_t z, int size)
{
    const double *eye = self->frame->camera->eye;
    const float left = (float)((double)x * TRN_OBJECT_TILE - eye[0]);
    const float top = (float)((double)z * TRN_OBJECT_TILE - eye[2]);
    const float side = (float)(size * TRN_OBJECT_TILE);
    return (trn_box){{left, -1e6f, top}, {left + side, 1e6f, top + side}};
}

static float gap_to(const chooser *self, const trn_box *box)
{
    const float x = trn_gap(self->focus_x, box->low[0], box->high[0]);
    const float z = trn_gap(self->focus_z, box->low[2], box->high[2]);
    return sqrtf(x * x + z * z);
}

/* Whether objects up to `tallest` may show, if their feet are in `box`. Gives the box its heights.
 */
static bool may_show(const chooser *self, trn_box *box, float tallest)
{
    const float margin = self->widest;
    trn_box whole = {{box->low[0] - margin, box->low[1], box->low[2] - margin},
                     {box->high[0] + margin, box->high[1], box->high[2] + margin}};
    if (self->frustum_culling && !trn_camera_sees(self->frame->camera, &whole))
        return false;
    const trn_interval ground = trn_selection_heights(self->frame->ground, box);
    if (!(ground.low <= ground.high))
        return false;
    box->low[1] = trn_max(ground.low, -1e6f);
    box->high[1] = trn_min(ground.high, 1e6f);
    whole.low[1] = box->low[1] - margin;
    whole.high[1] = box->high[1] + 1.1f * tallest;
    return (!self->frustum_culling || trn_camera_sees(self->frame->camera, &whole)) &&
           !trn_horizon_hides(&self->frame->ground->horizon, trn_footprint_of(&whole),
                              whole.high[1]);
}

/* A page is taken only if there is room for all of it. So the GPU never runs out, which would leave
 * it to the order of its invocations what is drawn. */
static void choose_page(chooser *self, const trn_held_tile *tile, int page, const trn_box *box,
                        float gap)
{
    trn_object_culling *culling = self->culling;
    const trn_object_page *own = &self->tiles->pages[page];
    const bool near = gap < self->mesh_distance * trn_mesh_range(own->tallest);
    trn_object_room *needed = &culling->needed;
    needed->meshes += near ? own->count : 0;
    needed->impostors += own->count;
    if (++needed->pages > culling->room.pages || needed->impostors > culling->room.impostors)
        return;
    trn_page_job *job = &culling->jobs[culling->job_count++];
    *job = trn_object_tiles_job(self->tiles, tile, page, self->frame->camera);
    job->low = box->low[1];
    job->high = box->high[1];
    job->has_room = near && needed->meshes <= culling->room.meshes;
    self->meshes += job->has_room ? own->count : 0;
    if (self->hider_count < TRN_THICKET_PAGES && trn_thicket_wants(job, own->tallest, gap)) {
        self->hiders[self->hider_count++] = *job;
        self->hider_depth = trn_max(self->hider_depth, gap + 0.5f * TRN_OBJECT_TILE);
    }
}

static void choose_tile(chooser *self, const trn_held_tile *tile, const trn_box *block)
{
    const trn_object_page *pages = self->tiles->pages;
    trn_box box = box_of(self, tile->x, tile->z, 1);
    const float gap = gap_to(self, &box);
    if (block) {
        box.low[1] = block->low[1];
        box.high[1] = block->high[1];
    } else if (!may_show(self, &box, tile->tallest)) {
        return;
    }
    const float rise = 0.5f * trn_gap(self->focus_y, box.low[1], box.high[1]);
    const float away = sqrtf(gap * gap + rise * rise); /* as sighting.glsl has it */
    for (int page = tile->first_page; page != TRN_NO_PAGE; page = pages[page].next)
        if (away < self->distance * trn_object_range(pages[page].tallest))
            choose_page(self, tile, page, &box, gap);
}

static void choose_block(chooser *self, int32_t x, int32_t z)
{
    trn_box box = box_of(self, x, z, BLOCK_TILES);
    if (gap_to(self, &box) >= self->distance || !may_show(self, &box, self->tallest))
        return;
    const int flip_x = box.low[0] + box.high[0] < 0.0f ? BLOCK_TILES - 1 : 0;
    const int flip_z = box.low[2] + box.high[2] < 0.0f ? BLOCK_TILES - 1 : 0;
    for (int i = 0; i < BLOCK_TILES * BLOCK_TILES; i++) {
        const trn_held_tile *tile = trn_object_tiles_find(
            self->tiles, x + (i % BLOCK_TILES ^ flip_x), z + (i / BLOCK_TILES ^ flip_z));
        if (tile && tile->first_page != TRN_NO_PAGE &&
            !is_fine(tile->x - self->tiles->x, tile->z - self->tiles->z))
            choose_tile(self, tile, &box);
    }
}

/* From near to far, and so are the impostors drawn: first single tiles, and then blocks. */
static void choose_pages(chooser *self)
{
    const trn_object_tiles *tiles = self->tiles;
    for (int i = 0; i < tiles->offset_count && is_fine(tiles->offsets[i].x, tiles->offsets[i].z);
         i++) {
        const trn_held_tile *tile = trn_object_tiles_find(tiles, tiles->x + tiles->offsets[i].x,
                                                          tiles->z + tiles->offsets[i].z);
        if (tile && tile->first_page != TRN_NO_PAGE)
            choose_tile(self, tile, NULL);
    }
    const int reach = tiles->wanted_radius / BLOCK_TILES + 2;
    for (int i = 0; i < tiles->offset_count; i++) {
        const trn_tile_offset offset = tiles->offsets[i];
        if (offset.x * offset.x + offset.z * offset.z > reach * reach)
            break;
        choose_block(self, tiles->x - (tiles->x & (BLOCK_TILES - 1)) + offset.x * BLOCK_TILES,
                     tiles->z - (tiles->z & (BLOCK_TILES - 1)) + offset.z * BLOCK_TILES);
    }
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
static terrain_result dispatch(trn_shaders *shaders, const trn_shader *shader,
                               const cull_values *values, int groups, terrain_error *error)
{
    TRN_TRY(trn_shaders_use(shaders, shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(shaders, values);
    trn_dispatch(shaders->gpu, 8 * groups, 8, 1);
    shaders->gpu->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    return TERRAIN_OK;
}

static terrain_result dispatch_all(const chooser *self, trn_shaders *shaders,
                                   const trn_library *library, const cull_values *values,
                                   terrain_error *error)
{
    trn_object_culling *culling = self->culling;
    trn_gpu *gpu = shaders->gpu;
    const trn_gl *gl = &gpu->gl;
    memcpy(&culling->jobs[culling->job_count], self->hiders, sizeof self->hiders);
    trn_stream_write(gpu, &culling->job_stream,
                     (size_t)(culling->job_count + self->hider_count) * sizeof(trn_page_job),
                     culling->jobs);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_WORK, library->shape_block.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&culling->job_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, culling->work.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, culling->instances.name);
    trn_image_bind(gpu, 0, &culling->placed, GL_WRITE_ONLY);
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &self->tiles->pool);

    if (values->thicket_depth > 0.0f) {
        trn_texture_bind(gpu, TRN_UNIT_OWN_1, &library->impostor_colors);
        TRN_TRY(dispatch(shaders, &trn_thicket_fill_shader, values,
                         self->hider_count + SOUNDING_GROUPS, error));
        TRN_TRY(dispatch(shaders, &trn_thicket_sum_shader, values,
                         TRN_THICKET_COLUMNS / TRN_THICKET_GROUP, error));
    }
    trn_texture_bind(gpu, TRN_UNIT_OWN_1, &library->geometry);
    TRN_TRY(dispatch(shaders, &trn_object_cull_shader, values, culling->job_count, error));
    TRN_TRY(dispatch(shaders, &trn_object_list_shader, values,
                     self->meshes / TRN_IMPOSTOR_BATCH + 1, error));
    gl->MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return TERRAIN_OK;
}

/* Woods hide things under the same conditions as hills do. */
static void describe_thicket(const chooser *self, cull_values *values)
{
    const trn_camera *camera = self->frame->camera;
    trn_thicket_grid grid;
    if (self->hider_count == 0 || !self->frame->ground->horizon.active ||
        !trn_thicket_fit(camera, &grid))
        return;
    memcpy(values->depth_planes, &camera->planes[4], sizeof values->depth_planes);
    glm_vec2_copy(grid.ahead, values->thicket_ahead);
    glm_vec2_copy(grid.columns, values->thicket_columns);
    glm_vec2_copy(grid.rows, values->thicket_rows);
    values->thicket_depth = self->hider_depth;
    values->thicket_jobs[0] = self->culling->job_count;
    values->thicket_jobs[1] = self->hider_count;
}

static bool lacks_room(const trn_object_culling *culling)
{
    const trn_object_room room = culling->room, needed = culling->needed;
    return (needed.meshes > room.meshes && room.meshes < MOST_MESHES) ||
           (needed.impostors > room.impostors && room.impostors < MOST_IMPOSTORS) ||
           (needed.pages > room.pages && room.pages < MOST_JOBS);
}

terrain_result trn_object_culling_run(trn_object_culling *culling, const trn_context *context,
                                      const trn_frame *frame, const trn_library *library,
                                      const trn_object_tiles *tiles, terrain_error *error)
{
    const terrain_renderer_config *config = context->config;
    const double *focus = frame->ground->focus.position, *eye = frame->camera->eye;
    const float held_back = sqrtf(frame->governor_scale);
    chooser self = {culling,
                    tiles,
                    frame,
                    config->frustum_culling,
                    trn_frame_object_distance(context, frame) * held_back,
                    config->object_mesh_distance * held_back * frame->ground->focus.zoom,
                    (float)(focus[0] - eye[0]),
                    (float)(focus[1] - eye[1]),
                    (float)(focus[2] - eye[2]),
                    .meshes = 0};
    for (int i = 0; i < TRN_MAX_SHAPES; i++) {
        const float tallest = tiles->tallest[i / TRN_OBJECT_VARIANTS];
        self.tallest = trn_max(self.tallest, tallest);
        self.widest = trn_max(self.widest, trn_sway_radius(library->shapes[i].radius) * tallest);
    }
    culling->job_count = 0;
    culling->needed = (trn_object_room){0};
    choose_pages(&self);
    frame->stats->pending_chunks += lacks_room(culling);
    if (culling->job_count == 0)
        return TERRAIN_OK;

    culling->turn ^= 1;
    const int spare = culling->room.impostors - culling->needed.impostors;
    cull_values values = {.distance = self.distance,
                          .mesh_distance = config->object_mesh_distance * held_back,
                          .texture_size = (float)library->plan.texture_size,
                          .turn = culling->turn,
                          .most_meshes = culling->room.meshes,
                          .most_trunks = SPARE_TRUNKS + (spare > 0 ? spare : 0),
                          .most_meshlets = culling->room.meshlets};
    if (config->frustum_culling)
        memcpy(values.planes, frame->camera->planes, sizeof values.planes);
    trn_object_eye(frame, values.eye);
    describe_thicket(&self, &values);
    return dispatch_all(&self, context->shaders, library, &values, error);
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
