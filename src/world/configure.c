#include "world/configure.h"

#include "base/error.h"
#include "world/erosion/nodes.h"
#include "world/plates/create.h"
#include "world/rivers/rivers.h"
#include "world/world.h"

static void dispose_state(void *object)
{
    trn_world_state *state = object;
    for (size_t i = 0; i < TRN_COUNT(state->rasters); i++)
        trn_shared_release(state->rasters[i]);
    trn_shared_release(state->hook_glsl);
    trn_shared_release(state->rivers);
    trn_shared_release(state->guide_nodes);
    trn_shared_release(state->object_store);
    trn_shared_release(state->maps);
}

struct trn_shared_text {
    trn_shared shared;
    char text[];
};

/* Unchanged text keeps its address, so that a game can use one copy of the config many times. */
static terrain_result attach_glsl(const terrain_world *world, trn_world_state *state,
                                  terrain_error *error)
{
    const char *glsl = state->config.height_hook.glsl;
    if (!glsl)
        return TERRAIN_OK;
    struct trn_shared_text *known = world->state ? world->state->hook_glsl : NULL;
    if (known && strcmp(known->text, glsl) == 0) {
        state->hook_glsl = trn_shared_retain(known);
    } else {
        const size_t size = strlen(glsl) + 1;
        state->hook_glsl = trn_shared_create(&world->allocator, sizeof *known + size, NULL, error);
        if (!state->hook_glsl)
            return TERRAIN_ERROR_MEMORY;
        memcpy(state->hook_glsl->text, glsl, size);
    }
    state->config.height_hook.glsl = state->hook_glsl->text;
    return TERRAIN_OK;
}

/* The first plates layer's raster, or NULL. */
static trn_raster *find_plates(const trn_world_state *state)
{
    for (uint32_t i = 0; state && i < state->config.layer_count; i++)
        if (state->config.layers[i].source == TERRAIN_SOURCE_PLATES && state->rasters[i])
            return state->rasters[i];
    return NULL;
}

