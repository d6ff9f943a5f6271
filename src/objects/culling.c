#include "objects/culling.h"

#define CULL_UNIFORMS(ONE, MANY)                                                                   \
    MANY(highp, vec4, planes, 6) /* zero without frustum culling */                                \
    ONE(highp, vec4, eye)                                                                          \
    ONE(highp, float, distance)                                                                    \
    ONE(highp, float, mesh_distance)                                                               \
    ONE(highp, float, texture_size)                                                                \
    ONE(highp, int, turn) /* which tally counts */                                                 \
    ONE(highp, int, most_meshes)                                                                   \
    ONE(highp, int, most_impostors)                                                                \
    ONE(highp, int, most_meshlets)

TRN_UNIFORM_STRUCT(cull_values, CULL_UNIFORMS);
static const trn_uniform_group cull_uniforms = TRN_UNIFORM_GROUP("trn_cull_", CULL_UNIFORMS);

const trn_shader trn_object_cull_shader = {.compute = "objects/cull.comp",
                                           .lights = true,
                                           .uniforms = &cull_uniforms,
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
    BLOCK_TILES = 4, /* along a square that is culled as one */
    MOST_MESHES = 32768,
    MOST_IMPOSTORS = 1000000, /* with the meshes, they fit a texture 2,048 tall */
    MOST_MESHLETS = 262144,
    MOST_JOBS = 65535
};

/* Nearer than this, in metres, each tile of a block is tested against the hills by itself. */
#define FINE_DISTANCE 500.0f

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
    for (size_t i = 0; i < world->object_count; i++) {
        const terrain_object_kind *kind = &world->objects[i];
        const float height = context->world->state->objects.kinds[i].height;
        const float share = trn_max(trn_max(kind->in_woods, kind->in_open), 0.5f * kind->at_edges) *
                            (1.0f - 0.4f * kind->grouping) * (1.0f - 0.6f * kind->below_cliffs);
        const float in_unit_disc = TRN_PI * 1e-4f * kind->density * share;
        const float near = config->object_mesh_distance * trn_mesh_range(height);
        const float far = trn_object_distance(config, 0.0f) * trn_object_range(height);
        meshes += in_unit_disc * near * near;
        meshlets +=
            in_unit_disc * near * near * mean_meshlets(&library->shapes[i * TRN_OBJECT_VARIANTS]);
        impostors += in_unit_disc * far * far;
    }
    /* Most end before the full distance, and a view holds under half of those around it. The least
     * counts are for what a game plants. */
    const int radius = trn_object_tiles_radius(trn_object_distance(config, INFINITY));
    return (trn_object_room){
        round_up(meshes, 1024, MOST_MESHES),
        round_up(impostors * (config->frustum_culling ? 0.3f : 0.7f), 8192, MOST_IMPOSTORS),
        library->list_count,
        round_up(meshlets, TRN_MOST_BATCHES, MOST_MESHLETS),
        round_up((config->frustum_culling ? 0.6f : 1.0f) *
                     (float)trn_object_tiles_need(world, radius),
                 1024, MOST_JOBS - 511),
    };
}

static terrain_result create(trn_object_culling *culling, trn_gpu *gpu, terrain_error *error)
{
    const trn_object_room room = culling->room;
    const char *purpose = "the objects in view";
    const trn_texture_plan plan =
        trn_data_plan(purpose, GL_RGBA32UI, room.meshes + room.impostors, TRN_PLACED_TEXELS);
    TRN_TRY(trn_texture_create(gpu, plan, &culling->placed, error));
    TRN_TRY(trn_buffer_create(gpu, purpose,
                              sizeof(work_header) + (size_t)room.meshes * sizeof(trn_near_object),
                              NULL, GL_DYNAMIC_COPY, &culling->work, error));
    static const work_header cleared;
    trn_buffer_write(gpu, &culling->work, 0, sizeof cleared, &cleared);
    TRN_TRY(trn_buffer_create(gpu, purpose,
                              (size_t)room.lists * (size_t)room.meshlets * sizeof(uint32_t), NULL,
                              GL_DYNAMIC_COPY, &culling->instances, error));
    culling->jobs = trn_allocate(&gpu->allocator, (size_t)room.pages, sizeof(trn_page_job), error);
    if (!culling->jobs)
        return TERRAIN_ERROR_MEMORY;
    return trn_stream_create(gpu, purpose, (size_t)room.pages * sizeof(trn_page_job),
                             &culling->job_stream, error);
}

