#include "scene/sky_buffer.h"

#include "scene/light.h"

const trn_uniform_group trn_sky_buffer_uniforms =
    TRN_UNIFORM_GROUP("trn_sky_", TRN_SKY_BUFFER_UNIFORMS);

/* Without the weather's layer, clouds keep this many metres above an eye that climbs to them, and
 * fade away over the second figure. */
#define LEAST_RISE 600.0f
#define FADING_CLIMB 1000.0f

/* See sky/picture.glsl. A small view, which fills only a corner, has no grid to hide. */
#define FRAY_TEXELS 4.0f

/* By terrain_shading. The first is a quarter of 720p each way, and the last a third of 1080p. */
static const int sizes[][2] = {{320, 180}, {448, 252}, {640, 360}};

terrain_result trn_sky_buffer_create(const trn_context *context, trn_sky_buffer *buffer,
                                     terrain_error *error)
{
    const int *size = sizes[context->config->shading];
    const trn_texture_plan plan = {"the clouds", GL_RGBA16F, size[0], size[1], .filtered = true};
    return trn_texture_create(context->gpu, plan, &buffer->texture, error);
}

void trn_sky_buffer_destroy(trn_gpu *gpu, trn_sky_buffer *buffer)
{
    trn_texture_destroy(gpu, &buffer->texture);
}

/* Only the projection's x, y and w are read: an oblique near plane changes its z alone. */
void trn_camera_rays(const trn_camera *camera, vec3 middle, vec3 right, vec3 up)
{
    vec3 rows[4];
    for (int i = 0; i < 12; i++)
        rows[i / 3][i % 3] = camera->clip[i % 3][i / 3];
    glm_vec3_cross(rows[0], rows[1], middle);
    if (!camera->perspective) {
        const float receding = camera->depths[2] - camera->depths[1];
        const float side = copysignf(1.0f, receding * glm_vec3_dot(middle, rows[2]));
        glm_vec3_scale(middle, side / glm_vec3_norm(middle), middle);
        glm_vec3_zero(right);
        glm_vec3_zero(up);
        return;
    }
    glm_vec3_cross(rows[1], rows[3], right);
    glm_vec3_cross(rows[3], rows[0], up);
    const float scale = copysignf(1.0f, glm_vec3_dot(middle, rows[3])) / glm_vec3_norm(middle);
    glm_vec3_scale(middle, scale, middle);
    glm_vec3_scale(right, scale, right);
    glm_vec3_scale(up, scale, up);
}

static void describe_grid(const trn_frame *frame, const trn_texture *texture,
                          trn_sky_buffer_values *values)
{
    const bool transposed = frame->view->height > frame->view->width;
    const uint32_t pixels[2] = {frame->view->width, frame->view->height};
    const int most[2] = {texture->width, texture->height};
    vec3 halves[2];
    trn_camera_rays(frame->camera, values->first_ray, halves[transposed], halves[!transposed]);
    for (int side = 0; side < 2; side++) {
        glm_vec3_sub(values->first_ray, halves[side], values->first_ray);
        glm_vec3_scale(halves[side], 2.0f, values->ray_spans[side]);
        const float wanted =
            frame->camera->perspective ? ceilf(0.5f * (float)pixels[side ^ transposed]) : 1.0f;
        values->last_texel[side] = trn_min(wanted, (float)(most[side] - 1));
        values->texel_size[side] = 1.0f / (float)most[side];
        const float filled = (values->last_texel[side] + 0.5f) * values->texel_size[side];
        values->last_coordinate[side] = filled;
        values->fray[side] =
            FRAY_TEXELS * values->texel_size[side] * trn_saturate(2.0f * filled - 1.0f);
    }
    values->texel_angle = glm_vec3_norm(values->ray_spans[1]) / values->last_texel[1];
    values->transposed = transposed;
    values->window_depth = frame->view->zero_to_one_depth ? 0.0f : 0.5f;
}

/* The stars turn with the sun, by the shortest turn from where they are when it is straight below.
 * That is smooth all through any night, and needs no date or latitude. */
