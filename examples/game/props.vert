/* Places the ball or a tree, and bends a tree in the wind that moves the grass. */
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in vec4 place;    /* of the instance, in the game's space; w is its scale */
layout(location = 4) in vec4 rotation; /* a quaternion, with w last */

layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform float pliancy; /* metres of sway at a height of 1 m, for 1 m/s */

out vec3 point;
out vec3 facing;
flat out vec3 albedo;

vec3 rotate(vec3 vector)
{
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main()
{
    vec3 sway = terrain_wind(place.xz) * pliancy * position.y * position.y;
    point = place.xyz + place.w * (rotate(position) + sway);
    facing = rotate(normal);
    albedo = color;
    gl_Position = to_clip * vec4(point, 1.0);
}
