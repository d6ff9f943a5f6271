/* A pixel of ground: what its chunk holds, made crisp and given detail, then lit. */
#include "common/passes.glsl"
#include "common/weathering.glsl"
#include "ground/materials.glsl"
#include "ground/waves.glsl"

#include "ground/texel.glsl"

#include "hooks/ground.glsl"

#ifdef TRN_HOLES
#include "ground/holes.glsl"
#endif

#if TRN_SHOW == TRN_SHOW_SHADED || TRN_PASS != TRN_PASS_FORWARD
void draw(trn_texel texel)
{
    mediump vec3 to_eye = -position * inversesqrt(dot(position, position) + 1e-4);
    /* At a slant a pixel counts as shorter than it is, or the ground would smear sideways. */
    mediump float slant = -log2(clamp(2.2 * dot(texel.normal, to_eye), 0.07, 1.0));
    mediump float footprint = trn_camera_pixel_log - log2(gl_FragCoord.w) + slant;
    trn_skin skin = trn_find_skin(texel, position + trn_ground_anchor,
                                  range_and_morph.x + slant / 4.0, footprint);
    trn_drawn_shares = skin.shares;

    mediump float grass = skin.shares.x;
    mediump vec3 albedo = skin.tone * skin.tone;
    if (grass > 0.0) {
        mediump float wave = trn_pixel_wave(light_and_grass.w, position.xz, footprint, skin.grain);
        albedo *=
            mix(vec3(1.0), trn_wave_tint(wave) * trn_field_sheen(texel.normal, to_eye), grass);
    }

    /* Under near blades the ground lies in their shade; far off it stands in for them. */
    mediump float blades = texel.shares.x * light_and_grass.z;
    mediump vec2 light = light_and_grass.xy * (1.0 - vec2(0.93, 0.84) * blades);
    terrain_surface surface =
        terrain_surface(trn_game_position(position), albedo, skin.normal, skin.roughness,
                        light.y * skin.openness, light.x, grass, texel.biome);
    trn_weather_surface(surface, light_and_grass.y, clamp(0.5 + 0.7 * skin.grain, 0.0, 1.0));
    terrain_hook_ground(surface);
    trn_write_surface(surface, position, to_eye, haze);
}
#else
#include "ground/shows.glsl"

void draw(trn_texel texel)
{
    vec3 shown = trn_show(texel.normal, position, texel.biome, chunk_place.z, range_and_morph.y,
                          in_chunk * float(TRN_CHUNK_CELLS));
    trn_fragment = vec4(trn_from_display(shown), 1.0);
}
#endif

void main()
{
    draw(trn_own_texel());

    /* Only patches with a hole are drawn with this variant, since it defeats early depth tests. */
#ifdef TRN_HOLES
    if (trn_hole_at(chunk_place, in_chunk))
        discard;
#endif
}
