#include "gpu/program.h"

static terrain_result fail_with_log(const char *name, const char *step, const char *log,
                                    terrain_error *error)
{
    char explained[sizeof error->message];
    trn_source_explain(log, explained, sizeof explained);
    return TRN_FAIL(error, TERRAIN_ERROR_SHADER, "%s does not %s: %.900s", name, step, explained);
}

static terrain_result assemble(const trn_gpu *gpu, const trn_program_plan *plan, GLenum stage,
                               const char *name, trn_text *text, terrain_error *error)
{
    trn_text_format(text, "#version %s\n#define TERRAIN_FRAGMENT_STAGE %d\n%s",
                    gpu->desktop ? "430 core" : "310 es", stage == GL_FRAGMENT_SHADER,
                    plan->defines ? plan->defines : "");
    trn_expansion expansion = {.text = text, .overrides = plan->overrides};
    TRN_TRY(trn_source_expand(&expansion, "common/dialect.glsl", error));
    return trn_source_expand(&expansion, name, error);
}

static terrain_result attach_stage(trn_gpu *gpu, const trn_program_plan *plan, GLuint program,
                                   GLenum stage, const char *name, terrain_error *error)
{
    const trn_gl *gl = &gpu->gl;
    trn_text text = {.allocator = &gpu->allocator};
    terrain_result result = assemble(gpu, plan, stage, name, &text, error);
    if (result == TERRAIN_OK) {
        const GLuint shader = gl->CreateShader(stage);
        const char *characters = text.characters;
        gl->ShaderSource(shader, 1, &characters, NULL);
        gl->CompileShader(shader);
        GLint compiled = GL_FALSE;
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (compiled) {
            gl->AttachShader(program, shader);
        } else {
            char log[sizeof error->message] = "";
            gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
            result = fail_with_log(name, "compile", log, error);
        }
        gl->DeleteShader(shader);
    }
    trn_text_free(&text);
    return result;
}

static terrain_result build(trn_gpu *gpu, const trn_program_plan *plan, GLuint program,
                            terrain_error *error)
{
    if (plan->compute) {
        TRN_TRY(attach_stage(gpu, plan, program, GL_COMPUTE_SHADER, plan->compute, error));
    } else {
        TRN_TRY(attach_stage(gpu, plan, program, GL_VERTEX_SHADER, plan->vertex, error));
        TRN_TRY(attach_stage(gpu, plan, program, GL_FRAGMENT_SHADER, plan->fragment, error));
    }
    gpu->gl.LinkProgram(program);
    GLint linked = GL_FALSE;
    gpu->gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return TERRAIN_OK;
    char log[sizeof error->message] = "";
    gpu->gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    return fail_with_log(plan->compute ? plan->compute : plan->vertex, "link", log, error);
}

terrain_result trn_program_create(trn_gpu *gpu, trn_program_plan plan, GLuint *program,
                                  terrain_error *error)
{
    *program = gpu->gl.CreateProgram();
    const terrain_result result = build(gpu, &plan, *program, error);
    if (result != TERRAIN_OK)
        trn_program_destroy(gpu, program);
    return result;
}

void trn_program_destroy(trn_gpu *gpu, GLuint *program)
{
    if (*program && !gpu->lost)
        gpu->gl.DeleteProgram(*program);
    *program = 0;
}
