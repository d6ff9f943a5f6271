#include "physics.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

#define TRUNK_RADIUS 0.3
#define TRUNK_HEIGHT 8.0

enum {
    MAX_CONTACTS = 8
};

terrain_result physics_open(physics *self, const double ball[3], terrain_error *error)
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
    dWorldSetGravity(self->world, 0, -9.81, 0);
    dWorldSetAngularDamping(self->world, 0.01); /* the grass drags */
    self->contacts = dJointGroupCreate(0);

    dMass mass;
    dMassSetSphereTotal(&mass, 1, BALL_RADIUS);
    self->ball = dBodyCreate(self->world);
    dBodySetMass(self->ball, &mass);
    dBodySetPosition(self->ball, ball[0], ball[1], ball[2]);
    self->sphere = dCreateSphere(NULL, BALL_RADIUS);
    dGeomSetBody(self->sphere, self->ball);

    const dMatrix3 upright = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0};
    self->trunk = dCreateCapsule(NULL, TRUNK_RADIUS, TRUNK_HEIGHT);
    dGeomSetRotation(self->trunk, upright);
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
        dGeomDestroy(self->sphere);
        dJointGroupDestroy(self->contacts);
        dWorldDestroy(self->world);
        dCloseODE();
    }
    free(self->patches);
    terrain_collider_cache_destroy(self->cache);
}

static terrain_result follow_ball(physics *self, const terrain_world *world, terrain_error *error)
{
    const dReal *ball = dBodyGetPosition(self->ball);
    const terrain_body body = {.x = ball[0], .z = ball[2], .radius = 2 * BALL_RADIUS};
    TRY(terrain_collider_cache_update(self->cache, world, &body, 1, error));
    size_t count;
    const terrain_collider_event *events = terrain_collider_cache_events(self->cache, &count);
    for (size_t i = 0; i < count; i++)
        set_patch(&self->patches[events[i].slot], events[i].collider);
    return TERRAIN_OK;
}

static void collide(physics *self, dGeomID obstacle)
{
    dContactGeom points[MAX_CONTACTS];
    const int count = dCollide(self->sphere, obstacle, MAX_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact contact = {
            .surface = {.mode = dContactApprox1 | dContactBounce,
                        .mu = 2,
                        .bounce = 0.3,
                        .bounce_vel = 1},
            .geom = points[i],
        };
        dJointAttach(dJointCreateContact(self->world, self->contacts, &contact), self->ball, NULL);
    }
}

terrain_result physics_step(physics *self, const terrain_world *world,
                            const terrain_placement *trees, size_t tree_count, double seconds,
                            terrain_error *error)
{
    TRY(follow_ball(self, world, error));
    for (int i = 0; i < PATCH_SLOTS; i++)
        if (self->patches[i].geom)
            collide(self, self->patches[i].geom);
    const dReal *ball = dBodyGetPosition(self->ball);
    for (size_t i = 0; i < tree_count; i++) {
        const double *foot = trees[i].position;
        if (fabs(foot[0] - ball[0]) + fabs(foot[2] - ball[2]) > 2 * (BALL_RADIUS + TRUNK_RADIUS))
            continue;
        dGeomSetPosition(self->trunk, foot[0], foot[1] + TRUNK_HEIGHT / 2, foot[2]);
        collide(self, self->trunk);
    }
    dWorldQuickStep(self->world, seconds);
    dJointGroupEmpty(self->contacts);
    return TERRAIN_OK;
}
