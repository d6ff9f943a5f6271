#include "plain.h"

#include "renderer/renderer.h"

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
static const trn_override ground_stand_in[] = {{"field/direct.glsl", ground_text, NULL}, {0}};
static const trn_override grass_stand_in[] = {{"grass/sow.comp", grass_text, NULL}, {0}};

typedef struct program {
    GLuint name;
    trn_uniform_places view, own;
} program;

struct plain {
    terrain_renderer *renderer;
    uint32_t layer;
    program sow, draw;
    trn_buffer vertices;
    GLuint vertex_array;
};

static terrain_result build(const plain *self, const trn_shader *shader, program *built,
                            terrain_error *error)
{
    trn_gpu *gpu = &self->renderer->gpu;
    const trn_shaders *shaders = &self->renderer->scene->shaders;
    const trn_variant variant = trn_shaders_variant(shaders, shader);
    trn_text defines = {.allocator = &gpu->allocator};
    trn_variant_define(&variant, shaders->hooks, &defines);
    trn_text_format(&defines, "#define TRN_PASS TRN_PASS_FORWARD\n");
    const trn_program_plan plan = {shader->compute, shader->vertex, shader->fragment,
                                   defines.characters,
                                   shader->compute ? grass_stand_in : ground_stand_in};
    const terrain_result result = trn_program_create(gpu, plan, &built->name, error);
    trn_text_free(&defines);
    TRN_TRY(result);
    trn_uniforms_find(&gpu->gl, built->name, trn_frame_uniforms, &built->view);
    trn_uniforms_find(&gpu->gl, built->name, shader->uniforms, &built->own);
    return TERRAIN_OK;
}

/* Leaves the program current, with its uniforms set. */
static void use(const plain *self, const program *used, const void *values)
{
    const trn_gl *gl = &self->renderer->gpu.gl;
    gl->UseProgram(used->name);
    trn_uniforms_send(gl, &used->view, &self->renderer->scene->slots[0].frame);
    trn_uniforms_send(gl, &used->own, values);
}

static int patch_vertices(const plain *self)
{
    const int cells = (int)self->renderer->scene->config.chunk_cells / 2;
    return 6 * cells * cells;
}

static terrain_result create_ground(plain *self, terrain_error *error)
{
    static const uint8_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const int cells = (int)self->renderer->scene->config.chunk_cells / 2;
    uint8_t vertices[6 * MOST_PATCH_CELLS * MOST_PATCH_CELLS][4] = {0};
    for (int i = 0; i < patch_vertices(self); i++) {
        vertices[i][0] = (uint8_t)(i / 6 % cells + corners[i % 6][0]);
        vertices[i][1] = (uint8_t)(i / 6 / cells + corners[i % 6][1]);
    }
    trn_gpu *gpu = &self->renderer->gpu;
    TRN_TRY(trn_buffer_create(gpu, "the plain mesh", sizeof vertices, vertices, GL_STATIC_DRAW,
                              &self->vertices, error));
    self->vertex_array = trn_mesh_vertex_array(gpu, &self->vertices);
    return build(self, &trn_ground_shader, &self->draw, error);
}

static terrain_result create_grass(plain *self, terrain_error *error)
{
    TRN_TRY(build(self, &trn_sow_shader, &self->sow, error));
    return build(self, &trn_curved_blade_shader, &self->draw, error);
}

terrain_result plain_create(terrain_renderer *renderer, uint32_t layer, plain **created,
                            terrain_error *error)
{
    plain *self = *created = trn_allocate(&renderer->gpu.allocator, 1, sizeof *self, error);
    if (!self)
        return TERRAIN_ERROR_MEMORY;
    *self = (plain){.renderer = renderer, .layer = layer};
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_COMPUTE);
    const terrain_result result =
        (layer == TERRAIN_LAYER_GROUND ? create_ground : create_grass)(self, error);
    trn_guard_leave(&guard, &renderer->gpu);
    return result;
}

void plain_destroy(plain *self)
{
    if (!self)
        return;
    trn_gpu *gpu = &self->renderer->gpu;
    trn_program_destroy(gpu, &self->sow.name);
    trn_program_destroy(gpu, &self->draw.name);
    trn_buffer_destroy(gpu, &self->vertices);
    trn_vertex_array_destroy(gpu, &self->vertex_array);
    trn_free(&gpu->allocator, self);
}

static double draw_ground(plain *self, const trn_patch_run *patches)
{
    trn_gpu *gpu = &self->renderer->gpu;
    use(self, &self->draw, NULL);
    trn_texture_bind(gpu, TRN_UNIT_DETAIL, &self->renderer->scene->ground.details);
    gpu->gl.Enable(GL_CULL_FACE);
    gpu->gl.BindVertexArray(self->vertex_array);
    gpu->gl.BindVertexBuffer(1, patches->buffer, 0, sizeof(trn_patch));
    gpu->gl.DrawArraysInstanced(GL_TRIANGLES, 0, patch_vertices(self), patches->count);
    return patch_vertices(self) / 3.0 * patches->count;
}

static double draw_grass(plain *self, const trn_grass *grass)
{
    trn_gpu *gpu = &self->renderer->gpu;
    const trn_gl *gl = &gpu->gl;
    const int side = grass->tiles.side;
    const GLint first_tile = gl->GetUniformLocation(self->sow.name, "first_tile");
    use(self, &self->sow, &grass->sowing);
    use(self, &self->draw, &trn_blade_strips[0]);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRN_BLOCK_TRAILS,
                       trn_stream_buffer(&grass->trail_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trn_stream_buffer(&grass->tile_stream));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, grass->blades.name);
    gl->BindVertexArray(grass->vertex_array);
    gl->BindVertexBuffer(0, grass->blades.name, 0, TRN_BLADE_SIZE);
    for (int first = 0; first < grass->tiles.count; first += TILES_AT_ONCE) {
        const int left = grass->tiles.count - first;
        const int tiles = left < TILES_AT_ONCE ? left : TILES_AT_ONCE;
        gl->UseProgram(self->sow.name);
        gl->Uniform1i(first_tile, first);
        trn_dispatch(gpu, side, side, tiles);
        gl->MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
        gl->UseProgram(self->draw.name);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, BLADE_VERTICES, tiles * side * side);
    }
    return (BLADE_VERTICES - 2.0) * grass->tiles.count * side * side;
}

double plain_draw(plain *self)
{
    terrain_renderer *renderer = self->renderer;
    const trn_slot *slot = &renderer->scene->slots[0];
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_DRAW);
    renderer->gpu.gl.Enable(GL_DEPTH_TEST);
    trn_slot_bind(renderer->scene, slot);
    const double triangles = self->layer == TERRAIN_LAYER_GROUND
                                 ? draw_ground(self, &slot->selection.solid)
                                 : draw_grass(self, &slot->grass);
    trn_guard_leave(&guard, &renderer->gpu);
    return triangles;
}
