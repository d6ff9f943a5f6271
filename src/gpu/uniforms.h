/* Named values for shaders, written down once.
 *
 * Whoever owns some values lists them in a macro, and gets from it a C struct, the GLSL
 * declarations, and the code that sends one to the other:
 *
 *     #define TRN_FOG_UNIFORMS(ONE, MANY) ONE(mediump, vec3, color) MANY(highp, float, heights, 4)
 *     TRN_UNIFORM_STRUCT(trn_fog_values, TRN_FOG_UNIFORMS);
 *     const trn_uniform_group fog = TRN_UNIFORM_GROUP("trn_fog_", TRN_FOG_UNIFORMS);
 *
 * Shaders then read trn_fog_color and trn_fog_heights[i]. They are plain uniforms for two reasons:
 * Mesa's Mali compiler keeps those in registers, where every vector of a block costs a load; and
 * Adreno drops highp on the members of a struct outside a block. */
#ifndef TRN_GPU_UNIFORMS_H
#define TRN_GPU_UNIFORMS_H

#include "base/text.h"
#include "gpu/blocks.h"
#include "gpu/gpu.h"

/* The last part of each name is the type's in GLSL. */
typedef enum trn_uniform_type {
    TRN_TYPE_float,
    TRN_TYPE_vec2,
    TRN_TYPE_vec3,
    TRN_TYPE_vec4,
    TRN_TYPE_int,
    TRN_TYPE_ivec2,
    TRN_TYPE_ivec3,
    TRN_TYPE_ivec4,
    TRN_TYPE_mat4
} trn_uniform_type;

typedef struct trn_uniform {
    const char *precision, *name;
    trn_uniform_type type;
    int length; /* of an array; otherwise 0 */
} trn_uniform;

/* Its values lie one after another with no padding, since all are made of 32-bit words. */
typedef struct trn_uniform_group {
    const char *prefix;
    const trn_uniform *uniforms; /* ends with one that has no name */
} trn_uniform_group;

/* As cglm's, but for its matrix, which is aligned and would bring padding. */
typedef float trn_member_float, trn_member_vec2[2], trn_member_vec3[3], trn_member_vec4[4],
    trn_member_mat4[4][4];
typedef int trn_member_int, trn_member_ivec2[2], trn_member_ivec3[3], trn_member_ivec4[4];

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types */
#define TRN_ONE_MEMBER(precision, type, name) trn_member_##type name;
#define TRN_MANY_MEMBERS(precision, type, name, length) trn_member_##type name[length];
#define TRN_ONE_UNIFORM(precision, type, name) {#precision, #name, TRN_TYPE_##type, 0},
#define TRN_MANY_UNIFORMS(precision, type, name, length)                                           \
    {#precision, #name, TRN_TYPE_##type, length},

#define TRN_UNIFORM_STRUCT(name, LIST)                                                             \
    typedef struct name {                                                                          \
        LIST(TRN_ONE_MEMBER, TRN_MANY_MEMBERS)                                                     \
    } name

#define TRN_UNIFORM_GROUP(prefix, LIST)                                                            \
    {                                                                                              \
        prefix, (const trn_uniform[]){LIST(TRN_ONE_UNIFORM, TRN_MANY_UNIFORMS){0}},                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Where a program has one uniform, and where the values have it. */
typedef struct trn_uniform_place {
    const trn_uniform *uniform;
    GLint location;
    uint32_t offset;
} trn_uniform_place;

/* Below, `groups` ends with NULL, and their values follow one another in the same order. */

size_t trn_uniform_group_size(const trn_uniform_group *group); /* in bytes */
size_t trn_uniforms_count(const trn_uniform_group *const *groups);

/* Appends a line of GLSL for each uniform, which starts with `qualifier`. */
void trn_uniforms_declare(const trn_uniform_group *const *groups, const char *qualifier,
                          trn_text *text);

/* Lists the uniforms that the program really reads, and returns their number. */
size_t trn_uniforms_find(const trn_gl *gl, GLuint program, const trn_uniform_group *const *groups,
                         trn_uniform_place *places);

/* The program is current. */
void trn_uniforms_send(const trn_gl *gl, const trn_uniform_place *places, size_t count,
                       const void *values);

/* Lays the values out as the members of a std140 block, and returns its size. `block` may be NULL,
 * to learn the size. */
size_t trn_uniforms_pack(const trn_uniform_group *const *groups, const void *values, void *block);

#endif
