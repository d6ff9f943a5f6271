#include "gpu/shaders.h"

#include <stdio.h>
#include <string.h>

/* Leaves out what the shader does not depend on, so that a change there does not rebuild it. */
static trn_variant variant_for(const trn_shaders *shaders, const trn_shader *shader)
{
    trn_variant variant = shaders->variant;
    if (!shader->reads_recipe && !variant.direct)
        variant.features = 0;
    if (shader->compute)
        variant.shading = variant.output = variant.show = variant.pictures = 0;
    return variant;
}

static terrain_result build(const trn_shaders *shaders, trn_built_shader *built,
                            terrain_error *error)
{
    const trn_variant *variant = &built->variant;
    const trn_shader *shader = built->shader;
    char defines[512];
    snprintf(defines, sizeof defines,
             "#define TRN_FEATURES %d\n#define TRN_DIRECT %d\n#define TRN_CHUNK_CELLS %d\n"
             "#define TRN_NORMAL_SHIFT %d\n#define TRN_SHADING %d\n#define TRN_OUTPUT %d\n"
             "#define TRN_SHOW %d\n#define TRN_SHADOWS %d\n#define TRN_PICTURES %d\n"
             "#define TRN_PASS %d\n#define TRN_HOLES %d\n",
             variant->features, variant->direct, variant->chunk_cells, variant->normal_shift,
             variant->shading, variant->output, variant->show, variant->shadows, variant->pictures,
             (int)built->pass, shader->holes);
    const trn_program_plan plan = {shader->compute, shader->vertex, shader->fragment, defines,
                                   shaders->overrides};
    return trn_program_create(shaders->gpu, plan, &built->program, error);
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
    trn_built_shader wanted = {shader, pass, variant_for(shaders, shader), 0};
    if (!known->program || memcmp(&known->variant, &wanted.variant, sizeof wanted.variant) != 0) {
        TRN_TRY(build(shaders, &wanted, error));
        trn_program_destroy(shaders->gpu, &known->program);
        *known = wanted;
        shaders->count += index == shaders->count;
    }
    shaders->gpu->gl.UseProgram(known->program);
    return TERRAIN_OK;
}

void trn_shaders_destroy(trn_shaders *shaders)
{
    while (shaders->count)
        trn_program_destroy(shaders->gpu, &shaders->built[--shaders->count].program);
}
