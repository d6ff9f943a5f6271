/* Fills the tiling noise texture. */
#include "common/layout.h"
#include "common/tiling.glsl"
#include "kernels/clouds.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform mediump image2D noise;

void main()
{
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(TRN_NOISE_SIZE);
    vec2 wind = uv * float(TRN_WIND_PERIOD);
    vec2 sums = vec2(trn_tiling_fbm(uv, vec2(10.0), 4, 0.6, 20u),
                     trn_tiling_fbm(uv, vec2(10.0), 4, 0.6, 30u));
    imageStore(
        noise, ivec2(gl_GlobalInvocationID.xy),
        vec4(trn_wind_noise(wind.x, wind.y), trn_cloud_pattern(uv.x, uv.y), 0.5 + 0.33 * sums));
}
