#include "engine.h"

#include <math.h>
#include <ode/ode.h>
#include <stdlib.h>

enum {
    CONTACTS = 8
};

typedef struct patch {
    dGeomID geom;
    dHeightfieldDataID field;
    dTriMeshDataID mesh;
    float *positions;
    uint32_t *indices;
} patch;

typedef struct scene {
    bool meshes;
    dWorldID world;
    dSpaceID ground, balls;
    dJointGroupID contacts;
    patch patches[MAX_PATCHES];
    dBodyID bodies[MAX_BALLS];
    int body_count;
} scene;

static void *create(bool meshes)
{
    dInitODE();
    scene *made = calloc(1, sizeof *made);
    if (!made)
        abort();
    made->meshes = meshes;
    made->world = dWorldCreate();
    made->ground = dSimpleSpaceCreate(NULL);
    made->balls = dSimpleSpaceCreate(NULL);
    made->contacts = dJointGroupCreate(0);
    dWorldSetGravity(made->world, 0, -9.81, 0);
    return made;
}

static void make_mesh(patch *made, dSpaceID space, const terrain_collider *collider, double x,
                      double z)
{
    const size_t vertices = (size_t)collider->size * collider->size;
    made->positions = malloc(3 * vertices * sizeof *made->positions);
    made->indices = malloc(6 * vertices * sizeof *made->indices);
    const size_t count = terrain_collider_mesh(collider, made->positions, made->indices);
    made->mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(made->mesh, made->positions, 3 * sizeof(float), (int)vertices,
                                made->indices, (int)count, 3 * sizeof(uint32_t));
    made->geom = dCreateTriMesh(space, made->mesh, NULL, NULL, NULL);
    dGeomSetPosition(made->geom, x, 0, z);
}

/* ODE splits its cells along the other diagonal, so its heightfield lies a quarter turn round. */
static dReal turned_height(void *user, int x, int z)
{
    const terrain_collider *collider = user;
    const int size = (int)collider->size;
    return collider->heights[x * size + (size - 1 - z)];
}

static void make_field(patch *made, dSpaceID space, const terrain_collider *collider, double x,
                       double z)
{
    const int size = (int)collider->size;
    const dReal width = (dReal)(size - 1) * collider->spacing;
    made->field = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildCallback(made->field, (void *)collider, turned_height, width, width,
                                      size, size, 1, 0, 1, 0);
    dGeomHeightfieldDataSetBounds(made->field, collider->height_min, collider->height_max);
    made->geom = dCreateHeightfield(space, made->field, 1);
    const dMatrix3 quarter_turn = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0};
    dGeomSetRotation(made->geom, quarter_turn);
    dGeomSetPosition(made->geom, x + width / 2, 0, z + width / 2);
}

static void set_patch(void *object, uint32_t slot, const terrain_collider *collider, double x,
                      double z)
{
    scene *own = object;
    patch *held = &own->patches[slot];
    if (held->geom)
        dGeomDestroy(held->geom);
    if (held->mesh)
        dGeomTriMeshDataDestroy(held->mesh);
    if (held->field)
        dGeomHeightfieldDataDestroy(held->field);
    free(held->positions);
    free(held->indices);
    *held = (patch){0};
    if (collider)
        (own->meshes ? make_mesh : make_field)(held, own->ground, collider, x, z);
}

static void destroy(void *object)
{
    scene *own = object;
    for (uint32_t slot = 0; slot < MAX_PATCHES; slot++)
        set_patch(own, slot, NULL, 0, 0);
    dJointGroupDestroy(own->contacts);
    dSpaceDestroy(own->balls);
    dSpaceDestroy(own->ground);
    dWorldDestroy(own->world);
    free(own);
    dCloseODE();
}

static void add_ball(void *object, const double position[3])
{
    scene *own = object;
    dBodyID body = own->bodies[own->body_count++] = dBodyCreate(own->world);
    dMass mass;
    dMassSetSphereTotal(&mass, 1, BALL_RADIUS);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, position[0], position[1], position[2]);
    dGeomSetBody(dCreateSphere(own->balls, BALL_RADIUS), body);
}

static void get_ball(void *object, int ball, double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = dBodyGetPosition(((scene *)object)->bodies[ball])[axis];
}

static void touch(void *object, dGeomID a, dGeomID b)
{
    scene *own = object;
    dContactGeom points[CONTACTS];
    const int count = dCollide(a, b, CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        const dContact contact = {.surface = {.mode = dContactApprox1, .mu = 1}, .geom = points[i]};
        dJointAttach(dJointCreateContact(own->world, own->contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static void step(void *object, double seconds)
{
    scene *own = object;
    dSpaceCollide2((dGeomID)own->balls, (dGeomID)own->ground, own, touch);
    dWorldQuickStep(own->world, seconds);
    dJointGroupEmpty(own->contacts);
}

static double ground(void *object, double x, double top, double z)
{
    scene *own = object;
    dGeomID ray = dCreateRay(NULL, 100);
    dGeomRaySet(ray, x, top, z, 0, -1, 0);
    double height = NAN;
    for (const patch *held = own->patches; held < own->patches + MAX_PATCHES; held++) {
        dContactGeom point;
        if (held->geom && dCollide(held->geom, ray, 1, &point, sizeof point))
            height = point.pos[1];
    }
    dGeomDestroy(ray);
    return height;
}

const engine *ode_engine(void)
{
    static const engine calls = {create, destroy, set_patch, add_ball, get_ball, step, ground};
    return &calls;
}
