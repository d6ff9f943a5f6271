/* Paints one layer of the generated objects' texture: a spray of leaves, bark or stone. Colours are
 * multiples of a kind's own. Alpha is coverage in leaves, and relief in the rest. */
#include "objects/bark.glsl"
#include "objects/sprays.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8, binding = 0) writeonly uniform mediump image2D target;

/* Cells the size of a leaf: see impostor.frag. Each has a brightness (g), and leads to a point of
 * its own (r, a). */
vec4 paint_dabs(vec2 uv)
{
    float cell = trn_tiling_cells(uv, vec2(TRN_DABS), 50u).z;
    vec4 random = trn_randoms(uint(255.0 * cell + 0.5));
    return vec4(TRN_PAINT_GAIN * vec3(random.x, vec2(random.y * random.y)), random.z);
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float size = float(imageSize(target).x);
    vec2 uv = (vec2(texel) + 0.5) / size;
    vec4 paint = trn_paint_kind == TRN_PAINT_DABS    ? paint_dabs(uv)
                 : trn_paint_kind < TRN_PAINT_FROND  ? trn_paint_spray(uv, 0.7071 / size)
                 : trn_paint_kind == TRN_PAINT_FROND ? trn_paint_frond(uv, 1.0 / size)
                 : trn_paint_kind == TRN_PAINT_STONE ? trn_paint_stone(uv)
                                                     : trn_paint_bark(uv);
    paint.rgb /= TRN_PAINT_GAIN;
    /* Leaves lie many deep, so their texels are much of a phone's memory traffic. In 16 bits there
     * are three channels: alpha takes the place of blue, which is read from green. */
    imageStore(target, texel, trn_paint_compact != 0 ? paint.rgaa : paint);
}
