/* A world's life. All of its parts are shared and counted, so a snapshot is one small copy. */
#include "world/world.h"

#include "base/error.h"

terrain_result trn_world_allocate(const terrain_allocator *allocator, const terrain_logger *logger,
                                  terrain_world **world, terrain_error *error)
{
    TRN_TRY(trn_allocator_check(allocator, error));
    terrain_world *created = trn_allocate(allocator, 1, sizeof *created, error);
    if (!created)
        return TERRAIN_ERROR_MEMORY;
    created->allocator = *allocator;
    created->logger = *logger;
    created->evaluator = trn_evaluator_best();
    *world = created;
    return TERRAIN_OK;
}

void terrain_world_destroy(terrain_world *world)
{
    if (!world)
        return;
    trn_shared_release(world->state);
    trn_edits_release(&world->edits);
    trn_changes_release(&world->changes);
    trn_free(&world->allocator, world);
}

terrain_result terrain_snapshot_create(const terrain_world *world, const terrain_world **snapshot,
                                       terrain_error *error)
{
    TRN_REQUIRE(snapshot, error);
    *snapshot = NULL;
    TRN_REQUIRE(world, error);
    terrain_world *copy = trn_allocate(&world->allocator, 1, sizeof *copy, error);
    if (!copy)
        return TERRAIN_ERROR_MEMORY;
    *copy = *world;
    trn_shared_retain(copy->state);
    trn_edits_retain(&copy->edits);
    trn_changes_retain(&copy->changes);
    *snapshot = copy;
    return TERRAIN_OK;
}

void terrain_snapshot_destroy(const terrain_world *snapshot)
{
    terrain_world_destroy((terrain_world *)snapshot);
}

terrain_result trn_world_check_answers(const terrain_world *world, terrain_error *error)
{
    if (!trn_world_answers(world))
        return TRN_FAIL(error, TERRAIN_ERROR_UNSUPPORTED,
                        "the CPU cannot answer: height_hook has GLSL but no C function");
    return TERRAIN_OK;
}

const terrain_world_config *terrain_world_get_config(const terrain_world *world)
{
    return world ? &world->state->config : NULL;
}
