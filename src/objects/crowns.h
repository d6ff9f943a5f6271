/* The shadows of objects: three layers of one view's shadow map, which wrap around its focus and
 * are refreshed a few squares at a time. shaders/common/crowns.glsl reads them. */
#ifndef TRN_OBJECTS_CROWNS_H
#define TRN_OBJECTS_CROWNS_H

#include "objects/library.h"
#include "objects/tiles.h"

#define TRN_CROWN_UNIFORMS(ONE, MANY)                                                              \
    ONE(highp, vec2, origin) /* the eye's texture coordinate in the coarsest cascade */            \
    ONE(highp, float, scale) /* its change per metre */                                            \
    ONE(highp, vec3, radii)  /* how far from the focus each cascade is filled */

TRN_UNIFORM_STRUCT(trn_crown_values, TRN_CROWN_UNIFORMS);

typedef struct trn_crown_square {
    int32_t x, z; /* which square of the world it holds */
    bool filled;
    uint32_t stale_since; /* the update that outdated it, or 0 */
} trn_crown_square;

typedef struct trn_crowns {
    int across; /* squares; 0 without shadows */
    trn_crown_square *squares;
    vec4 *jobs; /* see crowns.comp */
    trn_stream job_stream;
    vec3 sun; /* when the squares were last outdated for it */
    uint32_t update;
} trn_crowns;

extern const trn_shader trn_crowns_shader;

terrain_result trn_crowns_create(trn_crowns *crowns, trn_gpu *gpu, int size, terrain_error *error);
void trn_crowns_destroy(trn_crowns *crowns, trn_gpu *gpu);

void trn_crowns_outdate_all(trn_crowns *crowns);

/* A trn_tile_watcher's function, for a trn_crowns. */
void trn_crowns_outdate_tile(int32_t x, int32_t z, void *user);

/* Fills some squares, and adds the rest to the frame's pending chunks. */
terrain_result trn_crowns_update(trn_crowns *crowns, const trn_context *context,
                                 const trn_frame *frame, const trn_library *library,
                                 const trn_object_tiles *tiles, terrain_error *error);

void trn_crowns_describe(const trn_crowns *crowns, const trn_frame *frame,
                         trn_crown_values *values);

#endif
