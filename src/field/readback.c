#include "field/readback.h"

#include "world/channels.h"
#include "world/colliders/collider.h"

/* A dispatch covers a tile of this many vertices a side, which lies on at most 4 x 4 pages. */
enum {
    TILE = 3 << TRN_PAGE_SHIFT,
    PAGES_PER_TILE = 16
};

const trn_shader trn_readback_shader = {.compute = "readback/heights.comp", .reads_recipe = true};

static size_t vertex_count(const terrain_collider_config *config)
{
    return (size_t)(config->cells + 1) * (config->cells + 1);
}

/* Leaves the request's buffer. */
static void finish(trn_collider_request *request, trn_gpu *gpu)
{
    if (request->fence && !gpu->lost)
        gpu->gl.DeleteSync(request->fence);
    terrain_snapshot_destroy(request->snapshot);
    *request = (trn_collider_request){.heights = request->heights};
}

void trn_readback_trim(trn_readback *readback, trn_gpu *gpu)
{
    for (size_t i = 0; i < TRN_COUNT(readback->ring); i++)
        if (!readback->ring[i].fence)
            trn_buffer_destroy(gpu, &readback->ring[i].heights);
    if (readback->pages.gpu)
        trn_pages_destroy(&readback->pages);
    readback->pages = (trn_pages){0};
}

void trn_readback_destroy(trn_readback *readback, trn_gpu *gpu)
{
    for (size_t i = 0; i < TRN_COUNT(readback->ring); i++)
        finish(&readback->ring[i], gpu);
    trn_readback_trim(readback, gpu);
    trn_free(&gpu->allocator, readback->memory);
}

static terrain_result prepare_pages(trn_readback *readback, const trn_field *field,
                                    terrain_error *error)
{
    readback->pages.gpu = field->gpu;
    readback->pages.world = field->world;
    if (readback->paged_revision != field->revision)
        trn_pages_invalidate(&readback->pages, (trn_change){TRN_CHANGE_ALL, TRN_RECT_ALL});
    readback->paged_revision = field->revision;
    const uint32_t channels =
        field->pages.channels & ~(1u << TRN_CHANNEL_HOLES | 1u << TRN_CHANNEL_MAPS);
    int pages = 0;
    for (uint32_t rest = channels; rest; rest &= rest - 1)
        pages += PAGES_PER_TILE;
    return trn_pages_reserve(&readback->pages, channels, pages, 0, error);
}

static void dispatch_tiles(trn_pages *pages, const trn_field *field, trn_rect rect)
{
    trn_gpu *gpu = pages->gpu;
    const int side = rect.max_x - rect.min_x + 1;
    gpu->gl.Uniform3i(0, rect.min_x, rect.min_z, side);
    for (int row = 0; row < side; row += TILE) {
        for (int column = 0; column < side; column += TILE) {
            const int width = side - column < TILE ? side - column : TILE;
            const int depth = side - row < TILE ? side - row : TILE;
            const int32_t x = rect.min_x + column, z = rect.min_z + row;
            trn_pages_release(pages);
            trn_pages_require(pages, (trn_page_span){~0u, {x, z, x + width - 1, z + depth - 1}, 0},
                              &(trn_budget){.left = INFINITY, .workers = &field->config->workers});
            trn_pages_upload(pages);
            trn_pages_bind(pages, trn_field_is_direct(field) ? TRN_UNIT_HEIGHTS : TRN_UNIT_PAGES,
                           &field->inputs->blank);
            gpu->gl.Uniform2i(1, column, row);
            trn_dispatch(gpu, width, depth, 1);
        }
    }
}

