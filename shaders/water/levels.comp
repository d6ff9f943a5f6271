/* A new chunk's part of the sheet. With TRN_CLEARS, makes all of the texture dry. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "water/levels.glsl"

layout(binding = TRN_UNIT_HEIGHTS) uniform highp sampler2DArray heights;
layout(rgba16f, binding = 0) writeonly uniform highp image2DArray sheet;

void main()
{
#ifdef TRN_CLEARS
    imageStore(sheet, ivec3(gl_GlobalInvocationID), vec4(-1e4, -1e4, 0.0, 0.0));
#else
    const int side = TRN_CHUNK_CELLS + 1;
    trn_job job = trn_own_job();
    int index = int(gl_WorkGroupID.x * 64u + gl_LocalInvocationIndex);
    if (index >= side * side)
        return;
    ivec2 cell = ivec2(index % side, index / side);
    ivec3 texel = trn_atlas_corner(job.target, side) + ivec3(cell, 0);
    imageStore(sheet, texel,
               trn_survey_sheet(job.corner + cell * (1 << job.level), job.level,
                                texelFetch(heights, texel, 0).r));
#endif
}
