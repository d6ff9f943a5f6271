/* Objects in a renderer: a game's own meshes for a kind, and what was drawn. docs/objects.md is the
 * guide. */
#ifndef TERRAIN_OBJECT_MODELS_H
#define TERRAIN_OBJECT_MODELS_H

#include <terrain/object_kinds.h>
#include <terrain/textures.h>

#define TERRAIN_MAX_MODEL_VARIANTS 4
#define TERRAIN_MAX_MODEL_LEVELS 4
#define TERRAIN_MAX_MODEL_TEXTURES 16
#define TERRAIN_MAX_MODEL_TRIANGLES 32000 /* in all of a model's meshes together */

/* Triangles that share a texture. They are seen from both sides, and cut out by its alpha. */
typedef struct terrain_mesh {
    const float *positions; /* x, y and z of each vertex, with the foot at 0 and y up */
    const float *normals;   /* likewise; NULL for each triangle's own */
    const float *uvs; /* u and v of each, with v = 0 at the first row; NULL without textures */
    uint32_t vertex_count;
    const uint32_t *indices; /* three for each triangle, anticlockwise from its front */
    uint32_t index_count;

    uint32_t texture; /* an index into the model's, if it has any */
    float color[3];   /* multiplies the texture; linear, 0 to 1 */
    bool foliage;     /* it lets light through, flutters, and shades the rest of its crown */

    /* Both count from 0 with no gaps. Level 0 is the finest. */
    uint32_t variant, level;
} terrain_mesh;

/* Each variant is scaled so that the top of its level 0 is as high as the object that it shows. */
typedef struct terrain_object_model {
    const terrain_mesh *meshes;
    uint32_t mesh_count;
    const terrain_image *textures; /* sRGB, and all of one size and format */
    uint32_t texture_count;
} terrain_object_model;

typedef struct terrain_object_count {
    /* After all culling. An object that is changing from one to the other counts as a mesh. */
    uint32_t meshes, impostors;
    uint32_t triangles;
} terrain_object_count;

/* White, and with no triangles yet. */
TERRAIN_API terrain_mesh terrain_mesh_defaults(void);

/* Draws a kind with a copy of `model`, or with NULL as it is generated. The next updates bake its
 * impostors, and until then the kind looks as it did. The model belongs to the renderer, and stays
 * with the kind's index whatever the world's settings become. */
TERRAIN_API terrain_result terrain_renderer_set_object_model(terrain_renderer *renderer,
                                                             uint32_t kind,
                                                             const terrain_object_model *model,
                                                             terrain_error *error);

/* The height of the ground as a slot's latest update draws it, in the world: where the renderer
 * stands its own objects. Far off it strays from terrain_world_height by metres, and it changes as
 * the eye moves. It is worked out on the CPU, for the price of about three such heights. Returns
 * false beyond the ground that the slot holds, and where the world gives no heights. */
TERRAIN_API bool terrain_renderer_drawn_height(const terrain_renderer *renderer, uint32_t slot,
                                               double x, double z, double *height);

/* Reads back how many objects a slot's latest update chose. It waits for the GPU: for tools. */
TERRAIN_API terrain_result terrain_renderer_count_objects(terrain_renderer *renderer, uint32_t slot,
                                                          terrain_object_count *count,
                                                          terrain_error *error);

#endif
