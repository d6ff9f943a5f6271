/* The grass: for each view, one dispatch writes blades to a buffer, and indirect draws read them.
 * No blade is kept from frame to frame: each is a function of its place and the time. */
#ifndef TRN_GRASS_GRASS_H
#define TRN_GRASS_GRASS_H

#include "grass/tiles.h"

#define TRN_BLADE_SIZE (TRN_BLADE_VECTORS * sizeof(ivec4))

/* The strip of one detail of curved blades. */
#define TRN_STRIP_UNIFORMS(ONE, MANY)                                                              \
    ONE(highp, float, step)        /* 1 / its segments */                                          \
    ONE(highp, float, next_step)   /* the same of the next detail, which it morphs to */           \
    ONE(highp, float, straightens) /* 1 if that one is straight */

TRN_UNIFORM_STRUCT(trn_strip, TRN_STRIP_UNIFORMS);

/* One view's. The feature's state is a pointer to an array of them. */
typedef struct trn_grass {
    uint32_t capacity;
    trn_buffer blades;       /* the sowing says where each detail's are */
    trn_buffer commands;     /* two sets, which take turns */
    trn_buffer poses_before; /* of each blade, if the config has motion vectors */
    trn_buffer parts;        /* the commands cut short, if the GPU limits instances */
    size_t turn;             /* the latest dispatch's */
    bool has_sown;           /* so the driver has made its program and its buffers ready */
    trn_stream tile_stream, trail_stream;
    GLuint vertex_array;
    /* The share of the config's distances that its grass reaches, in this update and the next. It
     * is below 1 only in a magnified view that would otherwise hold too many blades. */
    float range, next_range;
    trn_sowing sowing;
    trn_trails trails;
    trn_tiles tiles;
} trn_grass;

extern const trn_feature trn_grass_feature;
extern const trn_shader trn_sow_shader, trn_curved_blade_shader;
extern const trn_strip trn_blade_strips[TRN_BLADE_DETAILS];

static inline trn_grass *trn_grass_of(const trn_context *context, uint32_t slot)
{
    return *(trn_grass **)context->state + slot;
}

/* Reads the draws' commands back, which waits for the GPU. The feature may be off. */
terrain_result trn_grass_count(const trn_context *context, uint32_t slot,
                               terrain_blade_count *count, terrain_error *error);

#endif
