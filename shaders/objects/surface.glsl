/* The surface of an object. Meshes and impostors share it, so that one can stand for the other. */
#include "common/weathering.glsl"

/* The shares of sun and sky that an object's own leaves let in at a point as `open` as this. The
 * sun reaches deeper on the side that is `facing` it. */
mediump vec2 trn_light_inside(mediump float open, mediump float facing)
{
    return vec2(clamp(2.0 * open - 0.65 + 0.6 * facing, 0.11, 1.0), 0.5 + 0.5 * open);
}

/* `daylight` is the shares of sun and sky that get past all else. */
terrain_surface trn_object_surface(vec3 position, mediump vec3 albedo, mediump vec3 normal,
                                   mediump float open, mediump float translucency,
                                   mediump vec2 daylight, mediump float grain, int biome)
{
    mediump vec2 light = daylight * trn_light_inside(open, dot(normal, trn_light_sun));
    /* Leaves that glisten lose none of their light to the rain. */
    light.y *= 1.0 + trn_light_wetness * min(2.0 * translucency, 0.7);
    terrain_surface surface = terrain_surface(trn_game_position(position), albedo, normal, 1.0,
                                              light.y, light.x, translucency, biome);
    trn_weather_surface(surface, daylight.y * open, grain);
    return surface;
}

/* Alpha for a texture's coverage. Under multisampling it becomes an edge one pixel soft. */
mediump float trn_cut_edge(mediump float coverage, mediump float cut, mediump float change)
{
    return clamp((coverage - cut) / max(change, 1e-3) + 0.5, 0.0, 1.0);
}
