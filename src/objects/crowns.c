#include "objects/crowns.h"

#define JOB_UNIFORMS(ONE, MANY)                                                                    \
    MANY(highp, ivec4, tiles, TRN_CROWN_JOBS)  /* the first texel; the first page, and how many */ \
    MANY(highp, vec4, squares, TRN_CROWN_JOBS) /* the corner from the eye; a texel; the layer */

TRN_UNIFORM_STRUCT(job_values, JOB_UNIFORMS);
static const trn_uniform_group job_uniforms = TRN_UNIFORM_GROUP("trn_crowns_", JOB_UNIFORMS);

static bool is_wanted(const terrain_world_config *world, const terrain_renderer_config *config)
{
    return world->object_count && config->shadow_size;
}

const trn_shader trn_crowns_shader = {
    .compute = "objects/crowns.comp", .uniforms = &job_uniforms, .wanted = is_wanted};

#define CROWN_MARGIN 12.0 /* metres: how far to its side an object may shade */
#define SUN_STEP 0.004f   /* radians that the sun moves before shadows follow */
#define STALE_SHARE 0.2f  /* of render.chunk_budget, since the sun may never stop moving */

/* A square that the map should hold. */
typedef struct request {
    int cascade;
    int32_t x, z;
    double order; /* the least comes first */
} request;

typedef struct planner {
    trn_crowns *crowns;
    const trn_object_tiles *tiles;
    const trn_frame *frame;
    request requests[TRN_CROWN_JOBS];
    int request_count, pending;
} planner;

terrain_result trn_crowns_create(trn_crowns *crowns, trn_gpu *gpu, int size, terrain_error *error)
{
    const size_t across = (size_t)size / TRN_SHADOW_TILE;
    if (across == 0)
        return TERRAIN_OK;
    crowns->squares = trn_allocate(&gpu->allocator, TRN_CROWN_LAYERS * across * across,
                                   sizeof *crowns->squares, error);
    crowns->jobs = trn_allocate(&gpu->allocator, TRN_CROWN_PAGES, sizeof *crowns->jobs, error);
    if (!crowns->squares || !crowns->jobs)
        return TERRAIN_ERROR_MEMORY;
    crowns->across = (int)across;
    crowns->update = 1;
    return trn_stream_create(gpu, "the objects' shadows", TRN_CROWN_PAGES * sizeof *crowns->jobs,
                             &crowns->job_stream, error);
}

void trn_crowns_destroy(trn_crowns *crowns, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, crowns->squares);
    trn_free(&gpu->allocator, crowns->jobs);
    trn_stream_destroy(gpu, &crowns->job_stream);
    *crowns = (trn_crowns){0};
}

/* In metres. */
static double square_size(int cascade)
{
    return TRN_CROWN_TEXEL * (double)(TRN_SHADOW_TILE << 2 * cascade);
}

static trn_crown_square *square_at(const trn_crowns *crowns, int cascade, int32_t x, int32_t z)
{
    const int across = crowns->across;
    return &crowns->squares[(cascade * across + (z & (across - 1))) * across + (x & (across - 1))];
}

static bool holds(const trn_crown_square *square, int32_t x, int32_t z)
{
    return square->filled && square->x == x && square->z == z;
}

/* The tiles whose objects can shade a square. */
static trn_rect casters_of(const trn_crowns *crowns, int cascade, int32_t x, int32_t z)
{
    const double size = square_size(cascade);
    const double scale = TRN_SHADOW_LENGTH / (hypotf(crowns->sun[0], crowns->sun[2]) + 1e-6);
    const double far_x = crowns->sun[0] * scale, far_z = crowns->sun[2] * scale;
    return (trn_rect){trn_object_tile_at(x * size + fmin(far_x, 0.0) - CROWN_MARGIN),
                      trn_object_tile_at(z * size + fmin(far_z, 0.0) - CROWN_MARGIN),
                      trn_object_tile_at((x + 1) * size + fmax(far_x, 0.0) + CROWN_MARGIN),
                      trn_object_tile_at((z + 1) * size + fmax(far_z, 0.0) + CROWN_MARGIN)};
}

static void outdate(const trn_crowns *crowns, trn_crown_square *square)
{
    if (!square->stale_since)
        square->stale_since = crowns->update;
}

void trn_crowns_outdate_all(trn_crowns *crowns)
{
    for (int i = 0; i < TRN_CROWN_LAYERS * crowns->across * crowns->across; i++)
        outdate(crowns, &crowns->squares[i]);
}

