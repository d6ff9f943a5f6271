/* Bark and stone, which tile. Bark's v runs along its limb. */
#include "common/tiling.glsl"
#include "objects/layout.h"

vec4 trn_paint_birch(vec2 uv, float fine, float broad)
{
    float dashes = smoothstep(0.45, 0.7, trn_tiling_noise(uv, vec2(7.0, 64.0), 21u) + 0.15 * fine);
    float scars = trn_tiling_fbm(uv, vec2(2.0, 5.0), 4, 0.55, 22u) + 0.2 * fine;
    float dark = max(0.7 * dashes, smoothstep(0.3, 0.5, scars));
    vec3 paper = mix(vec3(1.2, 1.2, 1.22), vec3(1.0, 0.93, 0.82), 0.5 + 0.5 * broad);
    return vec4(mix(paper, vec3(0.09, 0.08, 0.07), dark), 0.5 + dark * (0.25 * fine - 0.1));
}

vec4 trn_paint_bark(vec2 uv)
{
    float fine = trn_tiling_fbm(uv, vec2(32.0, 24.0), 3, 0.65, 1u);
    float broad = trn_tiling_fbm(uv, vec2(3.0, 3.0), 3, 0.55, 5u);
    if (trn_paint_kind == TRN_PAINT_BIRCH_BARK)
        return trn_paint_birch(uv, fine, broad);

    /* Furrows are long cells and scales short ones. */
    bool furrows = trn_paint_kind == TRN_PAINT_FURROWS;
    vec2 warped = uv + vec2(0.012, 0.01) * trn_tiling_noise(uv, vec2(8.0, 12.0), 9u) + 0.003 * fine;
    vec4 cells = trn_tiling_cells(warped, furrows ? vec2(15.0, 3.0) : vec2(14.0, 5.0), 10u);
    float plate = smoothstep(0.0, furrows ? 0.5 : 0.22, cells.y - cells.x + 0.06 * fine);
    float relief = plate * (0.7 + 0.35 * cells.w) + 0.1 * fine;
    vec3 color = mix(vec3(0.52, 0.44, 0.37), vec3(1.12, 1.12, 1.1) * (0.8 + 0.45 * cells.z), plate);
    color *= 1.0 + 0.3 * fine + 0.25 * trn_tiling_noise(uv, vec2(5.0, 1.0), 13u);
    float lichen = smoothstep(0.35, 0.8, broad + 0.4 * fine) * plate;
    return vec4(mix(color, vec3(1.25, 1.8, 1.8), 0.55 * lichen), relief);
}

vec4 trn_paint_stone(vec2 uv)
{
    float fine = trn_tiling_fbm(uv, vec2(48.0), 3, 0.8, 31u);
    float broad = trn_tiling_fbm(uv, vec2(4.0), 4, 0.6, 35u);
    vec2 warped = uv + 0.02 * broad + 0.002 * fine;
    vec4 chips = trn_tiling_cells(warped, vec2(3.0, 7.0), 40u);
    vec4 spots = trn_tiling_cells(uv + 0.008 * fine, vec2(11.0), 41u);
    float crack = (1.0 - smoothstep(0.0, 0.1, chips.y - chips.x)) * smoothstep(-0.3, 0.2, broad);
    vec3 color = mix(vec3(0.86, 0.9, 0.96), vec3(1.1, 1.04, 0.95), 0.5 + 0.7 * broad) *
                 (0.8 + 0.5 * chips.z + 0.35 * fine) * (1.0 - 0.65 * crack);
    float lichen = (1.0 - smoothstep(0.0, 0.1, spots.x - spots.z * (0.3 - 0.5 * broad) + 0.08));
    color = mix(color, spots.w > 0.15 ? vec3(1.4, 1.35, 0.7) : vec3(1.5, 1.62, 1.5), 0.6 * lichen);
    return vec4(color, 0.35 + 0.2 * broad + 0.5 * chips.w + 0.05 * fine - 0.2 * crack);
}
