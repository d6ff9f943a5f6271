#include "weather/fall.h"

#include "scene/sky_buffer.h"
#include "weather/layout.h"
#include "world/sky/air.h"
#include "world/sky/phase.h"

/* Near the ground, what falls moves sideways at this share of the wind. */
#define DRIFT 0.45

/* An orthographic view has no near and far, so the weather is laid over it as if seen through a
 * lens of this focal length, in half heights: 55 degrees. */
#define OVERLAY_FOCAL_LENGTH 1.92f

static const trn_uniform_group fall_uniforms = TRN_UNIFORM_GROUP("trn_fall_", TRN_FALL_UNIFORMS);
const trn_shader trn_fall_shader = {.vertex = "weather/fall.vert",
                                    .fragment = "weather/fall.frag",
                                    .uniforms = &fall_uniforms,
                                    .standalone = true};

/* Particles in the heaviest fall, by terrain_shading. Farther ones are left to the haze. */
static const float most_particles[] = {4000.0f, 6000.0f, 10000.0f};

typedef struct fall_kind {
    float speed;   /* m/s */
    float shutter; /* seconds: an eye sees rain as streaks, but follows a flake */
    float radius, flutter, opacity, whiteness[2];
} fall_kind;

static const fall_kind kinds[2] = {
    {7.5f, 0.014f, 0.002f, 0.0f, 0.46f, {0.75f, 0.25f}},
    {1.1f, 0.003f, 0.011f, 0.1f, 1.0f, {1.3f, 0.4f}},
};

static void describe_lens(const trn_frame *frame, trn_fall_values *values)
{
    const trn_camera *camera = frame->camera;
    vec3 right, up;
    trn_camera_rays(camera, values->ahead, right, up);
    memcpy(values->clip, camera->clip, sizeof values->clip);
    values->pixel_size = camera->pixel_size;
    if (camera->perspective)
        return;
    const float half_height = 0.5f * camera->pixel_size * (float)frame->view->height;
    for (int axis = 0; axis < 3; axis++) {
        float *column = values->clip[axis];
        trn_vec4_set(column, column[0] * half_height * OVERLAY_FOCAL_LENGTH,
                     column[1] * half_height * OVERLAY_FOCAL_LENGTH, 0.0f, values->ahead[axis]);
    }
    glm_vec4_zero(values->clip[3]);
    values->pixel_size /= half_height * OVERLAY_FOCAL_LENGTH;
}

static void describe_motion(const terrain_world *world, const trn_frame *frame,
                            const fall_kind *kind, trn_fall_values *values)
{
    const terrain_weather_phase phase = trn_world_phase(world, frame->view->time);
    const trn_wind_field wind = trn_wind_field_of(&world->state->config.wind, &phase, 0.0, 0.0);
    const double moved[3] = {DRIFT * phase.drift[0], 0.0, DRIFT * phase.drift[1]};
    const double velocity[3] = {DRIFT * wind.velocity_x, -kind->speed, DRIFT * wind.velocity_z};
    for (int axis = 0; axis < 3; axis++) {
        const double eye = frame->camera->perspective ? frame->camera->eye[axis] : 0.0;
        values->shift[axis] = trn_wrap(moved[axis] - eye, TRN_WIDEST_FALL_BOX);
        values->smear[axis] = (float)velocity[axis] * kind->shutter;
    }
    values->descent = trn_wrap(phase.clock * kind->speed, TRN_FALL_SPEEDS * TRN_WIDEST_FALL_BOX);
}

/* Nothing falls above the clouds, or under water. */
static float share_at_eye(const terrain_world *world, const trn_camera *camera)
{
    if (!camera->perspective)
        return 1.0f;
    if (camera->water_depth > 0.0f)
        return 0.0f;
    return trn_saturate(1.0f + 2.0f * trn_cloud_rise(world, camera->eye) / TRN_CLOUD_THICKNESS);
}

void trn_falls_plan(const trn_context *context, const trn_frame *frame, trn_falls *falls)
{
    const terrain_sky_config *sky = &context->world->state->config.sky;
    const float amounts[2] = {sky->rain, sky->snow};
    for (size_t i = 0; i < TRN_COUNT(kinds); i++) {
        const fall_kind *kind = &kinds[i];
        trn_fall_values *values = &falls->kinds[i];
        values->count = amounts[i] * most_particles[context->config->shading];
        if (values->count == 0.0f)
            continue;
        values->count *= share_at_eye(context->world, frame->camera);
        values->radius = kind->radius * (0.7f + 0.3f * amounts[i]);
        values->flutter = kind->flutter;
        values->opacity = kind->opacity;
        memcpy(values->whiteness, kind->whiteness, sizeof values->whiteness);
        describe_lens(frame, values);
        describe_motion(context->world, frame, kind, values);
    }
}

terrain_result trn_falls_draw(const trn_context *context, const trn_frame *frame,
                              const trn_falls *falls, terrain_error *error)
{
    const trn_gl *gl = &context->gpu->gl;
    for (size_t i = 0; i < TRN_COUNT(falls->kinds); i++) {
        if (falls->kinds[i].count == 0.0f)
            continue;
        TRN_TRY(trn_shaders_use(context->shaders, &trn_fall_shader, TERRAIN_PASS_FORWARD, error));
        trn_shaders_send(context->shaders, &falls->kinds[i]);
        if (!frame->camera->perspective)
            gl->Disable(GL_DEPTH_TEST);
        gl->DrawArrays(GL_TRIANGLES, 0, 3 * (GLsizei)ceilf(falls->kinds[i].count));
        context->gpu->draws++;
    }
    return TERRAIN_OK;
}
