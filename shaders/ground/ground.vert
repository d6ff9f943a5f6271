/* A vertex of the ground, with all that changes too slowly to be worth a pixel's time. */
#include "common/daylight.glsl"
#include "field/patch.glsl"
#include "ground/waves.glsl"

#define TRN_VARYING out
#include "ground/varyings.glsl"

/* Metres at which the smallest pattern has about a texel to a pixel. */
#define NEAREST_RANGE 5.5

void main()
{
    trn_patch_vertex own = trn_own_vertex();
    vec3 point = trn_vertex_position(own.vertex, own.height);
    float drawn_y = trn_mesh_vertex.z == 0u ? point.y : trn_lod_lowest - trn_camera_offset.y;
    gl_Position = trn_camera_clip * vec4(point.x, drawn_y, point.z, 1.0);

    vec2 inside = vec2((own.vertex - own.chunk.corner) >> own.chunk.level) / float(TRN_CHUNK_CELLS);
    in_chunk = inside;
#ifdef TRN_KNOWS_CHUNK
    chunk_place = ivec4(own.chunk.corner, own.chunk.level, own.chunk.slot);
#endif

    /* The recipe runs first, while few registers are taken. */
#if TRN_DIRECT
    int flags;
    trn_ground ground =
        trn_ground_at(own.chunk, own.vertex, vec2(0.0), own.height, own.morph, flags);
    normal_and_rock = vec4(ground.normal, ground.rock);
    tone_and_grass = vec4(sqrt(ground.color), ground.grass);
    snow_share = ground.snow;
    loose_and_biome = ivec2(ground.loose, flags & (TRN_HOLE_FLAG - 1));
    mediump float blade_scale = ground.blade_scale;
#else
    vec4 window = trn_surface_window(own.chunk, own.chunk);
    own_window = window;
    parent_window = trn_surface_window(trn_parent(own.chunk), own.chunk);
    mediump float blade_scale =
        textureLod(trn_covers, trn_surface_coordinate(window, inside), 0.0).y;
#endif

    float away = trn_detail_distance(point);
    range_and_morph = vec2(log2(away / NEAREST_RANGE + 0.5) / 3.0, own.morph);
    haze = trn_haze(point);
    position = point;

    float cell_size = trn_camera_spacing * float(1 << own.chunk.level) * (1.0 + own.morph);
    light_and_grass = vec4(trn_daylight(point), blade_scale * trn_blade_nearness(away),
                           trn_vertex_wave(point.xz, cell_size));
}
