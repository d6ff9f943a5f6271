/* The cached height mode: the ground is fetched from what compute wrote. */
#include "field/place.glsl"

layout(binding = TRN_UNIT_HEIGHTS) uniform highp sampler2DArray trn_heights;

/* A texel of the surface:
 *
 *   shape   the normal's x and z, and the shares of rock and snow
 *   color   the mean tone, and the share of grass
 *   cover   dryness and the blades' scale; then two bytes that must not be filtered, which hold
 *           trn_ground.loose around the biome and TRN_HOLE_FLAG. It may be coarser than the others
 *
 * So a pixel of ground filters two textures, however many materials the world has. */
layout(binding = TRN_UNIT_SHAPE) uniform mediump sampler2DArray trn_shapes;
layout(binding = TRN_UNIT_COLOR) uniform mediump sampler2DArray trn_colors;
layout(binding = TRN_UNIT_COVER) uniform mediump sampler2DArray trn_covers;

/* Of the lowest corner of the chunk's cell that holds a vertex. */
ivec3 trn_height_texel(trn_chunk chunk, ivec2 vertex)
{
    ivec3 cell = ivec3((vertex - chunk.corner) >> chunk.level, 0);
    return trn_atlas_corner(chunk.slot, TRN_CHUNK_CELLS + 1) + cell;
}

float trn_own_height(trn_chunk chunk, ivec2 vertex)
{
    return texelFetch(trn_heights, trn_height_texel(chunk, vertex), 0).r;
}

float trn_triangle_height(trn_chunk chunk, ivec2 vertex, trn_triangle triangle)
{
    ivec3 texel = trn_height_texel(chunk, vertex);
    return dot(triangle.weights, vec3(texelFetch(trn_heights, texel, 0).r,
                                      texelFetch(trn_heights, texel + ivec3(triangle.side, 0), 0).r,
                                      texelFetch(trn_heights, texel + ivec3(1, 1, 0), 0).r));
}

float trn_place_height(trn_place place)
{
    trn_triangles found = trn_find_triangles(place);
    float height = trn_triangle_height(place.chunk, place.vertex, found.own);
    if (found.morph > 0.0)
        height += trn_triangle_height(trn_parent(place.chunk), place.vertex, found.parent);
    return height;
}

/* Of a vertex, and of the ends of the parent's edge that it lies on. */
vec3 trn_morph_heights(trn_chunk chunk, ivec2 vertex, float morph)
{
    vec3 heights = vec3(trn_own_height(chunk, vertex));
    if (morph <= 0.0)
        return heights;
    ivec2 odd = vertex & (1 << chunk.level);
    trn_chunk parent = trn_parent(chunk);
    return vec3(heights.x, trn_own_height(parent, vertex - odd),
                trn_own_height(parent, vertex + odd));
}

/* Of a texture that has 2^shift texels to a cell. */
#define TRN_ATLAS_SIDE(shift) float(((TRN_CHUNK_CELLS << (shift)) + 1) << TRN_ATLAS_SHIFT)

/* The texture coordinate there of the point `inside` the grid cell at `vertex`. */
vec3 trn_atlas_coordinate(trn_chunk chunk, ivec2 vertex, vec2 inside, int shift)
{
    vec2 texels = ldexp(vec2(vertex - chunk.corner) + inside, ivec2(min(shift - chunk.level, 0)));
    vec3 corner = vec3(trn_atlas_corner(chunk.slot, (TRN_CHUNK_CELLS << shift) + 1));
    return vec3((corner.xy + texels + 0.5) / TRN_ATLAS_SIDE(shift), corner.z);
}

/* The unfiltered bytes of the cover's texel that holds `place`, which is in texels. */
ivec2 trn_fetch_bytes(vec3 place)
{
    return ivec2(texelFetch(trn_covers, ivec3(place), 0).ba * 255.0 + 0.5);
}

mediump int trn_unpack_loose(ivec2 bytes)
{
    return bytes.x | (bytes.y & 0x70) << 4;
}

/* The biome, plus TRN_HOLE_FLAG. */
int trn_unpack_flags(ivec2 bytes)
{
    return bytes.y & ~0x70;
}

struct trn_filtered {
    mediump vec4 shape, color;
    mediump vec2 cover;
};

trn_filtered trn_fetch_filtered(trn_chunk chunk, ivec2 vertex, vec2 inside)
{
    vec3 fine = trn_atlas_coordinate(chunk, vertex, inside, TRN_NORMAL_SHIFT);
    vec3 coarse = trn_atlas_coordinate(chunk, vertex, inside, TRN_COVER_SHIFT);
    return trn_filtered(textureLod(trn_shapes, fine, 0.0), textureLod(trn_colors, fine, 0.0),
                        textureLod(trn_covers, coarse, 0.0).xy);
}

/* All of the ground but its loose finishes. */
trn_ground trn_filtered_ground(trn_chunk chunk, ivec2 vertex, vec2 inside, mediump float morph)
{
    trn_filtered own = trn_fetch_filtered(chunk, vertex, inside);
    if (morph > 0.0) {
        trn_filtered parent = trn_fetch_filtered(trn_parent(chunk), vertex, inside);
        own = trn_filtered(mix(own.shape, parent.shape, morph), mix(own.color, parent.color, morph),
                           mix(own.cover, parent.cover, morph));
    }
    return trn_ground(trn_unpack_normal(own.shape.xy * 2.0 - 1.0), own.cover.x,
                      own.color.rgb * own.color.rgb, own.color.a, own.shape.z, own.shape.w,
                      own.cover.y, TRN_SOIL);
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    /* A hole belongs to its cell's lowest corner. */
    vec3 place = trn_atlas_coordinate(chunk, vertex, inside, TRN_COVER_SHIFT);
    ivec2 bytes =
        trn_fetch_bytes(vec3(place.xy * TRN_ATLAS_SIDE(TRN_COVER_SHIFT) - 0.499, place.z));
    flags = trn_unpack_flags(bytes);
    trn_ground ground = trn_filtered_ground(chunk, vertex, inside, morph);
    ground.loose = trn_unpack_loose(bytes);
    return ground;
}
