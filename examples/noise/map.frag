/* A shaded heightmap. Octaves fade in as their waves grow wider than a few pixels. */
in vec2 screen;
out vec4 pixel;

layout(location = 0) uniform vec4 window; /* its centre and half its size, in wavelengths */
layout(location = 1) uniform int kind;
layout(location = 2) uniform uint seed;

/* `closeness` narrows the beach and the shallows, so that a coast keeps its look when magnified. */
vec3 tint(float height, float closeness)
{
    float from_shore = height * closeness;
    vec3 land = mix(vec3(0.76, 0.7, 0.5), vec3(0.28, 0.48, 0.2), smoothstep(0.0, 0.05, from_shore));
    land = mix(land, vec3(0.48, 0.42, 0.35), smoothstep(0.3, 0.7, height));
    land = mix(land, vec3(0.95), smoothstep(0.8, 0.9, height));
    float depth = sqrt(clamp(-from_shore, 0.0, 1.0));
    return height < 0.0 ? mix(vec3(0.25, 0.55, 0.68), vec3(0.05, 0.16, 0.38), depth) : land;
}

void main()
{
    float pixel_size = dFdy(screen.y) * window.w;
    vec2 point = window.xy + screen * window.zw;
    float octaves = max(-log2(3.0 * pixel_size), 1.0);
    float height = terrain_fbm(kind, point, seed, octaves, 0.5);
    float toward_light =
        terrain_fbm(kind, point + vec2(-pixel_size, pixel_size), seed, octaves, 0.5);
    float slope = (height - toward_light) / pixel_size;

    /* Puts a coast where the zoom starts. */
    height -= terrain_fbm(kind, vec2(0.0), seed, octaves, 0.5) * exp(-2.0 * dot(point, point));

    float relief = (height < 0.0 ? 0.08 : 0.35) * tanh(clamp(0.05 * slope, -4.0, 4.0));
    pixel = vec4(tint(height, max(0.25 / window.w, 1.0)) * (0.9 + relief), 1.0);
}
