/* terrain-deferred: the landscape in a host's G-buffer and shadow map, beside its own objects. */
#include <glad/gles2.h>

#include "camera.h"
#include "failure.h"
#include "frame.h"
#include "shader_program.h"
#include "sketch.h"
#include "targets.h"

#include <cglm/cglm.h>
#include <string.h>

static const char help[] =
    "Usage: terrain-deferred [WORLD] [OPTION...]\n"
    "Circles a ring of balls, lit together with ground and grass from one G-buffer.\n\n" //
    WORLD_OPTIONS_HELP                                                                   //
    "  --quality Q         low, medium, high or ultra\n"
    "  --no-shadows        leave the shadow map empty\n" SKETCH_HELP;

#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS)
#define ORBIT_RADIUS 11.0 /* metres, around the world's origin */
#define ORBIT_SPEED 4.0   /* degrees a second */
#define SHADOW_REACH 24.0f
#define SHADOW_DEPTH 300.0f

enum {
    BALLS = 7,
    BALL_BANDS = 32
};

typedef struct host {
    world_options world_options;
    render_options render_options;
    bool no_shadows;

    terrain_world *world;
    terrain_renderer *renderer;
    terrain_modules *ground, *sky; /* each program gets only the one that it reads */
    targets targets;
    uint32_t ball_program, light_program;
} host;

static terrain_result parse(void *user, int argc, char **argv, int *index, terrain_error *error)
{
    host *self = user;
    const char *option = argv[*index];
    if (strcmp(option, "--no-shadows") == 0) {
        self->no_shadows = true;
        return TERRAIN_OK;
    }
    const int taken = strcmp(option, "--quality") == 0
                          ? render_options_parse(&self->render_options, argv, index, error)
                          : world_options_parse(&self->world_options, argc, argv, index, error);
    if (taken == 0)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "unknown option %s; see --help", option);
    return taken < 0 ? error->code : TERRAIN_OK;
}

static terrain_result start(void *user, terrain_gl_loader loader, terrain_error *error)
{
    static const char ball_vertex[] = {
#include "ball.vert.inc"
    };
    static const char ball_fragment[] = {
#include "ball.frag.inc"
    };
    static const char screen_vertex[] = {
#include "screen.vert.inc"
    };
    static const char light_fragment[] = {
#include "light.frag.inc"
    };
    host *self = user;
    terrain_renderer_config config;
    TRY(render_options_config(&self->render_options, &self->world_options, loader, &config, error));
    config.view_slots = 2;
    TRY(world_options_open(&self->world_options, &self->world, error));
    TRY(terrain_renderer_create(self->world, &config, &self->renderer, error));

    terrain_modules_config wanted = terrain_modules_defaults();
    wanted.modules = TERRAIN_MODULE_GROUND;
    TRY(terrain_modules_create(self->renderer, &wanted, &self->ground, error));
    wanted.modules = TERRAIN_MODULE_SKY;
    TRY(terrain_modules_create(self->renderer, &wanted, &self->sky, error));
    TRY(shader_program_build(self->ground, ball_vertex, ball_fragment, &self->ball_program, error));
    return shader_program_build(self->sky, screen_vertex, light_fragment, &self->light_program,
                                error);
}

static terrain_view make_eye_view(const host *self, const sketch_frame *frame)
{
    const double yaw = ORBIT_SPEED * frame->time, angle = yaw * RADIANS;
    const camera_pose pose = {-ORBIT_RADIUS * sin(angle), ORBIT_RADIUS * cos(angle), 3.2, yaw, -8};
    const camera eye = camera_at(self->world, pose);
    terrain_view view = camera_view(&eye, self->world, frame->width, frame->height, frame->time);
    view.pass = TERRAIN_PASS_GBUFFER;
    return view;
}

/* It looks down the sun's rays at the ring, and borrows the eye's detail, so that each shadow falls
 * from the very triangles that the eye sees. */
