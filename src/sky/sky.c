#include "sky/sky.h"

static const trn_shader sky_shader = {.vertex = "sky/sky.vert", .fragment = "sky/sky.frag"};

#define HAZE_SCALE_HEIGHT 1600.0f /* metres over which it thins to 37% */
#define CLOUD_HEIGHT 1200.0f
#define CLOUD_SPEED 2.0 /* times the wind's on the ground */

/* The light at one elevation of the sun, in linear units in which 1 shows an albedo as it is. */
typedef struct daytime {
    float elevation;
    vec3 sun, ambient, zenith, horizon, glow;
} daytime;

static const daytime day[] = {
    {-90,
     {0, 0, 0},
     {0.02f, 0.028f, 0.055f},
     {0.002f, 0.004f, 0.011f},
     {0.008f, 0.012f, 0.024f},
     {0, 0, 0}},
    {-12,
     {0, 0, 0},
     {0.02f, 0.028f, 0.055f},
     {0.002f, 0.004f, 0.011f},
     {0.008f, 0.012f, 0.024f},
     {0, 0, 0}},
    {-2,
     {0, 0, 0},
     {0.26f, 0.27f, 0.42f},
     {0.015f, 0.035f, 0.1f},
     {0.15f, 0.13f, 0.19f},
     {0.5f, 0.14f, 0.03f}},
    {2,
     {3.2f, 1.3f, 0.4f},
     {0.66f, 0.58f, 0.7f},
     {0.018f, 0.075f, 0.19f},
     {0.33f, 0.3f, 0.33f},
     {1.5f, 0.52f, 0.06f}},
    {9,
     {3.5f, 2.15f, 0.95f},
     {0.62f, 0.62f, 0.76f},
     {0.02f, 0.14f, 0.36f},
     {0.4f, 0.47f, 0.54f},
     {1.5f, 0.82f, 0.17f}},
    {25,
     {2.15f, 1.84f, 1.38f},
     {0.38f, 0.49f, 0.72f},
     {0.025f, 0.135f, 0.44f},
     {0.44f, 0.6f, 0.8f},
     {0.75f, 0.72f, 0.5f}},
    {90,
     {1.6f, 1.52f, 1.35f},
     {0.32f, 0.44f, 0.66f},
     {0.03f, 0.13f, 0.48f},
     {0.46f, 0.62f, 0.86f},
     {0.36f, 0.35f, 0.3f}},
};

static void blend(const vec3 from, const vec3 to, float share, float exposure, vec4 result)
{
    for (int i = 0; i < 3; i++)
        result[i] = trn_mix(from[i], to[i], share) * exposure;
}

static void describe_light(const terrain_sky_config *sky, trn_frame *frame)
{
    const daytime *from = day;
    while (from[1].elevation < sky->sun_elevation)
        from++;
    const daytime *to = from + 1;
    const float share = (sky->sun_elevation - from->elevation) / (to->elevation - from->elevation);
    blend(from->sun, to->sun, share, sky->exposure, frame->sun_color);
    blend(from->ambient, to->ambient, share, sky->exposure, frame->ambient);
    blend(from->zenith, to->zenith, share, sky->exposure, frame->zenith);
    blend(from->horizon, to->horizon, share, sky->exposure, frame->horizon);
    blend(from->glow, to->glow, share, sky->exposure, frame->glow);

    /* The redder the glow, the more blue it takes out of the sky. */
    frame->glow[3] = 2.4f * (frame->glow[0] - frame->glow[2]) / sky->exposure;

    const float level = trn_cos_degrees(sky->sun_elevation);
    trn_vec4_set(frame->sun, level * trn_sin_degrees(sky->sun_azimuth),
                 trn_sin_degrees(sky->sun_elevation), -level * trn_cos_degrees(sky->sun_azimuth),
                 0.0f);
}

/* The sky draws the clouds some way above the eye, however high it climbs. */
static void describe_clouds(const terrain_sky_config *sky, bool shadows, const trn_camera *camera,
                            double time, trn_frame *frame)
{
    const double drift = time * CLOUD_SPEED;
    trn_vec4_set(frame->clouds,
                 trn_wrap((camera->eye[0] - frame->wind[0] * drift) / TRN_CLOUD_PERIOD, 1.0),
                 trn_wrap((camera->eye[2] - frame->wind[1] * drift) / TRN_CLOUD_PERIOD, 1.0),
                 CLOUD_HEIGHT - (float)camera->eye[1],
                 sky->clouds > 0.0f ? trn_mix(0.72f, 0.2f, sky->clouds) : 2.0f);
    const float slant = 1.0f / (trn_max(frame->sun[1], 0.25f) * TRN_CLOUD_PERIOD);
    trn_vec4_set(frame->cloud_shadow, frame->sun[0] * slant, frame->sun[2] * slant,
                 shadows ? 0.7f : 0.0f, trn_max(frame->clouds[2], 0.4f * CLOUD_HEIGHT));
}

void trn_sky_describe(const terrain_world_config *world, const terrain_renderer_config *config,
                      const trn_camera *camera, double time, trn_frame *frame)
{
    describe_light(&world->sky, frame);
    describe_clouds(&world->sky, config->cloud_shadows, camera, time, frame);
    if (!config->fog)
        return;
    const float altitude = trn_clamp((float)camera->eye[1] / HAZE_SCALE_HEIGHT, -1.0f, 20.0f);
    trn_vec4_set(frame->haze, expf(-altitude) / world->sky.visibility, 1.0f / config->view_distance,
                 1.0f / HAZE_SCALE_HEIGHT, 0.0f);
}

terrain_result trn_sky_draw(trn_shaders *shaders, GLuint vertex_array, terrain_error *error)
{
    TRN_TRY(trn_shaders_use(shaders, &sky_shader, TERRAIN_PASS_FORWARD, error));
    const trn_gl *gl = &shaders->gpu->gl;
    gl->BindVertexArray(vertex_array);
    gl->DepthMask(GL_FALSE);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->DepthMask(GL_TRUE);
    shaders->gpu->draws++;
    return TERRAIN_OK;
}
