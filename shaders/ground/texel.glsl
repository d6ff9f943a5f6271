/* What a pixel's chunk says of it, in either height mode, and the ground hook's view of that. */
#include "field/drawn.glsl"
#include "ground/materials.glsl"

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
vec3 trn_coordinate_in(vec4 window)
{
    return trn_surface_coordinate(window, clamp(in_chunk, 0.0, 1.0));
}

int trn_own_biome()
{
    return trn_unpack_flags(trn_fetch_bytes(trn_coordinate_in(own_window))) & (TRN_HOLE_FLAG - 1);
}

/* Numbers cannot be filtered, so one loose finish gives way to the next along the edges of texels.
 * A random push of up to a texel makes that edge ragged. */
mediump int trn_own_loose()
{
    vec2 place = in_chunk;
    if (TRN_SHADING != TRN_SHADING_BAKED) {
        float texels = own_window.w * TRN_ATLAS_SIDE;
        place +=
            (textureLod(trn_noise_texture, place * texels / 8.0, 1.5).ba - 0.5) * (2.6 / texels);
    }
    return trn_unpack_loose(
        trn_fetch_bytes(trn_surface_coordinate(own_window, clamp(place, 0.0, 1.0))));
}
#endif

trn_texel trn_own_texel()
{
#if TRN_DIRECT
    mediump vec3 normal = normalize(normal_and_rock.xyz);
    mediump vec2 hard = vec2(normal_and_rock.w, snow_share);
    mediump vec4 color = tone_and_grass;
#else
    vec3 own = trn_coordinate_in(own_window);
    mediump vec4 shape = textureLod(trn_shapes, own, 0.0), color = textureLod(trn_colors, own, 0.0);
    mediump float morph = range_footprint_morph_wave.z;
    if (morph > 0.0) {
        vec3 parent = trn_coordinate_in(parent_window);
        shape = mix(shape, textureLod(trn_shapes, parent, 0.0), morph);
        color = mix(color, textureLod(trn_colors, parent, 0.0), morph);
    }
    mediump vec3 normal = trn_unpack_normal(shape.xy * 2.0 - 1.0);
    mediump vec2 hard = shape.zw;
#endif

    /* Most ground has nothing loose on it, and takes soil for the little that its borders bare. */
    trn_texel texel =
        trn_texel(normal, color.rgb, vec3(color.a, hard), TRN_SOIL, trn_ground_tones[3], 1.0);
    if (color.a + hard.x + hard.y < trn_ground_loose_below) {
        mediump int loose = trn_own_loose();
        texel.loose = loose & 15;
        texel.loose_tone = trn_look.finishes[texel.loose].tone.rgb;
        texel.sharpening = float(loose < TRN_COLOR_IS_MAPPED << 8);
    }
    return texel;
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
    float texels = round(own_window.w * TRN_ATLAS_SIDE);
    vec2 place = clamp(in_chunk, 0.0, 1.0) * texels;
    mediump vec2 sum = vec2(0.0, 1e-4);
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = min(floor(place), texels - 1.0) + vec2(corner & 1, corner >> 1);
        vec3 at = trn_surface_coordinate(own_window, offset / texels);
        mediump vec2 near = 1.0 - abs(offset - place), hard = textureLod(trn_shapes, at, 0.0).ba;
        mediump float loose = max(1.0 - textureLod(trn_colors, at, 0.0).a - hard.x - hard.y, 0.0);
        mediump float part = trn_loose_part(trn_unpack_loose(trn_fetch_bytes(at)), material);
        sum += vec2(part, 1.0) * (near.x * near.y * loose);
    }
    return trn_drawn_shares.w * sum.x / sum.y;
#endif
}
