/* The second half of a frame: draws only. */
#include "renderer/renderer.h"

static terrain_result check_updated(const trn_setup *setup, const terrain_view *view,
                                    terrain_error *error)
{
    if (view->slot >= setup->config.view_slots || !setup->slots[view->slot].updated)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "view.slot %u has not been updated: call terrain_renderer_update first",
                        (unsigned)view->slot);
    if ((unsigned)view->pass > TERRAIN_PASS_GBUFFER)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "view.pass is not a terrain_pass");
    const terrain_view *updated = &setup->slots[view->slot].view;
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

/* What each feature finds, whatever the one before it left. */
static void set_state(const trn_gl *gl, const terrain_view *view, bool mirrored)
{
    const GLboolean colored = view->pass != TERRAIN_PASS_DEPTH;
    gl->ColorMask(colored, colored, colored, colored);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(GL_TRUE);
    gl->DepthFunc(view->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    gl->CullFace(GL_BACK);
    gl->FrontFace(mirrored ? GL_CW : GL_CCW);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_POLYGON_OFFSET_FILL);
    gl->Disable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

static terrain_result draw_layers(terrain_renderer *renderer, const terrain_view *view,
                                  uint32_t layers, terrain_error *error)
{
    trn_setup *setup = renderer->setup;
    const trn_slot *slot = &setup->slots[view->slot];
    const trn_frame frame = trn_slot_frame(slot, view, &renderer->stats);
    trn_slot_bind(setup, slot);
    for (int i = 0; i < TRN_FEATURE_COUNT; i++) {
        const trn_feature *feature = trn_features[i];
        if (!(layers & feature->layer))
            continue;
        set_state(&renderer->core.gpu.gl, view, frame.camera->mirrored);
        trn_field_bind_pages(&setup->field);
        TRN_TRY(feature->draw(&setup->features[i], &frame, error));
    }
    return TERRAIN_OK;
}

terrain_result terrain_renderer_draw(terrain_renderer *renderer, const terrain_view *view,
                                     uint32_t layers, terrain_error *error)
{
    TRN_REQUIRE(renderer, error);
    TRN_REQUIRE(view, error);
    TRN_TRY(check_updated(renderer->setup, view, error));
    trn_guard guard;
    trn_renderer_enter(renderer, &guard, TRN_GUARD_DRAW);
    const terrain_result result =
        draw_layers(renderer, view, layers & renderer->config.layers, error);
    trn_guard_leave(&guard, &renderer->core.gpu);
    return result;
}
