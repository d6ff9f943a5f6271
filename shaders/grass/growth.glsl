/* The shape and the colours of a blade that has found its ground. */
#include "common/daylight.glsl"
#include "common/output.glsl"
#include "grass/blade.glsl"
#include "grass/lattice.glsl"

struct trn_seedling {
    highp vec3 root;
    highp float away;     /* trn_detail_distance */
    mediump vec3 view;    /* the direction in which it is seen */
    mediump float aerial; /* 0 from eye level, rising to 1 as it is seen steeply from well above */
    trn_ground ground;
    int biome, kind;
    mediump vec2 outward;  /* from its clump's middle */
    uint bits, clump_bits; /* four random bytes each */
};

/* Sets the kind, and returns the share of all blades that the kinds claim here. */
float trn_choose_kind(inout trn_seedling seedling, float height, float lot)
{
    float steepness = 1.0 - seedling.ground.normal.y, claimed = 0.0;
    uint kinds = trn_look.rules.climates[seedling.biome].grass_kinds;
    mediump float clump_luck = unpackUnorm4x8(seedling.clump_bits).w;
    seedling.kind = 0;
    /* Each kind takes the blade from those before it, with the chance that is its due. */
    for (kinds &= (1u << trn_look.rules.kind_count) - 1u; kinds != 0u; kinds &= kinds - 1u) {
        int kind = findLSB(kinds);
        float claim = trn_grass_claim(trn_look.rules.habitats[kind], height, steepness,
                                      seedling.ground.dryness);
        vec2 luck = fract(vec2(lot * 61.0, clump_luck) + float(kind) * 0.618);
        float gathered = mix(1.0, 3.0 * luck.y * luck.y, trn_look.grass[kind].size.z);
        bool takes = claimed == 0.0 || luck.x * (claimed + claim) < claim * gathered;
        seedling.kind = takes ? kind : seedling.kind;
        claimed += claim;
    }
    return min(claimed, 1.0);
}

/* A cosine and a sine, to about a thousandth. */
mediump vec2 trn_circle(float turns)
{
    mediump vec2 phase = fract(turns + vec2(0.75, 0.5)) * 2.0 - 1.0;
    mediump vec2 parabola = 4.0 * phase * (1.0 - abs(phase));
    return parabola * (0.775 + 0.225 * abs(parabola));
}

/* Which way it leans in still air: its own, its clump's, and outward from the clump. */
mediump vec2 trn_find_facing(trn_seedling seedling)
{
    mediump vec2 together =
        0.7 * trn_circle(unpackUnorm4x8(seedling.clump_bits).x) + 1.6 * seedling.outward;
    mediump vec2 facing = mix(trn_circle(unpackUnorm4x8(seedling.bits).x), together,
                              0.8 * trn_look.grass[seedling.kind].pose.z);
    return facing * inversesqrt(dot(facing, facing) + 1e-4);
}

/* Sets the chord and the bend. The lean is a direction as long as its angle. The tip lags the root,
 * which shows as the bend swinging a quarter turn behind the lean. */
void trn_pose(inout trn_blade blade, trn_seedling seedling, mediump vec2 facing,
              mediump float reach, trn_wind wind, float time, mediump vec3 push)
{
    mediump vec4 random = unpackUnorm4x8(seedling.bits);
    mediump vec4 pose = trn_look.grass[seedling.kind].pose;
    mediump vec2 blown = vec2(wind.x, wind.z) * (pose.w * 0.13);
    mediump float force = length(blown);
    blown /= 1.0 + 0.6 * force;
    float rate = floor(mix(200.0, 400.0, random.z)) / TRN_TIME_PERIOD;
    mediump vec2 swing = trn_circle(time * rate + random.w) * min(force, 0.7);

    /* From above, an upright blade shows only its tip, so it is laid a little further over. */
    mediump float droop = pose.x * mix(0.35, 1.65, random.y) + 0.3 * seedling.aerial;
    mediump vec2 lean = facing * (droop + 0.09 * swing.y) + blown * (1.0 + 0.16 * swing.x);
    lean = lean * (1.0 - 0.6 * push.z) + 1.3 * push.xy;
    blade.bend = pose.y * mix(0.6, 1.4, random.w) * (1.0 + 0.3 * swing.y);

    mediump float angle = length(lean) + 1e-3;
    mediump vec2 tilt = trn_circle(min(angle, 1.4) / (2.0 * TRN_PI));
    /* An arch is longer than its chord. */
    mediump float arching = blade.bend * tilt.y;
    blade.chord = vec3(lean * (tilt.y / angle), tilt.x).xzy *
                  (reach * (1.0 - 0.45 * push.z) / (1.0 + 0.6 * arching * arching));
}

