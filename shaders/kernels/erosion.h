/* Erosion: gullies that run down the slopes, worked out for one vertex alone.
 *
 * Each octave is a wave whose stripes follow the slope. A wave cannot bend, so every corner of a
 * triangular lattice lays a straight one of its own, and the three around a vertex are blended as
 * phasors; where they disagree, a stripe forks. The octave's flanks then turn the slope that steers
 * the next octave, which is what makes small gullies branch off large ones. Each octave also fades
 * the finer ones out along its own ridges and creases, which keeps those sharp and unbroken.
 *
 * The idea is Clay John's and Fewes's, and the stacked fading is Rune Skovbo Johansen's. They blend
 * 16 jittered cells; three corners with random phases look the same, for a fifth of the work.
 *
 * A stripe's phase magnifies any error in the slope, so the first slope is not computed twice: the
 * CPU finds it (src/world/erosion/guide.h) and the GPU is handed the same bits. */
#ifndef TRN_KERNELS_EROSION_H
#define TRN_KERNELS_EROSION_H

#include "kernels/noise.h"

#define TRN_MAX_EROSION_OCTAVES 8

/* Gullies across one edge of the lattice. With fewer, they are too short to carry branches, and the
 * lattice shows as lumps; with more, they curl wherever the slope turns. */
#define TRN_GULLIES_PER_CELL 1.4f

/* How quickly finer octaves come in, away from a ridge or a crease. Any quicker, and ridges stand
 * up like ropes. */
#define TRN_GULLY_ONSET 1.1f

/* What earlier octaves closed reopens by this much, so that fine gullies come closer to a ridge. */
#define TRN_GULLY_REOPENING 0.4f

/* A blend shorter than this is not stretched back to full depth. Lower makes deeper forks, which
 * pinch into spikes at 0. */
#define TRN_GULLY_FORK 0.4f

/* Each octave's lattice is turned by 37 degrees from the last: see recipe/octaves.c. */
#define TRN_OCTAVE_TURN_COSINE 0.79863551f
#define TRN_OCTAVE_TURN_SINE 0.60181502f

/* These two are parts of trn_recipe, and like it std140 blocks. */
TRN_STRUCT(trn_gully_octave)
{
    trn_octave lattice;
    float roughness;    /* the depth of a gully on an open flank, against one along a crease */
    float branching;    /* how far its flanks turn the slope */
    float ridge_weight; /* its amplitude in the ridge value */
    float unused;
};

TRN_STRUCT(trn_erosion)
{
    int octave_count; /* 0 where there is no erosion */
    int guide_level;  /* of the vertices that the guide is taken from */
    float min_slope;  /* rise over run */
    float depth;      /* the sum of the octaves' amplitudes */
    trn_gully_octave octaves[TRN_MAX_EROSION_OCTAVES];
};

/* The smooth shape of the land around a vertex. All zero is a plain, which is left alone. */
TRN_STRUCT(trn_guide)
{
    float slope_x, slope_z; /* uphill; about 1 long on a hillside, and 0 on a peak */
    float crest;            /* from -1 in a valley's bottom to 1 on a summit */
    float vigor;            /* 0 to 1: multiplies every depth */
};

/* The octaves so far. */
TRN_STRUCT(trn_gullies)
{
    float height;           /* to add, before the guide's vigor */
    float ridge;            /* likewise, but weighted for materials */
    float slope_u, slope_v; /* in the next octave's lattice. It only steers: it is no derivative */
    float openness;         /* 0 on ridges and creases, where finer octaves give way to `shape` */
    float shape;            /* the last octave's value, -1 to 1 */
};

TRN_STRUCT(trn_phasor)
{
    float cosine, sine, weight;
};

/* Adds a corner's wave, which is `across` turns along at the offset (u, v) from it. The parabolic
 * sine and cosine are within 1% and smooth, which is all that a gully needs. */
TRN_KERNEL trn_phasor trn_add_gully_corner(trn_phasor sum, uint hash, float u, float v,
                                           float across_u, float across_v)
{
    float weight = trn_positive(0.5f - u * u - v * v);
    float turns = u * across_u + v * across_v + trn_hash_unit(hash);
    float wrapped = turns - trn_floor(turns + 0.5f);
    float squared = wrapped * wrapped;
    float rest = 0.25f - squared;
    sum.cosine += weight * (rest * rest * (32.0f - 56.9f * squared) - 1.0f);
    sum.sine += weight * (wrapped * rest * (25.13f - 60.8f * squared));
    sum.weight += weight;
    return sum;
}