static void describe_night(const terrain_world *world, trn_sky_buffer_values *values)
{
    const trn_daylight *light = &world->state->daylight;
    const float *sun = light->to_sun, ease = 1.0f / trn_max(1.0f - sun[1], 1.0f);
    const vec3 axes[3] = {{1.0f - ease * sun[0] * sun[0], sun[0], -ease * sun[0] * sun[2]},
                          {-sun[0], -sun[1], -sun[2]},
                          {-ease * sun[0] * sun[2], sun[2], 1.0f - ease * sun[2] * sun[2]}};
    memcpy(values->star_axes, axes, sizeof axes);
    values->stars = light->stars;
    const float phase = world->state->config.sky.moon_phase;
    values->moon_light[0] = -trn_sin_turns(phase);
    values->moon_light[1] = trn_sin_turns(phase + 0.25f);
}

static void describe_light(const terrain_world *world, trn_sky_buffer_values *values)
{
    const trn_daylight *light = &world->state->daylight;
    const float above = trn_ease(-values->cloud_rise / TRN_CLOUD_THICKNESS);
    const trn_rgb lit = trn_rgb_mix(light->cloud_lit, light->cloud_top_lit, above);
    const trn_rgb shade = trn_rgb_mix(light->cloud_shade, light->cloud_top_shade, above);
    values->banks = 0.9f * (1.0f - light->sky.overcast);
    glm_vec3_copy((vec3){TRN_RGB(lit)}, values->cloud_lit);
    glm_vec3_copy((vec3){TRN_RGB(shade)}, values->cloud_shade);
    glm_vec3_copy((vec3){TRN_RGB(light->sun_disc)}, values->discs[0]);
    glm_vec3_copy((vec3){TRN_RGB(light->moon_disc)}, values->discs[1]);
    memcpy(values->to_bodies[0], light->to_sun, sizeof light->to_sun);
    memcpy(values->to_bodies[1], light->to_moon, sizeof light->to_moon);
}

/* Whether the buffer holds this picture already, as it does all through a loading loop. */
static bool is_current(const trn_context *context, const trn_frame *frame,
                       const trn_sky_buffer_values *values, const trn_sky_buffer *buffer)
{
    return buffer->filled && buffer->time == frame->view->time &&
           buffer->revision == context->world->changes.revision &&
           buffer->fog == context->config->fog &&
           trn_same_bits(buffer->eye, frame->camera->eye, sizeof buffer->eye) &&
           trn_same_bits(&buffer->values, values, sizeof *values);
}

terrain_result trn_sky_buffer_fill(const trn_context *context, const trn_frame *frame,
                                   const trn_shader *shader, trn_cloud_part clouds,
                                   trn_sky_buffer *buffer, terrain_error *error)
{
    trn_sky_buffer_values values = {.clouds = clouds.share, .cloud_rise = clouds.rise};
    describe_grid(frame, &buffer->texture, &values);
    describe_light(context->world, &values);
    describe_night(context->world, &values);
    if (is_current(context, frame, &values, buffer))
        return TERRAIN_OK;

    TRN_TRY(trn_shaders_use(context->shaders, shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(context->shaders, &values);
    trn_image_bind(context->gpu, 0, &buffer->texture, GL_WRITE_ONLY);
    trn_dispatch(context->gpu, (int)values.last_texel[0] + 1, (int)values.last_texel[1] + 1, 1);
    context->gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);

    buffer->values = values;
    buffer->filled = true;
    memcpy(buffer->eye, frame->camera->eye, sizeof buffer->eye);
    buffer->time = frame->view->time;
    buffer->revision = context->world->changes.revision;
    buffer->fog = context->config->fog;
    return TERRAIN_OK;
}

terrain_result trn_sky_buffer_use(const trn_context *context, const trn_shader *shader,
                                  const trn_sky_buffer *buffer, terrain_error *error)
{
    TRN_TRY(trn_shaders_use(context->shaders, shader, TERRAIN_PASS_FORWARD, error));
    trn_shaders_send(context->shaders, &buffer->values);
    trn_texture_bind(context->gpu, TRN_UNIT_OWN_0, &buffer->texture);
    return TERRAIN_OK;
}

trn_cloud_part trn_cloud_part_of(const trn_context *context, const trn_frame *frame, bool in_front)
{
    if (context->world->state->daylight.clouds == 0.0f || !frame->camera->perspective)
        return (trn_cloud_part){0};
    const float rise = trn_cloud_rise(context->world, frame->camera->eye);
    if (context->config->layers & TERRAIN_LAYER_WEATHER)
        return (trn_cloud_part){in_front == (rise < 0.0f) ? 1.0f : 0.0f, rise};
    return (trn_cloud_part){trn_saturate(1.0f + rise / FADING_CLIMB), trn_max(rise, LEAST_RISE)};
}
