#include "gpu/shaders.h"

#include <string.h>

trn_variant trn_shaders_variant(const trn_shaders *shaders, const trn_shader *shader)
{
    const trn_hooks *hooks = shaders->hooks;
    trn_variant variant = shaders->variant;
    if (!shader->reads_recipe && !variant.direct)
        variant.features = 0;
    else if (hooks->texts[TRN_HOOK_HEIGHT])
        variant.height_hook = hooks->height_edition;
    if (!shader->compute) {
        variant.surface_hooks = hooks->surface_edition;
        variant.hooked = trn_hooks_on_surfaces(hooks);
        return variant;
    }
    variant.show = variant.pictures = 0;
    if (!shader->lights)
        variant.shading = variant.output = 0;
    return variant;
}

void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text)
{
    trn_text_format(text,
                    "#define TRN_FEATURES %d\n#define TRN_DIRECT %d\n#define TRN_CHUNK_CELLS %d\n"
                    "#define TRN_NORMAL_SHIFT %d\n#define TRN_SHADING %d\n#define TRN_OUTPUT %d\n"
                    "#define TRN_SHOW %d\n#define TRN_SHADOWS %d\n#define TRN_PICTURES %d\n"
                    "#define TRN_HOOKED %d\n",
                    variant->features, variant->direct, variant->chunk_cells, variant->normal_shift,
                    variant->shading, variant->output, variant->show, variant->shadows,
                    variant->pictures, variant->hooked);
    if (!variant->height_hook)
        return;
    uint32_t bits[2]; /* exact, and free of the locale */
    memcpy(bits, hooks->height_range, sizeof bits);
    trn_text_format(text, "#define TRN_HOOK_RANGE uvec2(%uu, %uu)\n", (unsigned)bits[0],
                    (unsigned)bits[1]);
}

static terrain_result build(const trn_shaders *shaders, trn_built_shader *built,
                            terrain_error *error)
{
    const trn_shader *shader = built->shader;
    trn_text defines = {.allocator = &shaders->gpu->allocator};
    trn_variant_define(&built->variant, shaders->hooks, &defines);
    trn_text_format(&defines, "#define TRN_PASS %d\n%s", (int)built->pass,
                    shader->defines ? shader->defines : "");
    trn_override overrides[TRN_HOOK_COUNT + 1];
    trn_hooks_list(shaders->hooks, overrides);
    const trn_program_plan plan = {shader->compute, shader->vertex, shader->fragment,
                                   defines.characters, overrides};
    terrain_result result = TERRAIN_ERROR_MEMORY;
    if (defines.failed)
        trn_error_set(error, result, "out of memory for a shader's macros");
    else
        result = trn_program_create(shaders->gpu, plan, &built->program, error);
    trn_text_free(&defines);
    return result;
}

terrain_result trn_shaders_try(const trn_shaders *shaders, const trn_hooks *hooks,
                               const trn_shader *shader, terrain_pass pass, terrain_error *error)
{
    trn_shaders trial = {.gpu = shaders->gpu, .variant = shaders->variant, .hooks = hooks};
    trial.variant.show = TERRAIN_SHOW_SHADED; /* the others call no hook */
    trn_built_shader built = {shader, pass, .variant = trn_shaders_variant(&trial, shader)};
    TRN_TRY(build(&trial, &built, error));
    trn_program_destroy(trial.gpu, &built.program);
    return TERRAIN_OK;
}

terrain_result trn_shaders_prepare(trn_shaders *shaders, const trn_shader *shader,
                                   terrain_pass pass, terrain_error *error)
{
    size_t index = 0;
    while (index < shaders->count &&
           (shaders->built[index].shader != shader || shaders->built[index].pass != pass))
        index++;
    if (index == TRN_COUNT(shaders->built))
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the renderer has too many programs");

    trn_built_shader *known = &shaders->built[index];
    const trn_variant variant = trn_shaders_variant(shaders, shader);
    if (!known->program || memcmp(&known->variant, &variant, sizeof variant) != 0) {
        trn_built_shader wanted = {shader, pass, .variant = variant};
        TRN_TRY(build(shaders, &wanted, error));
        const trn_gl *gl = &shaders->gpu->gl;
        trn_uniforms_find(gl, wanted.program, shaders->view_uniforms, &wanted.view_places);
        trn_uniforms_find(gl, wanted.program, shader->uniforms, &wanted.own_places);
        trn_program_destroy(shaders->gpu, &known->program);
        *known = wanted;
        shaders->count += index == shaders->count;
    }
    shaders->current = known;
    return TERRAIN_OK;
}

terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error)
{
    TRN_TRY(trn_shaders_prepare(shaders, shader, pass, error));
    const trn_built_shader *known = shaders->current;
    shaders->gpu->gl.UseProgram(known->program);
    if (shaders->view)
        trn_uniforms_send(&shaders->gpu->gl, &known->view_places, shaders->view);
    const trn_hooks *hooks = shaders->hooks;
    if (hooks->set_uniforms && (known->variant.surface_hooks || known->variant.height_hook))
        hooks->set_uniforms(known->program, hooks->user);
    return TERRAIN_OK;
}

void trn_shaders_send(const trn_shaders *shaders, const void *values)
{
    trn_uniforms_send(&shaders->gpu->gl, &shaders->current->own_places, values);
}

void trn_shaders_destroy(trn_shaders *shaders)
{
    while (shaders->count)
        trn_program_destroy(shaders->gpu, &shaders->built[--shaders->count].program);
}
