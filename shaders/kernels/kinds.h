/* Every kind of noise, sum and filter that a layer can use: one row each.
 *
 * A layer is worked out in four ways: over blocks in C, for one vertex in GLSL, in intervals for
 * bounds, and with error terms for rays. Each way, the settings' words and the shaders' variants
 * are expanded from these rows, so a kind cannot be known to one of them and not to another. A row
 * that lacks a column does not compile, and neither does a public constant without a row.
 *
 * Every row starts with its number, its public constant, and its word in a world file. */
#ifndef TRN_KERNELS_KINDS_H
#define TRN_KERNELS_KINDS_H

/* Then come the kernel, called on `site`, `seed` and `interpolation`; the skew of its lattice; and
 * the most that its value and its slope change over a wavelength. Those two lie above the steepest
 * that a search finds, and tests/unit/test_bounds.c repeats the search. */
#define TRN_NAMED_NOISES(ROW)                                                                      \
    ROW(0, TERRAIN_NOISE_SIMPLEX, simplex, trn_simplex(site, seed), TRN_SIMPLEX_SKEW, 7.6f, 9.5f)  \
    ROW(1, TERRAIN_NOISE_GRADIENT, gradient, trn_gradient(site, seed), 0.0f, 4.0f, 6.0f)           \
    ROW(2, TERRAIN_NOISE_VALUE, value, trn_value(site, seed, interpolation), 0.0f, 4.5f, 6.0f)     \
    ROW(3, TERRAIN_NOISE_WORLEY, worley, trn_worley(site, seed), 0.0f, 2.01f, 20.0f)               \
    ROW(4, TERRAIN_NOISE_FACETS, facets, trn_facets(site, seed), 0.0f, 4.01f, 20.0f)

/* Smoothed value noise has a flag instead of a name. It takes the last number, out of the way. */
#define TRN_NOISE_SMOOTHED 11
#define TRN_NOISES(ROW)                                                                            \
    TRN_NAMED_NOISES(ROW)                                                                          \
    ROW(TRN_NOISE_SMOOTHED, TRN_NOISE_SMOOTHED, smoothed,                                          \
        trn_smoothed_value(site, seed, interpolation), 0.0f, 2.7f, 4.0f)

/* What warps and biome borders are made of. */
#define TRN_NOISE_SIMPLEX 0

/* Then come the kernel; whether it reads the noise's slope; the middle of its term, which reaches 1
 * to each side; and its error term, in src/world/recipe/error_terms.h. */
#define TRN_SUMS(ROW)                                                                              \
    ROW(0, TERRAIN_SUM_FBM, fbm, trn_add_fbm, false, 0.0f, trn_fbm_error)                          \
    ROW(1, TERRAIN_SUM_RIDGED, ridged, trn_add_ridged, false, -0.25f, trn_ridged_error)            \
    ROW(2, TERRAIN_SUM_BILLOW, billow, trn_add_billow, false, 0.25f, trn_billow_error)             \
    ROW(3, TERRAIN_SUM_DAMPED, damped, trn_add_damped, true, 0.0f, trn_damped_error)

/* Then come the kernel, and its form on intervals, in src/world/bounds/intervals.c. Any filter that
 * never falls can use `rising_range`. Number 0 is no filter. */
#define TRN_FILTERS(ROW)                                                                           \
    ROW(1, TERRAIN_FILTER_SIN, sin, trn_filter_sin, sin_range)                                     \
    ROW(2, TERRAIN_FILTER_ABS, abs, trn_filter_abs, abs_range)                                     \
    ROW(3, TERRAIN_FILTER_SQRT, sqrt, trn_filter_sqrt, rising_range)                               \
    ROW(4, TERRAIN_FILTER_SIN_ABS, sin_abs, trn_filter_sin_abs, sin_abs_range)                     \
    ROW(5, TERRAIN_FILTER_TERRACE, terrace, trn_filter_terrace, terrace_range)                     \
    ROW(6, TERRAIN_FILTER_POWER, power, trn_filter_power, rising_range)

/* The bits of TRN_KINDS, which says what a recipe uses so that shaders are built without the rest.
 * Each family has room for so many numbers from its first bit on; recipe/compile.c checks that. */
#define TRN_NOISE_BITS 0
#define TRN_NOISE_ROOM 12
#define TRN_SUM_BITS 12
#define TRN_SUM_ROOM 6
#define TRN_FILTER_BITS 18
#define TRN_FILTER_ROOM 13

#endif
