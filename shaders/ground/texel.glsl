/* What a pixel's chunk says of it, in either height mode, and the ground hook's view of that. */
#include "field/drawn.glsl"
#include "ground/materials.glsl"
#include "ground/sward.glsl"

#define TRN_VARYING in
#include "ground/varyings.glsl"

#if TRN_DIRECT
int trn_own_biome()
{
    return loose_and_biome.y;
}

mediump int trn_own_loose()
{
    return loose_and_biome.x;
}
#else
/* Under MSAA a pixel's centre can lie beyond the chunk, where the cache holds some other. */
vec2 trn_within_chunk()
{
    return clamp(in_chunk, 0.0, 1.0);
}

/* In the chunk's own shapes and colours (xy), and in its parent's. */
vec4 trn_surface_coordinates(vec2 within)
{
    return corners + (within / TRN_ATLAS_SIDE(TRN_NORMAL_SHIFT)).xyxy * layers_and_widths.zzww;
}

/* The chunk's width in the cover's texels. */
float trn_cover_width()
{
    return TRN_COVER_SHIFT == TRN_NORMAL_SHIFT
               ? layers_and_widths.z
               : min(layers_and_widths.z, float(TRN_CHUNK_CELLS << TRN_COVER_SHIFT));
}

/* The bytes of the cover's texel nearest to `place`, which counts from the chunk's first. */
ivec2 trn_own_bytes(vec2 place)
{
    /* All atlases are divided alike, so `corners` finds this one's too, but for its half texel. */
    float side = TRN_ATLAS_SIDE(TRN_COVER_SHIFT);
    place += 0.5 - 0.5 * side / TRN_ATLAS_SIDE(TRN_NORMAL_SHIFT);
    return trn_fetch_bytes(vec3(corners.xy * side + place, layers_and_widths.x));
}

int trn_own_biome()
{
    ivec2 bytes = trn_own_bytes(trn_within_chunk() * trn_cover_width());
    return trn_unpack_flags(bytes) & (TRN_HOLE_FLAG - 1);
}

/* Numbers cannot be filtered, so one loose finish gives way to the next along the edges of texels.
 * A zigzag makes that edge ragged. It is under half a texel, and so never leaves the chunk. */
mediump int trn_own_loose()
{
    vec2 place = trn_within_chunk() * trn_cover_width();
    if (TRN_SHADING != TRN_SHADING_BAKED)
        place += 1.8 * abs(fract(2.0 * place.yx + place) - 0.5) - 0.45;
    return trn_unpack_loose(trn_own_bytes(place));
}
#endif

/* All but its loose finish. */
trn_texel trn_own_texel()
{
#if TRN_DIRECT
    mediump vec3 normal = normalize(normal_and_rock.xyz);
    mediump vec2 hard = vec2(normal_and_rock.w, snow_share);
    mediump vec4 color = tone_and_grass;
#else
    vec2 within = trn_within_chunk();
    vec3 own = vec3(trn_surface_coordinates(within).xy, layers_and_widths.x);
    mediump vec4 shape = textureLod(trn_shapes, own, 0.0), color = textureLod(trn_colors, own, 0.0);
    mediump float morph = range_footprint_morph_sward.z;
    if (morph > 0.0) {
        vec3 parent = vec3(trn_surface_coordinates(within).zw, layers_and_widths.y);
        shape = mix(shape, textureLod(trn_shapes, parent, 0.0), morph);
        color = mix(color, textureLod(trn_colors, parent, 0.0), morph);
    }
    mediump vec3 normal = trn_unpack_normal(shape.xy * 2.0 - 1.0);
    mediump vec2 hard = shape.zw;
#endif
    return trn_texel(normal, color.rgb, vec3(color.a, hard), TRN_SOIL, 1.0,
                     trn_grass_patterns(range_footprint_morph_sward.w).x);
}

/* Most ground has nothing loose on it, and keeps soil for the little that its borders bare. */
void trn_find_loose(inout trn_texel texel)
{
    if (texel.shares.x + texel.shares.y + texel.shares.z < trn_ground_loose_below) {
        mediump int loose = trn_own_loose();
        texel.loose = loose & 15;
        texel.sharpening = float(loose < TRN_COLOR_IS_MAPPED << 8);
    }
}

#define TERRAIN_MATERIAL_GRASS TRN_GRASS
#define TERRAIN_MATERIAL_ROCK TRN_ROCK
#define TERRAIN_MATERIAL_SAND TRN_SAND
#define TERRAIN_MATERIAL_SNOW TRN_SNOW
#define TERRAIN_MATERIAL_SOIL TRN_SOIL
#define TERRAIN_MATERIAL_OWN TRN_FIRST_OWN_MATERIAL

/* trn_skin.shares, set before the hook runs. */
mediump vec4 trn_drawn_shares = vec4(0.0);

int trn_material_of(int loose_finish)
{
    return loose_finish == TRN_SAND ? TRN_SAND : max(loose_finish, TRN_SOIL);
}

/* A loose material's part of all the loose ground in a texel. */
mediump float trn_loose_part(mediump int loose, int material)
{
    ivec2 materials = ivec2(trn_material_of(loose & 15), trn_material_of(loose >> 4 & 15));
    mediump float second =
        loose >> 8 == TRN_COLOR_IS_MAPPED ? 0.0 : float(loose >> 8) / TRN_LOOSE_PARTS;
    return dot(vec2(equal(materials, ivec2(material))), vec2(1.0 - second, second));
}

mediump float terrain_material_share(int material)
{
    if (material == TRN_GRASS || material == TRN_ROCK || material == TRN_SNOW)
        return material == TRN_GRASS  ? trn_drawn_shares.x
               : material == TRN_ROCK ? trn_drawn_shares.y
                                      : trn_drawn_shares.z;
#if TRN_DIRECT
    return trn_drawn_shares.w * trn_loose_part(loose_and_biome.x, material);
#else
    /* The four texels around, each as far as it is near and has loose ground to speak of. */
    float texels = trn_cover_width();
    vec2 place = trn_within_chunk() * texels;
    mediump vec2 sum = vec2(0.0, 1e-4);
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = min(floor(place), texels - 1.0) + vec2(corner & 1, corner >> 1);
        vec3 at = vec3(trn_surface_coordinates(offset / texels).xy, layers_and_widths.x);
        mediump vec2 near = 1.0 - abs(offset - place), hard = textureLod(trn_shapes, at, 0.0).ba;
        mediump float loose = max(1.0 - textureLod(trn_colors, at, 0.0).a - hard.x - hard.y, 0.0);
        mediump float part = trn_loose_part(trn_unpack_loose(trn_own_bytes(offset)), material);
        sum += vec2(part, 1.0) * (near.x * near.y * loose);
    }
    return trn_drawn_shares.w * sum.x / sum.y;
#endif
}
