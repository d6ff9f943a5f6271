/* The blocks that nearly every shader reads. */
#include "common/layout.h"

layout(std140, binding = TRN_BLOCK_FRAME) uniform trn_frame_block
{
    trn_frame trn_view;
};

layout(std140, binding = TRN_BLOCK_PALETTE) uniform trn_palette_block
{
    trn_palette trn_look;
};

/* Tiling noise: the wind's (r), clouds (g), and two finer kinds (b, a). */
layout(binding = TRN_UNIT_NOISE) uniform mediump sampler2D trn_noise_texture;

vec3 trn_game_position(vec3 position)
{
    return position + trn_view.game_eye.xyz;
}
