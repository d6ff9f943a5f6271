/* The ground at a point, apart from its height. */
#include "common/frame.glsl"

/* Not in frame.glsl, where a game's sky or wind module would get it and never read it. Beside a
 * block that a stage does not read, zink 22.3 may give it zeros for the others. */
layout(std140, binding = TRN_BLOCK_PALETTE) uniform trn_palette_block
{
    trn_palette trn_look;
};

/* trn_ground.loose holds the strongest two loose finishes in four bits each. Above them, three bits
 * give the second's part of the two, in twelfths, or else say that a colour map has taken over. */
#define TRN_LOOSE_PARTS 12.0
#define TRN_COLOR_IS_MAPPED 7

struct trn_ground {
    mediump vec3 normal;
    mediump float dryness;
    mediump vec3 color;              /* of all that covers it, seen from afar */
    mediump float grass, rock, snow; /* shares; the rest is loose */
    mediump float blade_scale;       /* below 1 where it is mown */
    mediump int loose;
};

/* The share of blades that `kind` claims. */
float trn_claim(int kind, int biome, float height, float steepness, float dryness)
{
    bool allowed = (trn_look.rules.climates[biome].grass_kinds >> kind & 1u) != 0u;
    return allowed ? trn_grass_claim(trn_look.rules.habitats[kind], height, steepness, dryness)
                   : 0.0;
}

/* Dry patches yellow every kind of grass a little. */
mediump vec3 trn_grass_tint(int biome, mediump float dryness)
{
    mediump vec3 tint = trn_look.grass_tints[biome].rgb;
    return tint * mix(vec3(TRN_LUSH_TINT), vec3(TRN_DRY_TINT), dryness);
}

/* Every normal of the ground points up, so two channels hold it. */
mediump vec3 trn_unpack_normal(mediump vec2 xz)
{
    return vec3(xz.x, sqrt(max(1.0 - dot(xz, xz), 0.002)), xz.y);
}

/* How much of their contrast blades give up where they are a pixel or two wide, which would
 * otherwise shimmer. The full shading keeps more, since it is usually multisampled. */
#define TRN_BLADE_CALM (TRN_SHADING == TRN_SHADING_FULL ? 0.4 : 0.85)

/* 1 where single blades and the dark gaps between them show, falling to 0 where the field is one
 * surface. Blades and the ground under them both follow it. */
mediump float trn_blade_nearness(float away)
{
    float end = trn_grass_present - smoothstep(0.25, 0.8, away * trn_grass_per_distance);
    float nears = away / (trn_grass_near + 1e-3);
    float calm = TRN_BLADE_CALM * smoothstep(0.35, 1.1, nears);
    return max(end, 0.0) * (1.0 - 0.45 * calm) / (1.0 + 0.3 * nears);
}

/* Under near blades the ground lies in their shade; far off it stands in for them. */
mediump vec2 trn_under_blades(mediump vec2 daylight, mediump float nearness)
{
    return daylight * (1.0 - vec2(0.93, 0.84) * nearness);
}

/* How far a gust lays the grass over: 0 on average. */
mediump float trn_gust_wave(mediump float gust)
{
    return (gust - 0.33) * trn_wind_wave_strength;
}

/* Grass that is laid over shows its pale side. */
mediump vec3 trn_wave_tint(mediump float wave)
{
    return 1.0 + vec3(1.35, 0.95, 1.3) * wave;
}

/* A field's colour depends on the view. At a slant only the pale tips show, and with the sun behind
 * the eye the blades hide their own shadows. Far blades and the ground beyond them both take it. */
mediump vec3 trn_field_sheen(mediump vec3 normal, mediump vec3 to_eye)
{
    mediump float slant = 1.0 - clamp(2.5 * dot(normal, to_eye), 0.0, 1.0);
    return 1.0 + slant * slant * vec3(0.2, 0.1, 0.45) + 0.12 * dot(to_eye, trn_light_sun);
}
