/* A tile of the coarse heights that shadows are traced over. */
#include "field/jobs.glsl"
#include "field/recipe.glsl"

layout(r32f, binding = 0) writeonly uniform highp image2DArray heights;

void main()
{
    trn_job job = trn_own_job();
    ivec2 texel = (job.corner >> job.level) + ivec2(gl_GlobalInvocationID.xy);
    float height = trn_vertex_height(texel * (1 << job.level), job.level);
    imageStore(heights, ivec3(texel & (imageSize(heights).x - 1), job.target), vec4(height));
}
