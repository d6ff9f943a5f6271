#include "common/layout.h"
#include "objects/layout.h"

layout(binding = TRN_UNIT_OWN_2) uniform mediump sampler2DArray trn_paints;

in vec3 coordinate;
in mediump vec4 color_and_cut;
in mediump vec4 normal_and_open;

layout(location = 0) out mediump vec4 root_of_albedo;
layout(location = 1) out mediump vec4 shape;

void main()
{
    mediump vec4 paint = texture(trn_paints, coordinate, 2.0 * TRN_LEAF_MIP_BIAS);
    if (paint.a < color_and_cut.a)
        discard;
    root_of_albedo = vec4(sqrt(paint.rgb * color_and_cut.rgb), 1.0);
    shape = normal_and_open;
}
