/* Magnifies the coarse picture of the sky, so that its grid does not show.
 *
 * Plain filtering would turn each bright texel into a square. So noise on the sky's dome pushes the
 * sample about, which frays the clouds' edges more finely than the grid could. */
#include "common/sky_buffer.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2D picture;

#define TRN_FRAY_SCALE 3.3 /* tiles of noise to a radian */

mediump vec4 trn_magnified_sky(vec3 ray, vec2 coordinate)
{
    ray = normalize(ray);
    vec2 on_dome = ray.xz * (TRN_FRAY_SCALE - 0.6 * TRN_FRAY_SCALE * ray.y);
    mediump vec2 push = texture(trn_noise_texture, on_dome).ba - 0.5;
    mediump float up = ray.y;
    push *= clamp(5.0 * up, 0.0, 1.0); /* or the thin, far clouds would ripple */
    return textureLod(picture, min(coordinate + push * trn_sky_fray, trn_sky_last_coordinate), 0.0);
}