static terrain_result submit(trn_readback *readback, trn_field *field,
                             trn_collider_request *request, terrain_error *error)
{
    trn_gpu *gpu = field->gpu;
    TRN_TRY(terrain_snapshot_create(field->world, &request->snapshot, error));
    TRN_TRY(trn_field_follow(field, field->eye, error));
    TRN_TRY(prepare_pages(readback, field, error));
    const size_t size = vertex_count(&request->config) * sizeof(float);
    if (request->heights.size < size) {
        trn_buffer_destroy(gpu, &request->heights);
        TRN_TRY(trn_buffer_create(gpu, "a collider", size, NULL, GL_STREAM_READ, &request->heights,
                                  error));
    }
    TRN_TRY(trn_shaders_use(field->shaders, &trn_readback_shader, 0, error));
    trn_field_bind_blocks(field, 0);
    trn_field_bind_textures(field, 0);
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, request->heights.name);
    dispatch_tiles(&readback->pages, field, trn_chunk_rect(&request->config, request->chunk));

    gpu->gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    request->fence = gpu->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!request->fence)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not make a fence");
    gpu->gl.Flush(); /* or the fence might never reach the GPU */
    return TERRAIN_OK;
}

terrain_result trn_readback_request(trn_readback *readback, trn_field *field,
                                    const terrain_collider_config *config, terrain_chunk chunk,
                                    terrain_error *error)
{
    trn_collider_request *request =
        &readback->ring[(readback->first + readback->count) % TERRAIN_MAX_READBACKS];
    request->config = *config;
    request->chunk = chunk;
    const terrain_result result = submit(readback, field, request, error);
    if (result == TERRAIN_OK)
        readback->count++;
    else
        finish(request, field->gpu);
    return result;
}

static terrain_result make_room(trn_readback *readback, size_t vertices,
                                const terrain_allocator *allocator, terrain_error *error)
{
    if (vertices <= readback->capacity)
        return TERRAIN_OK;
    float *larger = trn_allocate(allocator, vertices, sizeof(float) + sizeof(uint8_t), error);
    if (!larger)
        return TERRAIN_ERROR_MEMORY;
    trn_free(allocator, readback->memory);
    readback->memory = larger;
    readback->capacity = vertices;
    return TERRAIN_OK;
}

/* It binds one buffer, which does not call for a whole guard. */
static terrain_result deliver(trn_readback *readback, const trn_collider_request *request,
                              trn_gpu *gpu, terrain_error *error)
{
    const trn_gl *gl = &gpu->gl;
    const size_t vertices = vertex_count(&request->config);
    TRN_TRY(make_room(readback, vertices, &gpu->allocator, error));
    GLint bound = 0;
    gl->GetIntegerv(GL_COPY_READ_BUFFER_BINDING, &bound);
    gl->BindBuffer(GL_COPY_READ_BUFFER, request->heights.name);
    const float *surface = gl->MapBufferRange(
        GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(vertices * sizeof(float)), GL_MAP_READ_BIT);
    if (surface)
        trn_collider_fill(request->snapshot, &request->config, request->chunk, surface,
                          readback->memory, (uint8_t *)&readback->memory[vertices],
                          &readback->delivered);
    const bool intact = surface && gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    gl->BindBuffer(GL_COPY_READ_BUFFER, (GLuint)bound);
    if (!intact)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "the GPU could not map a collider");
    return TERRAIN_OK;
}

terrain_result trn_readback_poll(trn_readback *readback, trn_gpu *gpu,
                                 const terrain_collider **collider, terrain_error *error)
{
    trn_collider_request *request = &readback->ring[readback->first];
    if (readback->count == 0)
        return TERRAIN_OK;
    const GLenum status = gpu->gl.ClientWaitSync(request->fence, 0, 0);
    if (status == GL_TIMEOUT_EXPIRED)
        return TERRAIN_OK;
    if (status == GL_WAIT_FAILED)
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "the GPU does not know a collider's fence: the context may be lost");

    TRN_TRY(deliver(readback, request, gpu, error));
    finish(request, gpu);
    readback->first = (readback->first + 1) % TERRAIN_MAX_READBACKS;
    readback->count--;
    *collider = &readback->delivered;
    return TERRAIN_OK;
}
