/* The trial of 32-bit arithmetic in vertex and compute shaders: see shaders/check/precision.glsl.
 * If it fails, so will the trials of heights, and this one says why. */
#include "check/trial.h"

#include "gpu/program.h"

enum {
    ALL_PROPERTIES = 7
};

static void use_program(const trn_gl *gl, GLuint program)
{
    gl->UseProgram(program);
    gl->Uniform1f(0, 0x1.00001p0f);
    gl->Uniform1i(1, 0x12345679);
}

static terrain_result ask_vertex_stage(trn_stage *stage, uint32_t *answer, terrain_error *error)
{
    const trn_gl *gl = &stage->gpu.gl;
    const trn_program_plan plan = {.vertex = "check/precision.vert",
                                   .fragment = "check/precision.frag"};
    GLuint program, vertex_array;
    TRN_TRY(trn_program_create(&stage->gpu, plan, &program, error));
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    use_program(gl, program);
    trn_stage_clear(stage);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    trn_stage_read(stage);
    *answer = trn_pixel_covered(stage->pixels[0]) ? stage->pixels[0].red : 0;
    trn_vertex_array_destroy(&stage->gpu, &vertex_array);
    trn_program_destroy(&stage->gpu, &program);
    return TERRAIN_OK;
}

static terrain_result dispatch(trn_gpu *gpu, GLuint program, uint32_t *answer, terrain_error *error)
{
    const trn_gl *gl = &gpu->gl;
    trn_buffer buffer;
    *answer = 0;
    TRN_TRY(trn_buffer_create(gpu, "the self-check's answer", sizeof *answer, answer,
                              GL_STREAM_READ, &buffer, error));
    use_program(gl, program);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name);
    gl->DispatchCompute(1, 1, 1);
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const uint32_t *mapped =
        gl->MapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof *mapped, GL_MAP_READ_BIT);
    if (mapped) {
        *answer = *mapped;
        gl->UnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    }
    trn_buffer_destroy(gpu, &buffer);
    return TERRAIN_OK;
}

static terrain_result ask_compute_stage(trn_gpu *gpu, uint32_t *answer, terrain_error *error)
{
    const trn_program_plan plan = {.compute = "check/precision.comp"};
    GLuint program;
    TRN_TRY(trn_program_create(gpu, plan, &program, error));
    trn_guard guard;
    trn_guard_enter(&guard, gpu, TRN_GUARD_COMPUTE, true);
    const terrain_result result = dispatch(gpu, program, answer, error);
    trn_guard_leave(&guard, gpu);
    trn_program_destroy(gpu, &program);
    return result;
}

static const char *describe(uint32_t answer)
{
    return !(answer & 1)   ? "lose a float's bits in a struct"
           : !(answer & 2) ? "lose an integer's bits in a struct"
           : !(answer & 4) ? "get a 64-bit product wrong"
                           : "keep 32 bits";
}

static terrain_result judge(trn_stage *stage, terrain_check_trial *result, terrain_error *error)
{
    uint32_t vertex, compute;
    TRN_TRY(ask_vertex_stage(stage, &vertex, error));
    TRN_TRY(ask_compute_stage(&stage->gpu, &compute, error));
    return TRN_CONCLUDE(result, vertex == ALL_PROPERTIES && compute == ALL_PROPERTIES,
                        "vertex shaders %s; compute shaders %s", describe(vertex),
                        describe(compute));
}

const trn_trial trn_precision_trial = {"precision", 0, NULL, judge};
