/* A drawn chunk, and how its vertices morph toward its parent's. */
#include "field/atlas.glsl"
#include "field/ground.glsl"

struct trn_chunk {
    ivec2 corner; /* a grid vertex */
    int level;
    int slot, parent_slot;
    float blend; /* falls from 1 to 0 as a late chunk blends in */
};

/* To a vertex of `level`. It shifts, since PowerVR's compiler is reported to get x & -n wrong. */
ivec2 trn_round_down(ivec2 vertex, int level)
{
    return vertex >> level << level;
}

ivec2 trn_chunk_corner(ivec2 vertex, int level)
{
    return trn_round_down(vertex, level + findLSB(TRN_CHUNK_CELLS));
}

trn_chunk trn_parent(trn_chunk chunk)
{
    int level = min(chunk.level + 1, trn_lod_top_level);
    return trn_chunk(trn_chunk_corner(chunk.corner, level), level, chunk.parent_slot, 0, 0.0);
}

/* In grid steps. It does not depend on the vertex's height, so neighbours always agree on it. */
float trn_focus_distance(ivec2 vertex)
{
    vec2 away = vec2(vertex - trn_lod_vertex) - trn_lod_in_cell;
    return length(vec3(away, trn_lod_clearance));
}

/* 0: the chunk's own surface; 1: its parent's. */
float trn_morph(trn_chunk chunk, ivec2 vertex)
{
    float cells = trn_focus_distance(vertex) / float(1 << chunk.level);
    float morph = clamp((cells - trn_lod_morph_start) * trn_lod_morph_rate, chunk.blend, 1.0);
    return chunk.level < trn_lod_top_level ? morph : 0.0;
}

/* Relative to the eye. */
vec3 trn_vertex_position(ivec2 vertex, float height)
{
    vec2 across = vec2(vertex - trn_camera_vertex) * trn_camera_spacing;
    return vec3(across.x, height, across.y) - trn_camera_offset;
}
