/* The wind module: what moves the grass at the bound view's time. `xz` is in the game's space. */
#include "modules/view.glsl"

trn_wind trn_game_wind(vec2 xz)
{
    vec2 position = xz - terrain_eye().xz;
    return trn_wind_at(trn_view_wind(), position.x, position.y);
}

/* In m/s. */
vec3 terrain_wind(vec2 xz)
{
    trn_wind wind = trn_game_wind(xz);
    return vec3(wind.x, 0.0, wind.z);
}

/* 0 in a lull, about 1 in a strong gust. */
float terrain_gust(vec2 xz)
{
    return trn_game_wind(xz).gust;
}
