/* Lit, weathered and hazed as the landscape is, by the sky module. It follows shadows.glsl. */
in vec3 point;
in vec3 facing;
flat in vec3 albedo;

out vec4 pixel;

const float roughness = 0.7;

void main()
{
    vec3 normal = normalize(facing);
    float sunlight = game_sunlight(point + 0.15 * normal + 0.3 * terrain_sun_direction());
    pixel = vec4(terrain_encode(terrain_shade(point, normal, albedo, roughness, sunlight)), 1.0);
}
