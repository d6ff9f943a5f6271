#include "world/recipe/octaves.h"

/* Each octave is turned by this much more than the last, so that no two lattices line up. */
#define OCTAVE_TURN 37.0f

uint trn_stream_seed(uint32_t world_seed, uint stream, uint32_t own_seed)
{
    return trn_hash(trn_hash(trn_hash(world_seed) + stream) + own_seed);
}

/* Where one grid step along (x, z) leads in the lattice: it is squeezed along the stretch, turned,
 * skewed and scaled, in that order. All are linear, so two such steps give the whole map. */
static void map_step(const trn_octave_plan *plan, double x, double z, int *fixed_u, int *fixed_v)
{
    const double along_x = trn_sin_degrees(plan->angle), along_z = -trn_cos_degrees(plan->angle);
    const double squeeze = (x * along_x + z * along_z) * (1.0 / plan->stretch - 1.0);
    x += squeeze * along_x;
    z += squeeze * along_z;

    const double sine = trn_sin_degrees(plan->turn);
    const double cosine = plan->turn == 0.0f ? 1.0 : trn_cos_degrees(plan->turn);
    const double u = cosine * x - sine * z, v = sine * x + cosine * z;
    const double skew = plan->skewed ? (u + v) * TRN_SIMPLEX_SKEW : 0.0;
    const double scale = 1.0 / (plan->wavelength * TRN_LATTICE_UNIT);
    *fixed_u = (int)floor((u + skew) * scale + 0.5);
    *fixed_v = (int)floor((v + skew) * scale + 0.5);
}

trn_octave trn_next_octave(trn_octave_plan *plan, float lacunarity, float persistence)
{
    plan->wavelength = fmax(plan->wavelength, TRN_SHORTEST_WAVELENGTH);
    trn_octave octave = {
        .seed = plan->seed,
        .amplitude = plan->amplitude,
        .wavelength = (float)plan->wavelength,
        .shift = trn_hash_unit(trn_hash(~plan->seed)),
    };
    map_step(plan, 1.0, 0.0, &octave.u_per_x, &octave.v_per_x);
    map_step(plan, 0.0, 1.0, &octave.u_per_z, &octave.v_per_z);

    plan->seed = trn_hash(plan->seed + 1u);
    plan->wavelength /= lacunarity;
    plan->amplitude *= persistence;
    plan->turn += OCTAVE_TURN;
    return octave;
}

trn_octave_plan trn_simplex_plan(uint seed, float wavelength, float amplitude, float spacing)
{
    return (trn_octave_plan){.seed = seed,
                             .wavelength = (double)wavelength / spacing,
                             .amplitude = amplitude,
                             .stretch = 1.0f,
                             .skewed = true};
}
