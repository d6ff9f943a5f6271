/* Fills the water's tiling texture: the slope of ripples (rg), foam (b) and caustics (a). */
#include "common/tiling.glsl"
#include "water/layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) writeonly uniform mediump image2D ripples;

#define WAVES 56

/* Waves of 2 to 36 crests across, all equally steep, as a wind's are (Phillips, 1958). Their
 * bearings step by the golden angle, so that no two line up. */
vec2 slope_at(vec2 uv)
{
    vec2 slope = vec2(0.0);
    for (int i = 0; i < WAVES; i++) {
        float bearing = 0.381966 * float(i);
        vec2 along = vec2(trn_sin_turns(bearing + 0.25), trn_sin_turns(bearing));
        vec2 crests = round(along * exp2(1.2 + 4.0 * float(i) / float(WAVES)));
        slope += along * trn_sin_turns(dot(crests, uv) + trn_hash_unit(trn_hash(uint(i))));
    }
    return slope * inversesqrt(float(WAVES));
}

/* 1 on the walls between warped cells, and 0 inside them. */
float lace(vec2 uv, float cells, uint seed)
{
    vec4 found = trn_tiling_cells(uv, vec2(cells), seed);
    return clamp(1.0 - 2.2 * (found.y - found.x), 0.0, 1.0);
}

void main()
{
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(TRN_RIPPLES_SIZE);
    vec2 warped = uv + 0.022 * vec2(trn_tiling_fbm(uv, vec2(9.0), 3, 0.5, 40u),
                                    trn_tiling_fbm(uv, vec2(9.0), 3, 0.5, 50u));
    float foam = 0.36 + 0.3 * trn_tiling_fbm(uv, vec2(6.0), 5, 0.7, 60u) +
                 0.2 * lace(warped, 17.0, 70u) + 0.14 * lace(warped, 41.0, 71u);
    float caustic = lace(warped, 22.0, 72u);
    imageStore(ripples, ivec2(gl_GlobalInvocationID.xy),
               vec4(0.5 + 0.33 * slope_at(uv), foam, pow(caustic, 5.0)));
}
