/* Draws a shape into one frame of its impostor, with no perspective. */
#include "objects/geometry.glsl"

layout(location = 0) in uint trn_instance;

out vec3 coordinate;
out mediump vec4 color_and_cut;
out mediump vec4 normal_and_open;

void main()
{
    trn_corner corner = trn_fetch_corner(trn_bake_first + int(trn_instance), trn_bake_reach,
                                         trn_bake_is_model != 0);
    vec3 level = vec3(trn_bake_side.x, 0.0, trn_bake_side.y), right = vec3(level.z, 0.0, -level.x);
    vec3 to_eye = level * trn_bake_tilt.x + vec3(0.0, trn_bake_tilt.y, 0.0);
    vec3 point = corner.position - vec3(0.0, TRN_IMPOSTOR_PIVOT, 0.0);
    float up = (dot(point, cross(to_eye, right)) - trn_bake_extent.y) /
               (trn_bake_extent.z - trn_bake_extent.y);
    /* Depths from 0 to 1 suit either convention of clipping. */
    gl_Position = vec4(dot(point, right) / trn_bake_extent.x, 2.0 * up - 1.0,
                       0.5 - 0.3 * dot(point, to_eye) / (1.0 + trn_bake_extent.x), 1.0);

    coordinate = corner.coordinate;
    color_and_cut = vec4(corner.color, trn_bake_cut);
    vec3 normal = vec3(dot(corner.normal, right), corner.normal.y, dot(corner.normal, level));
    normal_and_open = vec4(normal * 0.5 + 0.5, corner.open);
}
