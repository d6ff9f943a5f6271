/* The fragment outputs of each pass. */
#include "common/output.glsl"
#include "common/surface.glsl"

#if TRN_PASS == TRN_PASS_GBUFFER
#include "hooks/gbuffer.glsl"
#elif TRN_PASS == TRN_PASS_FORWARD
layout(location = 0) out mediump vec4 trn_fragment;
#endif

void trn_write_surface(terrain_surface surface, vec3 position, mediump vec3 to_eye,
                       mediump vec4 haze)
{
#if TRN_PASS == TRN_PASS_GBUFFER
    terrain_hook_gbuffer(surface);
#elif TRN_PASS == TRN_PASS_FORWARD
    trn_fragment = vec4(trn_encode(trn_shade(surface, position, to_eye, haze), 0.0), 1.0);
#endif
}
