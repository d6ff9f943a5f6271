/* A world on the GPU: what all of a renderer's views share. */
#ifndef TRN_FIELD_FIELD_H
#define TRN_FIELD_FIELD_H

#include "field/cache.h"
#include "field/focus.h"
#include "field/mesh.h"
#include "field/pages.h"
#include "field/tree.h"

/* A material's part of the palette, where a game has replaced it. */
typedef struct trn_own_material {
    bool replaced;
    float mean[3];
    float size;
} trn_own_material;

typedef struct trn_request trn_request;

typedef struct trn_field {
    trn_gpu *gpu;
    trn_shaders *shaders;
    const terrain_world *world;
    const terrain_renderer_config *config;

    uint64_t revision;  /* of the world, as last followed */
    uint64_t update;    /* counts updates, from 1 */
    trn_grid_point eye; /* of the latest view */
    float spacing;
    trn_interval range; /* of all heights */
    float uncertainty;  /* how far drawn heights may lie from the CPU's; infinite in a preview */

    /* Changes that every view has yet to apply to its shadows, as a log like the world's. */
    trn_changes changes;
    bool outdated; /* the renderer itself changed what chunks hold */

    trn_own_material materials[TRN_MATERIALS];
    trn_palette palette;
    trn_buffer recipe_block, palette_block;
    GLuint plates_texture;
    int32_t plates_parameters[16];

    trn_texture noise;
    trn_mesh mesh;
    trn_pages pages;
    trn_tree tree;
    trn_cache cache;       /* empty in the direct mode */
    trn_request *requests; /* scratch space for streaming */
} trn_field;

terrain_result trn_field_create(trn_field *field, trn_shaders *shaders, const terrain_world *world,
                                const terrain_renderer_config *config, int capacity,
                                terrain_error *error);
void trn_field_destroy(trn_field *field);

/* Starts an update: catches up with the world, and builds the programs that chunks will need. */
terrain_result trn_field_follow(trn_field *field, terrain_error *error);

/* Binds the blocks and textures that shaders/field/ reads, but for a view's own. */
void trn_field_bind(trn_field *field);

/* While `texture` is not 0, plates layers read it through trn_plates_preview() instead of the
 * world's map. Each call marks all chunks stale. */
void trn_field_preview_plates(trn_field *field, GLuint texture, const int32_t parameters[16]);

static inline bool trn_field_is_direct(const trn_field *field)
{
    return field->config->height_mode == TERRAIN_HEIGHT_DIRECT;
}

#endif
