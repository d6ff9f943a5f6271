/* How wind and current stir the water at a vertex. */
#include "common/daylight.glsl"

#define TRN_VARYING out
#include "water/varyings.glsl"

/* Sets the varyings that all water shares. `cell` is the metres between vertices, and `open` is 1
 * on the sea, where the wind has room to raise waves. */
void trn_stir(vec3 position, float depth, mediump vec2 flow, float cell, mediump float open)
{
    /* Gusts roughen a lake in patches, and leave mirrors between them. */
    float texels = cell * trn_wind_cells_per_meter * float(TRN_NOISE_SIZE / TRN_WIND_PERIOD);
    mediump float gust = trn_fetch_wind(position.xz, log2(texels)).gust;
    mediump float wind = min(0.2 * length(trn_wind_velocity), 2.0);
    mediump float speed = length(flow);
    mediump float rapids = smoothstep(1.3, 3.6, speed);
    mediump float ripples = wind * mix(0.02 + 0.14 * gust * gust, 0.14 + 0.14 * gust, open) +
                            0.008 + 0.12 * min(speed, 1.5) + 0.3 * rapids;
    mediump float swell = mix(0.25, 0.9, open) * ripples;

    position_and_depth = vec4(position, depth);
    haze = trn_haze(position);
    drift_and_waves = vec4(flow + 0.04 * trn_wind_velocity / (1.0 + 4.0 * speed), ripples, swell);
    sun_and_foam = vec4(trn_daylight(position), 0.2 * min(speed, 1.0) + 0.5 * rapids,
                        mix(0.2 + 0.15 * min(speed + wind, 1.5), 0.85, open));
}
