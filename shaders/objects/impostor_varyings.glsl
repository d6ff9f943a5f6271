/* Across the quad from -1 to 1, up it from 0 to 1, and the side and row of frames, which are the
 * whole parts. Those two slope over the quad, so as the view turns, the next frame is wiped in
 * along a line. That costs no second fetch, as blending would, and leaves no grain, as dithering.
 */
TRN_VARYING mediump vec4 quad;
TRN_VARYING mediump vec2 daylight;

flat TRN_VARYING mediump vec4 tint_and_translucency;
flat TRN_VARYING mediump vec4 haze;
flat TRN_VARYING mediump vec4 to_eye_and_layer;
flat TRN_VARYING mediump vec4 level_mip_and_cut; /* xy: the level direction toward the eye */

#if TRN_HOOKED || TRN_PASS == TRN_PASS_GBUFFER
TRN_VARYING vec3 position;
flat TRN_VARYING int biome;
#endif

#if TRN_WRITES_MOTION
TRN_VARYING mediump vec3 shift;
#endif
