/* The sky module: the light and the air that the landscape is drawn with. Positions are in the
 * game's space, and colours are linear. */
#include "common/daylight.glsl"
#include "common/output.glsl"
#include "modules/view.glsl"

/* Toward the sun. */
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

/* For a place on the ground: the share of the sun that passes hills and clouds (x), and the open
 * share of the sky (y). */
mediump vec2 terrain_daylight(vec3 position)
{
    return trn_daylight(position - terrain_eye());
}

/* What reaches the eye of `light` that leaves `position`. */
mediump vec3 terrain_fog(mediump vec3 light, vec3 position)
{
    mediump vec4 haze = trn_haze(position - terrain_eye());
    return light * haze.a + haze.rgb;
}

/* Tone-maps and encodes as render.output says. */
mediump vec3 terrain_encode(mediump vec3 light)
{
    return trn_encode(light, 0.0);
}
