#include "physics.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

#define GRAVITY 9.81
#define TRUNK_RADIUS 0.3 /* of the game's own trees */
#define TRUNK_HEIGHT 8.0
#define WIDEST_OBJECT 8.0 /* metres from its foot to the edge of its shape */

#define BUOYANCY 2.5   /* in its own weights, of a ball that is wholly under water */
#define WATER_DRAG 8.0 /* a second: how quickly such a ball takes on the water's speed */

enum {
    MAX_CONTACTS = 8,
    MAX_NEAR_OBJECTS = 256
};

static void add_ball(physics *self, double radius, double kilograms)
{
    ball *added = &self->balls[self->ball_count++];
    *added = (ball){dBodyCreate(self->world), dCreateSphere(NULL, radius), .radius = radius};
    dMass mass;
    dMassSetSphereTotal(&mass, kilograms, radius);
    dBodySetMass(added->body, &mass);
    dGeomSetBody(added->sphere, added->body);
}

void physics_throw(physics *self, int index, const double place[3], const double velocity[3])
{
    if (index == self->ball_count)
        add_ball(self, FLOAT_RADIUS, 0.125);
    dBodySetPosition(self->balls[index].body, place[0], place[1], place[2]);
    dBodySetLinearVel(self->balls[index].body, velocity[0], velocity[1], velocity[2]);
}

terrain_result physics_open(physics *self, const double start[3], terrain_error *error)
{
    terrain_collider_cache_config config = terrain_collider_cache_defaults();
    config.collider.cells = PATCH_CELLS;
    config.capacity = PATCH_SLOTS;
    TRY(terrain_collider_cache_create(&config, &self->cache, error));
    self->patches = calloc(PATCH_SLOTS, sizeof *self->patches);
    if (!self->patches || !dInitODE2(0))
        return FAILURE(error, TERRAIN_ERROR_MEMORY, "out of memory for the physics");
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);

    self->world = dWorldCreate();
    dWorldSetGravity(self->world, 0, -GRAVITY, 0);
    dWorldSetAngularDamping(self->world, 0.01); /* the grass drags */
    self->contacts = dJointGroupCreate(0);

    add_ball(self, BALL_RADIUS, 1);
    physics_throw(self, 0, start, (double[3]){0});

    const dMatrix3 upright = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0};
    self->trunk = dCreateCapsule(NULL, TRUNK_RADIUS, TRUNK_HEIGHT);
    dGeomSetRotation(self->trunk, upright);
    self->boulder = dCreateSphere(NULL, 1);
    return TERRAIN_OK;
}

/* Empties a slot, and fills it again unless `collider` is NULL. */
static void set_patch(patch *slot, const terrain_collider *collider)
{
    if (slot->geom) {
        dGeomDestroy(slot->geom);
        dGeomTriMeshDataDestroy(slot->mesh);
        slot->geom = NULL;
    }
    if (!collider || collider->hole_count == PATCH_CELLS * PATCH_CELLS)
        return;
    const size_t count = terrain_collider_mesh(collider, slot->positions, slot->indices);
    slot->mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(slot->mesh, slot->positions, 3 * sizeof(float), PATCH_VERTICES,
                                slot->indices, (int)count, 3 * sizeof(uint32_t));
    slot->geom = dCreateTriMesh(NULL, slot->mesh, NULL, NULL, NULL);
    dGeomSetPosition(slot->geom, collider->origin[0], collider->origin[1], collider->origin[2]);
}

void physics_close(physics *self)
{
    if (self->world) {
        for (int i = 0; i < PATCH_SLOTS; i++)
            set_patch(&self->patches[i], NULL);
        dGeomDestroy(self->trunk);
        dGeomDestroy(self->boulder);
        for (int i = 0; i < self->ball_count; i++)
            dGeomDestroy(self->balls[i].sphere);
        dJointGroupDestroy(self->contacts);
        dWorldDestroy(self->world);
        dCloseODE();
    }
    free(self->patches);
    terrain_collider_cache_destroy(self->cache);
}

static terrain_result follow_balls(physics *self, const terrain_world *world, terrain_error *error)
{
    terrain_body bodies[MAX_BALLS];
    for (int i = 0; i < self->ball_count; i++) {
        const dReal *at = dBodyGetPosition(self->balls[i].body);
        bodies[i] = (terrain_body){.x = at[0], .z = at[2], .radius = 2 * self->balls[i].radius};
    }
    TRY(terrain_collider_cache_update(self->cache, world, bodies, (size_t)self->ball_count, error));
    size_t count;
    const terrain_collider_event *events = terrain_collider_cache_events(self->cache, &count);
    for (size_t i = 0; i < count; i++)
        set_patch(&self->patches[events[i].slot], events[i].collider);
    return TERRAIN_OK;
}

