/* The air around one eye: the world's daylight, with the haze, the mist and the clouds placed
 * relative to that eye. The renderer's uniforms and the CPU's queries are both made from this. */
#ifndef TRN_WORLD_SKY_AIR_H
#define TRN_WORLD_SKY_AIR_H

#include "base/dialect.h"
#include "kernels/clouds.h"
#include "world/sky/valleys.h"

typedef struct trn_air {
    trn_sky sky;
    float air, aerosol; /* their extinctions of green at sea level, per metre, fog included */
    trn_rgb tint;       /* each channel's optical depth in that haze, as a multiple of green's */
    float mist_heave;   /* metres that the mist's top rises for each unit of its noise */
} trn_air;

/* Without mist or water. */
trn_air trn_air_around(const terrain_world *world, const double eye[3]);

/* One of these may be added: the world's mist, if it has any, or water for an eye `depth` below its
 * surface. */
void trn_air_add_mist(const terrain_world *world, double height, trn_valleys valleys, trn_air *air);
void trn_air_add_water(const terrain_world *world, float depth, trn_air *air);

bool trn_is_under_water(const terrain_world *world, const double place[3], float *depth);

/* The share of the daylight that passes `depth` metres of water, which may be 0. */
trn_rgb trn_past_water(const terrain_world *world, float depth);

typedef struct trn_clouds {
    float u, v;      /* the place's coordinates in their pattern, modulo TRN_BANK_SCALE */
    float rise;      /* from the place up to their base */
    float threshold; /* the pattern is cloud above this */
    float slant[2];  /* how u and v change for each metre up, along a ray to the light */
    float shadow;    /* the share of the light that a cloud takes */
} trn_clouds;

float trn_cloud_rise(const terrain_world *world, const double place[3]);
trn_clouds trn_clouds_over(const terrain_world *world, const double place[3], double time);

#endif
