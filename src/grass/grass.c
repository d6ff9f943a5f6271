#include "grass/grass.h"

#include "grass/budget.h"

#define SOWING(name, type) TRN_UNIFORM(trn_sowing, sowing, name, type)
static const trn_uniform sowing_uniforms[] = {
    SOWING(eye_cell, GL_INT_VEC4),  SOWING(eye_in_cell, GL_FLOAT_VEC4),
    SOWING(density, GL_FLOAT_VEC4), SOWING(detail_ends, GL_FLOAT_VEC4),
    SOWING(firsts, GL_INT_VEC4),    SOWING(counters, GL_INT_VEC4),
    SOWING(planes, GL_FLOAT_VEC4),  {0}};
static const trn_uniform strip_uniforms[] = {
    TRN_UNIFORM(trn_strip, trn_detail, steps, GL_FLOAT_VEC4), {0}};

const trn_shader trn_sow_shader = {
    .compute = "grass/sow.comp", .uniforms = sowing_uniforms, .lights = true};
const trn_shader trn_curved_blade_shader = {
    .vertex = "grass/blade.vert", .fragment = "grass/blade.frag", .uniforms = strip_uniforms};
static const trn_shader straight_shader = {.vertex = "grass/blade.vert",
                                           .fragment = "grass/blade.frag",
                                           .defines = "#define TRN_STRAIGHT\n"};

typedef struct draw_command {
    GLuint vertices, instances, first, reserved;
} draw_command;

typedef draw_command command_set[TRN_BLADE_DETAILS];

static const command_set no_blades[2] = {{{15, 0, 0, 0}, {7, 0, 0, 0}, {3, 0, 0, 0}},
                                         {{15, 0, 0, 0}, {7, 0, 0, 0}, {3, 0, 0, 0}}};

/* The steps are rounded up, so that the last one reaches the tip in any precision. */
const trn_strip trn_blade_strips[TRN_BLADE_DETAILS] = {{{0.1430f, 0.3337f, 0.0f}},
                                                       {{0.3337f, 1.0f, 1.0f}}};

terrain_result trn_grass_create(trn_grass *grass, trn_gpu *gpu, uint32_t capacity,
                                terrain_error *error)
{
    const char *purpose = "the grass";
    grass->capacity = capacity;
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
    return TERRAIN_OK;
}

void trn_grass_destroy(trn_grass *grass, trn_gpu *gpu)
{
    trn_vertex_array_destroy(gpu, &grass->vertex_array);
    trn_buffer_destroy(gpu, &grass->blades);
    trn_buffer_destroy(gpu, &grass->commands);
    trn_stream_destroy(gpu, &grass->tile_stream);
    trn_stream_destroy(gpu, &grass->trail_stream);
}

static void send(trn_gpu *gpu, trn_stream *stream, GLenum target, GLuint binding, size_t size,
                 const void *data)
{
    trn_stream_write(gpu, stream, size, data);
    gpu->gl.BindBufferBase(target, binding, trn_stream_buffer(stream));
}

terrain_result trn_grass_update(trn_grass *grass, trn_field *field, const trn_selection *selection,
                                const trn_track *tracks, double time, float scale,
                                terrain_error *error)
{
    const terrain_renderer_config *config = field->config;
    const terrain_world_config *world = &field->world->state->config;
    const trn_camera *camera = &selection->camera;
    grass->tiles.count = 0;
    if (world->grass_count == 0 || config->grass_density == 0.0f)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(field->shaders, &trn_sow_shader, 0, error));

    grass->sowing = (trn_sowing){0};
    if (config->frustum_culling)
        memcpy(grass->sowing.planes, camera->planes, sizeof grass->sowing.planes);
    trn_grass_share_out(config, scale, config->frustum_culling ? trn_camera_sweep(camera) : 1.0f,
                        grass->capacity, &grass->sowing);
    trn_trails_make(tracks, camera, time, config->trail_recovery, trn_longest_blade(world),
                    &grass->trails);
    trn_tiles_choose(&grass->tiles, field, selection, &grass->trails, &grass->sowing);
    if (grass->tiles.count == 0)
        return TERRAIN_OK;

    trn_gpu *gpu = field->gpu;
    grass->turn ^= 1;
    for (size_t i = 0; i < 2; i++)
        grass->sowing.counters[i] =
            (int)(((grass->turn ^ i) * sizeof(command_set) + offsetof(draw_command, instances)) /
                  sizeof(GLuint));
    trn_shaders_send(field->shaders, &grass->sowing);
    send(gpu, &grass->trail_stream, GL_UNIFORM_BUFFER, TRN_BLOCK_TRAILS,
         grass->trails.active ? sizeof grass->trails.block : 0, grass->trails.block);
    send(gpu, &grass->tile_stream, GL_SHADER_STORAGE_BUFFER, 0,
         (size_t)grass->tiles.count * sizeof(trn_tile), grass->tiles.list);
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, grass->commands.name);
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, grass->blades.name);
    trn_dispatch(gpu, grass->tiles.side, grass->tiles.side, grass->tiles.count);
    gpu->gl.MemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                          GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    return TERRAIN_OK;
}

terrain_result trn_grass_draw(const trn_grass *grass, trn_shaders *shaders, terrain_pass pass,
                              terrain_error *error)
{
    if (grass->tiles.count == 0)
        return TERRAIN_OK;
    const trn_gl *gl = &shaders->gpu->gl;
    gl->BindVertexArray(grass->vertex_array);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, grass->commands.name);
    for (size_t detail = 0; detail < TRN_BLADE_DETAILS; detail++) {
        if (detail != 1)
            TRN_TRY(trn_shaders_use(shaders, detail ? &straight_shader : &trn_curved_blade_shader,
                                    pass, error));
        trn_shaders_send(shaders, &trn_blade_strips[detail]);
        gl->BindVertexBuffer(0, grass->blades.name,
                             grass->sowing.firsts[detail] * (GLintptr)TRN_BLADE_SIZE,
                             TRN_BLADE_SIZE);
        const size_t offset = grass->turn * sizeof(command_set) + detail * sizeof(draw_command);
        gl->DrawArraysIndirect(GL_TRIANGLE_STRIP, (const void *)offset);
        shaders->gpu->draws++;
    }
    return TERRAIN_OK;
}

terrain_result trn_grass_count(const trn_grass *grass, trn_gpu *gpu, terrain_blade_count *count,
                               terrain_error *error)
{
    *count = (terrain_blade_count){0};
    if (grass->tiles.count == 0)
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
