/* One triangle over the whole picture, which carries the vertex stage's answer. */
#include "check/precision.glsl"

flat out mediump uint trn_bits;

void main()
{
    trn_bits = trn_precision_bits();
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.5, 1.0);
}
