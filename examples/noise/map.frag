/* A shaded heightmap. Octaves fade in as their waves grow wider than a few pixels. */
in vec2 screen;
out vec4 pixel;

layout(location = 0) uniform vec4 window; /* its centre and half its size, in wavelengths */
layout(location = 1) uniform int kind;
layout(location = 2) uniform uint seed;

vec3 tint(float height)
{
    vec3 land = mix(vec3(0.76, 0.7, 0.5), vec3(0.28, 0.48, 0.2), smoothstep(0.0, 0.05, height));
    land = mix(land, vec3(0.48, 0.42, 0.35), smoothstep(0.3, 0.7, height));
    land = mix(land, vec3(0.95), smoothstep(0.8, 0.9, height));
    vec3 sea = mix(vec3(0.25, 0.55, 0.68), vec3(0.05, 0.16, 0.38), sqrt(clamp(-height, 0.0, 1.0)));
    return height < 0.0 ? sea : land;
}

void main()
{
    float pixel_size = dFdy(screen.y) * window.w;
    vec2 point = window.xy + screen * window.zw;
    float octaves = max(-log2(6.0 * pixel_size), 1.0);
    float height = terrain_fbm(kind, point, seed, octaves, 0.5);
    float toward_light =
        terrain_fbm(kind, point + vec2(-pixel_size, pixel_size), seed, octaves, 0.5);
    float slope = height < 0.0 ? 0.0 : (height - toward_light) / pixel_size;
    pixel = vec4(tint(height) * (0.9 + 0.35 * tanh(clamp(0.06 * slope, -4.0, 4.0))), 1.0);
}
