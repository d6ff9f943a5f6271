/* Draws a shape's six frames at twice their size, lets the driver average them down, and copies the
 * mip levels into the shape's layer. These are the only draws that an update ever makes. */
#include "objects/bake.h"

#include "gpu/guard.h"

#define BAKE_UNIFORMS(ONE, MANY)                                                                   \
    ONE(highp, vec3, extent) /* the frame's radius, and its reach below and above the pivot */     \
    ONE(highp, vec2, side)   /* x and z toward the eye */                                          \
    ONE(highp, vec2, tilt)   /* the cosine and sine of the eye's elevation */                      \
    ONE(highp, float, reach)                                                                       \
    ONE(highp, float, cut) /* the least alpha that is drawn */                                     \
    ONE(highp, int, is_model)                                                                      \
    ONE(highp, int, first) /* meshlet */

TRN_UNIFORM_STRUCT(bake_values, BAKE_UNIFORMS);
static const trn_uniform_group bake_uniforms = TRN_UNIFORM_GROUP("trn_bake_", BAKE_UNIFORMS);

const trn_shader trn_bake_shader = {.vertex = "objects/bake.vert",
                                    .fragment = "objects/bake.frag",
                                    .uniforms = &bake_uniforms,
                                    .standalone = true,
                                    .wanted = trn_world_has_objects};

/* Down to frames of 2 texels across, or for as long as they halve evenly. */
static int count_levels(int size)
{
    int levels = 1;
    while ((size >> levels) % 8 == 0 && levels < 7)
        levels++;
    return levels;
}

terrain_result trn_oven_create(trn_oven *oven, trn_gpu *gpu, trn_library *library, int layers,
                               terrain_error *error)
{
    const int size = library->plan.texture_size;
    trn_texture_plan plan = {
        "impostors", GL_RGBA8,         size / 2,          size,
        layers,      .filtered = true, .mipmapped = true, .levels = count_levels(size)};
    TRN_TRY(trn_texture_create(gpu, plan, &library->impostor_colors, error));
    plan.format = library->plan.compact ? GL_RGBA4 : GL_RGBA8;
    plan.width /= 2;
    plan.height /= 2;
    plan.levels--;
    TRN_TRY(trn_texture_create(gpu, plan, &library->impostor_shapes, error));

    plan = (trn_texture_plan){"baking impostors",
                              GL_RGBA8,
                              size,
                              2 * size,
                              .filtered = true,
                              .mipmapped = true,
                              .levels = count_levels(size) + 1};
    TRN_TRY(trn_texture_create(gpu, plan, &oven->colors, error));
    TRN_TRY(trn_texture_create(gpu, plan, &oven->shapes, error));
    plan = (trn_texture_plan){plan.purpose, GL_DEPTH_COMPONENT16, size, 2 * size,
                              .size = (size_t)size * (size_t)size * 4};
    TRN_TRY(trn_texture_create(gpu, plan, &oven->depth, error));
    plan =
        (trn_texture_plan){plan.purpose, GL_RGBA8, size, size, .filtered = true, .mipmapped = true};
    TRN_TRY(trn_texture_create(gpu, plan, &oven->paint, error));
    gpu->gl.GenFramebuffers(1, &oven->drawing);
    gpu->gl.GenFramebuffers(1, &oven->reading);
    return TERRAIN_OK;
}

void trn_oven_destroy(trn_oven *oven, trn_gpu *gpu)
{
    if (oven->drawing && !gpu->lost)
        gpu->gl.DeleteFramebuffers(2, (const GLuint[]){oven->drawing, oven->reading});
    trn_texture_destroy(gpu, &oven->colors);
    trn_texture_destroy(gpu, &oven->shapes);
    trn_texture_destroy(gpu, &oven->depth);
    trn_texture_destroy(gpu, &oven->paint);
    *oven = (trn_oven){0};
}

/* What a trn_guard leaves to the game. */
typedef struct target {
    GLint drawing, reading, viewport[4];
    GLfloat depth_range[2];
    GLboolean scissors;
} target;

static target save_target(const trn_gl *gl)
{
    target saved = {.scissors = gl->IsEnabled(GL_SCISSOR_TEST)};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved.drawing);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved.reading);
    gl->GetIntegerv(GL_VIEWPORT, saved.viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, saved.depth_range);
    return saved;
}

static void set_target(const trn_gl *gl, target wanted)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)wanted.drawing);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)wanted.reading);
    gl->Viewport(wanted.viewport[0], wanted.viewport[1], wanted.viewport[2], wanted.viewport[3]);
    gl->DepthRangef(wanted.depth_range[0], wanted.depth_range[1]);
    (wanted.scissors ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
}

