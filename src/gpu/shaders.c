#include "gpu/shaders.h"

#include <string.h>

/* Four qualities in three passes need about 150. An editor that keeps changing the recipe or the
 * hooks would add more without end, so beyond this the longest unused go. */
enum {
    MOST_PROGRAMS = 384
};

struct trn_built_shader {
    trn_built_shader *older;
    const trn_shader *shader;
    terrain_pass pass;
    trn_variant variant;
    trn_program program;
    size_t view_places, own_places;
    trn_uniform_place places[]; /* the view's, then its own */
};

trn_variant trn_variant_for(trn_variant variant, const trn_hooks *hooks, const trn_shader *shader)
{
    if (shader->standalone)
        variant.direct = variant.chunk_cells = variant.normal_shift = 0;
    if (!shader->reads_recipe && !variant.direct)
        variant.features = variant.kinds = 0;
    else if (hooks->texts[TRN_HOOK_HEIGHT])
        variant.height_hook = hooks->height_edition;
    if (!shader->compute) {
        variant.surface_hooks = hooks->surface_edition;
        variant.hooked = trn_hooks_on_surfaces(hooks);
        return variant;
    }
    variant.show = variant.pictures = 0;
    if (!shader->lights)
        variant.shading = variant.output = variant.motion = 0;
    return variant;
}

void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text)
{
    const struct {
        const char *name;
        int value;
    } macros[] = {
        {"FEATURES", variant->features},
        {"KINDS", variant->kinds},
        {"DIRECT", variant->direct},
        {"CHUNK_CELLS", variant->chunk_cells},
        {"NORMAL_SHIFT", variant->normal_shift},
        {"SHADING", variant->shading},
        {"OUTPUT", variant->output},
        {"SHOW", variant->show},
        {"SHADOWS", variant->shadows},
        {"PICTURES", variant->pictures},
        {"MOTION", variant->motion},
        {"HOOKED", variant->hooked},
    };
    for (size_t i = 0; i < TRN_COUNT(macros); i++)
        trn_text_format(text, "#define TRN_%s %d\n", macros[i].name, macros[i].value);
    if (!variant->height_hook)
        return;
    uint32_t bits[2]; /* exact, and free of the locale */
    memcpy(bits, hooks->height_range, sizeof bits);
    trn_text_format(text, "#define TRN_HOOK_RANGE uvec2(%uu, %uu)\n", (unsigned)bits[0],
                    (unsigned)bits[1]);
}

static terrain_result begin(const trn_programs *programs, const trn_hooks *hooks,
                            trn_built_shader *built, terrain_error *error)
{
    const trn_shader *shader = built->shader;
    trn_text preamble = {.allocator = &programs->gpu->allocator};
    trn_variant_define(&built->variant, hooks, &preamble);
    trn_text_format(&preamble, "#define TRN_PASS %d\n%s", (int)built->pass,
                    shader->defines ? shader->defines : "");
    trn_uniforms_declare(programs->groups, "uniform", &preamble);
    trn_uniforms_declare((const trn_uniform_group *[]){shader->uniforms, NULL}, "uniform",
                         &preamble);
    trn_override overrides[TRN_HOOK_COUNT + 2] = {0};
    trn_hooks_list(hooks, overrides);
    if (shader->stand_in)
        overrides[TRN_HOOK_COUNT] = *shader->stand_in;

    const trn_program_plan plan = {shader->compute, shader->vertex, shader->fragment,
                                   preamble.characters, overrides};
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (preamble.failed)
        trn_error_set(error, result, "out of memory for a shader's macros");
    else
        result = trn_program_begin(programs->gpu, plan, &built->program, error);
    trn_text_free(&preamble);
    return result;
}

static terrain_result finish(const trn_programs *programs, trn_built_shader *built,
                             terrain_error *error)
{
    TRN_TRY(trn_program_finish(programs->gpu, &built->program, error));
    const trn_gl *gl = &programs->gpu->gl;
    const GLuint name = built->program.name;
    built->view_places = trn_uniforms_find(gl, name, programs->groups, built->places);
    built->own_places =
        trn_uniforms_find(gl, name, (const trn_uniform_group *[]){built->shader->uniforms, NULL},
                          built->places + built->view_places);
    return TERRAIN_OK;
}

