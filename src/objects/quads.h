/* A shape as it is modelled: a list of quads, each of which knows at what reach it is drawn.
 *
 * There are no whole levels of detail to pop between. As an object recedes, each quad in its turn
 * shrinks onto its anchors, and the leaves that stay grow to cover for those that went. After Cook,
 * Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail" (2007). */
#ifndef TRN_OBJECTS_QUADS_H
#define TRN_OBJECTS_QUADS_H

#include "base/memory.h"
#include "gpu/blocks.h"
#include "gpu/gpu.h"

#include "objects/layout.h"

#include <cglm/struct/vec3.h>

typedef struct trn_corner {
    vec3s position, anchor, normal, color;
    float u, v;
    float open; /* the share of the sky that the shape's own leaves let it see */
} trn_corner;

/* Its two triangles meet along the line from corner 0 to corner 2. */
typedef struct trn_quad {
    trn_corner corners[4];
    float from, until; /* in reach. Only a game's models start later than 0 */
    float growth;      /* 0 to 1 */
    float size; /* of a card or twig that makes way for an eye as near as that; otherwise 0 */
    float translucency;
    int layer;    /* of its texture */
    bool cut_out; /* by that texture's alpha, and seen from both sides */
} trn_quad;

typedef struct trn_quads {
    trn_quad *list;
    int count, capacity;
} trn_quads;

static inline vec3s trn_vector(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s trn_step(vec3s from, vec3s direction, float length)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, length));
}

static inline vec3s trn_toward(vec3s from, vec3s to)
{
    return glms_vec3_normalize(glms_vec3_sub(to, from));
}

/* The bits of a half float. What is too small for a normal one becomes 0. */
static inline uint32_t trn_to_half(float value)
{
    const uint32_t bits = (uint32_t)trn_float_bits(trn_min(fabsf(value), 65504.0f));
    const uint32_t size = bits < 0x38800000u ? 0 : (bits - 0x38000000u + 0x1000u) >> 13;
    return size | (value < 0.0f ? 0x8000u : 0);
}

/* A texture for `count` items of `texels` each. */
static inline trn_texture_plan trn_data_plan(const char *purpose, GLenum format, int count,
                                             int texels)
{
    return (trn_texture_plan){purpose, format, TRN_DATA_WIDTH,
                              .height = trn_data_row(count - 1, texels) + TRN_DATA_ROWS};
}

/* The floats of scratch memory that trn_quads_shade needs. */
enum {
    TRN_SHADE_SIDE = 20,
    TRN_SHADE_FLOATS = 6 * TRN_SHADE_SIDE * TRN_SHADE_SIDE * TRN_SHADE_SIDE
};

/* Sets each corner's `open`, and turns the normals of leaves toward the light that reaches them.
 * Each leaf shades as `weight` leaves do. */
void trn_quads_shade(trn_quads *quads, float weight, float *scratch);

/* A shape as the GPU takes it. Its meshlets are numbered from 0. */
typedef struct trn_packed_shape {
    trn_shape shape;
    uint32_t *texels; /* four words each */
    int meshlet_count;
} trn_packed_shape;

/* Sorts the quads. The caller frees `texels`. */
terrain_result trn_quads_pack(trn_quads *quads, const terrain_allocator *allocator,
                              trn_packed_shape *packed, terrain_error *error);

#endif
