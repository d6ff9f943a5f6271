/* One triangle over the viewport, at the far plane. */
#include "common/frame.glsl"

out highp vec3 direction;

void main()
{
    vec2 screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, trn_camera_far_depth, 1.0);
    vec4 nearer = trn_camera_unclip * vec4(screen, trn_camera_inner_depths.x, 1.0);
    vec4 farther = trn_camera_unclip * vec4(screen, trn_camera_inner_depths.y, 1.0);
    direction = farther.xyz / farther.w - nearer.xyz / nearer.w;
}
