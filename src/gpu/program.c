#include "gpu/program.h"

#include "gpu/binaries.h"
#include "gpu/lazy.h"
#include "world/digest.h"

#define GL_COMPLETION_STATUS_KHR 0x91B1

/* Then a program is waited for. At one poll a frame that is 17 s. A loading loop that draws nothing
 * gets there in a moment, and would otherwise spin, and run into any limit on its updates. */
#define MOST_POLLS 1000

static terrain_result assemble(const trn_gpu *gpu, const trn_program_plan *plan, bool fragment,
                               const char *file, trn_text *text, terrain_error *error)
{
    trn_text_format(text, "#version %s\n#define TERRAIN_FRAGMENT_STAGE %d\n%s%s",
                    gpu->desktop ? "430 core" : "310 es", fragment,
                    gpu->multiplies_wide ? "#define TRN_WIDE_MULTIPLY\n" : "",
                    plan->preamble ? plan->preamble : "");
    trn_expansion expansion = {.text = text, .overrides = plan->overrides};
    TRN_TRY(trn_source_expand(&expansion, "common/dialect.glsl", error));
    return trn_source_expand(&expansion, file, error);
}

static void compile_and_link(const trn_gpu *gpu, const trn_text texts[2], trn_program *program)
{
    const trn_gl *gl = &gpu->gl;
    const GLenum kinds[] = {program->files[1] ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER,
                            GL_FRAGMENT_SHADER};
    for (int i = 0; i < 2 && program->files[i]; i++) {
        const char *characters = texts[i].characters;
        program->stages[i] = gl->CreateShader(kinds[i]);
        gl->ShaderSource(program->stages[i], 1, &characters, NULL);
        gl->CompileShader(program->stages[i]);
        gl->AttachShader(program->name, program->stages[i]);
        gl->DeleteShader(program->stages[i]); /* it lasts while it is attached */
    }
    if (gpu->program_cache.store)
        gl->ProgramParameteri(program->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    gl->LinkProgram(program->name);
}

terrain_result trn_program_begin(trn_gpu *gpu, trn_program_plan plan, trn_program *program,
                                 terrain_error *error)
{
    *program = (trn_program){.files = {plan.compute ? plan.compute : plan.vertex, plan.fragment},
                             .key = gpu->driver_digest};
    trn_text texts[2] = {{.allocator = &gpu->allocator}, {.allocator = &gpu->allocator}};
    terrain_result result = TERRAIN_OK;
    for (int i = 0; i < 2 && program->files[i] && result == TERRAIN_OK; i++) {
        result = assemble(gpu, &plan, i == 1, program->files[i], &texts[i], error);
        if (result == TERRAIN_OK && gpu->program_cache.store)
            program->key = trn_digest_text(program->key, texts[i].characters);
    }
    if (result == TERRAIN_OK) {
        program->name = gpu->gl.CreateProgram();
        if (!trn_binary_load(gpu, program->key, program->name))
            compile_and_link(gpu, texts, program);
    } else {
        *program = (trn_program){0};
    }
    trn_text_free(&texts[0]);
    trn_text_free(&texts[1]);
    return result;
}

bool trn_program_is_busy(const trn_gpu *gpu, trn_program *program)
{
    GLint complete = GL_TRUE;
    if (gpu->compiles_in_parallel && !program->finished && program->polls++ < MOST_POLLS)
        gpu->gl.GetProgramiv(program->name, GL_COMPLETION_STATUS_KHR, &complete);
    return !complete;
}

/* Blames the first stage that did not compile, or else the link. */
static terrain_result explain_failure(const trn_gl *gl, const trn_program *program,
                                      terrain_error *error)
{
    char log[sizeof error->message] = "", explained[sizeof log];
    const char *file = program->files[0];
    GLint compiled = GL_TRUE;
    for (int i = 0; i < 2 && program->stages[i] && compiled; i++) {
        gl->GetShaderiv(program->stages[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(program->stages[i], sizeof log, NULL, log);
            file = program->files[i];
        }
    }
    if (compiled)
        gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
    trn_source_explain(log, explained, sizeof explained);
    return TRN_FAIL(error, TERRAIN_ERROR_SHADER, "%s does not %s: %.900s", file,
                    compiled ? "link" : "compile", explained);
}

terrain_result trn_program_finish(trn_gpu *gpu, trn_program *program, terrain_error *error)
{
    GLint linked = GL_FALSE;
    gpu->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        const terrain_result result = explain_failure(&gpu->gl, program, error);
        trn_program_abandon(gpu, program);
        return result;
    }
    if (program->stages[0])
        trn_binary_store(gpu, program->key, program->name);
    trn_lazy_finish_program(gpu, program->name, !program->files[1]);
    program->finished = true;
    return TERRAIN_OK;
}

void trn_program_abandon(trn_gpu *gpu, trn_program *program)
{
    trn_program_destroy(gpu, &program->name);
    *program = (trn_program){0};
}

terrain_result trn_program_create(trn_gpu *gpu, trn_program_plan plan, GLuint *program,
                                  terrain_error *error)
{
    trn_program built;
    *program = 0;
    TRN_TRY(trn_program_begin(gpu, plan, &built, error));
    TRN_TRY(trn_program_finish(gpu, &built, error));
    *program = built.name;
    return TERRAIN_OK;
}

void trn_program_destroy(trn_gpu *gpu, GLuint *program)
{
    if (*program && !gpu->lost)
        gpu->gl.DeleteProgram(*program);
    *program = 0;
}
