/* Between the screen and a coarse picture of the sky: see src/scene/sky_buffer.h. */
#include "common/corners.glsl"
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
