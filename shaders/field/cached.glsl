/* The cached height mode: the ground is fetched from what compute wrote. */
#include "field/chunk.glsl"

layout(binding = TRN_UNIT_HEIGHTS) uniform highp sampler2DArray trn_heights;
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

/* Where `chunk` lies in the textures of `holder`, itself or its parent: the coordinate of its first
 * texel (xyz), and its width. */
vec4 trn_surface_window(trn_chunk holder, trn_chunk chunk)
{
    float side = float((TRN_SURFACE_CELLS + 1) << TRN_ATLAS_SHIFT);
    ivec3 steps = ivec3(chunk.corner - holder.corner, TRN_CHUNK_CELLS << chunk.level);
    vec3 texels = vec3(steps >> trn_surface_level(holder.level));
    vec3 corner = vec3(trn_atlas_corner(holder.slot, TRN_SURFACE_CELLS + 1));
    return vec4((corner.xy + texels.xy + 0.5) / side, corner.z, texels.z / side);
}

/* `in_chunk` is 0 to 1. */
vec3 trn_surface_coordinate(vec4 window, vec2 in_chunk)
{
    return vec3(window.xy + in_chunk * window.w, window.z);
}

/* All but the dryness and the shares of rock, sand and snow, which are left 0. */
trn_ground trn_fetch_ground(vec3 own, vec3 parent, mediump float morph)
{
    mediump vec4 shape = textureLod(trn_shapes, own, 0.0);
    mediump vec4 color = textureLod(trn_colors, own, 0.0);
    if (morph > 0.0) {
        shape = mix(shape, textureLod(trn_shapes, parent, 0.0), morph);
        color = mix(color, textureLod(trn_colors, parent, 0.0), morph);
    }
    return trn_ground(trn_unpack_normal(shape.xy * 2.0 - 1.0), 0.0, color.rgb * color.rgb, color.a,
                      vec3(0.0), shape.z);
}

void trn_fetch_cover(inout trn_ground ground, vec3 own, vec3 parent, mediump float morph)
{
    mediump vec4 cover =
        mix(textureLod(trn_covers, own, 0.0), textureLod(trn_covers, parent, 0.0), morph);
    ground.rock_sand_snow = cover.rgb;
    ground.dryness = cover.a;
}

/* The biome and TRN_HOLE_FLAG of the cell that holds a texture coordinate. */
int trn_fetch_flags(vec3 own)
{
    float side = float((TRN_SURFACE_CELLS + 1) << TRN_ATLAS_SHIFT);
    ivec3 texel = ivec3(own.xy * side - 0.499, own.z + 0.5);
    return int(texelFetch(trn_shapes, texel, 0).a * 255.0 + 0.5);
}

trn_ground trn_ground_at(trn_chunk chunk, ivec2 vertex, vec2 inside, float height, float morph,
                         out int flags)
{
    vec2 in_chunk = (vec2(vertex - chunk.corner) + inside) / float(TRN_CHUNK_CELLS << chunk.level);
    vec3 own = trn_surface_coordinate(trn_surface_window(chunk, chunk), in_chunk);
    flags = trn_fetch_flags(own);
    vec3 parent = trn_surface_coordinate(trn_surface_window(trn_parent(chunk), chunk), in_chunk);
    trn_ground ground = trn_fetch_ground(own, parent, morph);
    trn_fetch_cover(ground, own, parent, morph);
    return ground;
}
