/* Places each tile's candidates on the drawn ground, culls them, and writes out the blades that are
 * left. All that is the same along a blade is worked out here, once. */
#include "common/daylight.glsl"
#include "field/drawn.glsl"
#include "grass/lattice.glsl"
#include "grass/trails.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std140, binding = TRN_BLOCK_WORK) uniform sowing_block
{
    trn_sowing sowing;
};
layout(std430, binding = 0) readonly buffer tile_block
{
    ivec4 tiles[]; /* the first square, the level, and a bit for each trail that touches it */
};
layout(std430, binding = 1) buffer command_block
{
    uint commands[4 * TRN_BLADE_DETAILS]; /* for glDrawArraysIndirect */
};
layout(std430, binding = 2) writeonly buffer blade_block
{
    trn_blade blades[];
};

/* A blade that has found its ground. */
struct seedling {
    vec3 root;
    float away; /* from the focus */
    trn_ground ground;
    int biome;
    trn_grass_look look;
    trn_clump clump;
    vec4 random, clump_random;
};

float density_at(float away)
{
    float thinning = min(trn_view.grass.x / (away + 1e-3), 1.0);
    float ending = 1.0 - smoothstep(0.6, 1.0, away / trn_view.grass.y);
    return sowing.density.x * thinning * thinning * ending;
}

bool in_frustum(vec3 center, float radius)
{
    float least = 0.0;
    for (int i = 0; i < 6; i++)
        least = min(least, dot(sowing.planes[i], vec4(center, 1.0)));
    return least >= -radius;
}

/* Returns -1 where the kinds leave this blade unclaimed. */
int choose_kind(seedling blade, float height, float ticket, out float claimed)
{
    float steepness = 1.0 - blade.ground.normal.y;
    int chosen = -1;
    claimed = 0.0;
    /* Each kind takes the blade from those before it, with the chance that is its due. */
    for (int kind = 0; kind < trn_look.rules.kind_count; kind++) {
        float claim = trn_claim(kind, blade.biome, height, steepness, blade.ground.dryness);
        claimed += claim;
        float own = fract(ticket * 61.0 + float(kind) * 0.618);
        float clumps = fract(blade.clump_random.w + float(kind) * 0.618);
        float gathered = mix(1.0, 3.0 * clumps * clumps, trn_look.grass[kind].tip_color.w);
        chosen = claim > 0.0 && (chosen < 0 || own * claimed < claim * gathered) ? kind : chosen;
    }
    return chosen;
}

vec2 circle(float turns)
{
    return vec2(trn_sin_turns(turns + 0.25), trn_sin_turns(turns));
}

/* Which way it leans in still air: its own, its clump's, and outward from the clump. */
vec2 find_facing(seedling blade)
{
    vec2 together = 0.7 * circle(blade.clump_random.x) + 1.6 * blade.clump.outward;
    return normalize(mix(circle(blade.random.x), together, 0.8 * blade.look.tip_color.w) + 1e-4);
}

/* The lean is a direction as long as its angle. The tip lags the root, which shows as the bend
 * swinging a quarter turn behind the lean. */
vec3 find_chord(seedling blade, vec2 facing, float reach, trn_wind wind, vec3 push,
                inout float bend)
{
    vec2 blown = vec2(wind.x, wind.z) * blade.look.root_color.w * 0.13;
    float force = length(blown);
    blown /= 1.0 + 0.6 * force;
    float rate = floor(mix(200.0, 400.0, blade.random.z)) / TRN_TIME_PERIOD;
    vec2 swing = circle(trn_view.anchor.w * rate + blade.random.w) * min(force, 0.7);

    vec2 lean = facing * blade.look.shape.z * mix(0.35, 1.65, blade.random.y);
    lean += blown * (1.0 + 0.16 * swing.x) + facing * 0.09 * swing.y;
    lean = lean * (1.0 - 0.6 * push.z) + 1.3 * push.xy;
    bend *= 1.0 + 0.3 * swing.y;

    float angle = length(lean) + 1e-4;
    vec2 tilt = circle(min(angle, 1.4) / (2.0 * TRN_PI));
    /* An arch is longer than its chord. */
    float chord = reach * (1.0 - 0.45 * push.z) / (1.0 + 0.6 * bend * bend * tilt.y * tilt.y);
    return chord * vec3(lean.x / angle * tilt.y, tilt.x, lean.y / angle * tilt.y);
}

/* A blade seen edge-on is turned part of the way toward the viewer. */
vec2 find_side(vec2 facing, vec3 from_focus)
{
    vec2 side = vec2(-facing.y, facing.x);
    vec2 view = from_focus.xz / (length(from_focus) + 1e-3);
    return side - 0.45 * view * dot(side, view);
}

uint pack_color(vec3 color, float extra)
{
    return packUnorm4x8(vec4(sqrt(color), extra));
}

