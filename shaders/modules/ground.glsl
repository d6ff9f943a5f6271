/* The ground module: the ground as the bound view draws it, outside its frustum too. Positions and
 * heights are in the game's space. */
#include "field/drawn.glsl"
#include "modules/view.glsl"

struct terrain_ground {
    highp float height;
    mediump vec3 normal; /* smooth, as it is lit */
    mediump float grass; /* the share that grass covers */
    int biome;
    bool hole;
    bool found; /* false beyond the chunks that the view holds: there, level and below all land */
};

bool trn_find_game_place(vec2 xz, out trn_place place)
{
    /* The chunk table wraps, so from far enough away it would answer for some other place. */
    vec2 position = xz - terrain_eye().xz;
    float root_size = trn_camera_spacing * float(TRN_CHUNK_CELLS << trn_lod_top_level);
    bool in_table = distance(position, trn_lod_focus.xz) < 2.0 * root_size;
    place = trn_find_place(in_table ? position : trn_lod_focus.xz);
    return in_table && place.chunk.slot >= 0;
}

float trn_game_height(float world_height)
{
    return (world_height - trn_camera_offset.y) + terrain_eye().y;
}

float terrain_height(vec2 xz)
{
    trn_place place;
    bool found = trn_find_game_place(xz, place);
    return trn_game_height(found ? place.height : trn_lod_lowest);
}

terrain_ground terrain_ground_at(vec2 xz)
{
    trn_place place;
    if (!trn_find_game_place(xz, place))
        return terrain_ground(trn_game_height(trn_lod_lowest), vec3(0.0, 1.0, 0.0), 0.0, 0, false,
                              false);
    int flags;
    trn_ground ground =
        trn_ground_at(place.chunk, place.vertex, place.inside, place.height, place.morph, flags);
    return terrain_ground(trn_game_height(place.height), normalize(ground.normal), ground.grass,
                          flags & (TRN_HOLE_FLAG - 1), flags >= TRN_HOLE_FLAG, true);
}
