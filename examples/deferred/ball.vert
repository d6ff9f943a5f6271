/* A ring of balls that rest on the ground, wherever the ground module says that is. */
layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform vec2 ring_center;
layout(location = 2) uniform ivec2 counts; /* balls, and bands on each */

out vec3 normal;
flat out float share; /* of the way round the ring */

const float turn = 6.2831853, ring_radius = 4.5, radius = 0.9;

void main()
{
    const ivec2 corners[6] =
        ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));
    int quad = gl_VertexID / 6;
    ivec2 place = ivec2(quad / counts.y, quad % counts.y) + corners[gl_VertexID % 6];
    vec2 angles = vec2(place) * (0.5 * turn / float(counts.y));
    normal = vec3(sin(angles.x) * sin(angles.y), -cos(angles.y), cos(angles.x) * sin(angles.y));

    share = float(gl_InstanceID) / float(counts.x);
    vec2 foot = ring_center + ring_radius * vec2(sin(share * turn), cos(share * turn));
    vec3 center = vec3(foot.x, terrain_height(foot) + radius, foot.y);
    gl_Position = to_clip * vec4(center + radius * normal, 1.0);
}
