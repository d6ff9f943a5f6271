#include "props.h"

#include "failure.h"
#include "frame.h"
#include "shader_program.h"

#include <glad/gles2.h>
#include <math.h>
#include <stdio.h>

#define TREE_PLIANCY 0.0009f /* as props.vert describes it */

enum {
    SECTORS = 18,
    BALL_BANDS = 12,
    TREE_TIERS = 5,
    MAX_VERTICES = 6 * SECTORS * (BALL_BANDS + 2 * TREE_TIERS + 1)
};

typedef struct vertex {
    float position[3], normal[3], color[3];
} vertex;

typedef struct instance {
    float place[4], rotation[4]; /* as props.vert describes them */
} instance;

/* A circle about the Y axis. `tilt` is its normal's, in degrees above the horizon. */
typedef struct ring {
    double radius, height, tilt;
    double ragged; /* every other vertex is drawn in by this share */
} ring;

static vertex vertex_on(ring circle, int sector, const float color[3])
{
    const double angle = 360.0 / SECTORS * sector * RADIANS, x = sin(angle), z = cos(angle);
    const double radius = circle.radius * (1 - circle.ragged * (sector % 2));
    const double outward = cos(circle.tilt * RADIANS);
    return (vertex){{(float)(radius * x), (float)circle.height, (float)(radius * z)},
                    {(float)(outward * x), (float)sin(circle.tilt * RADIANS), (float)(outward * z)},
                    {color[0], color[1], color[2]}};
}

/* Joins two rings with triangles, in stripes of two colours. Returns the end of what it wrote. */
static vertex *add_band(vertex *next, ring low, ring high, const float colors[2][3])
{
    static const int steps[6] = {0, 1, 1, 0, 1, 0};
    static const bool is_high[6] = {false, false, true, false, true, true};
    for (int sector = 0; sector < SECTORS; sector++)
        for (int i = 0; i < 6; i++)
            *next++ = vertex_on(is_high[i] ? high : low, sector + steps[i], colors[sector / 3 % 2]);
    return next;
}

static ring latitude(int band)
{
    const double tilt = 180.0 * band / BALL_BANDS - 90;
    return (ring){cos(tilt * RADIANS), sin(tilt * RADIANS), tilt, 0};
}

static vertex *add_ball(vertex *next)
{
    static const float stripes[2][3] = {{0.7f, 0.04f, 0.03f}, {0.75f, 0.75f, 0.7f}};
    for (int band = 0; band < BALL_BANDS; band++)
        next = add_band(next, latitude(band), latitude(band + 1), stripes);
    return next;
}

static vertex *add_tree(vertex *next)
{
    static const float bark[2][3] = {{0.1f, 0.06f, 0.035f}, {0.08f, 0.05f, 0.03f}};
    static const float needles[2][3] = {{0.035f, 0.08f, 0.025f}, {0.042f, 0.09f, 0.025f}};
    next = add_band(next, (ring){0.32, -1, 0, 0}, (ring){0.2, 3, 0, 0}, bark);
    for (int tier = 0; tier < TREE_TIERS; tier++) {
        const double radius = 2.4 - 0.4 * tier, height = 2 + 1.35 * tier;
        next = add_band(next, (ring){0, height + 0.4, -90, 0}, (ring){radius, height, -60, 0.25},
                        needles);
        next = add_band(next, (ring){radius, height, 40, 0.25}, (ring){0, height + 2.6, 10, 0},
                        needles);
    }
    return next;
}

static terrain_result build_programs(props *self, terrain_renderer *renderer, terrain_error *error)
{
    static const char vertex_source[] = {
#include "props.vert.inc"
    };
    static const char fragment_source[] = {
#include "props.frag.inc"
    };
    terrain_modules_config config = terrain_modules_defaults();
    config.modules = TERRAIN_MODULE_WIND | TERRAIN_MODULE_SKY;
    TRY(terrain_modules_create(renderer, &config, &self->modules, error));

    char lit[4096];
    snprintf(lit, sizeof lit, "%s#line 1\n%s", shadows_glsl, fragment_source);
    TRY(shader_program_build(self->modules, vertex_source, lit, &self->lit_program, error));
    return shader_program_build(self->modules, vertex_source, "void main() {}",
                                &self->depth_program, error);
}

