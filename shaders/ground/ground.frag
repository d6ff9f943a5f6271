/* A pixel of ground: what its chunk holds, made crisp and given detail, then lit. */
#include "common/daylight.glsl"
#include "common/passes.glsl"
#include "common/weathering.glsl"
#include "ground/canopy.glsl"
#include "ground/texel.glsl"
#include "ground/waves.glsl"

#include "hooks/ground.glsl"

#ifdef TRN_HOLES
#include "ground/holes.glsl"
#endif

#if TRN_SHOW == TRN_SHOW_SHADED || TRN_PASS != TRN_PASS_FORWARD

/* log2 of its size in metres, at no slant. */
mediump float own_pixel()
{
    return sward_sight.w - (float(TRN_PATTERN_SHIFT) - TRN_TUFTS_SIZE);
}

/* Puddles and thin snow lie in patches of a few metres, and within those in the pattern's gaps. */
void weather(inout terrain_surface surface, mediump float sky, mediump float grain)
{
    vec2 place = (position.xz + trn_ground_anchor.xz) / 64.0;
    mediump float patches =
        textureLod(trn_noise_texture, place, range_footprint_morph_sward.y + 2.0).b;
    /* Far puddles would pass for snow. */
    mediump float least = trn_light_wetness * clamp(0.13 * own_pixel() + 0.9, 0.0, 0.55);
    trn_weather_surface(surface, sky, clamp(patches + 0.6 * grain, least, 1.0));
}

/* The cheapest shading has these from its vertices. */
mediump vec2 crown_light()
{
    return TRN_SHADING == TRN_SHADING_BAKED ? vec2(1.0) : trn_crown_light(position);
}

mediump vec3 wave_tint(trn_skin skin)
{
    return trn_wave_tint(skin.shares.x * trn_pixel_wave(passed_wave, position.xz, skin.grain));
}

#if TRN_LIT_AT_VERTICES
void write_lit(mediump vec3 light)
{
    trn_fragment = vec4(trn_encode(light + haze, 0.0), 1.0);
}

void light(trn_texel texel, trn_skin skin)
{
    mediump vec3 albedo = skin.tone * skin.tone;
    if (TRN_SHADING != TRN_SHADING_BAKED)
        albedo *= wave_tint(skin);
    mediump vec3 normal = texel.normal - skin.tilt;
    mediump vec2 shade = crown_light();
    mediump vec3 arriving = fill_and_sky.rgb * (trn_openness(skin) * shade.y) +
                            sunlight * (clamp(dot(normal, trn_light_sun), 0.0, 1.0) * shade.x);
    if (trn_light_wetness + trn_light_snow + trn_light_colorless <= 0.0) {
        write_lit(albedo * arriving);
        return;
    }
    terrain_surface surface =
        terrain_surface(vec3(0.0), albedo, normalize(normal), 1.0, 1.0, 1.0, skin.shares.x, 0);
    weather(surface, fill_and_sky.w, skin.grain);
    mediump float grey = dot(surface.albedo, vec3(0.3, 0.55, 0.15));
    mediump vec3 to_eye = -position * inversesqrt(dot(position, position) + 1e-4);
    write_lit(mix(surface.albedo, vec3(grey), trn_light_colorless) * arriving +
              fill_and_sky.rgb * trn_wet_film(surface, to_eye));
}
#else
void light(trn_texel texel, trn_skin skin)
{
    mediump vec3 to_eye = -position * inversesqrt(dot(position, position) + 1e-4);
    mediump vec3 albedo = skin.tone * skin.tone;
    mediump float grass = skin.shares.x;
    if (grass > 0.0)
        albedo *= wave_tint(skin) * mix(vec3(1.0), trn_field_sheen(texel.normal, to_eye), grass);

    mediump vec2 daylight = daylight_and_blades.xy * crown_light();
    mediump vec2 arriving = trn_under_blades(daylight, daylight_and_blades.z);
    terrain_surface surface = terrain_surface(
        trn_game_position(position), albedo, normalize(texel.normal - skin.tilt), skin.roughness,
        arriving.y * trn_openness(skin), arriving.x, grass, trn_own_biome());
    if (trn_light_wetness + trn_light_snow > 0.0)
        weather(surface, daylight.y, skin.grain);
    trn_drawn_shares = skin.shares;
    terrain_hook_ground(surface);
    trn_write_surface(surface, position, to_eye, haze);
}
#endif

trn_skin find_flat_skin(trn_texel texel, vec3 anchored)
{
    mediump float range = range_footprint_morph_sward.x, footprint = range_footprint_morph_sward.y;
    if (trn_is_turf(texel))
        return trn_turf_skin(texel, anchored, range, footprint);
    trn_find_loose(texel);
    if (trn_shows_canopy(texel))
        return trn_canopy_skin(texel, anchored, position - trn_lod_viewer, own_pixel());
    return trn_find_skin(texel, anchored, range, footprint);
}

/* Like the flat patterns of grass, it is left out where most of the ground is something else. */
trn_skin with_sward(trn_texel texel, trn_skin skin, vec3 anchored)
{
    mediump float strength = trn_grass_patterns(range_footprint_morph_sward.w).y * skin.shares.x;
    if (strength > 0.01 && texel.shares.x > 0.5) {
        mediump vec2 sward =
            strength * trn_fetch_sward(anchored, sward_sight, range_footprint_morph_sward.y);
        /* Read straight from the block, this would make the whole sum highp. */
        mediump vec3 flowers = trn_look.finishes[TRN_FINISH_GRASS].accent.rgb;
        skin.tone += skin.tone * sward.x + flowers * sward.y;
        skin.grain += 0.5 * sward.x;
    }
    return skin;
}

/* Most of a meadow is nothing but sward. On a path of its own, much of its lighting folds away. */
void draw(trn_texel texel)
{
    vec3 anchored = position + trn_ground_anchor;
    if (trn_is_turf(texel) && texel.flat_grass < 0.01)
        light(texel, with_sward(texel, trn_plain_turf_skin(texel), anchored));
    else
        light(texel, with_sward(texel, find_flat_skin(texel, anchored), anchored));
}
#else
#include "ground/shows.glsl"

void draw(trn_texel texel)
{
    vec3 shown = trn_show(texel.normal, position, trn_own_biome(), chunk_place.z,
                          range_footprint_morph_sward.z, in_chunk * float(TRN_CHUNK_CELLS));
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
