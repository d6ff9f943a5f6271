/* Fills the sectors of the mirror's table that are due. A work group is one bearing: each
 * invocation lights the ground at its own distance, and then looks outward over the others'. */
#include "kernels/water.h"

#include "common/daylight.glsl"
#include "common/lighting.glsl"
#include "field/canopy.glsl"
#include "water/glimpse.glsl"
#include "water/mirror.glsl"
#include "water/sheet.glsl"

#if TRN_SHADING == TRN_SHADING_FULL
#define ROWS 128
#elif TRN_SHADING == TRN_SHADING_BAKED
#define ROWS 32
#else
#define ROWS 64
#endif

layout(local_size_x = ROWS) in;
layout(rgba16f, binding = 0) writeonly uniform mediump image2D mirror;

shared vec2
    profile[ROWS]; /* the distance, and the height above the eye of water, ground or woods */
shared uvec2 lights[ROWS];

vec3 light_of(int row)
{
    return vec3(unpackHalf2x16(lights[row].x), unpackHalf2x16(lights[row].y).x);
}

/* Fills its row of the shared arrays, and returns the height of its water, or of its ground. */
float sound(int row, vec2 direction)
{
    float away = trn_mirror_distance((float(row) + 0.5) / float(ROWS));
    trn_place place = trn_find_place(direction * away);
    if (place.chunk.slot < 0) {
        profile[row] = vec2(away, -1e6);
        lights[row] = uvec2(0u);
        return 0.0;
    }
    vec2 sheet =
        trn_drawn_sheet(place.chunk, trn_round_down(place.vertex, place.chunk.level), 0.0).xy;
    float height = max(place.height + max(sheet.y, 0.0), trn_water_sea_level);
    vec3 position = vec3(direction.x * away, height - trn_camera_offset.y, direction.y * away);

    int flags;
    trn_ground ground = trn_glimpse_ground(place, flags);
    float woods = 0.0;
    /* Not a test of trn_water_woods_height, which zink 22.3 would compile in and keep. */
    if (trn_look.woods.kind_count > 0) {
        trn_canopy canopy = trn_canopy_at(
            trn_woods_at(place.vertex, place.chunk.level), flags & (TRN_HOLE_FLAG - 1),
            place.height, 1.0 - ground.normal.y, ground.dryness, 1.0 - ground.rock - ground.snow,
            max(place.height + sheet.y, trn_water_sea_level));
        woods = smoothstep(0.15, 0.55, canopy.closure);
        ground.color = mix(ground.color, 0.5 * canopy.color, min(2.0 * woods, 1.0));
    }
    vec2 daylight = trn_daylight(position);
    terrain_surface surface = terrain_surface(vec3(0.0), ground.color, ground.normal, 1.0,
                                              daylight.y, daylight.x, ground.grass, 0);
    vec4 haze = trn_haze(position);
    vec3 light =
        terrain_default_light(surface, vec3(-direction.x, 0.0, -direction.y)) * haze.a + haze.rgb;
    profile[row] = vec2(away, position.y + woods * trn_water_woods_height);
    lights[row] = uvec2(packHalf2x16(light.rg), packHalf2x16(light.bb));
    return position.y;
}

/* Work groups go through the bearings of a sector along x, and through the due sectors along y. */
int own_sector()
{
    uint due = uint(trn_water_mirror_due);
    for (uint skipped = 0u; skipped < gl_WorkGroupID.y; skipped++)
        due &= due - 1u;
    return findLSB(due);
}

void main()
{
    const int bearings = ROWS * TRN_MIRROR_ASPECT;
    int row = int(gl_LocalInvocationID.x);
    int bearing = own_sector() * (bearings / TRN_MIRROR_SECTORS) + int(gl_WorkGroupID.x);
    float level = sound(row, trn_mirror_direction((float(bearing) + 0.5) / float(bearings)));
    memoryBarrierShared();
    barrier();

    /* The ray meets the first land that stands above it; ripples may show the skyline instead. */
    vec2 own = vec2(profile[row].x, level);
    float ray = -own.y / own.x, skyline = -1.0, before = -1.0, share = 0.0;
    int met = row;
    for (int other = row + 1; other < ROWS; other++) {
        vec2 run = profile[other] - own;
        float slope = run.y / run.x;
        if (slope > skyline && skyline < ray) {
            met = other;
            share = max(slope - ray, 0.0) / (slope - before);
        }
        skyline = max(skyline, slope);
        before = slope;
    }
    vec3 light = mix(light_of(met), light_of(max(met - 1, 0)), min(share, 0.4));
    imageStore(mirror, ivec2(bearing, row),
               vec4(light, skyline * inversesqrt(1.0 + skyline * skyline)));
}
