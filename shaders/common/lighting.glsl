/* Lighting. Ground and blades go through the same function, so that a field fades into the ground
 * behind it with no edge. */
#include "common/air.glsl"

/* A lit point, as hooks see it. */
struct terrain_surface {
    highp vec3 position; /* in the game's space */
    mediump vec3 albedo;
    mediump vec3 normal;
    mediump float roughness;
    mediump float occlusion;    /* the share of ambient light that arrives */
    mediump float sunlight;     /* the share of the sun's */
    mediump float translucency; /* 1 for grass, 0 for stone */
    int biome;
};

/* The modules' text must not depend on the shading, so theirs is always the full one. */
#ifdef TRN_MODULES
#define TRN_HAS_SHEEN true
#else
#define TRN_HAS_SHEEN (TRN_SHADING != TRN_SHADING_BAKED)
#endif

/* What the open sky and the land around give a surface. It is brighter toward a low sun, so that
 * relief shows in shade and after sunset. */
mediump vec3 trn_ambient(mediump vec3 normal)
{
    return max(mix(trn_light_bounce, trn_light_ambient, 0.5 + 0.5 * normal.y) +
                   trn_light_sideways * dot(normal.xz, trn_light_sun.xz),
               0.0);
}

/* The share of the sky that a film of water mirrors. Under rain the sky is much the same all over.
 */
mediump float trn_wet_film(terrain_surface surface, mediump vec3 to_eye)
{
    mediump float grazing = 1.0 - abs(dot(surface.normal, to_eye));
    mediump float gloss = 1.0 - surface.roughness;
    grazing *= grazing;
    mediump float film = mix(0.5, 0.25, surface.translucency) * grazing * grazing * gloss;
    return trn_light_wetness * gloss * gloss * (0.02 + min(film, 0.24));
}

/* `to_eye` is a unit vector. */
mediump vec3 terrain_default_light(terrain_surface surface, mediump vec3 to_eye)
{
    /* An eye sees little colour by moonlight. Without this, night is only a dim, green day. */
    mediump float grey = dot(surface.albedo, vec3(0.3, 0.55, 0.15));
    mediump vec3 albedo = mix(surface.albedo, vec3(grey), trn_light_colorless);

    mediump vec3 sun = trn_light_sun;
    mediump float facing = dot(surface.normal, sun);

    /* Upright blades catch a low sun that level ground does not, so their light wraps around. */
    mediump float wrap = 0.3 * surface.translucency;
    mediump float diffuse = max(facing + wrap, 0.0) / (1.0 + wrap);
    mediump float backlit = 0.5 - 0.5 * dot(to_eye, sun);
    backlit *= backlit;
    /* On a slope that faces away from the sun, blades stand in each other's shade. */
    mediump float exposed = clamp(0.55 + 1.6 * facing, 0.15, 1.0) * surface.translucency;
    mediump vec3 through = vec3(1.05, 0.95, 0.35) * (backlit * backlit * exposed);

    /* A broad lobe: a sharp one would sparkle on blades a pixel wide. */
    mediump float sheen = 0.0;
    if (TRN_HAS_SHEEN && surface.roughness < 1.0) {
        mediump float aligned = max(dot(surface.normal, normalize(sun + to_eye + 1e-3)), 0.0);
        mediump float alpha = max(surface.roughness * surface.roughness, 0.12);
        mediump float lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
        sheen = lobe * lobe * (0.012 + 0.03 * backlit) * (1.0 - surface.roughness) * diffuse;
    }
    mediump vec3 direct = (albedo * (diffuse + through) + sheen) * surface.sunlight;
    mediump vec3 ambient = albedo * trn_ambient(surface.normal);
    if (trn_light_wetness > 0.0)
        ambient += trn_light_ambient * trn_wet_film(surface, to_eye);
    return direct * trn_light_sun_color + ambient * surface.occlusion;
}
