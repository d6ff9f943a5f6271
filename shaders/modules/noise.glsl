/* The noise module: the recipe's own kinds of noise, from -1 to 1. */
#include "kernels/noise.h"

#define TERRAIN_NOISE_SIMPLEX 0
#define TERRAIN_NOISE_GRADIENT 1
#define TERRAIN_NOISE_VALUE 2
#define TERRAIN_NOISE_WORLEY 3
#define TERRAIN_NOISE_FACETS 4

/* Each kind is known by its constant above, so a row without one does not compile. */
#define TRN_MODULE_NOISE(number, constant, word, call, skew, value_limit, slope_limit)             \
    if (kind == (constant))                                                                        \
        return (call).value;
#define TRN_MODULE_SKEW(number, constant, word, call, skew, value_limit, slope_limit)              \
    if (kind == (constant))                                                                        \
        return skew;

float trn_noise_of_kind(int kind, trn_site site, uint own_seed)
{
    uint seed = trn_hash(own_seed);
    int interpolation = TRN_INTERPOLATION_QUINTIC;
    TRN_NAMED_NOISES(TRN_MODULE_NOISE)
    return 0.0; /* for an unknown kind, as in a recipe */
}

float trn_skew_of_kind(int kind)
{
    TRN_NAMED_NOISES(TRN_MODULE_SKEW)
    return 0.0;
}

/* `point` is in wavelengths. */
float terrain_noise(int kind, vec2 point, uint seed)
{
    vec2 lattice = point + (point.x + point.y) * trn_skew_of_kind(kind);
    vec2 whole = floor(lattice);
    uvec2 cell = uvec2(ivec2(whole));
    vec2 inside = lattice - whole;
    return trn_noise_of_kind(kind, trn_site(cell.x, cell.y, inside.x, inside.y), seed);
}

/* The same at a grid vertex, as smooth at the world's edge as at its origin. `wavelength` is in
 * grid steps, and at least 2. */
float terrain_grid_noise(int kind, ivec2 vertex, float wavelength, uint seed)
{
    float skew = trn_skew_of_kind(kind);
    ivec2 steps = ivec2(vec2(1.0 + skew, skew) / (max(wavelength, 2.0) * TRN_LATTICE_UNIT));
    trn_octave octave = trn_octave(steps.x, steps.y, steps.y, steps.x, 0u, 1.0, wavelength, 0.0);
    return trn_noise_of_kind(kind, trn_locate(octave, vertex.x, vertex.y, 0.0, 0.0), seed);
}

/* Each octave has half the wavelength of the last, and `persistence` times its amplitude. A
 * fraction of an octave fades in. The first has amplitude 1. */
float terrain_fbm(int kind, vec2 point, uint seed, float octaves, float persistence)
{
    float sum = 0.0, amplitude = 1.0;
    for (int octave = 0; float(octave) < min(octaves, 24.0); octave++) {
        float shown = min(octaves - float(octave), 1.0);
        sum += shown * amplitude * terrain_noise(kind, point, seed + uint(octave));
        /* Turned and moved, so that the octaves' lattices never line up. */
        point = mat2(1.6, 1.2, -1.2, 1.6) * point + 0.37;
        amplitude *= persistence;
    }
    return sum;
}
