/* What the sheet's and the ribbons' vertex shaders hand to water.frag. */
TRN_VARYING highp vec4 position_and_depth;
TRN_VARYING mediump vec4 haze;
TRN_VARYING mediump vec4
    drift_and_waves;                   /* m/s along x and z; the slopes of ripples and of swell */
TRN_VARYING mediump vec4 sun_and_foam; /* sunlight, open sky, foam, and foam at the shore */

#ifdef TRN_RIBBON
TRN_VARYING mediump vec3 cover; /* pixels from the middle, and to the bank; the opacity */
#endif
