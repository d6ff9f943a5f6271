/* Describes a view to the shaders. */
#include "renderer/renderer.h"

#include "sky/sky.h"
#include "world/wind.h"

#define MEMBER(name, type) TRN_UNIFORM(trn_frame, trn_view, name, type)
#define VECTOR(name) MEMBER(name, GL_FLOAT_VEC4)
const trn_uniform trn_frame_uniforms[] = {MEMBER(clip, GL_FLOAT_MAT4),
                                          MEMBER(unclip, GL_FLOAT_MAT4),
                                          MEMBER(vertices, GL_INT_VEC4),
                                          MEMBER(tree, GL_INT_VEC4),
                                          VECTOR(eye),
                                          VECTOR(focus),
                                          VECTOR(focus_in_cell),
                                          VECTOR(morph),
                                          VECTOR(game_eye),
                                          VECTOR(anchor),
                                          VECTOR(depths),
                                          VECTOR(sun),
                                          VECTOR(sun_color),
                                          VECTOR(ambient),
                                          VECTOR(zenith),
                                          VECTOR(horizon),
                                          VECTOR(glow),
                                          VECTOR(haze),
                                          VECTOR(clouds),
                                          VECTOR(cloud_shadow),
                                          VECTOR(cascades),
                                          VECTOR(grass),
                                          VECTOR(water),
                                          VECTOR(water_color),
                                          VECTOR(overlay),
                                          VECTOR(wind_noise),
                                          VECTOR(wind),
                                          {0}};
_Static_assert(TRN_COUNT(trn_frame_uniforms) <= TRN_MOST_UNIFORMS, "each has a location");

static void describe_camera(const trn_camera *camera, float spacing, double time, trn_frame *frame)
{
    memcpy(frame->clip, camera->clip, sizeof frame->clip);
    memcpy(frame->unclip, camera->unclip, sizeof frame->unclip);
    frame->vertices[0] = camera->place.x;
    frame->vertices[1] = camera->place.z;
    trn_vec4_set(frame->eye, (float)(camera->place.u * spacing), (float)camera->eye[1],
                 (float)(camera->place.v * spacing), spacing);
    trn_vec4_color(frame->game_eye, camera->game_eye, log2f(camera->pixel_size));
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

static void describe_wind(const terrain_wind_config *config, const double eye[3], double time,
                          trn_frame *frame)
{
    const trn_wind_field wind = trn_wind_field_at(config, eye[0], eye[2], time);
    trn_vec4_set(frame->wind_noise, wind.gust_u, wind.gust_v, wind.broad_u, wind.broad_v);
    trn_vec4_set(frame->wind, wind.velocity_x, wind.velocity_z, wind.cells_per_meter,
                 wind.gustiness);
    frame->grass[3] = trn_min(0.2f * config->speed, 1.0f) * config->gustiness;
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
    describe_wind(&world->wind, camera->eye, time, frame);
    trn_sky_describe(world, config, camera, time, frame);
    trn_shadows_describe(&slot->lender->shadows, camera, world->spacing, frame);
    const bool grassy = slot->grass.capacity && world->grass_count && config->grass_density > 0.0f;
    frame->grass[0] = config->grass_near;
    frame->grass[1] = 1.0f / config->grass_distance;
    frame->grass[2] = grassy;
    trn_vec4_set(frame->water, world->water.level, 1.0f / world->water.clarity, 0.0f, 0.0f);
    trn_vec4_color(frame->water_color, world->water.color, 0.0f);
}
