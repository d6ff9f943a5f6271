/* One rectangle for each instance. */
layout(location = 0) in highp vec4 bounds; /* left, top, right and bottom, in clip space */
layout(location = 1) in mediump vec4 tint;
out mediump vec4 color;

void main()
{
    gl_Position = vec4(bounds[2 * (gl_VertexID & 1)], bounds[1 + (gl_VertexID & 2)], 0.0, 1.0);
    color = tint;
}
