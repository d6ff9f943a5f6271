/* Fills the sky's table. common/air.glsl reads it, and says how it is laid out. */
#include "common/air.glsl"
#include "kernels/sky.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f, binding = 0) writeonly uniform mediump image2DArray table;

trn_rgb color_in(int row)
{
    return trn_rgb(trn_table_sky[row].r, trn_table_sky[row].g, trn_table_sky[row].b);
}

float last_in(int row)
{
    return trn_table_sky[row].w;
}

trn_sky unpack_sky()
{
    vec4 first = trn_table_sky[0], last = trn_table_sky[8];
    return trn_sky(first.x, first.y, first.z, first.w, color_in(1), last_in(1), color_in(2),
                   last_in(2), color_in(3), last_in(3), color_in(4), last_in(4), color_in(5),
                   last_in(5), color_in(6), last_in(6), color_in(7), last_in(7), last.x, last.y,
                   last.z, last.w);
}

void store(int layer, trn_rgb color, float share)
{
    imageStore(table, ivec3(gl_GlobalInvocationID.xy, layer),
               vec4(color.r, color.g, color.b, share));
}

void main()
{
    vec2 place = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(table).xy);
    float root = 2.0 * place.y - 1.0;
    float up = clamp(trn_air_horizon + TRN_TABLE_REACH * root * abs(root), -1.0, 1.0);
    trn_sky_sample seen = trn_sky_toward(unpack_sky(), 1.0 - 2.0 * place.x * place.x, up);
    store(int(TRN_TABLE_SKY), seen.color, seen.clouds);
    store(int(TRN_TABLE_HAZE), seen.haze, seen.bodies);
}
