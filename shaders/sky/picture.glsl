/* Magnifies the coarse picture of the sky, so that its grid does not show.
 *
 * Plain filtering would turn each bright texel into a square. So two samples round it off, and
 * noise on the sky's dome pushes them about, which frays the clouds' edges more finely than the
 * grid could. */
#include "common/sky_buffer.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2D picture;

/* Tiles of noise to a radian, and texels of the picture for each unit of the noise. */
#define TRN_FRAY_SCALE 4.6
#define TRN_FRAY_REACH 4.2

mediump vec4 trn_magnified_sky(vec3 ray, vec2 coordinate)
{
    ray = normalize(ray);
    vec2 on_dome = ray.xz * (TRN_FRAY_SCALE / (abs(ray.y) + 1.0));
    mediump vec2 push = texture(trn_noise_texture, on_dome, -1.0).ba - 0.5;
    push *= clamp(5.0 * ray.y, 0.0, 1.0); /* or the thin, far clouds would ripple */
    coordinate += trn_sky_texel_size * TRN_FRAY_REACH * (trn_sky_transposed > 0.0 ? push.yx : push);
    vec2 apart = 0.36 * trn_sky_texel_size;
    vec2 last = trn_sky_coordinate(vec2(1.0));
    return 0.5 * (textureLod(picture, min(coordinate - apart, last), 0.0) +
                  textureLod(picture, min(coordinate + apart, last), 0.0));
}
