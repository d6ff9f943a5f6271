#include "ground/ground.h"

static const trn_shader detail_shader = {.compute = "ground/details.comp"};
const trn_shader trn_ground_shader = {.vertex = "ground/ground.vert",
                                      .fragment = "ground/ground.frag"};
static const trn_shader holed_shader = {.vertex = "ground/ground.vert",
                                        .fragment = "ground/ground.frag",
                                        .defines = "#define TRN_HOLES\n"};

terrain_result trn_ground_make_detail(trn_ground *ground, trn_shaders *shaders, int material,
                                      terrain_error *error)
{
    TRN_TRY(trn_shaders_use(shaders, &detail_shader, 0, error));
    trn_image_bind(shaders->gpu, 0, &ground->details, GL_WRITE_ONLY);
    shaders->gpu->gl.Uniform1i(0, material);
    trn_dispatch(shaders->gpu, TRN_DETAIL_SIZE, TRN_DETAIL_SIZE, 1);
    return TERRAIN_OK;
}

terrain_result trn_ground_create(trn_ground *ground, trn_shaders *shaders, terrain_error *error)
{
    const trn_texture_plan plan = {"the materials",   GL_RGBA8,       TRN_DETAIL_SIZE,
                                   TRN_DETAIL_SIZE,   TRN_MATERIALS,  .filtered = true,
                                   .mipmapped = true, .repeats = true};
    TRN_TRY(trn_texture_create(shaders->gpu, plan, &ground->details, error));
    for (int material = 0; material < TRN_MATERIALS; material++)
        TRN_TRY(trn_ground_make_detail(ground, shaders, material, error));
    trn_texture_make_mipmaps(shaders->gpu, &ground->details);
    return TERRAIN_OK;
}

void trn_ground_destroy(trn_ground *ground, trn_gpu *gpu)
{
    trn_texture_destroy(gpu, &ground->details);
    trn_texture_destroy(gpu, &ground->pictures);
    trn_texture_destroy(gpu, &ground->overlay);
}

terrain_result trn_ground_draw(const trn_ground *ground, trn_field *field,
                               const trn_selection *selection, terrain_pass pass,
                               uint32_t *triangles, terrain_error *error)
{
    trn_gpu *gpu = field->gpu;
    trn_texture_bind(gpu, TRN_UNIT_DETAIL, &ground->details);
    trn_texture_bind(gpu, TRN_UNIT_PICTURE, &ground->pictures);
    trn_texture_bind(gpu, TRN_UNIT_PICTURE, &ground->overlay);
    gpu->gl.Enable(GL_CULL_FACE);
    for (int holed = 0; holed < 2; holed++) {
        const trn_patch_run patches = holed ? selection->holed : selection->solid;
        if (patches.count == 0)
            continue;
        TRN_TRY(trn_shaders_use(field->shaders, holed ? &holed_shader : &trn_ground_shader, pass,
                                error));
        *triangles += trn_mesh_draw(&field->mesh, gpu, patches, selection->skirts);
    }
    gpu->gl.Disable(GL_CULL_FACE);
    return TERRAIN_OK;
}
