/* The diagnostic views of terrain_show, as display colours. */
#include "field/ground.glsl"

#if TRN_SHOW == TRN_SHOW_OVERLAY
layout(binding = TRN_UNIT_OWN_3) uniform mediump sampler2D trn_overlay;
#endif

/* Steps of the golden angle keep any few hues far apart. */
vec3 trn_index_color(int index)
{
    vec3 hue = abs(fract(float(index) * 0.382 + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0;
    return mix(vec3(0.25), vec3(0.9), clamp(hue, 0.0, 1.0));
}

float trn_wire(vec2 cell)
{
    vec3 lines = vec3(cell, cell.x - cell.y);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / (fwidth(lines) + 1e-6);
    return 1.0 - clamp(min(min(pixels.x, pixels.y), pixels.z), 0.0, 1.0);
}

vec3 trn_show(vec3 normal, vec3 position, int biome, int level, float morph, vec2 cell)
{
    float relief = 0.62 + 0.38 * dot(normal, vec3(-0.6, 0.7, -0.4));
#if TRN_SHOW == TRN_SHOW_OVERLAY
    return relief *
           texture(trn_overlay, trn_ground_overlay_origin + position.xz * trn_ground_overlay_scale)
               .rgb;
#else
    if (TRN_SHOW == TRN_SHOW_BIOMES)
        return trn_index_color(biome);
    if (TRN_SHOW == TRN_SHOW_NORMALS)
        return normal * 0.5 + 0.5;
    if (TRN_SHOW == TRN_SHOW_LOD)
        return relief * mix(trn_index_color(level), trn_index_color(level + 1), morph);
    return mix(vec3(0.8 * relief), vec3(0.05), trn_wire(cell));
#endif
}