static void collide(physics *self, const ball *moving, dGeomID obstacle)
{
    dContactGeom points[MAX_CONTACTS];
    const int count = dCollide(moving->sphere, obstacle, MAX_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact contact = {
            .surface = {.mode = dContactApprox1 | dContactBounce,
                        .mu = 2,
                        .bounce = 0.3,
                        .bounce_vel = 1},
            .geom = points[i],
        };
        dJointAttach(dJointCreateContact(self->world, self->contacts, &contact), moving->body,
                     dGeomGetBody(obstacle));
    }
}

/* A trunk becomes a capsule, whose round ends ODE handles better than a cylinder's edges. */
static void collide_with_shape(physics *self, const ball *moving, terrain_object_collider shape)
{
    if (shape.shape == TERRAIN_OBJECT_SHAPE_NONE)
        return;
    dGeomID geom = shape.shape == TERRAIN_OBJECT_SHAPE_SPHERE ? self->boulder : self->trunk;
    if (geom == self->boulder)
        dGeomSphereSetRadius(geom, shape.radius);
    else
        dGeomCapsuleSetParams(geom, shape.radius, 2 * shape.half_height);
    dGeomSetPosition(geom, shape.center[0], shape.center[1], shape.center[2]);
    collide(self, moving, geom);
}

/* The world remembers its objects, so asking at every step is cheap, and follows felling. */
static terrain_result meet_objects(physics *self, const ball *moving, const terrain_world *world,
                                   terrain_error *error)
{
    const dReal *at = dBodyGetPosition(moving->body);
    const double reach = moving->radius + WIDEST_OBJECT;
    const terrain_region region = {at[0] - reach, at[2] - reach, 2 * reach, 2 * reach};
    terrain_object objects[MAX_NEAR_OBJECTS];
    size_t count;
    TRY(terrain_world_objects(world, region, objects, MAX_NEAR_OBJECTS, &count, error));
    for (size_t i = 0; i < count && i < MAX_NEAR_OBJECTS; i++)
        collide_with_shape(self, moving, objects[i].collider);
    return TERRAIN_OK;
}

static void meet_trees(physics *self, const ball *moving, const terrain_placement *trees,
                       size_t count)
{
    const dReal *at = dBodyGetPosition(moving->body);
    for (size_t i = 0; i < count; i++) {
        const double *foot = trees[i].position;
        if (fabs(foot[0] - at[0]) + fabs(foot[2] - at[2]) > 2 * (moving->radius + TRUNK_RADIUS))
            continue;
        const terrain_object_collider trunk = {TERRAIN_OBJECT_SHAPE_CYLINDER,
                                               {foot[0], foot[1] + TRUNK_HEIGHT / 2, foot[2]},
                                               (float)TRUNK_RADIUS,
                                               (float)TRUNK_HEIGHT / 2};
        collide_with_shape(self, moving, trunk);
    }
}

/* Water lifts a ball, and drags it toward its own speed, by the share of the ball that is in it. */
static void meet_water(ball *moving, const terrain_world *world, double seconds)
{
    const dReal *at = dBodyGetPosition(moving->body), *velocity = dBodyGetLinearVel(moving->body);
    terrain_water_sample water;
    if (!terrain_world_water(world, at[0], at[2], &water))
        return;
    const double dip = fmin((water.level - at[1] + moving->radius) / (2 * moving->radius), 1);
    if (dip <= 0)
        return;
    dMass mass;
    dBodyGetMass(moving->body, &mass);
    const double wet = mass.mass * dip * dip * (3 - 2 * dip); /* the volume of a sphere's cap */
    dBodyAddForce(moving->body, wet * WATER_DRAG * (water.flow[0] - velocity[0]),
                  wet * (BUOYANCY * GRAVITY - WATER_DRAG * velocity[1]),
                  wet * WATER_DRAG * (water.flow[1] - velocity[2]));
    const double speed = hypotf(water.flow[0], water.flow[1]);
    if (speed > 0)
        moving->drifted +=
            seconds * (velocity[0] * water.flow[0] + velocity[2] * water.flow[1]) / speed;
}

terrain_result physics_step(physics *self, const terrain_world *world,
                            const terrain_placement *trees, size_t tree_count, double seconds,
                            terrain_error *error)
{
    TRY(follow_balls(self, world, error));
    for (ball *moving = self->balls; moving < self->balls + self->ball_count; moving++) {
        for (int i = 0; i < PATCH_SLOTS; i++)
            if (self->patches[i].geom)
                collide(self, moving, self->patches[i].geom);
        for (const ball *other = self->balls; other < moving; other++)
            collide(self, moving, other->sphere);
        TRY(meet_objects(self, moving, world, error));
        meet_trees(self, moving, trees, tree_count);
        meet_water(moving, world, seconds);
    }
    dWorldQuickStep(self->world, seconds);
    dJointGroupEmpty(self->contacts);
    return TERRAIN_OK;
}
