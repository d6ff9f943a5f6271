/* The sky and its clouds. */
#include "common/output.glsl"
#include "sky/picture.glsl"

in highp vec3 ray;
in highp vec2 coordinate;
layout(location = 0) out mediump vec4 fragment;

void main()
{
    fragment =
        vec4(trn_encode(trn_magnified_sky(ray, coordinate).rgb, trn_dither(gl_FragCoord.xy)), 1.0);
}
