/* A new chunk's second dispatch: normals, materials and colours. */
#include "field/atlas.glsl"
#include "field/jobs.glsl"
#include "field/squares.glsl"
#include "field/survey.glsl"

layout(binding = TRN_UNIT_OWN_0) uniform highp usampler2DArray fine_heights;
layout(binding = TRN_UNIT_OWN_1) uniform highp sampler2DArray mesh_heights;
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

/* The rise over one cell, along x and z, of the mesh's triangle at `place`, which counts cells. */
vec2 mesh_rise(vec2 place)
{
    place = clamp(place, 0.01, float(TRN_CHUNK_CELLS) - 0.01);
    ivec3 texel = trn_atlas_corner(trn_own_job().target, TRN_CHUNK_CELLS + 1) + ivec3(place, 0);
    bool lower = fract(place.x) >= fract(place.y);
    float side = texelFetch(mesh_heights, texel + ivec3(lower, !lower, 0), 0).r;
    vec2 rises = vec2(side - texelFetch(mesh_heights, texel, 0).r,
                      texelFetch(mesh_heights, texel + ivec3(1, 1, 0), 0).r - side);
    return lower ? rises : rises.yx;
}

/* A far triangle can span a whole cliff, with the level ground above and below stretched over it
 * like running paint. So a texel that touches a much steeper triangle leans as far as that. */
vec3 lean_on_cliff(vec3 normal, ivec2 cell, int mesh_level, int level)
{
    vec2 rise = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 beside = vec2(cell) + 0.3 * vec2(i & 1, i >> 1) - vec2(0.14, 0.16);
        vec2 other = mesh_rise(ldexp(beside, ivec2(level - mesh_level)));
        rise = dot(other, other) > dot(rise, rise) ? other : rise;
    }
    vec3 face = normalize(vec3(-rise.x, trn_world.spacing * float(1 << mesh_level), -rise.y));
    float cliff = clamp(4.6 - 6.0 * face.y, 0.0, 1.0) * clamp(5.0 * (normal.y - face.y), 0.0, 1.0);

    /* It keeps its own bearing where it can, or the triangles would show. */
    float agrees = clamp(4.0 * dot(normal.xz, face.xz), 0.0, 1.0);
    face.xz = normalize(agrees * normal.xz + 0.15 * face.xz + 1e-4) * length(face.xz);
    return normalize(mix(normal, face, 0.8 * cliff));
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
    if (trn_look.sheerness.x > 0.0 && job.level > 0)
        normal = lean_on_cliff(normal, cell, job.level, level);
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
