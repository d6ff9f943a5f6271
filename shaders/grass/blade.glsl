/* A blade: how it is packed, and its surface at any point. */
#include "common/weathering.glsl"
#include "field/ground.glsl"

struct trn_blade {
    highp vec3 root;
    mediump vec2 side;  /* x and z of half its width */
    mediump vec3 chord; /* from root to tip */
    mediump float bend; /* a straight blade has none, and keeps its head's size here */
    mediump vec3 root_color, tip_color, head_color; /* their square roots */
    mediump float morph;                            /* toward the next detail */
    mediump float nearness;
    mediump float head_size;
    mediump vec3 ground_normal;
    mediump vec2 daylight;
    int biome;
};

/* A straight blade is drawn from the first two vectors alone. */
struct trn_packed_blade {
    uvec4 place;
    uvec4 pose; /* zw: the haze; or for a straight blade, the finished colours of root and tip */
    uvec4 coat;
};

uvec2 trn_pack_pose(trn_blade blade)
{
    return uvec2(packHalf2x16(blade.chord.xy), packHalf2x16(vec2(blade.chord.z, blade.bend)));
}

/* Leaves pose.zw to the caller. The sky's share has 4 bits, which `dither`, 0 to 1, hides. */
trn_packed_blade trn_pack_blade(trn_blade blade, mediump float dither)
{
    mediump float sky_and_biome =
        floor(blade.daylight.y * 15.0 + 0.95 * dither) + 16.0 * float(blade.biome);
    mediump vec4 ground =
        vec4(blade.ground_normal.xz * 0.5 + 0.5, blade.daylight.x, sky_and_biome / 255.0);
    return trn_packed_blade(uvec4(floatBitsToUint(blade.root), packHalf2x16(blade.side)),
                            uvec4(trn_pack_pose(blade), 0u, 0u),
                            uvec4(packUnorm4x8(vec4(blade.root_color, blade.morph)),
                                  packUnorm4x8(vec4(blade.tip_color, blade.nearness)),
                                  packUnorm4x8(vec4(blade.head_color, blade.head_size / 16.0)),
                                  packUnorm4x8(ground)));
}

trn_blade trn_unpack_blade(trn_packed_blade bits)
{
    mediump vec4 pose = vec4(unpackHalf2x16(bits.pose.x), unpackHalf2x16(bits.pose.y));
    mediump vec4 root = unpackUnorm4x8(bits.coat.x), tip = unpackUnorm4x8(bits.coat.y);
    mediump vec4 head = unpackUnorm4x8(bits.coat.z), ground = unpackUnorm4x8(bits.coat.w);
    return trn_blade(uintBitsToFloat(bits.place.xyz), unpackHalf2x16(bits.place.w), pose.xyz,
                     pose.w, root.rgb, tip.rgb, head.rgb, root.w, tip.w, head.w * 16.0,
                     trn_unpack_normal(ground.xy * 2.0 - 1.0),
                     vec2(ground.z, float(bits.coat.w >> 24 & 15u) / 15.0), int(bits.coat.w >> 28));
}

/* Three bytes and a shared exponent in steps of an eighth, which holds linear HDR too. */
uint trn_pack_color(mediump vec3 color)
{
    mediump float brightest = max(max(color.r, color.g), max(color.b, 0.001));
    mediump float steps = ceil(8.0 * log2(brightest));
    return packUnorm4x8(vec4(color * exp2(-0.125 * steps), (steps + 128.0) / 255.0));
}

mediump vec3 trn_unpack_color(uint bits)
{
    return unpackUnorm4x8(bits).rgb * exp2(0.125 * float(bits >> 24) - 16.0);
}

/* The Bezier's control points lie at a third and two thirds of the chord, lifted off it by this and
 * by 1.5 times this. */
mediump vec3 trn_blade_arch(trn_blade blade)
{
    mediump vec3 chord = blade.chord;
    mediump float squared = dot(chord, chord) + 1e-4;
    return (vec3(0.0, squared, 0.0) - chord * chord.y) * (inversesqrt(squared) * blade.bend * 0.55);
}

/* A head of three widths or more is a round bloom on a stem, and a smaller one an ear of seeds. The
 * size may have been rounded to a byte. */
bool trn_is_bloom(mediump float head_size)
{
    return head_size > 2.98;
}

/* 1 on a bloom or an ear. */
mediump float trn_blade_head(trn_blade blade, mediump float along)
{
    return min(blade.head_size, 1.0) * smoothstep(0.84, 0.92, along);
}

/* Rises from 0 to TRN_BLADE_CALM, over the same distances as in trn_blade_nearness. */
mediump float trn_blade_calm(trn_blade blade)
{
    return clamp((0.91 - blade.nearness) / (0.14 + 0.3 * TRN_BLADE_CALM), 0.0, 1.0) *
           TRN_BLADE_CALM;
}

/* `across` is -1 to 1. `straight` is 1 for a single triangle, and rises to that before a blade
 * becomes one. */
terrain_surface trn_blade_surface(trn_blade blade, vec3 point, mediump vec3 to_eye,
                                  mediump float along, mediump float across, mediump float straight)
{
    /* The normal turns across the width, so that a flat blade shades as round, and leans toward the
     * ground's, so that the field lights as one surface. */
    mediump float calm = trn_blade_calm(blade);
    mediump vec3 tangent = blade.chord, turn = vec3(0.0);
    mediump vec3 edge =
        vec3(blade.side.x, 0.0, blade.side.y) / (abs(blade.side.x) + abs(blade.side.y) + 1e-4);
    if (straight < 1.0) {
        mediump float curved = 1.0 - straight;
        tangent += trn_blade_arch(blade) * (curved * (3.0 - along * (3.0 + 4.5 * along)));
        turn = edge * (curved * 0.6 * across * (1.0 - along * along * along));
    }
    mediump vec3 face = cross(edge, tangent) * inversesqrt(dot(blade.chord, blade.chord) + 1e-4);
    face *= clamp(6.0 * dot(face, to_eye), -1.0, 1.0);
    mediump vec3 normal =
        normalize(blade.ground_normal + (face + turn) * (0.85 * blade.nearness * (1.0 - calm)));

    /* One triangle spreads its tip's light evenly, where a curve keeps it near the tip. */
    mediump float lit = along * (1.0 - 0.13 * straight);
    mediump float fading = calm * (trn_is_bloom(blade.head_size) ? 0.4 : 0.8);
    mediump float head = along > 0.0 ? trn_blade_head(blade, along) * (1.0 - fading) : 0.0;
    mediump vec3 shade =
        mix(mix(blade.root_color, blade.tip_color, mix(lit * lit * lit, 0.25, calm)),
            blade.head_color, head);

    /* Little light reaches the roots. */
    mediump vec2 daylight =
        blade.daylight *
        (1.0 - vec2(0.9, 0.78) * (blade.nearness * (1.0 - mix(lit * lit, 0.2, calm))));
    return terrain_surface(trn_game_position(point), shade * shade, normal,
                           1.0 - 0.58 * along * blade.nearness, daylight.y, daylight.x, 1.0,
                           blade.biome);
}

/* Snow fills a field from the roots up. */
void trn_weather_blade(inout terrain_surface surface, trn_blade blade, mediump float along)
{
    trn_weather_surface(surface, blade.daylight.y, mix(0.5, along, blade.nearness));
}
