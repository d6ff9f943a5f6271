/* Makes a world's rivers, sharing all that it can with those it had, so that a change of the
 * weather routes nothing again. */
#include "world/rivers/state.h"

#include "base/error.h"
#include "world/world.h"

#define NOWHERE ((trn_rect){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

static void dispose(void *object)
{
    trn_shared_release(((trn_rivers *)object)->network);
}

static bool same_plan(const trn_river_plan *a, const trn_river_plan *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

static bool same_lake(const terrain_lake *a, const terrain_lake *b)
{
    return a->x == b->x && a->z == b->z && a->radius == b->radius && a->level == b->level &&
           a->depth == b->depth;
}

static bool same_placed(const terrain_water_config *a, const terrain_water_config *b)
{
    bool same = a->lake_count == b->lake_count && a->course_count == b->course_count;
    for (uint32_t i = 0; same && i < a->lake_count; i++)
        same = same_lake(&a->lakes[i], &b->lakes[i]);
    for (uint32_t i = 0; same && i < a->course_count; i++)
        same = a->course[i].x == b->course[i].x && a->course[i].z == b->course[i].z &&
               a->course[i].width == b->course[i].width &&
               a->course[i].starts == b->course[i].starts;
    return same;
}

terrain_result trn_rivers_create(const terrain_world *world, trn_rivers *previous,
                                 trn_rivers **rivers, terrain_error *error)
{
    const terrain_world_config *config = &world->state->config;
    *rivers = NULL;
    size_t reach_count;
    TRN_TRY(trn_placed_check(config, &reach_count, error));
    if (!config->rivers.enabled && config->water.lake_count == 0 && reach_count == 0)
        return TERRAIN_OK;
    trn_river_plan plan;
    trn_river_plan_compile(config, &world->state->recipe.erosion, &plan);
    previous = previous && same_plan(&previous->plan, &plan) ? previous : NULL;
    if (previous && same_placed(&previous->wanted, &config->water)) {
        *rivers = trn_shared_retain(previous);
        return TERRAIN_OK;
    }

    trn_rivers *made = trn_shared_create(
        &world->allocator, sizeof *made + reach_count * sizeof *made->reaches, dispose, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    if (config->rivers.enabled) {
        made->network = previous ? trn_shared_retain(previous->network)
                                 : trn_network_create(&world->allocator, &plan, error);
        if (!made->network) {
            trn_shared_release(made);
            return TERRAIN_ERROR_MEMORY;
        }
    }
    made->plan = plan;
    made->wanted = config->water;
    made->reach_count = reach_count;
    trn_placed_lakes(config, &plan, made->lakes);
    const unsigned failures = trn_raster_failures();
    trn_placed_reaches(world, &plan, made->reaches);
    if (trn_raster_failures() != failures) {
        trn_shared_release(made);
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "the heightmap under a course cannot be read");
    }
    *rivers = made;
    return TERRAIN_OK;
}

/* Around the game's lakes and reaches in `own` that `other` lacks. */
static trn_rect placed_only_in(const trn_rivers *own, const trn_rivers *other)
{
    trn_rect rect = NOWHERE;
    for (uint32_t i = 0; own && i < own->wanted.lake_count; i++)
        if (!other || i >= other->wanted.lake_count ||
            !same_lake(&own->wanted.lakes[i], &other->wanted.lakes[i]))
            rect = trn_rect_union(rect, own->lakes[i].rect);
    for (size_t i = 0; own && i < own->reach_count; i++)
        if (!other || i >= other->reach_count ||
            memcmp((const void *)&own->reaches[i], (const void *)&other->reaches[i],
                   sizeof *own->reaches) != 0)
            rect = trn_rect_union(rect, own->reaches[i].rect);
    return rect;
}

trn_rect trn_rivers_difference(const trn_rivers *a, const trn_rivers *b)
{
    if ((a ? a->network : NULL) != (b ? b->network : NULL) ||
        (a && b && !same_plan(&a->plan, &b->plan)))
        return TRN_RECT_ALL;
    const trn_rect rect = trn_rect_union(placed_only_in(a, b), placed_only_in(b, a));
    return rect.min_x <= rect.max_x ? rect : (trn_rect){0, 0, 0, 0};
}
