/* Wood and stone come first, since they discard nothing and so keep early depth tests. Then come
 * leaves, each kind with a game's model, and the impostors, which lie behind all those. */
#include "objects/draw.h"

#define DRAW_UNIFORMS(ONE, MANY)                                                                   \
    ONE(highp, vec4, eye)                                                                          \
    ONE(highp, vec4, dabs) /* their repeats over a frame, their mip level, their reach in v */     \
    ONE(highp, int, first_impostor)  /* among the objects that were placed */                      \
    ONE(mediump, float, least_edge)  /* that is drawn */                                           \
    ONE(mediump, float, least_alpha) /* that is written */

TRN_UNIFORM_STRUCT(draw_values, DRAW_UNIFORMS);
static const trn_uniform_group draw_uniforms = TRN_UNIFORM_GROUP("trn_draw_", DRAW_UNIFORMS);

#define DRAWN(name)                                                                                \
    .vertex = "objects/" name ".vert", .fragment = "objects/" name ".frag",                        \
    .uniforms = &draw_uniforms, .passes = TRN_ALL_PASSES, .standalone = true,                      \
    .wanted = trn_world_has_objects

const trn_shader trn_solid_shader = {DRAWN("mesh"), .defines = "#define TRN_SOLID\n",
                                     .calls_hooks = true};
const trn_shader trn_leaf_shader = {DRAWN("mesh")};
const trn_shader trn_model_shader = {DRAWN("mesh"), .defines = "#define TRN_MODEL\n"};
const trn_shader trn_impostor_shader = {DRAWN("impostor")};

#define DAB_SIZE 0.9f  /* in an impostor's texels */
#define DAB_REACH 2.6f /* the same: from the least of their offsets to the greatest */

static void describe_dabs(int texture_size, vec4 dabs)
{
    const float repeats = (float)texture_size / (DAB_SIZE * TRN_DABS);
    trn_vec4_set(dabs, 0.125f * repeats, trn_row_start(1.0f) * repeats, log2f(repeats),
                 DAB_REACH / (float)texture_size);
}

static void draw_list(trn_gpu *gpu, int list)
{
    const size_t offset = (size_t)list * sizeof(trn_draw_command);
    gpu->gl.DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (const void *)offset);
    gpu->draws++;
}

terrain_result trn_objects_draw(const trn_context *context, const trn_frame *frame,
                                const trn_library *library, const trn_object_culling *culling,
                                terrain_error *error)
{
    trn_shaders *shaders = context->shaders;
    trn_gpu *gpu = context->gpu;
    const trn_gl *gl = &gpu->gl;
    const terrain_pass pass = frame->view->pass;
    GLint samples = 0;
    if (pass == TERRAIN_PASS_FORWARD)
        gl->GetIntegerv(GL_SAMPLES, &samples);
    const bool soft = samples > 1;
    draw_values values = {.first_impostor = culling->room.meshes,
                          .least_edge = soft ? 0.1f : 0.5f,
                          .least_alpha = soft ? 0.0f : 1.0f};
    trn_object_eye(frame, values.eye);
    describe_dabs(library->plan.texture_size, values.dabs);

    gl->BindVertexArray(library->vertex_array);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, culling->work.name);
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &library->geometry);
    trn_texture_bind(gpu, TRN_UNIT_OWN_1, &culling->placed);
    for (int list = 0; list < library->list_count; list++) {
        if (!library->list_textures[list])
            continue;
        const bool solid = list == TRN_LIST_SOLID;
        const trn_shader *shader = solid                     ? &trn_solid_shader
                                   : list == TRN_LIST_LEAVES ? &trn_leaf_shader
                                                             : &trn_model_shader;
        TRN_TRY(trn_shaders_use(shaders, shader, pass, error));
        trn_shaders_send(shaders, &values);
        (solid ? gl->Enable : gl->Disable)(GL_CULL_FACE);
        (soft && !solid ? gl->Enable : gl->Disable)(GL_SAMPLE_ALPHA_TO_COVERAGE);
        trn_texture_bind(gpu, TRN_UNIT_OWN_2, library->list_textures[list]);
        gl->BindVertexBuffer(0, culling->instances.name,
                             (GLintptr)list * culling->room.meshlets * (GLintptr)sizeof(uint32_t),
                             sizeof(uint32_t));
        draw_list(gpu, list);
    }

    TRN_TRY(trn_shaders_use(shaders, &trn_impostor_shader, pass, error));
    trn_shaders_send(shaders, &values);
    if (library->list_textures[TRN_LIST_LEAVES])
        trn_texture_bind(gpu, TRN_UNIT_OWN_0, &library->paints);
    trn_texture_bind(gpu, TRN_UNIT_OWN_2, &library->impostor_colors);
    trn_texture_bind(gpu, TRN_UNIT_OWN_3, &library->impostor_shapes);
    gl->BindVertexBuffer(0, library->numbers.name, 0, sizeof(uint32_t));
    draw_list(gpu, TRN_MAX_LISTS);
    return TERRAIN_OK;
}