/* The blended wave, at most 1 long. Its cosine is the height: 1 on a ridge and -1 in a crease. */
TRN_KERNEL trn_phasor trn_gully_wave(trn_site site, uint seed, float across_u, float across_v)
{
    trn_triangle_site at = trn_find_triangle(site, seed);
    trn_phasor sum;
    sum.cosine = 0.0f;
    sum.sine = 0.0f;
    sum.weight = 0.0f;
    sum = trn_add_gully_corner(sum, at.first_hash, at.first_u, at.first_v, across_u, across_v);
    sum = trn_add_gully_corner(sum, at.middle_hash, at.middle_u, at.middle_v, across_u, across_v);
    sum = trn_add_gully_corner(sum, at.last_hash, at.last_u, at.last_v, across_u, across_v);
    float fork = TRN_GULLY_FORK * sum.weight;
    float scale = 1.0f / trn_sqrt(sum.cosine * sum.cosine + sum.sine * sum.sine + fork * fork);
    sum.cosine *= scale;
    sum.sine *= scale;
    return sum;
}

TRN_KERNEL trn_gullies trn_start_gullies(trn_guide guide)
{
    trn_gullies gullies;
    gullies.height = 0.0f;
    gullies.ridge = 0.0f;
    gullies.slope_u = guide.slope_x;
    gullies.slope_v = guide.slope_z;
    /* With no downhill, stripes would whirl. The crest takes over, and comes to a point. */
    gullies.openness =
        trn_ease(1.5f * trn_sqrt(guide.slope_x * guide.slope_x + guide.slope_z * guide.slope_z));
    gullies.shape = guide.crest;
    return gullies;
}

/* Adds one octave, of which the level keeps the share `fade`. */
TRN_KERNEL trn_gullies trn_add_gullies(trn_gullies sum, trn_site site, trn_gully_octave octave,
                                       float fade)
{
    /* Stripes widen as the slope vanishes, so that its direction stops mattering. */
    float scale = 1.0f / trn_sqrt(sum.slope_u * sum.slope_u + sum.slope_v * sum.slope_v + 0.02f);
    float across_u = -sum.slope_v * scale, across_v = sum.slope_u * scale;
    trn_phasor wave = trn_gully_wave(site, octave.lattice.seed, TRN_GULLIES_PER_CELL * across_u,
                                     TRN_GULLIES_PER_CELL * across_v);
    sum.shape = trn_mix(sum.shape, octave.roughness * wave.cosine, sum.openness);
    sum.height += fade * octave.lattice.amplitude * sum.shape;
    sum.ridge += fade * octave.ridge_weight * sum.shape;

    /* A flank steers as if it were straight from crease to ridge, so branches do not curl. The
     * turn jumps there, just where the openness below is 0, so the height does not; nor does it
     * matter if rounding puts a vertex on the other flank. */
    float turn = wave.sine < 0.0f ? -octave.branching : octave.branching;
    float slope_u = sum.slope_u - turn * across_u, slope_v = sum.slope_v - turn * across_v;
    sum.slope_u = TRN_OCTAVE_TURN_COSINE * slope_u - TRN_OCTAVE_TURN_SINE * slope_v;
    sum.slope_v = TRN_OCTAVE_TURN_SINE * slope_u + TRN_OCTAVE_TURN_COSINE * slope_v;

    float closed = trn_max(1.0f - TRN_GULLY_ONSET * trn_abs(wave.sine), 0.0f);
    sum.openness *= (1.0f + TRN_GULLY_REOPENING * (1.0f - sum.openness)) * (1.0f - closed * closed);
    return sum;
}

/* From -1 in a gully to 1 on a ridge. It fades out with the gullies, on the gentlest slopes. */
TRN_KERNEL float trn_ridge_value(float ridge, float vigor)
{
    return trn_clamp(ridge, -1.0f, 1.0f) * trn_min(3.0f * vigor, 1.0f);
}

#endif
