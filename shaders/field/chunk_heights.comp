/* A new chunk's first dispatch: its mesh's heights, and the finer ones, with a border, that the
 * second dispatch takes normals from. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "field/recipe.glsl"

layout(r32f, binding = 0) writeonly uniform highp image2DArray mesh_heights;
layout(r32f, binding = 1) writeonly uniform highp image2DArray fine_heights;

void main()
{
    trn_job job = trn_own_job();
    if (job.keeps_heights)
        return;
    int fine_level = trn_surface_level(job.level);
    int fine_side = (TRN_CHUNK_CELLS << (job.level - fine_level)) + 3;

    /* The mesh's vertices follow the fine ones, unless they are among them. */
    int index = int(gl_WorkGroupID.x * 64u + gl_LocalInvocationIndex);
    bool fine = index < fine_side * fine_side;
    bool shared_level = fine_level == job.level;
    int side = fine ? fine_side : TRN_CHUNK_CELLS + 1;
    index -= fine ? 0 : fine_side * fine_side;
    if (!fine && (shared_level || index >= side * side))
        return;

    ivec2 cell = ivec2(index % side, index / side) - (fine ? 1 : 0);
    int level = fine ? fine_level : job.level;
    vec4 height = vec4(trn_vertex_height(job.corner + cell * (1 << level), level));
    if (fine)
        imageStore(fine_heights, trn_fine_corner(job.target) + ivec3(cell, 0), height);
    if (level == job.level && cell == clamp(cell, 0, TRN_CHUNK_CELLS))
        imageStore(mesh_heights, trn_atlas_corner(job.target, TRN_CHUNK_CELLS + 1) + ivec3(cell, 0),
                   height);
}
