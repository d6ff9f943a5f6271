/* Reads the objects of tiles, for compute. src/objects/tiles.c packs them. */
#include "field/drawn.glsl"
#include "objects/layout.h"

layout(binding = TRN_UNIT_OWN_0) uniform highp usampler2D trn_pool;

layout(std140, binding = TRN_BLOCK_WORK) uniform trn_shape_block
{
    trn_shape trn_shapes_of_kinds[TRN_MAX_SHAPES];
};

struct trn_standing {
    vec2 position; /* x and z from the eye */
    float height;
    float turns; /* its rotation */
    int shape;
    uint random;
};

trn_standing trn_fetch_standing(trn_page_job job, int index)
{
    ivec2 texel = ivec2(trn_data_column(job.page, TRN_PAGE_OBJECTS) + (index & 15),
                        trn_data_row(job.page, TRN_PAGE_OBJECTS) + (index >> 4));
    uvec2 words = texelFetch(trn_pool, texel, 0).xy;
    vec2 in_tile = vec2(uvec2(words.x, words.x >> 12) & 0xfffu) / 64.0;
    return trn_standing(vec2(job.x, job.z) + in_tile, unpackHalf2x16(words.y).x,
                        float(words.y >> 16 & 0xffu) / 256.0, int(words.x >> 24),
                        trn_hash(words.x ^ words.y));
}

/* The side and the row of frames that show an object from a direction, as fractions. */
vec2 trn_find_frame(vec3 facing, float turns)
{
    float bearing = atan(facing.z, facing.x + 1e-12) / (2.0 * TRN_PI);
    float rise = asin(clamp(facing.y, 0.0, 1.0)) / TRN_ROW_ANGLE;
    return vec2(4.0 * fract(bearing - turns), min(rise, float(TRN_IMPOSTOR_ROWS - 1)));
}

vec3 trn_row_weights(float row)
{
    return max(1.0 - abs(vec3(0.0, 1.0, 2.0) - row), 0.0);
}

/* How far the frames reach below and above the pivot, between rows. */
vec2 trn_frame_extent(int shape, float row)
{
    vec3 weights = trn_row_weights(row);
    return vec2(dot(trn_shapes_of_kinds[shape].lows.xyz, weights),
                dot(trn_shapes_of_kinds[shape].highs.xyz, weights));
}
