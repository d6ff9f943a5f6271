#include "engine.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <memory>
#include <vector>

namespace
{

struct Patch {
    std::vector<float> positions;
    std::vector<uint32_t> indices;
    btTriangleIndexVertexArray triangles;
    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;
};

struct Scene {
    bool meshes = false;
    btSphereShape sphere{BALL_RADIUS};
    std::unique_ptr<Patch> patches[MAX_PATCHES];
    std::vector<std::unique_ptr<btRigidBody>> balls;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

Scene &scene_of(void *object)
{
    return *static_cast<Scene *>(object);
}

btVector3 vector_of(double x, double y, double z)
{
    return {btScalar(x), btScalar(y), btScalar(z)};
}

void *create(bool meshes)
{
    auto *scene = new Scene;
    scene->meshes = meshes;
    scene->world.setGravity(vector_of(0, -9.81, 0));
    return scene;
}

void destroy(void *object)
{
    delete &scene_of(object);
}

void make_mesh(Patch &patch, const terrain_collider &collider, double x, double z)
{
    const size_t vertices = size_t(collider.size) * collider.size;
    patch.positions.resize(3 * vertices);
    patch.indices.resize(6 * vertices);
    btIndexedMesh mesh;
    mesh.m_numTriangles =
        int(terrain_collider_mesh(&collider, patch.positions.data(), patch.indices.data()) / 3);
    mesh.m_triangleIndexBase = reinterpret_cast<unsigned char *>(patch.indices.data());
    mesh.m_triangleIndexStride = 3 * sizeof(uint32_t);
    mesh.m_numVertices = int(vertices);
    mesh.m_vertexBase = reinterpret_cast<unsigned char *>(patch.positions.data());
    mesh.m_vertexStride = 3 * sizeof(float);
    mesh.m_vertexType = PHY_FLOAT;
    patch.triangles.addIndexedMesh(mesh, PHY_INTEGER);
    patch.shape = std::make_unique<btBvhTriangleMeshShape>(&patch.triangles, true);
    patch.object.getWorldTransform().setOrigin(vector_of(x, 0, z));
}

void make_field(Patch &patch, const terrain_collider &collider, double x, double z)
{
    const int size = int(collider.size), up_axis = 1;
    const bool flip_quad_edges = true;
    patch.shape = std::make_unique<btHeightfieldTerrainShape>(
        size, size, collider.heights, collider.height_min, collider.height_max, up_axis,
        flip_quad_edges);
    patch.shape->setLocalScaling(vector_of(collider.spacing, 1, collider.spacing));
    const double half = 0.5 * (size - 1) * collider.spacing;
    patch.object.getWorldTransform().setOrigin(
        vector_of(x + half, 0.5 * (collider.height_min + collider.height_max), z + half));
}

void set_patch(void *object, uint32_t slot, const terrain_collider *collider, double x, double z)
{
    Scene &scene = scene_of(object);
    std::unique_ptr<Patch> &patch = scene.patches[slot];
    if (patch)
        scene.world.removeCollisionObject(&patch->object);
    patch = collider ? std::make_unique<Patch>() : nullptr;
    if (!collider)
        return;
    (scene.meshes ? make_mesh : make_field)(*patch, *collider, x, z);
    patch->object.setCollisionShape(patch->shape.get());
    scene.world.addCollisionObject(&patch->object);
}

void add_ball(void *object, const double position[3])
{
    Scene &scene = scene_of(object);
    btVector3 inertia;
    scene.sphere.calculateLocalInertia(1, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(1, nullptr, &scene.sphere, inertia);
    info.m_startWorldTransform.setOrigin(vector_of(position[0], position[1], position[2]));
    scene.balls.push_back(std::make_unique<btRigidBody>(info));
    scene.world.addRigidBody(scene.balls.back().get(), btBroadphaseProxy::DefaultFilter,
                             btBroadphaseProxy::StaticFilter);
}

void get_ball(void *object, int ball, double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = scene_of(object).balls[size_t(ball)]->getCenterOfMassPosition()[axis];
}

void step(void *object, double seconds)
{
    scene_of(object).world.stepSimulation(btScalar(seconds), 0);
}

double ground(void *object, double x, double top, double z)
{
    const btVector3 from = vector_of(x, top, z), to = vector_of(x, top - 100, z);
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    result.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    scene_of(object).world.rayTest(from, to, result);
    return result.hasHit() ? result.m_hitPointWorld.y() : NAN;
}

} // namespace

const engine *bullet_engine(void)
{
    static const engine calls = {create, destroy, set_patch, add_ball, get_ball, step, ground};
    return &calls;
}
