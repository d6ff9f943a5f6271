#line 10001
layout(location = 0) uniform float depth;

void main()
{
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, depth, 1.0);
}
