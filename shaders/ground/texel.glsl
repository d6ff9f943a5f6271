/* What a pixel's chunk says of it, in either height mode, and the ground hook's view of that. */
#include "field/drawn.glsl"
#include "ground/materials.glsl"

#define TRN_VARYING in
#include "ground/varyings.glsl"

/* Under MSAA a pixel's centre can lie beyond the chunk, where the cache holds some other. */
vec2 trn_inside_chunk()
{
    return clamp(in_chunk, 0.0, 1.0);
}

trn_texel trn_own_texel()
{
#if TRN_DIRECT
    return trn_texel(normalize(normal_and_rock.xyz), tone_and_grass.rgb,
                     vec3(tone_and_grass.a, normal_and_rock.w, snow_share), loose_and_biome.x,
                     loose_and_biome.y);
#else
    vec3 own = trn_surface_coordinate(own_window, trn_inside_chunk());
    vec3 parent = trn_surface_coordinate(parent_window, trn_inside_chunk());
    mediump vec4 shape = trn_fetch_morphed(trn_shapes, own, parent, range_and_morph.y);
    mediump vec4 color = trn_fetch_morphed(trn_colors, own, parent, range_and_morph.y);

    /* Numbers cannot be filtered, so one loose finish gives way to the next along the edges of
     * texels. A random push of up to a texel makes that edge ragged. */
    vec2 offset = trn_inside_chunk() * own_window.w;
    mediump float loose = 1.0 - color.a - shape.z - shape.w;
    if (TRN_SHADING != TRN_SHADING_BAKED && TRN_SHOW == TRN_SHOW_SHADED && loose > 0.3) {
        mediump vec2 push = textureLod(trn_noise_texture, offset / 8.0, 1.5).ba - 0.5;
        offset = clamp(offset + 2.6 * push, 0.0, own_window.w);
    }
    ivec2 bytes = trn_fetch_bytes(own_window, offset + 0.5);
    return trn_texel(trn_unpack_normal(shape.xy * 2.0 - 1.0), color.rgb, vec3(color.a, shape.zw),
                     trn_unpack_loose(bytes), trn_unpack_flags(bytes) & (TRN_HOLE_FLAG - 1));
#endif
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
    vec2 place = trn_inside_chunk() * own_window.w;
    mediump vec2 sum = vec2(0.0, 1e-4);
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = min(floor(place), own_window.w - 1.0) + vec2(corner & 1, corner >> 1);
        ivec3 texel = ivec3(own_window.xy + offset, own_window.z);
        mediump vec2 near = 1.0 - abs(offset - place), hard = texelFetch(trn_shapes, texel, 0).ba;
        mediump float loose = max(1.0 - texelFetch(trn_colors, texel, 0).a - hard.x - hard.y, 0.0);
        mediump float part =
            trn_loose_part(trn_unpack_loose(trn_fetch_bytes(own_window, offset)), material);
        sum += vec2(part, 1.0) * (near.x * near.y * loose);
    }
    return trn_drawn_shares.w * sum.x / sum.y;
#endif
}
