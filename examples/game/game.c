#include "game.h"

#include "failure.h"

#include <math.h>

#define TURN_RATE 90.0 /* degrees a second */
#define TORQUE 4.5
#define BLAST_DISTANCE 8.0

/* The first gentle, grassy spot on a spiral from the origin; or else the origin. */
static void find_start(const terrain_world *world, double start[3])
{
    start[0] = start[2] = 0;
    for (int i = 0; i < 4000; i++) {
        const double x = 10.0 * i * sin(i), z = 10.0 * i * cos(i);
        terrain_underfoot ground;
        if (terrain_world_underfoot(world, x, z, &ground) && ground.grass_height > 0.25f &&
            ground.normal[1] > 0.99f) {
            start[0] = x;
            start[2] = z;
            break;
        }
    }
    start[1] = terrain_world_height(world, start[0], start[2]) + 2 * BALL_RADIUS;
}

/* Lists the trees around the ball again, once it has moved on or the ground has changed. */
static terrain_result plant_trees(game *self, terrain_error *error)
{
    const dReal *ball = dBodyGetPosition(self->physics.ball);
    if (self->planted_revision == terrain_world_revision(self->world) &&
        hypot(ball[0] - self->planted_at[0], ball[2] - self->planted_at[1]) < REPLANT_DISTANCE)
        return TERRAIN_OK;
    self->planted_revision = terrain_world_revision(self->world);
    self->planted_at[0] = ball[0];
    self->planted_at[1] = ball[2];

    const terrain_world_config *world = terrain_world_get_config(self->world);
    terrain_scatter_config config = terrain_scatter_defaults();
    config.spacing = 12;
    config.density = 0.5f;
    config.slope_max = 25;
    config.height_min = world->water.enabled ? world->water.level + 2 : -INFINITY;
    config.height_max = fmaxf(world->biomes[0].snow_height - 200, config.height_min);
    const terrain_region region = {.x = ball[0] - FOREST_RADIUS,
                                   .z = ball[2] - FOREST_RADIUS,
                                   .width = 2 * FOREST_RADIUS,
                                   .depth = 2 * FOREST_RADIUS};
    size_t count;
    TRY(terrain_world_scatter(self->world, &config, region, self->trees, MAX_TREES, &count, error));
    self->tree_count = count < MAX_TREES ? count : MAX_TREES;
    return TERRAIN_OK;
}

terrain_result game_open(game *self, terrain_world *world, terrain_error *error)
{
    double start[3];
    find_start(world, start);
    self->world = world;
    TRY(physics_open(&self->physics, start, error));
    return plant_trees(self, error);
}

void game_close(game *self)
{
    physics_close(&self->physics);
}

/* A crater is three edits: a rim, a bowl inside it, and bare soil over both. */
static terrain_result blast(game *self, terrain_error *error)
{
    static const struct {
        terrain_edit_kind kind;
        float radius, falloff, height;
    } parts[] = {
        {TERRAIN_EDIT_RAISE, 3, 3, 0.6f},
        {TERRAIN_EDIT_LOWER, 0.5f, 3.5f, 2.2f},
        {TERRAIN_EDIT_PAINT, 4.5f, 2.5f, 0},
    };
    const dReal *ball = dBodyGetPosition(self->physics.ball);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        terrain_edit edit = terrain_edit_defaults();
        edit.kind = parts[i].kind;
        edit.radius = parts[i].radius;
        edit.falloff = parts[i].falloff;
        edit.height = parts[i].height;
        edit.material = TERRAIN_MATERIAL_SOIL;
        edit.x = ball[0] + BLAST_DISTANCE * sin(self->yaw * RADIANS);
        edit.z = ball[2] - BLAST_DISTANCE * cos(self->yaw * RADIANS);
        TRY(terrain_world_add_edit(self->world, &edit, NULL, error));
    }
    self->craters++;
    return TERRAIN_OK;
}

static void keep_score(game *self)
{
    const dReal *ball = dBodyGetPosition(self->physics.ball);
    const dReal *velocity = dBodyGetLinearVel(self->physics.ball);
    self->rolled += hypot(velocity[0], velocity[2]) * GAME_STEP;
    terrain_underfoot ground;
    if (terrain_world_underfoot(self->world, ball[0], ball[2], &ground) && !ground.hole)
        self->deepest =
            fmax(self->deepest, BALL_RADIUS - (ball[1] - ground.height) * ground.normal[1]);
}

static double axis(unsigned keys, unsigned negative, unsigned positive)
{
    return (keys & positive ? 1 : 0) - (keys & negative ? 1 : 0);
}

terrain_result game_step(game *self, unsigned keys, terrain_error *error)
{
    if (keys & ~self->keys & KEY_BLAST)
        TRY(blast(self, error));
    self->keys = keys;
    self->time += GAME_STEP;
    self->yaw += axis(keys, KEY_LEFT, KEY_RIGHT) * TURN_RATE * GAME_STEP;
    const double torque = axis(keys, KEY_BACK, KEY_FORWARD) * TORQUE;
    dBodyAddTorque(self->physics.ball, -torque * cos(self->yaw * RADIANS), 0,
                   -torque * sin(self->yaw * RADIANS));

    TRY(plant_trees(self, error));
    TRY(physics_step(&self->physics, self->world, self->trees, self->tree_count, GAME_STEP, error));
    keep_score(self);
    return TERRAIN_OK;
}

camera game_camera(const game *self)
{
    const dReal *ball = dBodyGetPosition(self->physics.ball);
    const double yaw = self->yaw * RADIANS, rise = 30 * RADIANS;
    const terrain_ray boom = {.origin = {ball[0], ball[1], ball[2]},
                              .direction = {-sin(yaw) * cos(rise), sin(rise), cos(yaw) * cos(rise)},
                              .length = 6.5};
    terrain_ray_hit hit = {0};
    terrain_world_cast_ray(self->world, &boom, &hit, NULL);
    const double length = 0.85 * (hit.found ? hit.distance : boom.length);

    camera eye = {.yaw = self->yaw, .pitch = -14, .fov = 60};
    for (int i = 0; i < 3; i++)
        eye.position[i] = boom.origin[i] + length * boom.direction[i];
    return eye;
}
