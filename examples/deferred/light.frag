/* Lights the G-buffer: Lambert, GGX and a shadow map, under the sky module's sun and air. */
in vec2 screen;
out vec4 pixel;

layout(binding = 0) uniform mediump sampler2D albedo_occlusion;
layout(binding = 1) uniform mediump sampler2D normal_roughness;
layout(binding = 2) uniform mediump sampler2D translucency_sunlight;
layout(binding = 3) uniform highp sampler2D depths;
layout(binding = 4) uniform highp sampler2DShadow shadow_map;

layout(location = 0) uniform mat4 from_clip;
layout(location = 1) uniform mat4 to_shadow_clip;

/* The map's shadow fades out toward its rim; the hills' and clouds' are in the G-buffer. */
float unshadowed(vec3 position, vec3 normal)
{
    vec3 lifted = position + 0.04 * (normal + terrain_sun_direction());
    vec3 clip = (to_shadow_clip * vec4(lifted, 1.0)).xyz;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) * texel;
        lit += 0.25 * textureLod(shadow_map, clip * 0.5 + 0.5 + vec3(offset, 0.0), 0.0);
    }
    vec3 out_of_map = smoothstep(0.6, 1.0, abs(clip));
    return mix(lit, 1.0, max(out_of_map.x, max(out_of_map.y, out_of_map.z)));
}

float fresnel(float cosine)
{
    return 0.04 + 0.96 * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

/* The specular term, times pi as the sun's colour expects. */
float ggx(vec3 normal, vec3 to_eye, vec3 to_sun, float roughness)
{
    vec3 halfway = normalize(to_eye + to_sun);
    float alpha = roughness * roughness, aligned = max(dot(normal, halfway), 0.0);
    float eye = max(dot(normal, to_eye), 0.05), sun = max(dot(normal, to_sun), 0.0);
    float lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float visibility = 0.5 / mix(2.0 * eye * sun, eye + sun, alpha);
    return lobe * lobe * visibility * fresnel(dot(to_eye, halfway)) * sun;
}

/* What a mirror sees: the sky, and dark grass below the horizon. */
vec3 surroundings(vec3 direction)
{
    vec3 grass = vec3(0.1, 0.15, 0.03) * terrain_ambient_color();
    return mix(grass, terrain_sky_color(direction), smoothstep(-0.05, 0.15, direction.y));
}

void main()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depths, texel, 0).r;
    vec4 albedo = texelFetch(albedo_occlusion, texel, 0);
    vec4 shape = texelFetch(normal_roughness, texel, 0);
    vec2 leaf = texelFetch(translucency_sunlight, texel, 0).rg;
    vec4 unprojected = from_clip * vec4(screen, depth * 2.0 - 1.0, 1.0);
    vec3 position = unprojected.xyz / unprojected.w, normal = normalize(shape.xyz * 2.0 - 1.0);
    vec3 to_eye = normalize(terrain_eye() - position), to_sun = terrain_sun_direction();

    /* Light that passes through a blade wraps around it. */
    float wrap = 0.5 * leaf.x, smoothness = 1.0 - shape.w;
    float diffuse = max(dot(normal, to_sun) + wrap, 0.0) / (1.0 + wrap);
    vec3 direct =
        albedo.rgb * diffuse + ggx(normal, to_eye, to_sun, shape.w) * (1.0 - 0.8 * leaf.x);
    vec3 mirrored = surroundings(reflect(-to_eye, normal)) * fresnel(dot(normal, to_eye));
    vec3 ambient = albedo.rgb * terrain_ambient_color() * (0.7 + 0.3 * normal.y) +
                   mirrored * smoothness * smoothness * (1.0 - leaf.x);
    vec3 light =
        direct * terrain_sun_color() * leaf.y * unshadowed(position, normal) + ambient * albedo.a;

    pixel = vec4(terrain_encode(terrain_fog(light, position)), 1.0);
    gl_FragDepth = depth; /* for the sky and the water, which are drawn forward afterwards */
}