terrain_result trn_shaders_try(const trn_shaders *shaders, const trn_hooks *hooks,
                               const trn_shader *shader, terrain_pass pass, terrain_error *error)
{
    trn_built_shader trial = {.shader = shader, .pass = pass};
    trial.variant = trn_variant_for(shaders->variant, hooks, shader);
    trial.variant.show = TERRAIN_SHOW_SHADED; /* the others call no hook */
    TRN_TRY(begin(shaders->programs, hooks, &trial, error));
    TRN_TRY(trn_program_finish(shaders->gpu, &trial.program, error));
    trn_program_abandon(shaders->gpu, &trial.program);
    return TERRAIN_OK;
}

static void drop(trn_programs *programs, trn_built_shader **link)
{
    trn_built_shader *built = *link;
    *link = built->older;
    trn_program_abandon(programs->gpu, &built->program);
    trn_free(&programs->gpu->allocator, built);
}

/* Finds the shader's entry, or adds an empty one, and moves it to the head of the list. The few
 * that a frame uses therefore stay at the head, and are found at once. */
static terrain_result find(const trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                           terrain_error *error)
{
    trn_programs *programs = shaders->programs;
    const trn_variant variant = trn_variant_for(shaders->variant, programs->hooks, shader);
    trn_built_shader **link = &programs->latest;
    for (int count = 1; *link; link = &(*link)->older, count++) {
        if ((*link)->shader == shader && (*link)->pass == pass &&
            memcmp(&(*link)->variant, &variant, sizeof variant) == 0)
            break;
        if (count == MOST_PROGRAMS) {
            drop(programs, link);
            break;
        }
    }
    trn_built_shader *built = *link;
    if (built) {
        *link = built->older;
    } else {
        const size_t places =
            trn_uniforms_count(programs->groups) +
            trn_uniforms_count((const trn_uniform_group *[]){shader->uniforms, NULL});
        built = trn_allocate(&programs->gpu->allocator, 1,
                             sizeof *built + places * sizeof *built->places, error);
        if (!built)
            return TERRAIN_ERROR_MEMORY;
        *built = (trn_built_shader){.shader = shader, .pass = pass, .variant = variant};
    }
    built->older = programs->latest;
    programs->latest = built;
    return TERRAIN_OK;
}

terrain_result trn_shaders_prepare(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, terrain_error *error)
{
    TRN_TRY(find(shaders, shader, pass, error));
    trn_programs *programs = shaders->programs;
    trn_built_shader *built = programs->latest;
    if (!built->program.name)
        TRN_TRY(begin(programs, programs->hooks, built, error));
    return built->program.finished ? TERRAIN_OK : finish(programs, built, error);
}

terrain_result trn_shaders_advance(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, trn_build_step *step, terrain_error *error)
{
    TRN_TRY(find(shaders, shader, pass, error));
    trn_programs *programs = shaders->programs;
    trn_built_shader *built = programs->latest;
    step->total++;
    /* Even a driver with threads may parse the text on the caller's, so one begins in a step. */
    if (!built->program.name && !step->worked) {
        step->worked = true;
        TRN_TRY(begin(programs, programs->hooks, built, error));
    }
    if (built->program.name && !built->program.finished &&
        !trn_program_is_busy(programs->gpu, &built->program))
        TRN_TRY(finish(programs, built, error));
    step->ready += built->program.finished;
    return TERRAIN_OK;
}

terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error)
{
    TRN_TRY(trn_shaders_prepare(shaders, shader, pass, error));
    const trn_built_shader *built = shaders->current = shaders->programs->latest;
    shaders->gpu->gl.UseProgram(built->program.name);
    if (shaders->values)
        trn_uniforms_send(&shaders->gpu->gl, built->places, built->view_places, shaders->values);
    const trn_hooks *hooks = shaders->programs->hooks;
    if (hooks->set_uniforms && (built->variant.surface_hooks || built->variant.height_hook))
        hooks->set_uniforms(built->program.name, hooks->user);
    return TERRAIN_OK;
}

void trn_shaders_send(const trn_shaders *shaders, const void *values)
{
    const trn_built_shader *built = shaders->current;
    trn_uniforms_send(&shaders->gpu->gl, built->places + built->view_places, built->own_places,
                      values);
}

void trn_programs_trim(trn_programs *programs, const trn_shaders *shaders)
{
    for (trn_built_shader **link = &programs->latest; *link;) {
        trn_variant used = {0};
        if (shaders)
            used = trn_variant_for(shaders->variant, programs->hooks, (*link)->shader);
        if (shaders && memcmp(&used, &(*link)->variant, sizeof used) == 0)
            link = &(*link)->older;
        else
            drop(programs, link);
    }
}
