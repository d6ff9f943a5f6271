/* The sea is the ground's own patches, laid flat, so each vertex knows the depth beneath it. */
#include "common/daylight.glsl"
#include "field/patch.glsl"

out highp vec4 position_and_depth;
out mediump vec4 haze;
out mediump float sunlight;

void main()
{
    trn_patch_vertex own = trn_own_vertex();
    vec3 position = trn_vertex_position(own.vertex, trn_sea_level);
    gl_Position = trn_camera_clip * vec4(position, 1.0);
    position_and_depth = vec4(position, trn_sea_level - own.height);
    haze = trn_haze(position);
    sunlight = trn_daylight(position).x;
}
