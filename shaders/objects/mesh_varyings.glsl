/* Leaves are lit at their corners, since they lie many deep: light is in proportion to albedo, so a
 * pixel only multiplies. A game's hooks and its G-buffer need whole surfaces at each pixel. */
#if TRN_HOOKED || TRN_PASS == TRN_PASS_GBUFFER
#define TRN_PER_PIXEL 1
#elif defined(TRN_SOLID)
#define TRN_PER_PIXEL (TRN_SHADING == TRN_SHADING_FULL && TRN_PASS == TRN_PASS_FORWARD)
#else
#define TRN_PER_PIXEL 0
#endif

/* Between the two, wood is lit at its corners both with the sun and without, and a pixel picks. */
#if defined(TRN_SOLID) && !TRN_PER_PIXEL && TRN_SHADING != TRN_SHADING_BAKED &&                    \
    TRN_SHADOWS == TRN_SHADOWS_OF_CROWNS
#define TRN_DAPPLED 1
TRN_VARYING vec3 dapple; /* in the finest cascade of crowns, and as trn_sun_ray's z */
TRN_VARYING mediump vec3 sunlit;
#else
#define TRN_DAPPLED 0
#endif

/* Bark and models repeat their textures many times over. A leaf spans its own once. */
#if defined(TRN_SOLID) || defined(TRN_MODEL)
TRN_VARYING vec3 coordinate;
#else
TRN_VARYING mediump vec3 coordinate;
#endif
#ifdef TRN_MODEL
flat TRN_VARYING mediump vec2 dissolve;
#endif

#if TRN_PER_PIXEL
TRN_VARYING vec3 position;
TRN_VARYING mediump vec4 color_and_translucency;
TRN_VARYING mediump vec4 normal_and_open;
TRN_VARYING mediump vec4 haze;
TRN_VARYING mediump vec2 daylight;
flat TRN_VARYING int biome;
#ifdef TRN_SOLID
TRN_VARYING vec4 sun_ray; /* as trn_sun_ray gives it, and the share that it decides */
TRN_VARYING mediump float open_sun;
#endif
#else
TRN_VARYING mediump vec3 lit;
TRN_VARYING mediump vec3 added;
#endif

#if TRN_WRITES_MOTION
TRN_VARYING mediump vec3 shift;
#endif
