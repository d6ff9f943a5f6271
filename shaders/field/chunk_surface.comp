/* A new chunk's second dispatch: normals, materials and colours. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "field/squares.glsl"
#include "field/survey.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform highp usampler2DArray fine_heights;
layout(rgba8, binding = 0) writeonly uniform mediump image2DArray shapes;
layout(rgba8, binding = 1) writeonly uniform mediump image2DArray colors;
layout(rgba8, binding = 2) writeonly uniform mediump image2DArray covers;

float height_at(ivec2 cell)
{
    ivec3 texel =
        trn_atlas_corner(trn_own_job().target, TRN_FINE_SQUARES) + ivec3((cell + 1) >> 1, 0);
    return trn_unpack_square(texelFetch(fine_heights, texel, 0), (cell + 1) & 1);
}

/* The heights one `reach` away, and a quarter turn further each. */
vec4 heights_around(ivec2 cell, ivec2 reach)
{
    ivec2 turned = ivec2(-reach.y, reach.x);
    return vec4(height_at(cell + reach), height_at(cell + turned), height_at(cell - reach),
                height_at(cell - turned));
}

vec3 find_normal(ivec2 cell, float height, vec4 rises, float run, int crosses)
{
    if (crosses == 2) /* two opposite triangles, summed */
        return normalize(vec3(rises.z - rises.x, 2.0 * run, rises.w - rises.y));
    vec3 normal = trn_fan_normal(rises, vec2(1.0, 0.0), run);
    if (crosses == 4)
        return normal;
    vec4 diagonal_rises = heights_around(cell, ivec2(1, 1)) - height;
    return normalize(2.0 * normal +
                     trn_fan_normal(diagonal_rises, vec2(sqrt(0.5)), run * sqrt(2.0)));
}

void main()
{
    trn_job job = trn_own_job();
    int level = trn_surface_level(job.level);
    int side = (TRN_CHUNK_CELLS << (job.level - level)) + 1;
    int index = int(gl_WorkGroupID.x * 64u + gl_LocalInvocationIndex);
    if (index >= side * side)
        return;
    ivec2 cell = ivec2(index % side, index / side);
    ivec2 vertex = job.corner + cell * (1 << level);

    float run = trn_world.spacing * float(1 << level);
    float height = height_at(cell);
    vec4 rises = heights_around(cell, ivec2(1, 0)) - height;
    vec3 normal = find_normal(cell, height, rises, run, job.option);
    /* Two registers hold these over the survey, which needs all the others on Mali. */
    int target_and_level = job.target << 8 | job.level;
    uint kept = packUnorm4x8(vec4(normal.xz * 0.5 + 0.5, vec2(cell) / 255.0));
    int flags;
    trn_ground ground =
        trn_survey(vertex, level, height, normal, dot(rises, vec4(0.25)) / run, flags);

    /* cached.glsl has the layout. */
    job.target = target_and_level >> 8;
    job.level = target_and_level & 255;
    cell = ivec2(kept >> 16 & 255u, kept >> 24);
    ivec3 texel = trn_atlas_corner(job.target, TRN_SURFACE_CELLS + 1) + ivec3(cell, 0);
    imageStore(shapes, texel, vec4(unpackUnorm4x8(kept).xy, ground.rock, ground.snow));
    imageStore(colors, texel, vec4(sqrt(ground.color), ground.grass));

    int coarser = max(job.level - TRN_COVER_SHIFT, 0) - level;
    if (((cell.x | cell.y) & coarser) != 0)
        return;
    texel = trn_atlas_corner(job.target, (TRN_CHUNK_CELLS << TRN_COVER_SHIFT) + 1) +
            ivec3(cell >> coarser, 0);
    vec2 bytes = vec2(ground.loose & 0xff, flags | (ground.loose >> 8) << 4) / 255.0;
    imageStore(covers, texel, vec4(ground.dryness, ground.blade_scale, bytes));
}
