/* The surface of an object. Meshes and impostors share it, so that one can stand for the other. */
#include "common/weathering.glsl"

/* `open` is what the object's own leaves let in, and `daylight` the shares of sun and sky that get
 * past all else. The sun reaches deeper on the side that faces it. */
terrain_surface trn_object_surface(vec3 position, mediump vec3 albedo, mediump vec3 normal,
                                   mediump float open, mediump float translucency,
                                   mediump vec2 daylight, mediump float grain, int biome)
{
    mediump float sunlit = clamp(2.0 * open - 0.65 + 0.6 * dot(normal, trn_light_sun), 0.03, 1.0);
    terrain_surface surface =
        terrain_surface(trn_game_position(position), albedo, normal, 1.0,
                        daylight.y * (0.2 + 0.8 * open), daylight.x * sunlit, translucency, biome);
    trn_weather_surface(surface, daylight.y * open, grain);
    return surface;
}

/* Alpha for a texture's coverage. Under multisampling it becomes an edge one pixel soft. */
mediump float trn_cut_edge(mediump float coverage, mediump float cut, mediump float change)
{
    return clamp((coverage - cut) / max(change, 1e-3) + 0.5, 0.0, 1.0);
}
