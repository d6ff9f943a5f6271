/* The ground as it is drawn, in either height mode. Each mode supplies trn_morph_heights,
 * trn_place_height and trn_ground_at. */
#include "field/place.glsl"
#include "kernels/chunk_table.h"

#if TRN_DIRECT
#include "field/direct.glsl"
#else
#include "field/cached.glsl"
#endif

/* The chunks in use: see src/field/table.h. It is never full. */
layout(binding = TRN_UNIT_CHUNK_TABLE) uniform highp usampler2D trn_chunk_table;

float trn_drawn_height(trn_chunk chunk, ivec2 vertex, float morph)
{
    vec3 heights = trn_morph_heights(chunk, vertex, morph);
    float parent = 0.5 * (heights.y + heights.z);
    return morph <= 0.0 ? heights.x : morph >= 1.0 ? parent : mix(heights.x, parent, morph);
}

/* The slot + 1 of the chunk that holds a vertex, with its blend above bit 16; or 0. */
int trn_table_entry(ivec2 vertex, int level)
{
    ivec2 place = vertex >> (level + findLSB(TRN_CHUNK_CELLS));
    uint key = trn_chunk_key(place.x, place.y, level);
    int index = trn_chunk_home(place.x, place.y, level, trn_lod_table_side);
    uvec2 entry = uvec2(0u);
    for (int probe = 0; probe <= trn_lod_table_mask; probe++, index += TRN_CHUNK_TABLE_STRIDE) {
        index &= trn_lod_table_mask;
        ivec2 texel = ivec2(index % TRN_CHUNK_TABLE_WIDTH, index / TRN_CHUNK_TABLE_WIDTH);
        entry = texelFetch(trn_chunk_table, texel, 0).xy;
        if (entry.x == key || entry.y == 0u)
            break;
    }
    return int(entry.y);
}

/* A chunk further out than its level reaches is fully morphed, and so the same as its parent. */
trn_chunk trn_find_chunk(ivec2 vertex)
{
    int top = trn_lod_top_level;
    int level = min(findMSB(int(trn_focus_distance(vertex) / (trn_lod_reach + 2.0))) + 1, top);
    int entry = trn_table_entry(vertex, level);
    while (entry == 0 && level < top)
        entry = trn_table_entry(vertex, ++level);
    int parent = trn_table_entry(vertex, min(level + 1, top));
    return trn_chunk(trn_chunk_corner(vertex, level), level, (entry & 0xffff) - 1,
                     (parent & 0xffff) - 1, float(entry >> 16) / 255.0);
}

/* The vertex and `inside` of the place at x and z from the eye, and no more. */
trn_place trn_locate_place(vec2 position)
{
    vec2 steps = (position + trn_camera_offset.xz) / trn_camera_spacing;
    return trn_place(trn_chunk(ivec2(0), 0, -1, -1, 0.0), trn_camera_vertex + ivec2(floor(steps)),
                     fract(steps), 0.0, 0.0);
}

/* The same with its chunk. */
trn_place trn_place_in_chunk(vec2 position)
{
    trn_place place = trn_locate_place(position);
    place.chunk = trn_find_chunk(place.vertex);
    return place;
}

/* Adds the height and the morph, once it has its chunk. */
trn_place trn_raise_place(trn_place place)
{
    place.height = trn_place_height(place);
    place.morph = trn_find_triangles(place).morph;
    return place;
}

/* `position` is x and z from the eye. */
trn_place trn_find_place(vec2 position)
{
    return trn_raise_place(trn_place_in_chunk(position));
}
