/* Lit and hazed as the landscape is, by the sky module. It follows shadows.glsl. */
in vec3 point;
in vec3 facing;
in vec2 daylight;
flat in vec3 albedo;

out vec4 pixel;

void main()
{
    vec3 normal = normalize(facing), to_sun = terrain_sun_direction();
    float unshadowed = daylight.x * game_sunlight(point + 0.15 * normal + 0.3 * to_sun);
    vec3 light = terrain_sun_color() * max(dot(normal, to_sun), 0.0) * unshadowed +
                 terrain_ambient_color() * (0.7 + 0.3 * normal.y) * daylight.y;
    pixel = vec4(terrain_encode(terrain_fog(albedo * light, point)), 1.0);
}
