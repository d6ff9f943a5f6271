/* Magnifies the coarse picture of the sky. */
#include "common/output.glsl"
#include "common/sky_buffer.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2D picture;

in highp vec2 coordinate;
layout(location = 0) out mediump vec4 fragment;

void main()
{
    fragment = vec4(trn_encode(texture(picture, coordinate).rgb, trn_dither(gl_FragCoord.xy)), 1.0);
}