terrain_result trn_object_culling_reserve(trn_object_culling *culling, trn_gpu *gpu,
                                          trn_object_room room, terrain_error *error)
{
    const trn_object_room had = culling->room;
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
    float width;            /* the most that a shape reaches from its axis, in its heights */
    float focus_x, focus_z; /* from the eye */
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
    const float margin = self->width * tallest;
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

static void choose_tile(const chooser *self, const trn_held_tile *tile, const trn_box *block)
{
    const trn_object_page *pages = self->tiles->pages;
    trn_object_culling *culling = self->culling;
    trn_box box = box_of(self, tile->x, tile->z, 1);
    box.low[1] = block->low[1];
    box.high[1] = block->high[1];
    const float gap = gap_to(self, &box);
    if (gap < FINE_DISTANCE && !may_show(self, &box, tile->tallest))
        return;
    for (int page = tile->first_page; page != TRN_NO_PAGE; page = pages[page].next) {
        if (gap >= self->distance * trn_object_range(pages[page].tallest) ||
            culling->job_count == culling->room.pages)
            continue;
        trn_page_job *job = &culling->jobs[culling->job_count++];
        *job = trn_object_tiles_job(self->tiles, tile, page, self->frame->camera);
        job->low = box.low[1];
        job->high = box.high[1];
    }
}

static void choose_block(const chooser *self, int32_t x, int32_t z)
{
    trn_box box = box_of(self, x, z, BLOCK_TILES);
    if (gap_to(self, &box) >= self->distance || !may_show(self, &box, self->tiles->tallest))
        return;
    const int flip_x = box.low[0] + box.high[0] < 0.0f ? BLOCK_TILES - 1 : 0;
    const int flip_z = box.low[2] + box.high[2] < 0.0f ? BLOCK_TILES - 1 : 0;
    for (int i = 0; i < BLOCK_TILES * BLOCK_TILES; i++) {
        const trn_held_tile *tile = trn_object_tiles_find(
            self->tiles, x + (i % BLOCK_TILES ^ flip_x), z + (i / BLOCK_TILES ^ flip_z));
        if (tile && tile->first_page != TRN_NO_PAGE)
            choose_tile(self, tile, &box);
    }
}

/* Roughly from near to far, and so are the impostors drawn. */
static void choose_pages(const chooser *self)
{
    const trn_object_tiles *tiles = self->tiles;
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

static terrain_result dispatch(trn_object_culling *culling, trn_shaders *shaders,
                               const cull_values *values, terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    const trn_gl *gl = &gpu->gl;
    trn_stream_write(gpu, &culling->job_stream, (size_t)culling->job_count * sizeof(trn_page_job),
                     culling->jobs);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&culling->job_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, culling->work.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, culling->instances.name);
    trn_image_bind(gpu, 0, &culling->placed, GL_WRITE_ONLY);

    TRN_TRY(trn_shaders_use(shaders, &trn_object_cull_shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(shaders, values);
    trn_dispatch(gpu, 8 * culling->job_count, 8, 1);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    TRN_TRY(trn_shaders_use(shaders, &trn_object_list_shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(shaders, values);
    trn_dispatch(gpu, 8 * (culling->room.meshes / TRN_IMPOSTOR_BATCH), 8, 1);
    gl->MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                      GL_SHADER_STORAGE_BARRIER_BIT);
    return TERRAIN_OK;
}

terrain_result trn_object_culling_run(trn_object_culling *culling, const trn_context *context,
                                      const trn_frame *frame, const trn_library *library,
                                      const trn_object_tiles *tiles, terrain_error *error)
{
    const terrain_renderer_config *config = context->config;
    const double *focus = frame->ground->focus.position, *eye = frame->camera->eye;
    const float held_back = sqrtf(frame->governor_scale);
    const chooser self = {culling,
                          tiles,
                          frame,
                          config->frustum_culling,
                          trn_frame_object_distance(context, frame) * held_back,
                          1.1f * library->widest + 0.08f,
                          (float)(focus[0] - eye[0]),
                          (float)(focus[2] - eye[2])};
    culling->job_count = 0;
    choose_pages(&self);
    if (culling->job_count == 0)
        return TERRAIN_OK;

    culling->turn ^= 1;
    cull_values values = {.distance = self.distance,
                          .mesh_distance = config->object_mesh_distance * held_back,
                          .texture_size = (float)library->plan.texture_size,
                          .turn = culling->turn,
                          .most_meshes = culling->room.meshes,
                          .most_impostors = culling->room.impostors,
                          .most_meshlets = culling->room.meshlets};
    if (config->frustum_culling)
        memcpy(values.planes, frame->camera->planes, sizeof values.planes);
    trn_object_eye(frame, values.eye);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_0, &tiles->pool);
    context->gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_WORK, library->shape_block.name);
    return dispatch(culling, context->shaders, &values, error);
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
    const uint32_t meshes = (uint32_t)culling->room.meshes,
                   most = (uint32_t)culling->room.impostors;
    const uint32_t impostors = tally->impostors < most ? tally->impostors : most;
    *count = (terrain_object_count){tally->meshes < meshes ? tally->meshes : meshes,
                                    impostors > tally->both ? impostors - tally->both : 0,
                                    2 * impostors};
    for (int list = 0; list < TRN_MAX_LISTS; list++)
        count->triangles += work->commands[list].instances * 2 * TRN_MESHLET_QUADS;
    gpu->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
    return TERRAIN_OK;
}
