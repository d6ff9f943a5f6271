/* Lit, weathered and hazed as the landscape is, by the sky module. It follows shadows.glsl. */
in vec3 point;
in vec3 facing;
flat in vec3 albedo;

out vec4 pixel;

const float roughness = 0.7;

void main()
{
    /* terrain_shade would do all this in one call, but for the game's own shadows. */
    vec3 normal = normalize(facing);
    terrain_surface surface = terrain_surface_at(point, normal, albedo, roughness);
    surface.sunlight *= game_sunlight(point + 0.15 * normal + 0.3 * terrain_sun_direction());
    terrain_weather_surface(surface);
    vec3 light = terrain_default_light(surface, normalize(terrain_eye() - point));
    pixel = vec4(terrain_encode(terrain_fog(light, point)), 1.0);
}
