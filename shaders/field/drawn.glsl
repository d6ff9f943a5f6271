/* The ground as it is drawn, in either height mode. Each mode supplies trn_morph_heights and
 * trn_ground_at. */
#include "field/chunk.glsl"

#if TRN_DIRECT
#include "field/direct.glsl"
#else
#include "field/cached.glsl"
#endif

/* For each level, a wrapping square of the chunks in use: slot + 1, and blend above bit 16. */
layout(binding = TRN_UNIT_CHUNK_TABLE) uniform highp usampler2D trn_chunk_table;

float trn_drawn_height(trn_chunk chunk, ivec2 vertex, float morph)
{
    vec3 heights = trn_morph_heights(chunk, vertex, morph);
    float parent = 0.5 * (heights.y + heights.z);
    return morph <= 0.0 ? heights.x : morph >= 1.0 ? parent : mix(heights.x, parent, morph);
}

int trn_table_entry(ivec2 vertex, int level)
{
    int side = trn_lod_table_side;
    ivec2 place = (vertex >> (level + findLSB(TRN_CHUNK_CELLS))) & (side - 1);
    return int(texelFetch(trn_chunk_table, place + ivec2(0, level * side), 0).r);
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
    return (place.vertex & -size) + side * size;
}

float trn_triangle_weight(trn_place place, int index)
{
    vec2 inside = trn_inside_cell(place);
    float most = max(inside.x, inside.y), least = min(inside.x, inside.y);
    return index == 0 ? 1.0 - most : index == 1 ? most - least : least;
}

/* `position` is x and z from the eye. */
trn_place trn_find_place(vec2 position)
{
    vec2 steps = (position + trn_camera_offset.xz) / trn_camera_spacing;
    ivec2 vertex = trn_camera_vertex + ivec2(floor(steps));
    trn_place place = trn_place(trn_find_chunk(vertex), vertex, fract(steps), 0.0, 0.0);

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
