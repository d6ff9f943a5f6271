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
    if (shader->compute)
        variant.shading = variant.output = variant.show = variant.pictures = 0;
    else
        variant.surface_hooks = hooks->surface_edition;
    return variant;
}

void trn_variant_define(const trn_variant *variant, const trn_hooks *hooks, trn_text *text)
{
    trn_text_format(text,
                    "#define TRN_FEATURES %d\n#define TRN_DIRECT %d\n#define TRN_CHUNK_CELLS %d\n"
                    "#define TRN_NORMAL_SHIFT %d\n#define TRN_SHADING %d\n#define TRN_OUTPUT %d\n"
                    "#define TRN_SHOW %d\n#define TRN_SHADOWS %d\n#define TRN_PICTURES %d\n",
                    variant->features, variant->direct, variant->chunk_cells, variant->normal_shift,
                    variant->shading, variant->output, variant->show, variant->shadows,
                    variant->pictures);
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
    trn_text_format(&defines, "#define TRN_PASS %d\n#define TRN_HOLES %d\n", (int)built->pass,
                    shader->holes);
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
    trn_built_shader built = {shader, pass, trn_shaders_variant(&trial, shader), 0};
    TRN_TRY(build(&trial, &built, error));
    trn_program_destroy(trial.gpu, &built.program);
    return TERRAIN_OK;
}

terrain_result trn_shaders_use(trn_shaders *shaders, const trn_shader *shader, terrain_pass pass,
                               terrain_error *error)
{
    size_t index = 0;
    while (index < shaders->count &&
           (shaders->built[index].shader != shader || shaders->built[index].pass != pass))
        index++;
    if (index == TRN_COUNT(shaders->built))
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the renderer has too many programs");

    trn_built_shader *known = &shaders->built[index];
    trn_built_shader wanted = {shader, pass, trn_shaders_variant(shaders, shader), 0};
    if (!known->program || memcmp(&known->variant, &wanted.variant, sizeof wanted.variant) != 0) {
        TRN_TRY(build(shaders, &wanted, error));
        trn_program_destroy(shaders->gpu, &known->program);
        *known = wanted;
        shaders->count += index == shaders->count;
    }
    shaders->gpu->gl.UseProgram(known->program);
    const trn_hooks *hooks = shaders->hooks;
    if (hooks->set_uniforms && (wanted.variant.surface_hooks || wanted.variant.height_hook))
        hooks->set_uniforms(known->program, hooks->user);
    return TERRAIN_OK;
}

void trn_shaders_destroy(trn_shaders *shaders)
{
    while (shaders->count)
        trn_program_destroy(shaders->gpu, &shaders->built[--shaders->count].program);
}
