/* The hills' shadow and the valleys' occlusion: coarse textures that wrap around the focus, and are
 * refreshed a few tiles at a time.
 *
 * Each cascade has tiles of heights, and tiles of light that are traced over the heights around
 * them. A stale tile is used until it is rebuilt. Where one is missing, its cascade ends. */
#ifndef TRN_FIELD_SHADOWS_H
#define TRN_FIELD_SHADOWS_H

#include "field/field.h"
#include "field/focus.h"
#include "scene/budget.h"

enum {
    TRN_LIGHT_CASCADES = 2,
    TRN_HEIGHT_CASCADES = 3, /* the last only casts shadows on the others */
    TRN_MOST_SHADOW_TILES = 1024 / TRN_SHADOW_TILE
};

#define TRN_SHADOW_UNIFORMS(ONE, MANY)                                                             \
    MANY(highp, vec2, origins, TRN_LIGHT_CASCADES) /* the eye's texture coordinate in each */      \
    MANY(highp, float, scales, TRN_LIGHT_CASCADES) /* its change per metre */                      \
    MANY(highp, float, radii, TRN_LIGHT_CASCADES)  /* how far from the focus each is filled */

TRN_UNIFORM_STRUCT(trn_shadow_values, TRN_SHADOW_UNIFORMS);
extern const trn_uniform_group trn_shadow_uniforms; /* trn_shadow_ */

typedef struct trn_shadow_tile {
    int32_t x, z; /* which tile of the world it holds */
    bool filled;
    uint64_t stale_since; /* the update that outdated it, or 0 */
} trn_shadow_tile;

/* A tile of light to build. */
typedef struct trn_tile_request {
    uint64_t since;
    float gap_squared; /* from the focus, in tiles */
    int cascade;
    int32_t x, z;
    bool missing;
} trn_tile_request;

typedef trn_shadow_tile trn_cascade_tiles[TRN_MOST_SHADOW_TILES * TRN_MOST_SHADOW_TILES];

typedef struct trn_shadows {
    int tiles_across;  /* 0 without shadows */
    int first_level;   /* of the first cascade's texels */
    int bearing;       /* of the sun, in 65536ths of a turn */
    int elevation;     /* likewise, in steps of its sine */
    uint64_t revision; /* of the field's changes */
    int pending;       /* tiles that are missing or stale */
    int missing;
    unsigned plans;                  /* counts the updates that had tiles to build */
    float radii[TRN_LIGHT_CASCADES]; /* in metres, out to which each is filled */
    trn_cascade_tiles height_tiles[TRN_HEIGHT_CASCADES], light_tiles[TRN_LIGHT_CASCADES];
    trn_tile_request requests[TRN_LIGHT_CASCADES * TRN_MOST_SHADOW_TILES * TRN_MOST_SHADOW_TILES];
    trn_texture heights, light;
    trn_jobs height_jobs, light_jobs;
} trn_shadows;

/* With `crowns`, the light texture has layers for the objects' shadows too, which they fill. */
terrain_result trn_shadows_create(trn_shadows *shadows, trn_gpu *gpu, int size, bool crowns,
                                  terrain_error *error);
void trn_shadows_destroy(trn_shadows *shadows, trn_gpu *gpu);

extern const trn_shader *const trn_shadow_shaders[]; /* ends with NULL */

/* The level of the first cascade's texels. Changing it empties the textures. */
int trn_shadows_first_level(const terrain_renderer_config *config, float spacing);

/* Chooses this update's tiles, and requires their pages. */
void trn_shadows_plan(trn_shadows *shadows, trn_field *field, const trn_focus *focus,
                      trn_budget *budget);
terrain_result trn_shadows_build(trn_shadows *shadows, trn_shaders *shaders, terrain_error *error);

void trn_shadows_describe(const trn_shadows *shadows, const trn_camera *camera, float spacing,
                          trn_shadow_values *values);

#endif
