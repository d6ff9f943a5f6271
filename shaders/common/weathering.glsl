/* What rain and snow do to a surface. It is worked out as the surface is lit and never baked, so
 * both may change every frame. Ground, blades, objects and a game's own surfaces share it. */
#include "common/lighting.glsl"

const mediump vec3 trn_snow_albedo = vec3(0.68, 0.72, 0.79);

/* The share of a surface under fallen snow. A thin fall lies on what is level and open, in the
 * hollows of `grain`, and a deep one on all that is less steep than 50 degrees. `up` is the
 * normal's y, and `open` the share of the sky that the place sees. */
mediump float trn_snow_share(mediump float up, mediump float open, mediump float grain)
{
    mediump float holds = min(2.2 * up - 0.95, 1.0) * (0.55 + 0.45 * open);
    mediump float peak = grain * grain; /* the highest of it stands out of deep snow too */
    mediump float needed = 0.3 + 2.0 * grain + 1.6 * peak * peak;
    return clamp(trn_light_snow * (0.3 + 3.8 * holds) - needed, 0.0, 1.0);
}

/* Call it last before a surface's hook. `open` is trn_daylight's y, without the surface's own
 * occlusion. `grain` is any relief or noise of 0 to 1 that is at hand, or 0.5: water and snow
 * gather where it is low. In dry weather it costs one uniform branch. */
void trn_weather_surface(inout terrain_surface surface, mediump float open, mediump float grain)
{
    if (trn_light_wetness + trn_light_snow <= 0.0)
        return;

    /* Water fills the pores of stone and soil, which darkens them. On leaves it is only a film. */
    mediump float wet = trn_light_wetness * (0.6 + 0.4 * open);
    mediump float puddle = clamp(14.0 * (0.52 * wet - grain) - 60.0 * (1.0 - surface.normal.y), 0.0,
                                 1.0 - surface.translucency);
    surface.albedo *= 1.0 - wet * (0.5 - 0.22 * surface.translucency) - 0.2 * puddle;
    surface.roughness *= (1.0 - wet * (0.55 - 0.2 * surface.translucency)) * (1.0 - 0.9 * puddle);

    /* Snow throws light into its own hollows, but the grain still shows, or it would have no form.
     */
    mediump float snow = trn_snow_share(surface.normal.y, open, grain);
    surface.albedo = mix(surface.albedo, trn_snow_albedo * (0.7 + 0.6 * grain), snow);
    surface.roughness = mix(surface.roughness, 0.9, snow);
    surface.occlusion = mix(surface.occlusion, open, 0.7 * snow);
    surface.translucency *= 1.0 - snow;
}
