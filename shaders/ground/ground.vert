/* A vertex of the ground, with all that changes too slowly to be worth a pixel's time. */
#include "common/daylight.glsl"
#include "common/weathering.glsl"
#include "field/patch.glsl"
#include "ground/sward.glsl"
#include "ground/waves.glsl"

#define TRN_VARYING out
#include "ground/varyings.glsl"

/* Metres at which the smallest pattern has about a texel to a pixel. */
#define NEAREST_RANGE 5.0

/* At a slant a pixel counts as up to this many times shorter than it is, or the ground would smear
 * sideways. More would shimmer. */
#define SLANT_SHARPNESS 2.0

/* The full shading takes finer mip levels. The cheapest takes coarser ones, but for loose ground: a
 * texel for every pixel would be half of a phone's memory traffic. */
#define MIP_BIAS (TRN_SHADING == TRN_SHADING_FULL ? -0.4 : 0.0)
#define COVER_MIP_BIAS (TRN_SHADING == TRN_SHADING_BAKED ? 0.4 : 0.0)

void pass_on_light(vec3 point, mediump vec3 to_eye, trn_ground ground, mediump float blades,
                   mediump float wave)
{
    mediump vec2 daylight =
        TRN_SHADING == TRN_SHADING_BAKED ? trn_daylight(point) : trn_open_daylight(point);
    mediump vec4 air = trn_haze(point);
#if TRN_LIT_AT_VERTICES
    /* Fallen snow takes none of the field's tints, or of its blades' shade. */
    mediump float bare = 1.0 - trn_snow_share(ground.normal.y, daylight.y, 0.5);
    ground.grass *= bare;
    mediump vec2 light = trn_under_blades(daylight, blades * bare);
    mediump vec3 field = trn_field_sheen(ground.normal, to_eye);
    if (TRN_SHADING == TRN_SHADING_BAKED)
        field *= trn_wave_tint(wave);
    field = mix(field, field.ggg, trn_light_colorless);
    mediump vec3 factor = air.a * mix(vec3(1.0), field, ground.grass);
    terrain_surface white = terrain_surface(vec3(0.0), vec3(1.0), ground.normal, 1.0, light.y,
                                            light.x, ground.grass, 0);
    mediump vec3 sun = trn_light_sun_color * light.x;
    mediump vec3 fill =
        terrain_default_light(white, to_eye) - sun * max(dot(ground.normal, trn_light_sun), 0.0);

    /* Without the sun, rock would have no relief. So there a part of the sky's light is passed as
     * if it came from the sun's side, with much the same sum. */
    mediump float sunless = 1.0 - min(sun.g / (2.0 * fill.g + 1e-3), 1.0);
    mediump float sided = 2.2 * sunless * ground.rock * bare;
    fill /= 1.0 + sided * mix(max(dot(ground.normal, trn_light_sun), 0.0), 0.3, 0.3);
    sun += sided * fill;
    fill_and_sky = vec4(fill * factor, daylight.y);
    sunlight = sun * factor;
    haze = air.rgb;
#else
    daylight_and_blades = vec3(daylight, blades);
    haze = air;
#endif
}

#if !TRN_DIRECT
void pass_on_windows(trn_chunk chunk)
{
    trn_chunk parent = trn_parent(chunk);
    vec3 own = trn_atlas_coordinate(chunk, chunk.corner, vec2(0.0), TRN_NORMAL_SHIFT);
    vec3 above = trn_atlas_coordinate(parent, chunk.corner, vec2(0.0), TRN_NORMAL_SHIFT);
    ivec2 widths = ivec2(TRN_CHUNK_CELLS << chunk.level) >>
                   ivec2(trn_surface_level(chunk.level), trn_surface_level(parent.level));
    corners = vec4(own.xy, above.xy);
    layers_and_widths = vec4(own.z, above.z, widths);
}
#endif

void main()
{
    trn_patch_vertex own = trn_own_vertex();
    /* One register holds the vertex's place in its chunk over the recipe. */
    uvec2 own_cell = uvec2((own.vertex - own.chunk.corner) >> own.chunk.level);
    uint kept_cell = own_cell.x | own_cell.y << 8;

#if TRN_DIRECT
    /* The recipe runs first, while few registers are taken. */
    int flags;
    trn_ground ground =
        trn_ground_at(own.chunk, own.vertex, vec2(0.0), own.height, own.morph, flags);
    normal_and_rock = vec4(ground.normal, ground.rock);
    tone_and_grass = vec4(sqrt(ground.color), ground.grass);
    snow_share = ground.snow;
    loose_and_biome = ivec2(ground.loose, flags & (TRN_HOLE_FLAG - 1));
#else
    trn_ground ground = trn_filtered_ground(own.chunk, own.vertex, vec2(0.0), own.morph);
    pass_on_windows(own.chunk);
#endif

    vec3 point = trn_vertex_position(own.vertex, own.height);
    float drawn_y = trn_mesh_vertex.z == 0u ? point.y : trn_lod_lowest - trn_camera_offset.y;
    vec4 clip = trn_camera_clip * vec4(point.x, drawn_y, point.z, 1.0);
    gl_Position = clip;

    position = point;
    ivec2 cell = ivec2(kept_cell & 255u, kept_cell >> 8);
    in_chunk = vec2(cell) / float(TRN_CHUNK_CELLS);
#ifdef TRN_KNOWS_CHUNK
    chunk_place = ivec4(own.vertex - (cell << own.chunk.level), own.chunk.level,
                        TRN_DIRECT != 0 ? 0 : own.chunk.slot);
#endif

    float cell_size = trn_camera_spacing * float(1 << own.chunk.level) * (1.0 + own.morph);
    mediump float wave = trn_vertex_wave(point.xz, cell_size);
    mediump vec3 to_eye = -point * inversesqrt(dot(point, point) + 1e-4);
    float away = trn_detail_distance(point);
    float slant = -log2(clamp(SLANT_SHARPNESS * dot(ground.normal, to_eye), 0.07, 1.0));
    /* A slant calls for larger patterns, but bare ground's would show as blots and smears. */
    float range = log2(away / NEAREST_RANGE + 0.5) / 3.0 +
                  slant * (0.12 + 0.13 * ground.grass - 0.17 * ground.rock);
    float pixel = trn_camera_pixel_log + log2(max(clip.w, 0.2));
    float footprint =
        pixel + slant + MIP_BIAS + COVER_MIP_BIAS * (ground.grass + ground.rock + ground.snow);
    mediump vec4 sight = trn_sward_sight(point - trn_lod_viewer, pixel);
    mediump float blades = ground.grass * ground.blade_scale;
    mediump float patterns = mix(trn_sward_strength(sight, ground.blade_scale), 2.0,
                                 trn_buried_by_blades(dot(ground.normal, to_eye), away, blades));
    sward_sight = sight;
    /* The finest chunks have the same texels as their parents, so their pixels need fetch only one.
     */
    bool same_texels =
        TRN_DIRECT == 0 && TRN_SHOW == TRN_SHOW_SHADED && own.chunk.level < TRN_NORMAL_SHIFT;
    range_footprint_morph_sward =
        vec4(range, footprint, same_texels ? own.chunk.blend : own.morph, patterns);
    passed_wave = vec2(wave, footprint + log2(TRN_GUST_TEXELS) + 1.0);
    pass_on_light(point, to_eye, ground, blades * trn_blade_nearness(away), wave);
}
