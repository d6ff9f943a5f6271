/* What nearly every shader reads. */
#include "common/layout.h"

/* A game's programs get the view as a block, since the library does not set their uniforms. */
#ifdef TRN_MODULES
layout(std140, binding = TRN_BLOCK_FRAME) uniform trn_frame_block
{
    trn_frame trn_view;
};
#else
uniform trn_frame trn_view;
#endif

layout(std140, binding = TRN_BLOCK_PALETTE) uniform trn_palette_block
{
    trn_palette trn_look;
};

/* Tiling noise: the wind's (r), clouds (g), and two finer kinds (b, a). */
layout(binding = TRN_UNIT_NOISE) uniform mediump sampler2D trn_noise_texture;

trn_wind_field trn_view_wind()
{
    vec4 noise = trn_view.wind_noise, wind = trn_view.wind;
    return trn_wind_field(noise.x, noise.y, noise.z, noise.w, wind.x, wind.y, wind.z, wind.w);
}

/* trn_wind_at, with its noise fetched from a mip level of the texture. */
trn_wind trn_fetch_wind(vec2 position, float level)
{
    vec2 cells = position * trn_view.wind.z;
    vec4 places =
        (trn_view.wind_noise + vec4(cells, cells * TRN_WIND_BROAD_SCALE)) / float(TRN_WIND_PERIOD);
    return trn_wind_of(trn_view_wind(), textureLod(trn_noise_texture, places.xy, level).r,
                       textureLod(trn_noise_texture, places.zw, level - 2.0).r);
}

vec3 trn_game_position(vec3 position)
{
    return position + trn_view.game_eye.xyz;
}
