/* The world's insides, for the rest of the library. */
#ifndef TRN_WORLD_WORLD_H
#define TRN_WORLD_WORLD_H

#include <terrain/world.h>

#include "world/changes.h"
#include "world/cover/maps.h"
#include "world/cover/rules.h"
#include "world/edits/edits.h"
#include "world/objects/rules.h"
#include "world/objects/store.h"
#include "world/recipe/evaluator.h"
#include "world/sky/daylight.h"
#include "world/wind.h"

/* All that follows from a config. Immutable: configuring a world makes a new one. */
typedef struct trn_world_state {
    trn_shared shared;
    terrain_world_config config;
    trn_recipe recipe;
    trn_layer_lanes layer_lanes[TRN_MAX_LAYERS];
    trn_cover_rules cover;
    trn_object_rules objects;
    trn_object_store *object_store;      /* a cache, and so not immutable; NULL without objects */
    struct trn_guide_nodes *guide_nodes; /* another; NULL without erosion */
    trn_maps *maps;                      /* or NULL */
    struct trn_rivers *rivers;           /* NULL without rivers or lakes */
    trn_daylight daylight;
    trn_raster *rasters[TERRAIN_MAX_HEIGHT_LAYERS]; /* NULL for noise layers */
    struct trn_shared_text *hook_glsl;              /* holds config.height_hook.glsl; or NULL */
} trn_world_state;

struct terrain_world {
    terrain_allocator allocator;
    terrain_logger logger;
    const trn_evaluator *evaluator;
    trn_world_state *state;
    trn_edits edits;
    trn_changes changes;
    trn_phase_anchor phase_anchor;
};

static inline double trn_spacing(const terrain_world *world)
{
    return world->state->config.spacing;
}

static inline bool trn_has_hook(const terrain_height_hook *hook)
{
    return hook->glsl || hook->function;
}

/* False for NULL, and for a world whose height hook only the GPU can run. */
static inline bool trn_world_answers(const terrain_world *world)
{
    return world &&
           (!world->state->config.height_hook.glsl || world->state->config.height_hook.function);
}

/* The same as an error. */
terrain_result trn_world_check_answers(const terrain_world *world, terrain_error *error);

/* A world without a state yet: configure it before anything but destroying it. */
terrain_result trn_world_allocate(const terrain_allocator *allocator, const terrain_logger *logger,
                                  terrain_world **world, terrain_error *error);

/* The surface is made in stages, and each of these gives the heights after one more of them. All
 * pad the block, and write up to TRN_BLOCK_SIZE heights.
 *
 * The vertices need not lie on the block's level: it only says which octaves to fade out. Level n
 * keeps waves of 4 << n grid steps whole and drops those of 2 << n, so a high level gives the
 * smooth shape of the land, and costs less. */

/* The layers and the biomes. */
void trn_world_recipe_heights(const terrain_world *world, trn_block *block, float *heights);

/* Then erosion and the height hook. A hook without a C function is left out. */
void trn_world_land_heights(const terrain_world *world, trn_block *block, float *heights);

/* Then rivers and lakes. */
void trn_world_unedited_heights(const terrain_world *world, trn_block *block, float *heights);

/* Then edits and paths: the surface. */
void trn_world_heights(const terrain_world *world, trn_block *block, float *heights);

/* The heights of `columns` x `rows` neighbouring vertices of `level` from vertex (x, z), row by
 * row. */
void trn_world_height_grid(const terrain_world *world, int level, int32_t x, int32_t z, int columns,
                           int rows, float *heights);

#endif
