/* Magnifies the coarse picture of the clouds, at the depth where each ray reaches the middle of
 * their layer, so that an aircraft or a peak above them stays in front. */
#include "common/output.glsl"
#include "common/sky_buffer.glsl"
#include "kernels/clouds.h"

layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2D picture;

in highp vec2 place;
layout(location = 0) out mediump vec4 fragment;

/* Metres: from inside the layer, all that is nearer than this is drawn over the clouds. */
#define NEAREST 150.0

void main()
{
    vec3 ray = trn_sky_ray(place);
    float drop = -trn_sky_cloud_rise - 0.5 * TRN_CLOUD_THICKNESS;
    vec4 clip = trn_camera_clip * vec4(ray * max(drop / max(-ray.y, 1e-4), NEAREST), 1.0);
    float depth = mix(trn_sky_window_depth, 1.0, clip.z / clip.w);
    gl_FragDepth = gl_DepthRange.near + gl_DepthRange.diff * clamp(depth, 0.0, 1.0);

    mediump vec4 clouds = texture(picture, trn_sky_coordinate(place));
    fragment =
        vec4(trn_encode(clouds.rgb / max(clouds.a, 1e-3), trn_dither(gl_FragCoord.xy)), clouds.a);
}
