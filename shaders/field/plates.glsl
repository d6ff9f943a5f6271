/* The plates' elevation while a preview runs on the GPU. */
#include "kernels/plate_layout.h"
#include "kernels/plate_sampling.h"

layout(binding = TRN_UNIT_PLATES) uniform highp usampler2D trn_plates_map;

float trn_plates_elevation(ivec2 cell, int bits)
{
    uint height = texelFetch(trn_plates_map, cell & ((1 << bits) - 1), 0).x;
    return float(trn_plate_elevation(height)) / float(TRN_PLATE_TOP);
}

/* trn_plates_parameters[0], in the recipe's block, holds a trn_plate_scale and the map's bits. */
float trn_plates_preview(ivec2 vertex)
{
    ivec4 parameters = trn_plates_parameters[0];
    trn_plate_scale scale = trn_plate_scale(uint(parameters.x), parameters.y);
    int bits = parameters.z;
    uvec2 phase = uvec2(trn_plate_phase(scale, vertex.x), trn_plate_phase(scale, vertex.y));
    ivec2 cell = ivec2(phase >> (32 - bits));
    float across = trn_plate_fraction(phase.x, bits);
    vec4 rows;
    for (int i = 0; i < 4; i++) {
        rows[i] = trn_plate_spline(trn_plates_elevation(cell + ivec2(-1, i - 1), bits),
                                   trn_plates_elevation(cell + ivec2(0, i - 1), bits),
                                   trn_plates_elevation(cell + ivec2(1, i - 1), bits),
                                   trn_plates_elevation(cell + ivec2(2, i - 1), bits), across);
    }
    return trn_plate_spline(rows.x, rows.y, rows.z, rows.w, trn_plate_fraction(phase.y, bits));
}
