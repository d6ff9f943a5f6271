#include "common/layout.h"
#include "kernels/hash.h"

layout(binding = TRN_UNIT_OWN_2) uniform mediump sampler2DArray trn_paints;

in vec3 coordinate;
in mediump vec4 color_and_cut;
in mediump vec4 normal_and_open;

layout(location = 0) out mediump vec4 root_of_albedo;
layout(location = 1) out mediump vec4 shape;

void main()
{
    mediump vec4 paint = texture(trn_paints, coordinate, -1.3);
    /* Leaves are smaller than an impostor's texels, and averaged they would be a smooth paste. So
     * each texel, which is two pixels across here, is one leaf: light or dark. */
    if (trn_bake_is_model == 0 && color_and_cut.a > 0.0) {
        highp uvec2 texel = uvec2(gl_FragCoord.xy) >> 1;
        float random = trn_hash_unit(trn_hash(texel.x << 16 | texel.y));
        paint.rgb *= 0.75 + 1.05 * random * random;
    }
    if (paint.a < color_and_cut.a)
        discard;
    root_of_albedo = vec4(sqrt(paint.rgb * color_and_cut.rgb), 1.0);
    shape = normal_and_open;
}
