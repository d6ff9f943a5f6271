/* One triangle over the viewport. */
#include "common/sky_buffer.glsl"

out highp vec2 place;

void main()
{
    vec2 screen = trn_screen_corner(gl_VertexID);
    gl_Position = vec4(screen, 0.5, 1.0);
    place = trn_sky_place(screen);
}
