/* Fills the coarse picture of the clouds around and below the eye: their colour and opacity. */
#define TRN_FROM_BELOW false
#include "common/clouds.glsl"
#include "common/sky_buffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f, binding = 0) writeonly uniform mediump image2D picture;

void main()
{
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(texel, trn_sky_last_texel)))
        return;
    vec3 ray = normalize(trn_sky_ray(texel / trn_sky_last_texel));
    mediump float clearness;
    mediump vec4 clouds = trn_march_clouds(ray, clearness);

    /* Haze lies in front of a far cloud, which still hides the land, until it is lost in the sky.
     */
    mediump float hiding = min(3.0 * clearness, 1.0);
    mediump vec3 color = mix(trn_sky_color(ray), clouds.rgb, clearness / max(hiding, 1e-3));
    imageStore(picture, ivec2(texel), vec4(color, 1.0) * (clouds.a * hiding));
}
