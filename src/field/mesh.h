/* The one flat grid mesh that ground and water are drawn with. */
#ifndef TRN_FIELD_MESH_H
#define TRN_FIELD_MESH_H

#include "gpu/gpu.h"

/* An instance of the mesh: see shaders/field/patch.glsl. */
typedef struct trn_patch {
    int32_t x, z;
    int32_t level_and_blend;
    int32_t slots;
} trn_patch;

/* A run of patches in a buffer. */
typedef struct trn_patch_run {
    GLuint buffer;
    int first, count;
    bool blocks; /* each is only the first quarter of a patch */
} trn_patch_run;

typedef struct trn_mesh {
    GLuint vertex_array;
    trn_buffer vertices, indices;
    int grid_indices, skirt_indices, block_indices; /* in this order */
} trn_mesh;

terrain_result trn_mesh_create(trn_mesh *mesh, trn_gpu *gpu, int cells, terrain_error *error);
void trn_mesh_destroy(trn_mesh *mesh, trn_gpu *gpu);

/* Makes and binds a vertex array over `vertices`, with patches to come at binding 1. */
GLuint trn_mesh_vertex_array(trn_gpu *gpu, const trn_buffer *vertices);

/* Returns the number of triangles. */
uint32_t trn_mesh_draw(const trn_mesh *mesh, trn_gpu *gpu, trn_patch_run patches, bool skirts);

#endif