/* Points `count` attributes at equal parts of each element in the bound buffer. */
static void set_attributes(GLuint first, GLuint count, GLint floats, GLuint divisor)
{
    const size_t size = (size_t)floats * sizeof(float);
    for (GLuint i = 0; i < count; i++) {
        glEnableVertexAttribArray(first + i);
        glVertexAttribPointer(first + i, floats, GL_FLOAT, GL_FALSE, (GLsizei)(count * size),
                              (const void *)(i * size));
        glVertexAttribDivisor(first + i, divisor);
    }
}

terrain_result props_create(props *self, terrain_renderer *renderer, terrain_error *error)
{
    TRY(build_programs(self, renderer, error));
    TRY(shadows_create(&self->shadows, renderer, error));
    static vertex vertices[MAX_VERTICES];
    vertex *tree = add_ball(vertices);
    self->ball_vertices = (int)(tree - vertices);
    self->tree_vertices = (int)(add_tree(tree) - tree);

    GLuint mesh;
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    glGenBuffers(1, &mesh);
    glBindBuffer(GL_ARRAY_BUFFER, mesh);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    set_attributes(0, 3, 3, 0);
    glGenBuffers(1, &self->instances);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);
    set_attributes(3, 2, 4, 1);
    return TERRAIN_OK;
}

void props_destroy(props *self)
{
    terrain_modules_destroy(self->modules);
}

/* Subtracting the origin in doubles keeps things steady however far the ball rolls. */
static instance place_at(const terrain_view *view, double x, double y, double z, float scale)
{
    return (instance){.place = {(float)(x - view->origin[0]), (float)(y - view->origin[1]),
                                (float)(z - view->origin[2]), scale}};
}

static void draw_instances(const instance *instances, size_t count, int first, int vertices)
{
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLES, first, vertices, (GLsizei)count);
}

static void draw_all(const props *self, const game *state, const terrain_view *view,
                     uint32_t program, const float to_clip[16])
{
    glUseProgram(program);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_clip);

    instance balls[MAX_BALLS];
    for (int i = 0; i < state->physics.ball_count; i++) {
        const ball *own = &state->physics.balls[i];
        const dReal *at = dBodyGetPosition(own->body), *turn = dBodyGetQuaternion(own->body);
        balls[i] = place_at(view, at[0], at[1], at[2], (float)own->radius);
        for (int part = 0; part < 4; part++)
            balls[i].rotation[part] = (float)turn[(part + 1) % 4]; /* ODE puts w first */
    }
    glUniform1f(1, 0);
    draw_instances(balls, (size_t)state->physics.ball_count, 0, self->ball_vertices);

    const dReal *at = dBodyGetPosition(state->physics.balls[0].body);
    static instance trees[MAX_TREES];
    for (size_t i = 0; i < state->tree_count; i++) {
        const terrain_placement *tree = &state->trees[i];
        /* Trees grow in at the forest's edge, rather than appear there. */
        const double away = hypot(tree->position[0] - at[0], tree->position[2] - at[2]);
        const double growth = fmin(fmax((FOREST_RADIUS - REPLANT_DISTANCE - away) / 60, 0), 1);
        trees[i] = place_at(view, tree->position[0], tree->position[1], tree->position[2],
                            tree->scale * (float)growth);
        trees[i].rotation[1] = sinf(tree->rotation * (float)RADIANS / 2);
        trees[i].rotation[3] = cosf(tree->rotation * (float)RADIANS / 2);
    }
    glUniform1f(1, TREE_PLIANCY);
    draw_instances(trees, state->tree_count, self->ball_vertices, self->tree_vertices);
}

terrain_result props_draw(props *self, const game *state, const terrain_view *view,
                          uint32_t framebuffer, terrain_error *error)
{
    TRY(terrain_modules_bind(self->modules, view->slot, error));
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instances);

    terrain_light light = {.sun_direction = {0, 1, 0}};
    terrain_world_light(state->world, view->origin, view->time, &light);
    shadows_begin(&self->shadows, light.sun_direction, view);
    draw_all(self, state, view, self->depth_program, self->shadows.to_clip);

    float to_clip[16];
    camera_clip_matrix(view, to_clip);
    frame_begin_pass(framebuffer, view->width, view->height);
    draw_all(self, state, view, self->lit_program, to_clip);
    return TERRAIN_OK;
}
