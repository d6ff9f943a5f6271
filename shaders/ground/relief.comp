/* Finishes the drafts of patterns.comp: slopes from their heights, and shade in their hollows.
 * Brightness and accent lose their local mean. That keeps a material's mean colour at every mip
 * level, and removes the broad blotches by which the eye finds a repeat. */
#include "common/layout.h"
#include "common/palette.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TRN_UNIT_OWN_0) uniform mediump sampler2DArray drafts;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray patterns;

#define SIDE (1 << TRN_PATTERN_SHIFT)
#define MEAN_LEVEL 5.0 /* an eighth of a tile */

/* In texels. */
float height_at(int u, int v)
{
    ivec3 texel = ivec3(gl_GlobalInvocationID) + ivec3(u, v, 0);
    vec2 bytes = round(255.0 * vec2(texelFetch(drafts, ivec3(texel.xy & (SIDE - 1), texel.z), 0)));
    return (bytes.x + bytes.y / 255.0) * (float(SIDE) / (4.0 * 255.0));
}

void main()
{
    vec2 slope = 0.5 * vec2(height_at(1, 0) - height_at(-1, 0), height_at(0, 1) - height_at(0, -1));
    float around = height_at(3, 1) + height_at(-1, 3) + height_at(-3, -1) + height_at(1, -3);
    float standing = clamp(0.2 * (height_at(0, 0) - 0.25 * around), -0.35, 0.15);

    vec3 place =
        vec3((vec2(gl_GlobalInvocationID.xy) + 0.5) / float(SIDE), gl_GlobalInvocationID.z);
    vec2 own = (textureLod(drafts, place, 0.0).ba - textureLod(drafts, place, MEAN_LEVEL).ba) / 0.4;
    imageStore(patterns, ivec3(gl_GlobalInvocationID),
               0.5 + 0.5 * vec4(slope, own.x + standing, own.y));
}
