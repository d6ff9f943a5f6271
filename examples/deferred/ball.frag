/* Writes the G-buffer in the library's layout. */
in vec3 normal;
flat in float share;

layout(location = 0) out vec4 albedo_occlusion;
layout(location = 1) out vec4 normal_roughness;
layout(location = 2) out vec4 translucency_sunlight;

void main()
{
    albedo_occlusion = vec4(0.55, 0.02 + 0.25 * share, 0.02, 1.0);
    normal_roughness = vec4(normalize(normal) * 0.5 + 0.5, mix(0.2, 0.7, share));
    translucency_sunlight = vec4(0.0, 1.0, 0.0, 1.0);
}
