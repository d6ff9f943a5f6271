/* The cached height mode: the ground is fetched from what compute wrote. */
#include "field/chunk.glsl"

layout(binding = TRN_UNIT_HEIGHTS) uniform highp sampler2DArray trn_heights;

/* A texel of the surface:
 *
 *   shape   the normal's x and z, and the shares of rock and snow
 *   color   the mean tone, and the share of grass
 *   cover   dryness and the blades' scale; then two bytes that must not be filtered, which hold
 *           trn_ground.loose around the biome and TRN_HOLE_FLAG
 *
 * So a pixel of ground filters two textures, however many materials the world has. */
layout(binding = TRN_UNIT_SHAPE) uniform mediump sampler2DArray trn_shapes;
layout(binding = TRN_UNIT_COLOR) uniform mediump sampler2DArray trn_colors;
layout(binding = TRN_UNIT_COVER) uniform mediump sampler2DArray trn_covers;

float trn_own_height(trn_chunk chunk, ivec2 vertex)
{
    ivec3 cell = ivec3((vertex - chunk.corner) >> chunk.level, 0);
    return texelFetch(trn_heights, trn_atlas_corner(chunk.slot, TRN_CHUNK_CELLS + 1) + cell, 0).r;
}

/* Of a vertex, and of the ends of the parent's edge that it lies on. */
vec3 trn_morph_heights(trn_chunk chunk, ivec2 vertex, float morph)
{
    ivec2 odd = vertex & (1 << chunk.level);
    trn_chunk parent = trn_parent(chunk);
    return vec3(trn_own_height(chunk, vertex), trn_own_height(parent, vertex - odd),
                trn_own_height(parent, vertex + odd));
}

#define TRN_ATLAS_SIDE float((TRN_SURFACE_CELLS + 1) << TRN_ATLAS_SHIFT)

/* Where `chunk` lies in the textures of `holder`, itself or its parent: the coordinate of its first
 * texel (xyz), and its width. */
vec4 trn_surface_window(trn_chunk holder, trn_chunk chunk)
{
    ivec3 steps = ivec3(chunk.corner - holder.corner, TRN_CHUNK_CELLS << chunk.level);
    vec3 texels = vec3(steps >> trn_surface_level(holder.level));
    vec3 corner = vec3(trn_atlas_corner(holder.slot, TRN_SURFACE_CELLS + 1));
    return vec4((corner.xy + texels.xy + 0.5) / TRN_ATLAS_SIDE, corner.z,
                texels.z / TRN_ATLAS_SIDE);
}

/* `in_chunk` is 0 to 1. */
vec3 trn_surface_coordinate(vec4 window, vec2 in_chunk)
{
    return vec3(window.xy + in_chunk * window.w, window.z);
}

mediump vec4 trn_fetch_morphed(mediump sampler2DArray texels, vec3 own, vec3 parent,
                               mediump float morph)
{
    return mix(textureLod(texels, own, 0.0), textureLod(texels, parent, 0.0), morph);
}

/* The unfiltered bytes of the texel nearest to a coordinate. */
ivec2 trn_fetch_bytes(vec3 at)
{
    return ivec2(texelFetch(trn_covers, ivec3(at.xy * TRN_ATLAS_SIDE, at.z), 0).ba * 255.0 + 0.5);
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

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vec2 in_chunk = (vec2(vertex - chunk.corner) + inside) / float(TRN_CHUNK_CELLS << chunk.level);
    vec3 own = trn_surface_coordinate(trn_surface_window(chunk, chunk), in_chunk);
    /* A hole belongs to its cell's lowest corner. */
    ivec2 bytes = trn_fetch_bytes(vec3(own.xy - 0.499 / TRN_ATLAS_SIDE, own.z));
    flags = trn_unpack_flags(bytes);
    vec3 parent = trn_surface_coordinate(trn_surface_window(trn_parent(chunk), chunk), in_chunk);
    mediump vec4 shape = trn_fetch_morphed(trn_shapes, own, parent, morph);
    mediump vec4 color = trn_fetch_morphed(trn_colors, own, parent, morph);
    mediump vec4 cover = trn_fetch_morphed(trn_covers, own, parent, morph);
    return trn_ground(trn_unpack_normal(shape.xy * 2.0 - 1.0), cover.x, color.rgb * color.rgb,
                      color.a, shape.z, shape.w, cover.y, trn_unpack_loose(bytes));
}