void paint(seedling blade, float gust, float morph, inout trn_blade written)
{
    float nearness = trn_blade_nearness(blade.away);
    float shade = mix(blade.random.z, blade.clump_random.y, 0.55) - 0.5;
    float straw = mix(blade.random.w, blade.clump_random.z, 0.35);
    straw *= straw * straw;
    vec3 tint = trn_grass_tint(blade.biome, blade.ground.dryness) * (1.0 + 0.7 * shade) *
                (1.0 + (straw * straw - 0.08) * vec3(1.3, 0.4, 0.6));
    vec3 wave = trn_gust_tint(gust);
    float fade = smoothstep(0.12, 0.85, blade.away / trn_view.grass.y);
    vec3 field = blade.ground.color * fade;
    tint *= 1.0 - fade;

    written.root_color = pack_color((blade.look.root_color.rgb * tint + field) * wave, morph);
    written.tip_color = pack_color((blade.look.tip_color.rgb * tint + field) * wave, nearness);
    vec3 head = mix(blade.look.head_color.rgb, blade.ground.color, fade);
    written.head_color = pack_color(head, blade.look.head_color.w / 16.0);

    vec2 light = trn_daylight(blade.root);
    float sky_and_biome =
        (floor(light.y * 15.0 + blade.random.y) + 16.0 * float(blade.biome)) / 255.0;
    written.ground = packUnorm4x8(vec4(blade.ground.normal.xz * 0.5 + 0.5, light.x, sky_and_biome));
    vec4 haze = trn_haze(blade.root);
    written.haze_rg = packHalf2x16(haze.rg);
    written.haze_ba = packHalf2x16(haze.ba);
}

/* `growth` rises from 0 as the blade appears, so that it never pops. */
void grow(seedling blade, float growth, uint trails)
{
    float clumping = blade.look.tip_color.w;
    float reach = blade.look.shape.x * blade.ground.blade_scale * mix(0.62, 1.22, blade.random.z) *
                  (1.0 + clumping * (blade.clump_random.y - 0.5)) *
                  mix(0.45, 1.0, blade.ground.grass) * mix(0.4, 1.0, growth);
    float widening = max(blade.away / trn_view.grass.x, 1.0) * sowing.density.y;
    float half_width =
        0.5 * blade.look.shape.y * widening * mix(0.75, 1.25, blade.random.y) * growth;
    float spread = half_width * max(blade.look.head_color.w, 1.0);
    if (!in_frustum(blade.root + vec3(0.0, 0.3 * reach, 0.0), reach + spread))
        return;

    int detail = int(blade.away >= sowing.detail_ends.x) + int(blade.away >= sowing.detail_ends.y);
    uint index = atomicAdd(commands[4 * detail + 1], 1u);
    if (index >= uint(sowing.capacities[detail])) {
        atomicAdd(commands[4 * detail + 1], uint(-1));
        return;
    }
    vec2 facing = find_facing(blade);
    trn_wind wind = trn_wind_at(trn_view.wind, blade.root.x, blade.root.z);
    float bend = blade.look.shape.w * mix(0.6, 1.4, blade.random.w);
    vec3 chord = find_chord(blade, facing, reach, wind, trn_push(trails, blade.root, reach), bend);

    trn_blade written;
    written.x = blade.root.x;
    written.y = blade.root.y;
    written.z = blade.root.z;
    written.side = packHalf2x16(find_side(facing, blade.root - trn_view.focus.xyz) * half_width);
    written.chord_xy = packHalf2x16(chord.xy);
    written.chord_z_bend = packHalf2x16(vec2(chord.z, bend));
    float morph =
        detail == 2 ? 0.0 : smoothstep(0.65, 1.0, blade.away / sowing.detail_ends[detail]);
    paint(blade, wind.gust, morph, written);
    blades[uint(sowing.firsts[detail]) + index] = written;
}

void main()
{
    ivec4 tile = tiles[gl_WorkGroupID.z];
    trn_candidate candidate = trn_find_candidate(tile.xy + ivec2(gl_GlobalInvocationID.xy), tile.z);
    vec4 random = unpackUnorm4x8(trn_hash(candidate.hash));
    vec2 cells = vec2(ivec2(candidate.cell) - sowing.eye_cell.xy) - sowing.eye_in_cell.xy;
    vec2 across = (cells + random.xy) / TRN_BLADE_CELLS_PER_METER;
    if (candidate.rank >= density_at(distance(across, trn_view.focus.xz)))
        return;

    trn_place place = trn_find_place(across);
    seedling blade;
    blade.root = vec3(across.x, place.height - trn_view.eye.y, across.y);
    blade.away = distance(blade.root, trn_view.focus.xyz);
    float density = density_at(blade.away);
    if (place.chunk.slot < 0 || candidate.rank >= density)
        return;

    blade.ground = trn_ground_at(place.chunk, place.vertex, place.inside, place.height, place.morph,
                                 blade.biome);
    if (blade.biome >= TRN_HOLE_FLAG)
        return;
    blade.clump = trn_find_clump(candidate.cell);
    blade.clump_random = unpackUnorm4x8(blade.clump.hash);
    blade.random = unpackUnorm4x8(trn_hash(candidate.hash + 1u));
    float claimed;
    int kind = choose_kind(blade, place.height, dot(random.zw, vec2(1.0, 1.0 / 256.0)), claimed);
    density *= min(claimed, 1.0) * smoothstep(0.15, 0.9, blade.ground.grass);
    if (candidate.rank >= density || blade.ground.blade_scale < 0.01)
        return;
    blade.look = trn_look.grass[kind];
    grow(blade, min(4.0 - 4.0 * candidate.rank / density, 1.0), uint(tile.w));
}
