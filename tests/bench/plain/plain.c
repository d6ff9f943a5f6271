#include "grass/grass.h"
#include "ground/ground.h"
#include "renderer/renderer.h"

#include "plain.h"

enum {
    TILES_AT_ONCE = 4,
    BLADE_VERTICES = 15,
    MOST_PATCH_CELLS = 16
};

static const char ground_text[] = {
#include "ground.glsl.inc"
};
static const char grass_text[] = {
#include "grass.comp.inc"
};
static const trn_override ground_stand_in = {"field/direct.glsl", ground_text, NULL};
static const trn_override grass_stand_in = {"grass/sow.comp", grass_text, NULL};

/* The library's own shaders, each with one file replaced. */
static trn_shader ground_shader, sow_shader;

struct plain {
    terrain_renderer *renderer;
    uint32_t layer;
    trn_buffer vertices;
    GLuint vertex_array;
};

/* Leaves the program current, with its uniforms set, and returns its name. plain_create built it.
 */
static GLuint use(const plain *self, const trn_shader *shader, const void *values)
{
    trn_shaders *shaders = &self->renderer->setup->shaders;
    trn_shaders_use(shaders, shader, TERRAIN_PASS_FORWARD, NULL);
    trn_shaders_send(shaders, values);
    GLint name = 0;
    shaders->gpu->gl.GetIntegerv(GL_CURRENT_PROGRAM, &name);
    return (GLuint)name;
}

static terrain_result build(const plain *self, const trn_shader *shader, terrain_error *error)
{
    return trn_shaders_prepare(&self->renderer->setup->shaders, shader, TERRAIN_PASS_FORWARD,
                               error);
}

static int patch_vertices(const plain *self)
{
    const int cells = (int)self->renderer->setup->config.chunk_cells / 2;
    return 6 * cells * cells;
}

static terrain_result create_ground(plain *self, terrain_error *error)
{
    static const uint8_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const int cells = (int)self->renderer->setup->config.chunk_cells / 2;
    uint8_t vertices[6 * MOST_PATCH_CELLS * MOST_PATCH_CELLS][4] = {0};
    for (int i = 0; i < patch_vertices(self); i++) {
        vertices[i][0] = (uint8_t)(i / 6 % cells + corners[i % 6][0]);
        vertices[i][1] = (uint8_t)(i / 6 / cells + corners[i % 6][1]);
    }
    trn_gpu *gpu = &self->renderer->core.gpu;
    TRN_TRY(trn_buffer_create(gpu, "the plain mesh", sizeof vertices, vertices, GL_STATIC_DRAW,
                              &self->vertices, error));
    self->vertex_array = trn_mesh_vertex_array(gpu, &self->vertices);
    ground_shader = trn_ground_shader;
    ground_shader.stand_in = &ground_stand_in;
    return build(self, &ground_shader, error);
}

static terrain_result create_grass(plain *self, terrain_error *error)
{
    sow_shader = trn_sow_shader;
    sow_shader.stand_in = &grass_stand_in;
    TRN_TRY(build(self, &sow_shader, error));
    return build(self, &trn_curved_blade_shader, error);
}

terrain_result plain_create(terrain_renderer *renderer, uint32_t layer, plain **created,
                            terrain_error *error)
{
    plain *self = *created = trn_allocate(&renderer->core.gpu.allocator, 1, sizeof *self, error);
    if (!self)
        return TERRAIN_ERROR_MEMORY;
    *self = (plain){.renderer = renderer, .layer = layer};
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result =
        (layer == TERRAIN_LAYER_GROUND ? create_ground : create_grass)(self, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}

void plain_destroy(plain *self)
{
    if (!self)
        return;
    trn_gpu *gpu = &self->renderer->core.gpu;
    trn_buffer_destroy(gpu, &self->vertices);
    trn_vertex_array_destroy(gpu, &self->vertex_array);
    trn_free(&gpu->allocator, self);
}

static double draw_ground(plain *self, const trn_patch_run *patches)
{
    trn_gpu *gpu = &self->renderer->core.gpu;
    use(self, &ground_shader, NULL);
    trn_ground_bind(&self->renderer->setup->features[TRN_FEATURE_GROUND]);
    gpu->gl.Enable(GL_CULL_FACE);
    gpu->gl.BindVertexArray(self->vertex_array);
    gpu->gl.BindVertexBuffer(1, patches->buffer, 0, sizeof(trn_patch));
    gpu->gl.DrawArraysInstanced(GL_TRIANGLES, 0, patch_vertices(self), patches->count);
    return patch_vertices(self) / 3.0 * patches->count;
}

static double draw_grass(plain *self, const trn_grass *grass)
{
    trn_gpu *gpu = &self->renderer->core.gpu;
    const trn_gl *gl = &gpu->gl;
    const int side = grass->tiles.side;
    const GLuint sow = use(self, &sow_shader, &grass->sowing);
    const GLuint draw = use(self, &trn_curved_blade_shader, &trn_blade_strips[0]);
    const GLint first_tile = gl->GetUniformLocation(sow, "first_tile");
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_TRAILS,
                       trn_stream_buffer(&grass->trail_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&grass->tile_stream));
    gl->BindVertexArray(grass->vertex_array);
    /* Two parts of the buffer take turns, so that one barrier also keeps a dispatch from writing
     * what an earlier draw still reads. */
    const GLintptr part = TILES_AT_ONCE * side * side * (GLintptr)TRN_BLADE_SIZE;
    for (int first = 0; first < grass->tiles.count; first += TILES_AT_ONCE) {
        const int left = grass->tiles.count - first;
        const int tiles = left < TILES_AT_ONCE ? left : TILES_AT_ONCE;
        const GLintptr start = first / TILES_AT_ONCE % 2 * part;
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, 2, grass->blades.name, start, part);
        gl->BindVertexBuffer(0, grass->blades.name, start, TRN_BLADE_SIZE);
        gl->UseProgram(sow);
        gl->Uniform1i(first_tile, first);
        trn_dispatch(gpu, side, side, tiles);
        gl->MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
        gl->UseProgram(draw);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, BLADE_VERTICES, tiles * side * side);
    }
    return (BLADE_VERTICES - 2.0) * grass->tiles.count * side * side;
}

double plain_draw(plain *self)
{
    terrain_renderer *renderer = self->renderer;
    const trn_slot *slot = &renderer->setup->slots[0];
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_DRAW);
    renderer->core.gpu.gl.Enable(GL_DEPTH_TEST);
    trn_slot_bind(renderer->setup, slot);
    const double triangles =
        self->layer == TERRAIN_LAYER_GROUND
            ? draw_ground(self, &slot->selection.solid)
            : draw_grass(self, trn_grass_of(&renderer->setup->features[TRN_FEATURE_GRASS], 0));
    trn_guard_leave(&guard, &renderer->core.gpu);
    return triangles;
}
