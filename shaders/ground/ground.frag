#include "common/passes.glsl"
#include "field/drawn.glsl"
#include "hooks/ground.glsl"

#if TRN_SHOW == TRN_SHOW_SHADED || TRN_PASS != TRN_PASS_FORWARD
#include "ground/materials.glsl"
#else
#include "ground/shows.glsl"
#endif

#define TRN_VARYING in
#include "ground/varyings.glsl"

#if !TRN_DIRECT
/* Under MSAA a pixel's centre can lie beyond the chunk, where the cache holds some other. */
vec3 coordinate_in(vec4 window)
{
    return trn_surface_coordinate(window, clamp(in_chunk_and_scale.xy, 0.0, 1.0));
}
#endif

void trn_complete_cover(inout trn_ground ground)
{
#if !TRN_DIRECT
    trn_fetch_cover(ground, coordinate_in(own_window), coordinate_in(parent_window),
                    position_and_morph.w);
#endif
}

/* `flags` are as trn_ground_at's. */
trn_ground own_ground(out int flags)
{
#if TRN_DIRECT
    ivec2 cell =
        clamp(ivec2(in_chunk_and_scale.xy * float(TRN_CHUNK_CELLS)), 0, TRN_CHUNK_CELLS - 1);
    flags = chunk_place.w;
#ifdef TRN_HOLES
    if (trn_edit_hole(trn_edits_at(chunk_place.xy + (cell << chunk_place.z), chunk_place.z)))
        flags += TRN_HOLE_FLAG;
#endif
    return trn_ground(normalize(normal_and_dryness.xyz), normal_and_dryness.w, color_and_grass.rgb,
                      color_and_grass.a, cover.rgb, cover.a);
#else
    vec3 own = coordinate_in(own_window);
    flags = trn_fetch_flags(own);
    return trn_fetch_ground(own, coordinate_in(parent_window), position_and_morph.w);
#endif
}

void main()
{
    int flags;
    trn_ground ground = own_ground(flags);
    int biome = flags & (TRN_HOLE_FLAG - 1);
    vec3 position = position_and_morph.xyz;

#if TRN_SHOW == TRN_SHOW_SHADED || TRN_PASS != TRN_PASS_FORWARD
    vec3 anchored = position + trn_camera_anchor;
    float away_squared = dot(position, position) + 1e-4;
    mediump vec3 to_eye = -position * inversesqrt(away_squared);
    mediump float roughness = 1.0;
    if (TRN_SHADING == TRN_SHADING_BAKED)
        trn_add_grain(ground, anchored);
    else
        roughness = trn_add_materials(ground, anchored, in_chunk_and_scale.z, away_squared, to_eye,
                                      ground.blade_scale * light_and_grass.z);

    /* Under near blades the ground lies in their shade; far off it stands in for them. */
    mediump float blades = ground.grass * ground.blade_scale * light_and_grass.z;
    mediump vec3 albedo = ground.color * trn_wave_tint(light_and_grass.w * ground.grass);
    mediump vec2 light = light_and_grass.xy * (1.0 - vec2(0.93, 0.84) * blades);
    terrain_surface surface = terrain_surface(trn_game_position(position), albedo, ground.normal,
                                              roughness, light.y, light.x, ground.grass, biome);
    terrain_hook_ground(surface);
    trn_write_surface(surface, position, to_eye, haze);
#else
    vec3 shown = trn_show(ground, position, biome, chunk_place.z, position_and_morph.w,
                          in_chunk_and_scale.xy * float(TRN_CHUNK_CELLS));
    trn_fragment = vec4(trn_from_display(shown), 1.0);
#endif

    /* Only patches with a hole are drawn with this variant, since it defeats early depth tests. */
#ifdef TRN_HOLES
    if (flags >= TRN_HOLE_FLAG)
        discard;
#endif
}
