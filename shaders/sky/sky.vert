/* One triangle over the viewport, at the far plane. */
#include "common/sky_buffer.glsl"

out highp vec3 ray;
out highp vec2 coordinate;

void main()
{
    vec2 screen = trn_screen_corner(gl_VertexID);
    gl_Position = vec4(screen, trn_camera_far_depth, 1.0);
    ray = trn_sky_ray(trn_sky_place(screen));
    coordinate = trn_sky_coordinate(trn_sky_place(screen));
}
