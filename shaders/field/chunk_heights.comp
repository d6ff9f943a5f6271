/* A new chunk's first dispatch: its mesh's heights, and the finer ones, with a border, that the
 * second dispatch takes normals from. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "field/recipe.glsl"
#include "field/squares.glsl"

layout(r32f, binding = 0) writeonly uniform highp image2DArray mesh_heights;
layout(rgba16ui, binding = 1) writeonly uniform highp uimage2DArray fine_heights;

shared float group_heights[64];

void main()
{
    trn_job job = trn_own_job();
    int fine_level = trn_surface_level(job.level);
    int fine_cells = TRN_CHUNK_CELLS << (job.level - fine_level), squares = fine_cells / 2 + 2;

    /* Four invocations in a row take a square. The mesh's vertices follow, unless they are among
     * the fine ones. */
    int own = int(gl_LocalInvocationIndex), index = int(gl_WorkGroupID.x) * 64 + own;
    int vertex = index - 4 * squares * squares;
    bool fine = vertex < 0;
    bool wanted =
        !job.keeps_heights && (fine || (fine_level != job.level &&
                                        vertex < (TRN_CHUNK_CELLS + 1) * (TRN_CHUNK_CELLS + 1)));
    int side = fine ? squares : TRN_CHUNK_CELLS + 1, place = fine ? index >> 2 : vertex;
    ivec2 texel = ivec2(place % side, place / side);

    if (wanted) {
        /* The last squares reach past the border, where no page may be read. */
        ivec2 cell = fine ? min(2 * texel + (ivec2(own, own >> 1) & 1) - 1, fine_cells + 1) : texel;
        int level = fine ? fine_level : job.level;
        float height = trn_vertex_height(job.corner + cell * (1 << level), level);
        group_heights[own] = height;
        if (level == job.level && cell == clamp(cell, 0, TRN_CHUNK_CELLS))
            imageStore(mesh_heights,
                       trn_atlas_corner(job.target, TRN_CHUNK_CELLS + 1) + ivec3(cell, 0),
                       vec4(height));
    }
    memoryBarrierShared();
    barrier();
    if (wanted && fine && (own & 3) == 0)
        imageStore(fine_heights, trn_atlas_corner(job.target, TRN_FINE_SQUARES) + ivec3(texel, 0),
                   trn_pack_square(vec4(group_heights[own], group_heights[own + 1],
                                        group_heights[own + 2], group_heights[own + 3])));
}