void trn_crowns_outdate_tile(int32_t x, int32_t z, void *user)
{
    const trn_crowns *crowns = user;
    const double reach = TRN_SHADOW_LENGTH + CROWN_MARGIN;
    for (int cascade = 0; crowns->across && cascade < TRN_CROWN_LAYERS; cascade++) {
        const double size = square_size(cascade);
        const int32_t left = (int32_t)floor(((double)x * TRN_OBJECT_TILE - reach) / size);
        const int32_t top = (int32_t)floor(((double)z * TRN_OBJECT_TILE - reach) / size);
        const int span = (int)fmin((TRN_OBJECT_TILE + 2.0 * reach) / size + 2.0, crowns->across);
        for (int i = 0; i < span * span; i++) {
            trn_crown_square *square = square_at(crowns, cascade, left + i % span, top + i / span);
            const bool near = fabs((square->x - left) * size) < 4.0 * TRN_OBJECT_TILE + size &&
                              fabs((square->z - top) * size) < 4.0 * TRN_OBJECT_TILE + size;
            if (near && square->filled &&
                trn_rects_overlap(casters_of(crowns, cascade, square->x, square->z),
                                  (trn_rect){x, z, x, z}))
                outdate(crowns, square);
        }
    }
}

/* In squares. They are filled a little further out than they are read, so that one is ready when
 * its turn comes. */
static float filled_radius(const trn_crowns *crowns)
{
    return 0.5f * (float)(crowns->across - 1);
}

/* Sets the square at an index of those around the focus, and returns its distance in squares. */
static float find_square(const trn_crowns *crowns, const double focus[3], int index,
                         request *square)
{
    const double size = square_size(square->cascade);
    const double x = focus[0] / size, z = focus[2] / size;
    square->x = (int32_t)floor(x - filled_radius(crowns)) + index % crowns->across;
    square->z = (int32_t)floor(z - filled_radius(crowns)) + index / crowns->across;
    const float gap_x = trn_gap((float)(x - square->x), 0.0f, 1.0f);
    const float gap_z = trn_gap((float)(z - square->z), 0.0f, 1.0f);
    return sqrtf(gap_x * gap_x + gap_z * gap_z);
}

void trn_crowns_describe(const trn_crowns *crowns, const trn_frame *frame, trn_crown_values *values)
{
    if (crowns->across == 0)
        return;
    float coarser = INFINITY;
    for (int cascade = TRN_CROWN_LAYERS - 1; cascade >= 0; cascade--) {
        float radius = filled_radius(crowns) - 0.3f;
        for (int i = 0; i < crowns->across * crowns->across; i++) {
            request own = {.cascade = cascade};
            const float gap = find_square(crowns, frame->ground->focus.position, i, &own);
            if (!holds(square_at(crowns, cascade, own.x, own.z), own.x, own.z))
                radius = trn_min(radius, gap);
        }
        values->radii[cascade] = trn_min(radius * (float)square_size(cascade), coarser);
        coarser = 0.5f * values->radii[cascade];
    }
    const double period = square_size(TRN_CROWN_LAYERS - 1) * crowns->across;
    values->origin[0] = trn_wrap(frame->camera->eye[0] / period, 1.0);
    values->origin[1] = trn_wrap(frame->camera->eye[2] / period, 1.0);
    values->scale = (float)(1.0 / period);
}

static bool has_casters(const planner *self, request square)
{
    const trn_rect rect = casters_of(self->crowns, square.cascade, square.x, square.z);
    for (int32_t z = rect.min_z; z <= rect.max_z; z++)
        for (int32_t x = rect.min_x; x <= rect.max_x; x++)
            if (trn_object_tiles_want(self->tiles, x, z) &&
                !trn_object_tiles_find(self->tiles, x, z))
                return false;
    return true;
}

/* Keeps the most urgent, in order. What is missing has an order below 0: the coarsest cascade
 * first, since the finer ones fade into it. Of what is stale, a finer square counts as older. */
static void consider(planner *self, int cascade, int index)
{
    const trn_crowns *crowns = self->crowns;
    request own = {.cascade = cascade};
    const float gap = find_square(crowns, self->frame->ground->focus.position, index, &own);
    const trn_crown_square *square = square_at(crowns, cascade, own.x, own.z);
    const bool held = holds(square, own.x, own.z);
    if (gap >= filled_radius(crowns) || (held && !square->stale_since))
        return;
    self->pending++;
    own.order = held ? (1.0 + cascade) * (2.0 + gap) / (1 + crowns->update - square->stale_since)
                     : gap - 0.1 * cascade - 1000.0;
    int place = self->request_count;
    if ((place == TRN_CROWN_JOBS && own.order >= self->requests[place - 1].order) ||
        (!held && !has_casters(self, own)))
        return;
    self->request_count += place < TRN_CROWN_JOBS;
    for (place = self->request_count - 1; place > 0 && self->requests[place - 1].order > own.order;
         place--)
        self->requests[place] = self->requests[place - 1];
    self->requests[place] = own;
}

