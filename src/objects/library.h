/* The library of shapes: the meshes, textures and impostors of all of a world's kinds.
 *
 * It is built in short steps (see workshop.h), and never changes afterwards. When a kind's looks
 * change, a new one is built while the old is still drawn. */
#ifndef TRN_OBJECTS_LIBRARY_H
#define TRN_OBJECTS_LIBRARY_H

#include "gpu/shaders.h"
#include "objects/model.h"

/* All that a library is made from. Its padding is zero, so two can be compared as bytes. */
typedef struct trn_library_plan {
    terrain_object_kind kinds[TERRAIN_MAX_OBJECT_KINDS]; /* only what decides their looks */
    trn_model *models[TERRAIN_MAX_OBJECT_KINDS];
    int kind_count, texture_size;
    bool compact; /* 16 bits a texel, for all but the impostors' colours */
} trn_library_plan;

typedef struct trn_library {
    trn_library_plan plan;
    trn_shape shapes[TRN_MAX_SHAPES]; /* four for each kind */
    int list_count;
    const trn_texture *list_textures[TRN_MAX_LISTS]; /* NULL for a list that nothing is in */

    trn_buffer shape_block;
    trn_texture geometry, paints, impostor_colors, impostor_shapes;
    trn_buffer indices;  /* of TRN_IMPOSTOR_BATCH quads */
    trn_buffer numbers;  /* 0, 1, 2 and so on, since PowerVR's gl_InstanceID is unreliable */
    GLuint vertex_array; /* with those indices, and one word for each instance on binding 0 */

    struct trn_workshop *workshop; /* NULL once it is built */
} trn_library;

enum {
    TRN_MOST_BATCHES = 16384 /* of impostors, and the length of `numbers` */
};

/* For trn_shader.wanted: a world with no objects builds none of their programs. */
bool trn_world_has_objects(const terrain_world_config *world,
                           const terrain_renderer_config *config);

/* Solid meshlets (part 0) or the others (1), at a step of reach: as trn_shape has them. */
static inline int trn_shape_meshlets(const trn_shape *shape, int step, int part)
{
    return shape->meshlets[step / 2][step % 2 * 2 + part];
}

#endif
