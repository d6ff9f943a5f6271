/* Between the screen and a coarse picture of the sky: see src/scene/sky_buffer.h. */
#include "common/frame.glsl"

/* `screen` is -1 to 1, and the place on the grid 0 to 1. */
vec2 trn_sky_place(vec2 screen)
{
    return 0.5 + 0.5 * (trn_sky_transposed > 0.0 ? screen.yx : screen);
}

/* Not a unit vector. */
vec3 trn_sky_ray(vec2 place)
{
    return trn_sky_first_ray + trn_sky_ray_spans[0] * place.x + trn_sky_ray_spans[1] * place.y;
}

vec2 trn_sky_coordinate(vec2 place)
{
    return (place * trn_sky_last_texel + 0.5) * trn_sky_texel_size;
}

/* The corners of one triangle that covers the screen. */
vec2 trn_screen_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 4.0 - 1.0;
}

/* The corners of one that just holds the unit circle. */
mediump vec2 trn_disc_corner(int vertex)
{
    return vertex == 0 ? vec2(0.0, 2.0) : vec2(vertex == 1 ? -1.732 : 1.732, -1.0);
}

/* -0.5 to 0.5. Roberts's R2 sequence dithers evenly. */
mediump float trn_dither(vec2 pixel)
{
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}