static void clear(const trn_oven *oven, const trn_gl *gl)
{
    const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, buffers[0], GL_TEXTURE_2D, oven->colors.name, 0);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, buffers[1], GL_TEXTURE_2D, oven->shapes.name, 0);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             oven->depth.name, 0);
    gl->DrawBuffers(2, buffers);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->DepthFunc(GL_LESS);
    gl->Enable(GL_DEPTH_TEST);
    /* What filtering brings in at an outline: no colour, no normal, and an outer leaf's light. */
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 0});
    gl->ClearBufferfv(GL_COLOR, 1, (const GLfloat[]){0.5f, 0.5f, 0.5f, 0.7f});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
}

static void draw_frame(const trn_oven *oven, trn_shaders *shaders, const trn_shape *shape, int side,
                       int row)
{
    const trn_gl *gl = &shaders->gpu->gl;
    const int width = oven->colors.width / 2;
    const int bottom = (int)(trn_row_start((float)row) * (float)oven->colors.height);
    const int top = (int)(trn_row_start((float)row + 1.0f) * (float)oven->colors.height);
    gl->Viewport(side * width, bottom, width, top - bottom);
    bake_values values = {
        .extent = {shape->radius, shape->lows[row], shape->highs[row]},
        .side = {(float)(1 - side), (float)side},
        .tilt = {cosf(TRN_ROW_ANGLE * (float)row), sinf(TRN_ROW_ANGLE * (float)row)},
        .reach = shape->list == TRN_LIST_LEAVES ? TRN_BAKED_REACH : 0.0f,
        .is_model = shape->list != TRN_LIST_LEAVES,
    };
    for (int part = 0; part < 2; part++) {
        const int meshlets = trn_shape_meshlets(shape, (int)(values.reach * TRN_REACH_STEPS), part);
        values.cut = part ? TRN_LEAF_CUT : -1.0f;
        values.first = meshlets >> 16;
        trn_shaders_send(shaders, &values);
        gl->DrawElementsInstanced(GL_TRIANGLES, 6 * TRN_MESHLET_QUADS, GL_UNSIGNED_SHORT, NULL,
                                  meshlets & 0xffff);
        shaders->gpu->draws++;
    }
}

/* By blits, since only those may change the size of channels. */
static void copy_levels(trn_gpu *gpu, const trn_texture *from, int first, int count,
                        const trn_texture *to, int layer)
{
    const trn_gl *gl = &gpu->gl;
    gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, to->name, 0, layer);
    trn_texture_make_mipmaps(gpu, from);
    for (int level = 0; level < count; level++) {
        const int width = to->width >> level, height = to->height >> level;
        gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 from->name, first + level);
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, to->name, level,
                                    layer);
        gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                            GL_NEAREST);
    }
}

void trn_oven_keep_paint(const trn_oven *oven, trn_gpu *gpu, const trn_library *library, int layer)
{
    trn_guard guard;
    trn_guard_enter(&guard, gpu, TRN_GUARD_DRAW, true);
    const target saved = save_target(&gpu->gl);
    set_target(&gpu->gl,
               (target){(GLint)oven->drawing, (GLint)oven->reading, .depth_range = {0, 1}});
    int levels = 1;
    while (library->paints.width >> levels)
        levels++;
    copy_levels(gpu, &oven->paint, 0, levels, &library->paints, layer);
    set_target(&gpu->gl, saved);
    trn_guard_leave(&guard, gpu);
}

terrain_result trn_oven_bake(const trn_oven *oven, trn_shaders *shaders, const trn_library *library,
                             const trn_shape *shape, terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    const trn_gl *gl = &gpu->gl;
    TRN_TRY(trn_shaders_use(shaders, &trn_bake_shader, TERRAIN_PASS_FORWARD, error));
    trn_guard guard;
    trn_guard_enter(&guard, gpu, TRN_GUARD_DRAW, true);
    const target saved = save_target(gl);
    set_target(gl, (target){(GLint)oven->drawing, (GLint)oven->reading, .depth_range = {0, 1}});
    clear(oven, gl);
    gl->BindVertexArray(library->vertex_array);
    gl->BindVertexBuffer(0, library->numbers.name, 0, sizeof(uint32_t));
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &library->geometry);
    trn_texture_bind(gpu, TRN_UNIT_OWN_2, library->list_textures[shape->list]);
    for (int frame = 0; frame < 2 * TRN_IMPOSTOR_ROWS; frame++)
        draw_frame(oven, shaders, shape, frame % 2, frame / 2);
    const int levels = count_levels(library->plan.texture_size);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, 0, 0);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    copy_levels(gpu, &oven->colors, 1, levels, &library->impostor_colors, shape->layer);
    copy_levels(gpu, &oven->shapes, 2, levels - 1, &library->impostor_shapes, shape->layer);
    set_target(gl, saved);
    trn_guard_leave(&guard, gpu);
    return TERRAIN_OK;
}
