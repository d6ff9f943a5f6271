/* Noise that repeats over the unit square, for the textures that the renderer makes at
 * its start. */
#include "kernels/hash.h"
#include "kernels/noise.h"

uint trn_tiling_hash(vec2 cell, vec2 cells, uint seed)
{
    uvec2 wrapped = uvec2(cell + 4.0 * cells) % uvec2(cells);
    return trn_hash(trn_hash_cell(wrapped.x, wrapped.y, trn_hash(seed)));
}

float trn_tiling_corner(vec2 point, vec2 corner, vec2 cells, uint seed)
{
    vec2 offset = point - corner;
    return trn_lattice_plane(trn_tiling_hash(corner, cells, seed), offset.x, offset.y).value;
}

/* Gradient noise, about -1 to 1, with whole numbers of `cells` across. */
float trn_tiling_noise(vec2 uv, vec2 cells, uint seed)
{
    vec2 point = uv * cells + fract(float(seed) * vec2(0.37, 0.61));
    vec2 cell = floor(point);
    vec2 share = smoothstep(0.0, 1.0, point - cell);
    float first = mix(trn_tiling_corner(point, cell, cells, seed),
                      trn_tiling_corner(point, cell + vec2(1.0, 0.0), cells, seed), share.x);
    float second = mix(trn_tiling_corner(point, cell + vec2(0.0, 1.0), cells, seed),
                       trn_tiling_corner(point, cell + 1.0, cells, seed), share.x);
    return 1.8 * mix(first, second, share.y);
}

float trn_tiling_fbm(vec2 uv, vec2 cells, int octaves, float persistence, uint seed)
{
    float sum = 0.0, amplitude = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        sum += amplitude * trn_tiling_noise(uv, cells * float(1 << octave), seed + uint(octave));
        amplitude *= persistence;
    }
    return sum;
}

/* Voronoi cells: the distances to the nearest two points, a random number of the nearest, and the
 * height of a randomly tilted plane through it. */
vec4 trn_tiling_cells(vec2 uv, vec2 cells, uint seed)
{
    vec2 point = uv * cells;
    vec4 found = vec4(9.0, 9.0, 0.0, 0.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(point) + vec2(i % 3 - 1, i / 3 - 1);
        uint hash = trn_tiling_hash(cell, cells, seed);
        vec4 random = unpackUnorm4x8(hash);
        vec2 offset = cell + 0.1 + 0.8 * random.xy - point;
        float away = length(offset);
        found.y = min(found.y, max(found.x, away));
        if (away < found.x)
            found.xzw = vec3(away, random.z, dot(offset, random.zw * 2.0 - 1.0));
    }
    return found;
}