/* A blade seen edge-on is turned part of the way toward the viewer, and a flower all the way. */
mediump vec2 trn_find_side(trn_seedling seedling, mediump vec2 facing)
{
    mediump vec2 side = vec2(-facing.y, facing.x);
    mediump vec2 view = seedling.view.xz, square = vec2(-view.y, view.x);
    if (trn_is_bloom(trn_look.grass[seedling.kind].head_color.w))
        return square * inversesqrt(dot(square, square) + 1e-4);
    return side - 0.45 * view * dot(side, view) + 0.3 * square * dot(side, square);
}

/* Sets the colours and the head. With distance they become the ground's. */
void trn_paint(inout trn_blade blade, trn_seedling seedling, mediump float gust)
{
    mediump vec4 random = unpackUnorm4x8(seedling.bits);
    mediump vec4 clump_random = unpackUnorm4x8(seedling.clump_bits);
    /* Further off, clumps differ in place of blades: they are wide enough not to shimmer. */
    mediump float calm = trn_blade_calm(blade);
    mediump float shade = mix(random.z, clump_random.y, 0.55 + 0.45 * calm) - 0.5;
    mediump float straw = mix(random.w, clump_random.z, 0.35 + 0.65 * calm) * (1.0 - 0.15 * calm);
    straw *= straw * straw;
    mediump float fade = smoothstep(0.12, 0.85, seedling.away * trn_grass_per_distance);
    mediump vec3 wave = trn_wave_tint(trn_gust_wave(gust));
    mediump vec3 tint = trn_grass_tint(seedling.biome, seedling.ground.dryness) * wave *
                        ((1.0 + 0.7 * shade) * (1.0 - fade)) *
                        (1.0 + (straw * straw - 0.08) * vec3(1.3, 0.4, 0.6));
    mediump vec3 field = seedling.ground.color * wave * fade *
                         trn_field_sheen(seedling.ground.normal, normalize(-seedling.root));

    mediump vec3 root = trn_look.grass[seedling.kind].root_color.rgb;
    mediump vec3 tip = trn_look.grass[seedling.kind].tip_color.rgb;
    mediump vec4 head = trn_look.grass[seedling.kind].head_color;
    blade.root_color = sqrt(min(root * tint + field, 1.0));
    blade.tip_color = sqrt(min(tip * tint + field, 1.0));
    blade.head_color = sqrt(mix(head.rgb, seedling.ground.color, fade));
    blade.head_size = head.w;
}

/* The finished colour of a straight blade's root (0) or tip (1). */
uint trn_finish(trn_blade blade, mediump float along, mediump vec4 haze)
{
    mediump vec3 to_eye = normalize(-blade.root);
    terrain_surface surface = trn_blade_surface(blade, blade.root, to_eye, along, 0.0, 1.0);
    TRN_SELDOM (trn_light_wetness + trn_light_snow > 0.0)
        trn_weather_blade(surface, blade, along);
    mediump vec3 light = terrain_default_light(surface, to_eye);
    return trn_pack_color(trn_encode(light * haze.a + haze.rgb, 0.0));
}
