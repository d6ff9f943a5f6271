/* A drawn chunk, and how its vertices morph toward its parent's. */
#include "field/atlas.glsl"
#include "field/ground.glsl"

struct trn_chunk {
    ivec2 corner; /* a grid vertex */
    int level;
    int slot, parent_slot;
    float lateness; /* falls from 1 to 0 as a late chunk blends in */
};

ivec2 trn_chunk_corner(ivec2 vertex, int level)
{
    return vertex & -(TRN_CHUNK_CELLS << level);
}

trn_chunk trn_parent(trn_chunk chunk)
{
    int level = min(chunk.level + 1, trn_view.tree.x);
    return trn_chunk(trn_chunk_corner(chunk.corner, level), level, chunk.parent_slot, 0, 0.0);
}

/* In grid steps. It does not depend on the vertex's height, so neighbours always agree on it. */
float trn_focus_distance(ivec2 vertex)
{
    vec2 away = vec2(vertex - trn_view.vertices.zw) - trn_view.focus_in_cell.xy;
    return length(vec3(away, trn_view.focus.w));
}

/* 0: the chunk's own surface; 1: its parent's. */
float trn_morph(trn_chunk chunk, ivec2 vertex)
{
    float cells = trn_focus_distance(vertex) / float(1 << chunk.level);
    float morph = clamp((cells - trn_view.morph.x) * trn_view.morph.y, chunk.lateness, 1.0);
    return chunk.level < trn_view.tree.x ? morph : 0.0;
}

/* Relative to the eye. */
vec3 trn_vertex_position(ivec2 vertex, float height)
{
    vec2 across = vec2(vertex - trn_view.vertices.xy) * trn_view.eye.w;
    return vec3(across.x, height, across.y) - trn_view.eye.xyz;
}
