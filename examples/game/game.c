#include "game.h"

#include "failure.h"

#include <math.h>

#define TURN_RATE 90.0 /* degrees a second */
#define TORQUE 4.5
#define BLAST_DISTANCE 8.0
#define BLAST_RADIUS 4.5 /* objects this near are felled */
#define THROW_SPEED 6.0  /* m/s, ahead and upward */

/* The first gentle, grassy spot on a spiral from the origin; or else the origin. */
static void find_start(const terrain_world *world, double start[3])
{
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
}

/* Lists the trees around the ball again, once it has moved on or the ground has changed. */
static terrain_result plant_trees(game *self, terrain_error *error)
{
    const dReal *at = dBodyGetPosition(self->physics.balls[0].body);
    if (terrain_world_get_config(self->world)->object_count > 0)
        return TERRAIN_OK;
    if (self->planted_revision == terrain_world_revision(self->world) &&
        hypot(at[0] - self->planted_at[0], at[2] - self->planted_at[1]) < REPLANT_DISTANCE)
        return TERRAIN_OK;
    self->planted_revision = terrain_world_revision(self->world);
    self->planted_at[0] = at[0];
    self->planted_at[1] = at[2];

    const terrain_world_config *world = terrain_world_get_config(self->world);
    terrain_scatter_config config = terrain_scatter_defaults();
    config.spacing = 12;
    config.density = 0.5f;
    config.slope_max = 25;
    config.height_max = world->biomes[0].snow_height - 200;
    config.avoid_water = config.avoid_edits = true;
    const terrain_region region = {.x = at[0] - FOREST_RADIUS,
                                   .z = at[2] - FOREST_RADIUS,
                                   .width = 2 * FOREST_RADIUS,
                                   .depth = 2 * FOREST_RADIUS};
    size_t count;
    TRY(terrain_world_scatter(self->world, &config, region, self->trees, MAX_TREES, &count, error));
    self->tree_count = count < MAX_TREES ? count : MAX_TREES;
    return TERRAIN_OK;
}

terrain_result game_open(game *self, terrain_world *world, const double *place,
                         terrain_error *error)
{
    double start[3] = {place ? place[0] : 0, 0, place ? place[1] : 0};
    if (!place)
        find_start(world, start);
    start[1] = camera_floor(world, start[0], start[2]) + 2 * BALL_RADIUS;
    if (isnan(start[1]))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "the start, at %g, %g, is outside the world",
                       start[0], start[2]);
    self->world = world;
    TRY(physics_open(&self->physics, start, error));
    return plant_trees(self, error);
}

void game_close(game *self)
{
    physics_close(&self->physics);
}

static terrain_result fell_around(terrain_world *world, double x, double z, terrain_error *error)
{
    enum {
        CAPACITY = 64
    };
    terrain_object objects[CAPACITY];
    size_t count;
    const terrain_region region = {x - BLAST_RADIUS, z - BLAST_RADIUS, 2 * BLAST_RADIUS,
                                   2 * BLAST_RADIUS};
    TRY(terrain_world_objects(world, region, objects, CAPACITY, &count, error));
    for (size_t i = 0; i < count && i < CAPACITY; i++)
        if (hypot(objects[i].position[0] - x, objects[i].position[2] - z) < BLAST_RADIUS)
            TRY(terrain_world_remove_object(world, &objects[i], NULL, error));
    return TERRAIN_OK;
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
    const dReal *at = dBodyGetPosition(self->physics.balls[0].body);
    const double x = at[0] + BLAST_DISTANCE * sin(self->yaw * RADIANS);
    const double z = at[2] - BLAST_DISTANCE * cos(self->yaw * RADIANS);
    TRY(fell_around(self->world, x, z, error));
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        terrain_edit edit = terrain_edit_defaults();
        edit.kind = parts[i].kind;
        edit.radius = parts[i].radius;
        edit.falloff = parts[i].falloff;
        edit.height = parts[i].height;
        edit.material = TERRAIN_MATERIAL_SOIL;
        edit.x = x;
        edit.z = z;
        TRY(terrain_world_add_edit(self->world, &edit, NULL, error));
    }
    self->craters++;
    return TERRAIN_OK;
}

/* Once all the floats are out, the oldest is thrown again. */
static void throw_float(game *self)
{
    const dReal *from = dBodyGetPosition(self->physics.balls[0].body);
    const double x = sin(self->yaw * RADIANS), z = -cos(self->yaw * RADIANS);
    physics_throw(&self->physics, 1 + (int)(self->floats++ % (MAX_BALLS - 1)),
                  (double[]){from[0] + x, from[1] + 1, from[2] + z},
                  (double[]){THROW_SPEED * x, THROW_SPEED, THROW_SPEED * z});
}

double game_drift(const game *self)
{
    double furthest = 0;
    for (int i = 0; i < self->physics.ball_count; i++)
        furthest = fmax(furthest, self->physics.balls[i].drifted);
    return furthest;
}

static void keep_score(game *self)
{
    const dReal *at = dBodyGetPosition(self->physics.balls[0].body);
    const dReal *velocity = dBodyGetLinearVel(self->physics.balls[0].body);
    self->rolled += hypot(velocity[0], velocity[2]) * GAME_STEP;
    terrain_underfoot ground;
    if (terrain_world_underfoot(self->world, at[0], at[2], &ground) && !ground.hole)
        self->deepest =
            fmax(self->deepest, BALL_RADIUS - (at[1] - ground.height) * ground.normal[1]);
}

static double axis(unsigned keys, unsigned negative, unsigned positive)
{
    return (keys & positive ? 1 : 0) - (keys & negative ? 1 : 0);
}

terrain_result game_step(game *self, unsigned keys, terrain_error *error)
{
    if (keys & ~self->keys & KEY_BLAST)
        TRY(blast(self, error));
    if (keys & ~self->keys & KEY_FLOAT)
        throw_float(self);
    self->keys = keys;
    self->time += GAME_STEP;
    self->yaw += axis(keys, KEY_LEFT, KEY_RIGHT) * TURN_RATE * GAME_STEP;
    const double torque = axis(keys, KEY_BACK, KEY_FORWARD) * TORQUE;
    dBodyAddTorque(self->physics.balls[0].body, -torque * cos(self->yaw * RADIANS), 0,
                   -torque * sin(self->yaw * RADIANS));

    TRY(plant_trees(self, error));
    TRY(physics_step(&self->physics, self->world, self->trees, self->tree_count, GAME_STEP, error));
    keep_score(self);
    return TERRAIN_OK;
}

camera game_camera(const game *self)
{
    const dReal *at = dBodyGetPosition(self->physics.balls[0].body);
    const double yaw = self->yaw * RADIANS, rise = 30 * RADIANS;
    const terrain_ray boom = {.origin = {at[0], at[1], at[2]},
                              .direction = {-sin(yaw) * cos(rise), sin(rise), cos(yaw) * cos(rise)},
                              .length = 6.5};
    terrain_ray_hit hit = {0};
    terrain_world_cast_ray_with_objects(self->world, &boom, UINT32_MAX, &hit, NULL);
    const double length = 0.85 * (hit.found ? hit.distance : boom.length);

    camera eye = {.yaw = self->yaw, .pitch = -14, .fov = 60};
    for (int i = 0; i < 3; i++)
        eye.position[i] = boom.origin[i] + length * boom.direction[i];
    return eye;
}