static terrain_view make_sun_view(const host *self, const terrain_view *eye)
{
    terrain_view view = *eye;
    view.slot = 1;
    view.detail_slot = eye->slot;
    view.pass = TERRAIN_PASS_DEPTH;
    view.width = view.height = SHADOW_MAP_SIZE;

    const terrain_sky_config *sky = &terrain_world_get_config(self->world)->sky;
    const double ground = terrain_world_height(self->world, 0, 0);
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(matrix, glm_rad(sky->sun_elevation), matrix);
    glm_rotate_y(matrix, glm_rad(sky->sun_azimuth + 180), matrix);
    glm_translate(matrix, (vec3){(float)view.origin[0], (float)(view.origin[1] - ground),
                                 (float)view.origin[2]});
    memcpy(view.view, matrix, sizeof view.view);
    glm_ortho(-SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, SHADOW_REACH, -SHADOW_DEPTH, SHADOW_DEPTH,
              matrix);
    memcpy(view.projection, matrix, sizeof view.projection);
    return view;
}

static terrain_result draw_opaque(const host *self, const terrain_view *view, terrain_error *error)
{
    float to_clip[16];
    camera_clip_matrix(view, to_clip);
    glBindVertexArray(0);
    glUseProgram(self->ball_program);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_clip);
    glUniform2f(1, (float)-view->origin[0], (float)-view->origin[2]);
    glUniform2i(2, BALLS, BALL_BANDS);
    TRY(terrain_modules_bind(self->ground, view->slot, error));
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * 2 * BALL_BANDS * BALL_BANDS, BALLS);
    return terrain_renderer_draw(self->renderer, view, LAND, error);
}

static terrain_result draw_light(const host *self, const terrain_view *eye, const terrain_view *sun,
                                 terrain_error *error)
{
    mat4 from_clip, to_shadow_clip;
    camera_clip_matrix(eye, (float *)from_clip);
    glm_mat4_inv(from_clip, from_clip);
    camera_clip_matrix(sun, (float *)to_shadow_clip);
    glBindVertexArray(0);
    glUseProgram(self->light_program);
    glUniformMatrix4fv(0, 1, GL_FALSE, from_clip[0]);
    glUniformMatrix4fv(1, 1, GL_FALSE, to_shadow_clip[0]);
    targets_bind_textures(&self->targets);
    TRY(terrain_modules_bind(self->sky, eye->slot, error));
    glDrawArrays(GL_TRIANGLES, 0, 3);

    terrain_view forward = *eye;
    forward.pass = TERRAIN_PASS_FORWARD;
    return terrain_renderer_draw(self->renderer, &forward, TERRAIN_LAYER_SKY | TERRAIN_LAYER_WATER,
                                 error);
}

static terrain_result draw(void *user, const sketch_frame *frame, terrain_error *error)
{
    host *self = user;
    TRY(targets_fit(&self->targets, frame->width, frame->height, error));
    const terrain_view eye = make_eye_view(self, frame), sun = make_sun_view(self, &eye);
    TRY((frame->window ? terrain_renderer_update : frame_settle)(self->renderer, &eye, error));
    TRY(terrain_renderer_update(self->renderer, &sun, error));

    frame_begin_pass(self->targets.shadow_map, sun.width, sun.height);
    if (!self->no_shadows)
        TRY(draw_opaque(self, &sun, error));
    frame_begin_pass(self->targets.gbuffer, eye.width, eye.height);
    TRY(draw_opaque(self, &eye, error));
    frame_begin_pass(frame->framebuffer, eye.width, eye.height);
    return draw_light(self, &eye, &sun, error);
}

static void stop(void *user)
{
    host *self = user;
    terrain_modules_destroy(self->ground);
    terrain_modules_destroy(self->sky);
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
}

int main(int argc, char **argv)
{
    host self = {.render_options = render_options_defaults()};
    const sketch example = {
        "terrain-deferred", help, &self, &self.render_options, parse, start, draw, stop};
    return sketch_main(&example, argc, argv);
}
