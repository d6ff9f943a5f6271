/* The second half of a frame: draws only. */
#include "renderer/renderer.h"

#include "sky/sky.h"
#include "water/water.h"

static terrain_result check_updated(const trn_scene *scene, const terrain_view *view,
                                    terrain_error *error)
{
    if (view->slot >= scene->config.view_slots || !scene->slots[view->slot].updated)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.slot %u has not been updated: call terrain_renderer_update first",
                        (unsigned)view->slot);
    if ((unsigned)view->pass > TERRAIN_PASS_GBUFFER)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.pass is not a terrain_pass");
    const terrain_view *updated = &scene->slots[view->slot].view;
    bool same = view->reversed_depth == updated->reversed_depth &&
                view->zero_to_one_depth == updated->zero_to_one_depth;
    for (int i = 0; i < 16; i++)
        same = same && view->view[i] == updated->view[i] &&
               view->projection[i] == updated->projection[i] &&
               view->origin[i % 3] == updated->origin[i % 3];
    if (!same)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.origin, view.view or view.projection is NaN, or is not what slot %u "
                        "was updated with: update it again, or give each view its own slot",
                        (unsigned)view->slot);
    return TERRAIN_OK;
}

static void set_state(const trn_gl *gl, const terrain_view *view, bool mirrored)
{
    const GLboolean colored = view->pass != TERRAIN_PASS_DEPTH;
    gl->ColorMask(colored, colored, colored, colored);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(GL_TRUE);
    gl->DepthFunc(view->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    gl->CullFace(GL_BACK);
    gl->FrontFace(mirrored ? GL_CW : GL_CCW);
}

/* Near to far, so that early depth tests spare the costlier shaders behind. */
static terrain_result draw_layers(terrain_renderer *renderer, const terrain_view *view,
                                  uint32_t layers, terrain_error *error)
{
    trn_scene *scene = renderer->scene;
    const trn_slot *slot = &scene->slots[view->slot];
    uint32_t *triangles = &renderer->stats.ground_triangles;
    set_state(&renderer->gpu.gl, view, slot->selection.camera.mirrored);
    trn_slot_bind(scene, slot);
    if (layers & TERRAIN_LAYER_GRASS && scene->config.show == TERRAIN_SHOW_SHADED)
        TRN_TRY(trn_grass_draw(&slot->grass, &scene->shaders, view->pass, error));
    if (layers & TERRAIN_LAYER_GROUND)
        TRN_TRY(trn_ground_draw(&scene->ground, &scene->field, &slot->selection, view->pass,
                                triangles, error));
    if (view->pass != TERRAIN_PASS_FORWARD)
        return TERRAIN_OK;
    if (layers & TERRAIN_LAYER_SKY)
        TRN_TRY(trn_sky_draw(&scene->shaders, scene->empty_vertex_array, error));
    if (layers & TERRAIN_LAYER_WATER && scene->config.show == TERRAIN_SHOW_SHADED)
        TRN_TRY(trn_water_draw(&scene->field, &slot->selection, view->reversed_depth, triangles,
                               error));
    return TERRAIN_OK;
}

terrain_result terrain_renderer_draw(terrain_renderer *renderer, const terrain_view *view,
                                     uint32_t layers, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(view, error);
    TRN_TRY(check_updated(renderer->scene, view, error));
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_DRAW);
    const terrain_result result =
        draw_layers(renderer, view, layers & renderer->scene->config.layers, error);
    trn_guard_leave(&guard, &renderer->gpu);
    return result;
}
