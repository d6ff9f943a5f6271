/* Decodes a grid of samples from a compressed picture, whose mean the CPU cannot work out. */
#include "common/layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2DArray pictures;
layout(location = 0) uniform int layer;
layout(std430, binding = 0) writeonly buffer sample_block
{
    vec4 samples[64];
};

/* Each invocation averages 8 x 8 places, at the mip level that is 64 wide if there is one. */
void main()
{
    float level = log2(float(textureSize(pictures, 0).x) / 64.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 64; i++) {
        vec2 place = (vec2(8u * gl_LocalInvocationID.xy) + vec2(i & 7, i >> 3) + 0.5) / 64.0;
        sum += textureLod(pictures, vec3(place, layer), level);
    }
    samples[gl_LocalInvocationIndex] = sum / 64.0;
}
