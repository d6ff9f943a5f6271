/* Copies each new chunk's masks of holes from their pages: two words a cell, side by side. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "field/pages.glsl"

layout(r32ui, binding = 0) writeonly uniform highp uimage2DArray masks;

void main()
{
    trn_job job = trn_own_job();
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    uvec4 mask =
        trn_page_texel(TRN_CHANNEL_HOLES, job.corner + (cell << job.level), job.level, uvec4(0u));
    ivec3 texel = (trn_atlas_corner(job.target, TRN_CHUNK_CELLS) + ivec3(cell, 0)) * ivec3(2, 1, 1);
    imageStore(masks, texel, mask.xxxx);
    imageStore(masks, texel + ivec3(1, 0, 0), mask.yyyy);
}
