/* The hills' shadow and the valleys' occlusion: coarse textures that wrap around the focus, and are
 * refreshed a few tiles at a time. */
#ifndef TRN_FIELD_SHADOWS_H
#define TRN_FIELD_SHADOWS_H

#include "field/field.h"

enum {
    TRN_LIGHT_CASCADES = 2,
    TRN_HEIGHT_CASCADES = 3, /* the last only casts shadows on the others */
    TRN_MOST_SHADOW_TILES = 1024 / TRN_SHADOW_TILE
};

typedef struct trn_shadow_tile {
    int32_t x, z; /* which tile of the world it holds */
    bool filled;
    uint64_t stale_since; /* the update that outdated it, or 0 */
} trn_shadow_tile;

typedef trn_shadow_tile trn_cascade_tiles[TRN_MOST_SHADOW_TILES * TRN_MOST_SHADOW_TILES];

typedef struct trn_shadows {
    int tiles_across;  /* 0 without shadows */
    int first_level;   /* of the first cascade's texels */
    int bearing;       /* of the sun, in 65536ths of a turn */
    uint64_t revision; /* of the field's changes */
    int pending;
    float radii[TRN_LIGHT_CASCADES]; /* in metres, out to which each is filled */
    trn_cascade_tiles height_tiles[TRN_HEIGHT_CASCADES], light_tiles[TRN_LIGHT_CASCADES];
    trn_texture heights, light;
    trn_jobs height_jobs, light_jobs;
} trn_shadows;

terrain_result trn_shadows_create(trn_shadows *shadows, trn_gpu *gpu, int size,
                                  terrain_error *error);
void trn_shadows_destroy(trn_shadows *shadows, trn_gpu *gpu);

/* Builds the programs, so that trn_shadows_build cannot fail after tiles were promised. */
terrain_result trn_shadows_prepare(const trn_shadows *shadows, trn_shaders *shaders,
                                   terrain_error *error);

/* Chooses this update's tiles, and requires their pages. */
void trn_shadows_plan(trn_shadows *shadows, trn_field *field, const trn_focus *focus);
terrain_result trn_shadows_build(trn_shadows *shadows, trn_shaders *shaders, terrain_error *error);

/* Fills trn_frame.cascades. */
void trn_shadows_describe(const trn_shadows *shadows, const trn_camera *camera, float spacing,
                          trn_frame *frame);

#endif
