/* The sky module: the light and the air that the landscape is drawn with. Positions are in the
 * game's space, and colours are linear. */
#include "common/daylight.glsl"
#include "common/output.glsl"
#include "common/weathering.glsl"
#include "modules/view.glsl"

/* Toward the sun, or at night the moon. */
mediump vec3 terrain_sun_direction()
{
    return trn_light_sun;
}

/* What a white, matt surface that faces the sun sends back. */
mediump vec3 terrain_sun_color()
{
    return trn_light_sun_color;
}

/* The same for the open sky. */
mediump vec3 terrain_ambient_color()
{
    return trn_light_ambient;
}

/* Along a unit vector, without clouds or the sun's disc. */
mediump vec3 terrain_sky_color(mediump vec3 direction)
{
    return trn_sky_color(direction);
}

/* The share of the sun that passes hills, trees and clouds (x), and the open share of the sky (y).
 */
mediump vec2 terrain_daylight(vec3 position)
{
    return trn_daylight_anywhere(position - terrain_eye());
}

/* What reaches the eye of `light` that leaves `position`. */
mediump vec3 terrain_fog(mediump vec3 light, vec3 position)
{
    mediump vec4 haze = trn_haze(position - terrain_eye());
    return light * haze.a + haze.rgb;
}

/* A surface in the daylight of its place, for terrain_default_light. */
terrain_surface terrain_surface_at(vec3 position, mediump vec3 normal, mediump vec3 albedo,
                                   mediump float roughness)
{
    mediump vec2 daylight = terrain_daylight(position);
    return terrain_surface(position, albedo, normal, roughness, daylight.y, daylight.x, 0.0, 0);
}

/* Wets it, and lays snow on it, as on the land. */
void terrain_weather_surface(inout terrain_surface surface)
{
    trn_weather_surface(surface, surface.occlusion, 0.5);
}

/* The light that reaches the eye from a surface in the open: with the shadows, the weather and the
 * fog that the ground has. `sunlight` is the share that the game's own shadows let through. */
mediump vec3 terrain_shade(vec3 position, mediump vec3 normal, mediump vec3 albedo,
                           mediump float roughness, mediump float sunlight)
{
    terrain_surface surface = terrain_surface_at(position, normal, albedo, roughness);
    surface.sunlight *= sunlight;
    terrain_weather_surface(surface);
    return terrain_fog(terrain_default_light(surface, normalize(terrain_eye() - position)),
                       position);
}

/* The same, for a game with no shadows of its own. */
mediump vec3 terrain_shade(vec3 position, mediump vec3 normal, mediump vec3 albedo,
                           mediump float roughness)
{
    return terrain_shade(position, normal, albedo, roughness, 1.0);
}

/* Tone-maps and encodes as render.output says. */
mediump vec3 terrain_encode(mediump vec3 light)
{
    return trn_encode(light, 0.0);
}
