/* A world on the GPU: what all of a renderer's views share. It follows the world's changes, and
 * marks what they outdate; selection.h brings in what each view needs. Features never see it. */
#ifndef TRN_FIELD_FIELD_H
#define TRN_FIELD_FIELD_H

#include "field/cache.h"
#include "field/mesh.h"
#include "field/pages.h"
#include "field/palette.h"
#include "field/tree.h"

/* What a field reads besides its world. It outlives the field, which a change of quality replaces.
 */
typedef struct trn_field_inputs {
    trn_own_materials materials;
    GLuint plates_texture; /* while it is not 0, plates layers read it and not the world's map */
    int32_t plates_parameters[16];
    uint64_t heights_edition; /* grows when the renderer itself changes all heights */

    trn_texture noise;
    /* Bound in place of an integer texture that does not exist: ANGLE fails a draw whose program
     * has such a sampler with nothing bound, even if it is never read. As a page table it is empty.
     */
    trn_texture blank;
} trn_field_inputs;

/* Of a patch: see extents.h. */
typedef struct trn_extent {
    trn_interval heights, blocks[4];
    float water;
    uint8_t dry; /* a bit for each block that is known to have no vertex under water */
} trn_extent;

typedef struct trn_field {
    trn_gpu *gpu;
    trn_shaders *shaders;
    const terrain_world *world;
    const trn_field_inputs *inputs;
    const terrain_renderer_config *config;

    uint64_t update;                                       /* counts updates, from 1 */
    uint64_t revision, heights_edition, materials_edition; /* as last followed */
    uint64_t pool_edition;                                 /* grows when the pages are emptied */
    uint64_t edition;   /* grows whenever chunks may have been outdated */
    bool hidden;        /* another field is drawn until this one has settled */
    trn_grid_point eye; /* of the latest view */
    float spacing;
    trn_interval range; /* of all heights */
    float highest_water;
    float uncertainty; /* how far drawn heights may lie from the CPU's; infinite in a preview */

    /* Changes that every view has yet to apply to its shadows, as a log like the world's. */
    trn_changes changes;

    trn_palette palette;
    trn_stream recipe_block, palette_block;
    trn_mesh mesh;
    trn_pages pages;
    trn_tree tree;
    trn_extent (*extents)[4]; /* by slot and quarter */
    trn_cache cache;          /* empty in the direct mode */
    float most_reach;         /* what the views' chunk tables were sized for */
} trn_field;

terrain_result trn_field_inputs_create(trn_field_inputs *inputs, trn_shaders *shaders,
                                       terrain_error *error);
void trn_field_inputs_destroy(trn_field_inputs *inputs, trn_gpu *gpu);

/* Sets the plates' texture, or with 0 clears it. Each call outdates all chunks. */
void trn_field_preview_plates(trn_field_inputs *inputs, GLuint texture,
                              const int32_t parameters[16]);

/* False for the sky and weather alone. Such a field has no chunks. */
static inline bool trn_config_has_ground(const terrain_renderer_config *config)
{
    return (config->layers & ~(uint32_t)(TERRAIN_LAYER_SKY | TERRAIN_LAYER_WEATHER)) != 0;
}

/* What the text of shaders depends on, but for the hooks. */
trn_variant trn_field_variant(const terrain_world *world, const trn_field_inputs *inputs,
                              const terrain_renderer_config *config);

/* After a failure, destroy it. So with every part of the renderer. */
terrain_result trn_field_create(trn_field *field, trn_shaders *shaders, const terrain_world *world,
                                const trn_field_inputs *inputs,
                                const terrain_renderer_config *config, terrain_error *error);
void trn_field_destroy(trn_field *field);

/* Whether its chunks would serve the detail and view distance of `config`. */
bool trn_field_suits(const trn_field *field, const terrain_renderer_config *config);

/* How many chunks each view may pin. */
int trn_field_room(const trn_field *field);

/* Starts an update, by catching up with the world. Many changes are merged, the least near `eye`.
 */
terrain_result trn_field_follow(trn_field *field, trn_grid_point eye, terrain_error *error);

/* Bind what shaders/field/ reads, but for a view's own, moved up to binding or unit `first`. */
void trn_field_bind_blocks(const trn_field *field, GLuint first);
void trn_field_bind_textures(const trn_field *field, GLuint first);

/* In the cached mode, pages lie on units that others use too. */
void trn_field_bind_pages(const trn_field *field);

static inline bool trn_field_is_direct(const trn_field *field)
{
    return field->config->height_mode == TERRAIN_HEIGHT_DIRECT;
}

#endif
