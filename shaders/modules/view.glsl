/* The bound view, for the modules that need a renderer. */
#include "common/frame.glsl"

/* For some frames after a change of quality, the chunks that are bound are still the old one's. */
#undef TRN_CHUNK_CELLS
#undef TRN_NORMAL_SHIFT
#define TRN_CHUNK_CELLS trn_lod_chunk_cells
#define TRN_NORMAL_SHIFT trn_lod_normal_shift

/* In the game's space. */
vec3 terrain_eye()
{
    return trn_camera_game_eye;
}
