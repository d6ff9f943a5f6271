#version 310 es

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in vec4 place;    /* of the instance, from the eye; w is its scale */
layout(location = 4) in vec4 rotation; /* a quaternion, with w last */

layout(location = 0) uniform mat4 view;
layout(location = 1) uniform mat4 projection;

out vec3 from_eye;
out vec3 facing;
flat out vec3 albedo;

vec3 rotate(vec3 vector)
{
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main()
{
    from_eye = place.xyz + place.w * rotate(position);
    facing = rotate(normal);
    albedo = color;
    gl_Position = projection * (view * vec4(from_eye, 1.0));
}
