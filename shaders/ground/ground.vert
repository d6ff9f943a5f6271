#include "common/daylight.glsl"
#include "field/patch.glsl"

#define TRN_VARYING out
#include "ground/varyings.glsl"

void main()
{
    trn_patch_vertex own = trn_own_vertex();
    vec3 position = trn_vertex_position(own.vertex, own.height);
    float drawn_y = trn_mesh_vertex.z == 0u ? position.y : trn_lod_lowest - trn_camera_offset.y;
    gl_Position = trn_camera_clip * vec4(position.x, drawn_y, position.z, 1.0);

    /* The recipe runs first, while few registers are taken. */
    chunk_place = ivec4(own.chunk.corner, own.chunk.level, 0);
#if TRN_DIRECT
    int flags;
    trn_ground ground =
        trn_ground_at(own.chunk, own.vertex, vec2(0.0), own.height, own.morph, flags);
    chunk_place.w = flags & (TRN_HOLE_FLAG - 1);
    normal_and_dryness = vec4(ground.normal, ground.dryness);
    color_and_grass = vec4(ground.color, ground.grass);
    cover = vec4(ground.rock_sand_snow, ground.blade_scale);
#else
    own_window = trn_surface_window(own.chunk, own.chunk);
    parent_window = trn_surface_window(trn_parent(own.chunk), own.chunk);
#endif

    vec2 cell = vec2((own.vertex - own.chunk.corner) >> own.chunk.level);
    float scale = log2(dot(position, position) + 1.0) / 6.0 - 1.1;
    in_chunk_and_scale = vec3(cell / float(TRN_CHUNK_CELLS), scale);
    haze = trn_haze(position);
    position_and_morph = vec4(position, own.morph);

    float cell_size = trn_camera_spacing * float(1 << own.chunk.level) * (1.0 + own.morph);
    float texels = cell_size * trn_wind_cells_per_meter * float(TRN_NOISE_SIZE / TRN_WIND_PERIOD);
    float nearness = trn_blade_nearness(trn_detail_distance(position));
    /* The gust that bends the blades runs on over the ground beyond them. */
    float gust = trn_fetch_wind(position.xz, log2(texels)).gust;
    light_and_grass = vec4(trn_daylight(position), nearness, trn_gust_wave(gust));
}