static terrain_result attach_rasters(const terrain_world *world, trn_raster *const *rasters,
                                     trn_world_state *state, terrain_error *error)
{
    for (uint32_t i = 0; i < state->config.layer_count; i++) {
        state->rasters[i] = trn_shared_retain(rasters[i]);
        if (rasters[i] || state->config.layers[i].source != TERRAIN_SOURCE_PLATES)
            continue;
        trn_raster *known = find_plates(state) ? find_plates(state) : find_plates(world->state);
        TRN_TRY(trn_plates_raster(&state->config, known, NULL, &state->rasters[i], error));
    }
    return TERRAIN_OK;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool same_hook(const terrain_height_hook *a, const terrain_height_hook *b)
{
    const bool same_glsl = a->glsl && b->glsl ? strcmp(a->glsl, b->glsl) == 0 : a->glsl == b->glsl;
    return same_glsl && a->function == b->function && a->user == b->user &&
           a->minimum == b->minimum && a->maximum == b->maximum;
}

static terrain_result check_hook(const terrain_height_hook *hook, terrain_error *error)
{
    if (!(-TRN_VALUE_LIMIT <= hook->minimum && hook->minimum <= hook->maximum &&
          hook->maximum <= TRN_VALUE_LIMIT))
        return TRN_FAIL(
            error, TERRAIN_ERROR_ARGUMENT,
            "height_hook: minimum and maximum must be in order, and within 100 km of 0");
    return TERRAIN_OK;
}

static bool same_heights(const trn_world_state *a, const trn_world_state *b)
{
    if (!same_bytes(&a->recipe, &b->recipe, sizeof a->recipe) ||
        !same_hook(&a->config.height_hook, &b->config.height_hook))
        return false;
    for (uint32_t i = 0; i < a->config.layer_count; i++)
        if (a->rasters[i] && a->rasters[i]->hash != b->rasters[i]->hash)
            return false;
    return true;
}

/* Compares what was compiled, not the configs, so a setting that has no effect costs nothing. */
static trn_change_kind compare_states(const trn_world_state *a, const trn_world_state *b)
{
    if (!a)
        return TRN_CHANGE_ALL;
    trn_change_kind kind = same_heights(a, b) ? TRN_CHANGE_SCENERY : TRN_CHANGE_HEIGHTS;
    if (!same_bytes(&a->cover, &b->cover, sizeof a->cover))
        kind |= TRN_CHANGE_COVER;
    if (a->cover.sea_level != b->cover.sea_level)
        kind |= TRN_CHANGE_WATER;
    if (!same_bytes(&a->objects, &b->objects, sizeof a->objects) ||
        trn_maps_hash(a->maps) != trn_maps_hash(b->maps))
        kind |= TRN_CHANGE_OBJECTS | TRN_CHANGE_COVER;
    if (!same_bytes(&a->daylight, &b->daylight, sizeof a->daylight))
        kind |= TRN_CHANGE_LIGHT;
    return kind;
}

static terrain_result attach_guide_nodes(const terrain_world *world, trn_world_state *state,
                                         terrain_error *error)
{
    if (state->recipe.erosion.octave_count == 0)
        return TERRAIN_OK;
    state->guide_nodes = world->state && same_heights(world->state, state)
                             ? trn_shared_retain(world->state->guide_nodes)
                             : trn_guide_nodes_create(&world->allocator, error);
    return state->guide_nodes ? TERRAIN_OK : TERRAIN_ERROR_MEMORY;
}

/* Rivers read the land, so they come last. */
static terrain_result attach_rivers(const terrain_world *world, trn_world_state *state,
                                    terrain_error *error)
{
    const terrain_world land = {
        .allocator = world->allocator, .evaluator = world->evaluator, .state = state};
    const bool same_land = world->state && same_heights(world->state, state);
    return trn_rivers_create(&land, same_land ? world->state->rivers : NULL, &state->rivers, error);
}

/* A lake or a river that a game places changes only its own surroundings. */
static trn_change find_change(const trn_world_state *a, const trn_world_state *b)
{
    trn_change change = {compare_states(a, b), TRN_RECT_ALL};
    if (a && a->rivers != b->rivers) {
        if (change.kind == TRN_CHANGE_SCENERY)
            change.rect = trn_rivers_difference(a->rivers, b->rivers);
        change.kind |= TRN_CHANGE_HEIGHTS | TRN_CHANGE_WATER;
    }
    return change;
}

terrain_result trn_world_configure(terrain_world *world, const terrain_world_config *config,
                                   trn_raster *const *rasters, terrain_error *error)
{
    return trn_world_configure_with(world, config, rasters,
                                    world->state ? world->state->maps : NULL, error);
}

terrain_result trn_world_configure_with(terrain_world *world, const terrain_world_config *config,
                                        trn_raster *const *rasters, trn_maps *maps,
                                        terrain_error *error)
{
    TRN_TRY(check_hook(&config->height_hook, error));
    trn_world_state *state =
        trn_shared_create(&world->allocator, sizeof *state, dispose_state, error);
    if (!state)
        return TERRAIN_ERROR_MEMORY;
    state->config = *config;
    state->config.allocator = world->allocator;
    state->config.logger = world->logger;
    state->maps = trn_shared_retain(maps);
    trn_recipe_compile(config, &state->recipe);
    trn_layer_lanes_fill(&state->recipe, state->layer_lanes);
    trn_cover_compile(config, &state->cover);
    trn_object_rules_compile(config, &state->objects);
    trn_daylight_compile(config, &state->daylight);
    terrain_result result = attach_glsl(world, state, error);
    if (result == TERRAIN_OK)
        result = trn_object_store_attach(&state->config,
                                         world->state ? world->state->object_store : NULL,
                                         &state->object_store, error);
    if (result == TERRAIN_OK)
        result = attach_rasters(world, rasters, state, error);
    if (result == TERRAIN_OK && world->state &&
        config->material_count < world->state->config.material_count)
        result = trn_edits_check_materials(&world->edits, config->material_count, error);
    if (result == TERRAIN_OK)
        result = attach_guide_nodes(world, state, error);
    if (result == TERRAIN_OK)
        result = attach_rivers(world, state, error);
    if (result == TERRAIN_OK && world->state && trn_spacing(world) != config->spacing)
        result = trn_edits_respace(&world->edits, &world->allocator, config->spacing, error);
    if (result != TERRAIN_OK) {
        trn_shared_release(state);
        return result;
    }
    trn_world_record_change(world, find_change(world->state, state));
    trn_shared_release(world->state);
    world->state = state;
    return TERRAIN_OK;
}
