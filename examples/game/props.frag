#version 310 es
precision highp float; /* distances of hundreds of metres are squared */

in vec3 from_eye;
in vec3 facing;
flat in vec3 albedo;

layout(location = 2) uniform vec4 sun; /* its direction; w is the visibility */

out vec4 pixel;

void main()
{
    const vec3 sunlight = vec3(1.25, 1.15, 0.95), skylight = vec3(0.3, 0.37, 0.48);
    const vec3 haze = vec3(0.5, 0.6, 0.75);
    vec3 normal = normalize(facing);
    vec3 lit =
        albedo * (sunlight * max(dot(normal, sun.xyz), 0.0) + skylight * (0.8 + 0.3 * normal.y));
    pixel = vec4(pow(mix(haze, lit, exp(-length(from_eye) / sun.w)), vec3(1.0 / 2.2)), 1.0);
}
