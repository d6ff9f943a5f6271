/* The gusts that bend the blades run on over the ground beyond them. Vertices are too far apart for
 * them after a few hundred metres, so all but the cheapest shading fetch them for each pixel. */
#include "field/ground.glsl"

#define TRN_GUST_TEXELS (float(TRN_NOISE_SIZE / TRN_WIND_PERIOD) * trn_wind_cells_per_meter)

/* What a vertex passes on: the wave itself, or only the wind's broad noise. */
mediump float trn_vertex_wave(vec2 position, float cell_size)
{
    float level = log2(cell_size * TRN_GUST_TEXELS);
    if (TRN_SHADING == TRN_SHADING_BAKED)
        return trn_gust_wave(trn_fetch_wind(position, level).gust);
    vec2 place =
        trn_wind_broad_origin + position * (trn_wind_cells_per_meter * TRN_WIND_BROAD_SCALE);
    return textureLod(trn_noise_texture, place / float(TRN_WIND_PERIOD), level - 2.0).r;
}

/* `passed` is trn_vertex_wave's, and the mip level of the gusts. `grain`, around 0, breaks up a
 * wave's edge. */
mediump float trn_pixel_wave(mediump vec2 passed, vec2 position, mediump float grain)
{
    if (TRN_SHADING == TRN_SHADING_BAKED)
        return passed.x;
    vec2 place = trn_wind_gust_origin + position * trn_wind_cells_per_meter;
    mediump float fine = textureLod(trn_noise_texture, place / float(TRN_WIND_PERIOD), passed.y).r;
    /* Once a gust is only a few pixels wide, the broad noise alone makes the waves. */
    fine = mix(fine + 0.15 * grain, 0.55, clamp(0.29 * passed.y + 0.28, 0.0, 1.0));
    return trn_gust_wave(fine * fine * (0.6 + passed.x)); /* as trn_wind_of, without its structs */
}
