/* Across the quad from -1 to 1, up it from 0 to 1, and the side and row of frames, which are the
 * whole parts. Those two slope over the quad, so as the view turns, the next frame is wiped in
 * along a line. That costs no second fetch, as blending would, and leaves no grain, as dithering.
 */
TRN_VARYING mediump vec4 quad;

/* The last two: the coverage below which a pixel goes, and how evenly a far crown is lit. */
flat TRN_VARYING mediump vec4 layer_mip_cut_calm;

/* A game's hooks and its G-buffer need whole surfaces at each pixel. */
#define TRN_PER_PIXEL (TRN_HOOKED != 0 || TRN_PASS == TRN_PASS_GBUFFER)

#if TRN_PER_PIXEL
TRN_VARYING vec3 position;
TRN_VARYING mediump vec2 daylight;
flat TRN_VARYING mediump vec4 tint_and_translucency;
flat TRN_VARYING mediump vec4 haze;
flat TRN_VARYING mediump vec2 level; /* x and z toward the eye */
flat TRN_VARYING int biome;
#else
/* See cull.comp. The last of each makes up the haze. */
TRN_VARYING mediump vec4 sky_light;
TRN_VARYING mediump vec4 sun_light;
flat TRN_VARYING mediump vec4
    sun_and_wrap; /* x and z of the sun in the frame's axes, and the wrap */
#endif

#if TRN_WRITES_MOTION
TRN_VARYING mediump vec3 shift;
#endif
