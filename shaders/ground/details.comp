/* Makes the procedural materials' detail textures. */
#include "common/palette.h"
#include "common/tiling.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray details;
layout(location = 0) uniform int material;

/* Each returns height (in texture widths), brightness and warmth, all around 0. */

vec3 turf(vec2 uv)
{
    float tufts = trn_tiling_fbm(uv, vec2(12.0), 4, 0.85, 1u);
    float patches = trn_tiling_fbm(uv, vec2(3.0), 3, 0.7, 5u);
    float rushes =
        smoothstep(0.55, 1.1, trn_tiling_fbm(uv, vec2(20.0), 3, 0.7, 8u) - 0.5 * patches);
    return vec3(0.003 * tufts + 0.004 * rushes, 0.22 * tufts + 0.08 * patches - 0.4 * rushes + 0.03,
                0.14 * patches + 0.06 * tufts - 0.2 * rushes);
}

vec3 rock(vec2 uv)
{
    float rough = trn_tiling_fbm(uv, vec2(4.0), 6, 0.62, 11u);
    float stain = trn_tiling_fbm(uv, vec2(3.0), 3, 0.6, 17u);
    vec2 warped = uv + 0.025 * vec2(rough, stain);
    vec4 slabs = trn_tiling_cells(warped, vec2(5.0, 4.0), 21u);
    vec4 chips = trn_tiling_cells(warped, vec2(13.0, 17.0), 22u);
    float cracked = smoothstep(0.1, 0.8, stain);
    float joined = smoothstep(0.0, mix(0.7, 0.15, cracked), slabs.y - slabs.x);
    float chipped = smoothstep(0.0, 0.2, chips.y - chips.x);
    float crack = (1.0 - joined) * cracked;
    return vec3(0.045 * slabs.w * joined + 0.009 * chips.w * chipped + 0.016 * rough,
                0.2 * rough + 0.3 * (slabs.z - 0.5) * joined + 0.25 * (chips.z - 0.5) - 0.3 * crack,
                0.22 * stain);
}

vec3 sand(vec2 uv)
{
    float drift = trn_tiling_fbm(uv, vec2(4.0), 2, 0.5, 31u);
    float ripple = trn_sin_turns(14.0 * uv.x + 5.0 * uv.y + 0.9 * drift);
    float grain = trn_tiling_noise(uv, vec2(100.0), 35u);
    return vec3(0.0013 * ripple * (1.0 + 0.6 * drift), 0.06 * grain + 0.04 * drift, 0.04 * drift);
}

vec3 snow(vec2 uv)
{
    float drift = trn_tiling_fbm(uv, vec2(3.0, 6.0), 5, 0.45, 41u);
    return vec3(0.01 * drift, 0.025 * drift, 0.0);
}

vec3 soil(vec2 uv)
{
    float clods = trn_tiling_fbm(uv, vec2(6.0), 5, 0.8, 51u);
    vec4 stones = trn_tiling_cells(uv, vec2(26.0), 57u);
    float stone = 1.0 - smoothstep(0.0, 0.16, stones.x - stones.z * stones.z * 0.45 + 0.16);
    return vec3(0.004 * clods + 0.005 * stone, 0.2 * clods + 0.4 * stone - 0.03, -0.3 * stone);
}

vec3 detail_at(vec2 uv)
{
    return material == TRN_GRASS  ? turf(uv)
           : material == TRN_ROCK ? rock(uv)
           : material == TRN_SAND ? sand(uv)
           : material == TRN_SNOW ? snow(uv)
                                  : soil(uv);
}

void main()
{
    float texel = 1.0 / float(imageSize(details).x);
    vec2 uv = vec2(gl_GlobalInvocationID.xy) * texel;
    vec3 heights = vec3(0.0), own = vec3(0.0);
    for (int tap = 0; tap < 3; tap++) {
        vec3 chosen = vec3(equal(ivec3(tap), ivec3(0, 1, 2)));
        own = detail_at(uv + chosen.xy * texel);
        heights += chosen * own.x;
    }
    vec2 slope = (heights.xy - heights.z) / texel;
    imageStore(details, ivec3(gl_GlobalInvocationID.xy, material), 0.5 + 0.5 * vec4(slope, own.yz));
}
