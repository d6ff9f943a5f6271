/* The chunks that one view draws, by place and level: how grass, objects and a game's modules find
 * the ground under a point. shaders/field/drawn.glsl reads it; kernels/chunk_table.h is shared.
 *
 * It is a hash table whose hash wraps each level onto a small square. An ordinary view's chunks lie
 * in a disc that fits the square, so they never collide. Only a magnified view's long wedge does.
 */
#ifndef TRN_FIELD_TABLE_H
#define TRN_FIELD_TABLE_H

#include "field/tree.h"
#include "gpu/gpu.h"

typedef struct trn_chunk_table {
    int side;               /* of each level's square */
    int size;               /* a power of two, and at least twice the chunks that there can be */
    uint32_t (*entries)[2]; /* a key; and slot + 1, with the blend above bit 16 */
    bool is_uploaded;       /* then a copy of what the texture holds follows the entries */
    trn_texture texture;
} trn_chunk_table;

/* `reach` is the longest of an ordinary view. */
terrain_result trn_chunk_table_create(trn_chunk_table *table, trn_gpu *gpu, const trn_tree *tree,
                                      float reach, terrain_error *error);
void trn_chunk_table_destroy(trn_chunk_table *table, trn_gpu *gpu);

/* Enters and uploads all that the view with `pin` draws below its roots. */
void trn_chunk_table_fill(trn_chunk_table *table, trn_gpu *gpu, const trn_tree *tree, uint8_t pin,
                          const int *roots, int root_count);

/* The chunk of `level` that holds a vertex, or TRN_NO_CHUNK. */
int trn_chunk_table_find(const trn_chunk_table *table, const trn_tree *tree, int32_t x, int32_t z,
                         int level);

#endif