/* Lists a square's pages from `first` on, as far as there is room, and returns the end. */
static int list_pages(const planner *self, request square, int first)
{
    const trn_object_tiles *tiles = self->tiles;
    const trn_rect rect = casters_of(self->crowns, square.cascade, square.x, square.z);
    const float texel = (float)square_size(square.cascade) / TRN_SHADOW_TILE;
    int end = first;
    for (int32_t z = rect.min_z; z <= rect.max_z; z++) {
        for (int32_t x = rect.min_x; x <= rect.max_x; x++) {
            const trn_held_tile *tile = trn_object_tiles_find(tiles, x, z);
            for (int page = tile ? tile->first_page : TRN_NO_PAGE;
                 page != TRN_NO_PAGE && end < TRN_CROWN_PAGES; page = tiles->pages[page].next) {
                const trn_page_job job =
                    trn_object_tiles_job(tiles, tile, page, self->frame->camera);
                if (tiles->pages[page].tallest >= texel)
                    trn_vec4_set(self->crowns->jobs[end++], job.x, job.z, (float)page,
                                 (float)job.count);
            }
        }
    }
    return end;
}

/* Returns how many squares it took, and sets the number of their pages. */
static int make_jobs(const planner *self, int budget, job_values *values, int *pages)
{
    const trn_crowns *crowns = self->crowns;
    const double *eye = self->frame->camera->eye;
    int count = 0;
    for (; count < self->request_count; count++) {
        const request own = self->requests[count];
        if (count >= (own.order < 0.0 ? budget : (int)ceilf(STALE_SHARE * (float)budget)))
            break;
        const int end = list_pages(self, own, *pages);
        if (end == TRN_CROWN_PAGES && count > 0)
            break;
        const int mask = crowns->across - 1;
        const double size = square_size(own.cascade);
        memcpy(values->tiles[count],
               (const ivec4){(own.x & mask) * TRN_SHADOW_TILE, (own.z & mask) * TRN_SHADOW_TILE,
                             *pages, end - *pages},
               sizeof(ivec4));
        trn_vec4_set(values->squares[count], (float)(own.x * size - eye[0]),
                     (float)(own.z * size - eye[2]), (float)size / TRN_SHADOW_TILE,
                     (float)(TRN_FIRST_CROWN_LAYER + own.cascade));
        *pages = end;
        /* On ground that is still coming in, it will have to be done again. */
        *square_at(crowns, own.cascade, own.x, own.z) = (trn_crown_square){
            own.x, own.z, true, self->frame->ground->streaming.has_gaps ? crowns->update : 0};
    }
    return count;
}

terrain_result trn_crowns_update(trn_crowns *crowns, const trn_context *context,
                                 const trn_frame *frame, const trn_library *library,
                                 const trn_object_tiles *tiles, terrain_error *error)
{
    if (crowns->across == 0)
        return TERRAIN_OK;
    crowns->update++;
    vec3 sun;
    memcpy(sun, context->world->state->daylight.direction, sizeof sun);
    if (glm_vec3_distance(sun, crowns->sun) > SUN_STEP) {
        glm_vec3_copy(sun, crowns->sun);
        trn_crowns_outdate_all(crowns);
    }

    planner self = {crowns, tiles, frame, .request_count = 0};
    for (int cascade = 0; cascade < TRN_CROWN_LAYERS; cascade++)
        for (int i = 0; i < crowns->across * crowns->across; i++)
            consider(&self, cascade, i);
    /* Those that are filled now count too, since only the next update's uniforms will show them. */
    frame->stats->pending_chunks += (uint32_t)self.pending;
    job_values values = {0};
    int pages = 0;
    const int count = make_jobs(&self, (int)context->config->chunk_budget, &values, &pages);
    if (count == 0)
        return TERRAIN_OK;

    trn_gpu *gpu = context->gpu;
    TRN_TRY(trn_shaders_use(context->shaders, &trn_crowns_shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(context->shaders, &values);
    trn_stream_write(gpu, &crowns->job_stream, (size_t)pages * sizeof *crowns->jobs, crowns->jobs);
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_TRAILS,
                           trn_stream_buffer(&crowns->job_stream));
    gpu->gl.BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_WORK, library->shape_block.name);
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &tiles->pool);
    trn_texture_bind(gpu, TRN_UNIT_OWN_1, &library->impostor_colors);
    trn_image_bind(gpu, 0, frame->shadow_map, GL_WRITE_ONLY);
    trn_dispatch(gpu, TRN_SHADOW_TILE, TRN_SHADOW_TILE, count);
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return TERRAIN_OK;
}
