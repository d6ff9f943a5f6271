/* The ground as it is drawn, in either height mode. Each mode supplies trn_morph_heights and
 * trn_ground_at. */
#include "field/chunk.glsl"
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

/* A point of the drawn ground. */
struct trn_place {
    trn_chunk chunk; /* its slot is -1 beyond the view distance */
    ivec2 vertex;    /* the lowest corner of the grid cell that holds it */
    vec2 inside;     /* that cell, 0 to 1 */
    float height;    /* world y */
    float morph;
};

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

/* Where a place is in its chunk's cell, 0 to 1. */
vec2 trn_inside_cell(trn_place place)
{
    int size = 1 << place.chunk.level;
    return (vec2(place.vertex & (size - 1)) + place.inside) / float(size);
}

/* Corner 0, 1 or 2 of the drawn triangle that holds a place. */
ivec2 trn_triangle_corner(trn_place place, int index)
{
    vec2 inside = trn_inside_cell(place);
    ivec2 side = index != 1 ? ivec2(index >> 1) : inside.x >= inside.y ? ivec2(1, 0) : ivec2(0, 1);
    int size = 1 << place.chunk.level;
    return trn_round_down(place.vertex, place.chunk.level) + side * size;
}

float trn_triangle_weight(trn_place place, int index)
{
    vec2 inside = trn_inside_cell(place);
    float most = max(inside.x, inside.y), least = min(inside.x, inside.y);
    return index == 0 ? 1.0 - most : index == 1 ? most - least : least;
}

/* The vertex and `inside` of the place at x and z from the eye, and no more. */
trn_place trn_locate_place(vec2 position)
{
    vec2 steps = (position + trn_camera_offset.xz) / trn_camera_spacing;
    return trn_place(trn_chunk(ivec2(0), 0, -1, -1, 0.0), trn_camera_vertex + ivec2(floor(steps)),
                     fract(steps), 0.0, 0.0);
}

/* Adds the height and the morph, once it has its chunk. */
trn_place trn_raise_place(trn_place place)
{
    for (int index = 0; index < 3; index++) {
        ivec2 corner = trn_triangle_corner(place, index);
        float morph = trn_morph(place.chunk, corner);
        float height = trn_drawn_height(place.chunk, corner, morph);
        float weight = trn_triangle_weight(place, index);
        place.height += weight * height;
        place.morph += weight * morph;
    }
    return place;
}

/* `position` is x and z from the eye. */
trn_place trn_find_place(vec2 position)
{
    trn_place place = trn_locate_place(position);
    place.chunk = trn_find_chunk(place.vertex);
    return trn_raise_place(place);
}
