#include "water/water.h"

const trn_shader trn_water_shader = {.vertex = "water/water.vert", .fragment = "water/water.frag"};

terrain_result trn_water_draw(trn_field *field, const trn_selection *selection, bool reversed_depth,
                              uint32_t *triangles, terrain_error *error)
{
    if (selection->flooded.count == 0)
        return TERRAIN_OK;
    TRN_TRY(trn_shaders_use(field->shaders, &trn_water_shader, TERRAIN_PASS_FORWARD, error));
    const trn_gl *gl = &field->gpu->gl;
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    /* Water always wins a close depth test, and is invisible where it should have lost. */
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(0.0f, reversed_depth ? 8.0f : -8.0f);
    *triangles += trn_mesh_draw(&field->mesh, field->gpu, selection->flooded, false);
    return TERRAIN_OK;
}
