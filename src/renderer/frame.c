/* Describes a view to the shaders. */
#include "renderer/renderer.h"

#include "sky/sky.h"
#include "world/wind.h"

static void describe_camera(const trn_camera *camera, float spacing, double time, trn_frame *frame)
{
    memcpy(frame->clip, camera->clip, sizeof frame->clip);
    memcpy(frame->unclip, camera->unclip, sizeof frame->unclip);
    frame->vertices[0] = camera->place.x;
    frame->vertices[1] = camera->place.z;
    trn_vec4_set(frame->eye, (float)(camera->place.u * spacing), (float)camera->eye[1],
                 (float)(camera->place.v * spacing), spacing);
    trn_vec4_color(frame->game_eye, camera->game_eye, camera->pixel_size);
    trn_vec4_color(frame->depths, camera->depths, 0.0f);
    for (int axis = 0; axis < 3; axis++)
        frame->anchor[axis] = trn_wrap(camera->eye[axis], TRN_ANCHOR_PERIOD);
    frame->anchor[3] = trn_wrap(time, TRN_TIME_PERIOD);
}

static void describe_detail(const trn_field *field, const trn_selection *selection,
                            trn_frame *frame)
{
    const trn_focus *focus = &selection->focus;
    frame->vertices[2] = focus->place.x;
    frame->vertices[3] = focus->place.z;
    for (int axis = 0; axis < 3; axis++)
        frame->focus[axis] = (float)(focus->position[axis] - selection->camera.eye[axis]);
    frame->focus[3] = focus->clearance;
    trn_vec4_set(frame->focus_in_cell, (float)focus->place.u, (float)focus->place.v, 0.0f, 0.0f);

    const float start = trn_morph_start(focus->reach, field->tree.cells);
    trn_vec4_set(frame->morph, start, 1.0f / (trn_morph_end(focus->reach) - start), focus->reach,
                 field->range.low);
    frame->tree[0] = field->tree.top;
    frame->tree[1] = selection->table_side;
}

static void describe_overlay(terrain_region region, const double eye[3], trn_frame *frame)
{
    if (region.width > 0.0)
        trn_vec4_set(frame->overlay, trn_wrap((eye[0] - region.x) / region.width, 1.0),
                     trn_wrap((eye[2] - region.z) / region.depth, 1.0), (float)(1.0 / region.width),
                     (float)(1.0 / region.depth));
}

void trn_frame_make(const trn_scene *scene, const trn_slot *slot, trn_frame *frame)
{
    const terrain_renderer_config *config = &scene->config;
    const terrain_world_config *world = &scene->field.world->state->config;
    const trn_camera *camera = &slot->selection.camera;
    const double time = slot->view.time;
    memset(frame, 0, sizeof *frame);
    describe_camera(camera, world->spacing, time, frame);
    describe_detail(&scene->field, &slot->selection, frame);
    describe_overlay(scene->ground.overlay_region, camera->eye, frame);
    frame->wind = trn_wind_field_at(&world->wind, camera->eye[0], camera->eye[2], time);
    trn_sky_describe(world, config, camera, time, frame);
    trn_shadows_describe(&slot->lender->shadows, camera, world->spacing, frame);
    if (slot->grass.capacity && world->grass_count && config->grass_density > 0.0f)
        trn_vec4_set(frame->grass, config->grass_near, config->grass_distance, 0.0f, 0.0f);
    trn_vec4_set(frame->water, world->water.level, 1.0f / world->water.clarity, 0.0f, 0.0f);
    trn_vec4_color(frame->water_color, world->water.color, 0.0f);
}
