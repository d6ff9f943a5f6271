/* A vertex of the flat grid mesh, which is instanced once for each patch: a quarter of a chunk. */
#include "field/drawn.glsl"

layout(location = 0) in uvec4 trn_mesh_vertex; /* column, row, and 1 on a skirt's lower edge */
layout(location = 1) in ivec4 trn_patch; /* corner; level and blend << 8; slot and parent << 16 */

invariant gl_Position;

struct trn_patch_vertex {
    trn_chunk chunk;
    ivec2 vertex;
    float morph;
    float height;
};

trn_patch_vertex trn_own_vertex()
{
    int level = trn_patch.z & 255;
    trn_chunk chunk = trn_chunk(trn_chunk_corner(trn_patch.xy, level), level, trn_patch.w & 0xffff,
                                trn_patch.w >> 16, float(trn_patch.z >> 8) / 255.0);
    ivec2 vertex = trn_patch.xy + (ivec2(trn_mesh_vertex.xy) << level);

    /* At the level's reach, vertices fold onto the parent's, which leaves no T-junction beside a
     * coarser patch. The morph has ended two cells earlier, so the surface does not move. */
    bool beyond = trn_focus_distance(vertex) >= (trn_lod_reach - 0.25) * float(1 << level);
    if (beyond && level < trn_lod_top_level)
        vertex &= ~(1 << level);

    float morph = trn_morph(chunk, vertex);
    return trn_patch_vertex(chunk, vertex, morph, trn_drawn_height(chunk, vertex, morph));
}
