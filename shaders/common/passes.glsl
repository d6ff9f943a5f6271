/* The fragment outputs of each pass. */
#include "common/output.glsl"
#include "common/surface.glsl"

#if TRN_PASS == TRN_PASS_GBUFFER
#include "hooks/gbuffer.glsl"
#elif TRN_PASS == TRN_PASS_FORWARD
layout(location = 0) out mediump vec4 trn_fragment;
#endif

#if TRN_WRITES_MOTION
layout(location = 3) out highp vec4 trn_motion;

/* Where the surface was at the previous update, from where it is. What sways sets this. */
vec3 trn_surface_shift = vec3(0.0);

/* How far it has moved across the picture since, in widths and heights of the picture. */
vec2 trn_find_motion(vec3 position)
{
    vec4 now = trn_camera_clip * vec4(position, 1.0);
    vec4 before = trn_before_clip * vec4(position + trn_surface_shift, 1.0);
    return 0.5 * (now.xy / now.w - before.xy / max(before.w, 1e-4));
}
#endif

void trn_write_surface(terrain_surface surface, vec3 position, mediump vec3 to_eye,
                       mediump vec4 haze)
{
#if TRN_WRITES_MOTION
    trn_motion = vec4(trn_find_motion(position), 0.0, 1.0);
#endif
#if TRN_PASS == TRN_PASS_GBUFFER
    terrain_hook_gbuffer(surface);
#elif TRN_PASS == TRN_PASS_FORWARD
    trn_fragment = vec4(trn_encode(trn_shade(surface, position, to_eye, haze), 0.0), 1.0);
#endif
}
