/* The air around one eye: the world's daylight, with the haze, the mist and the clouds placed
 * relative to that eye. The renderer's uniforms and the CPU's queries are both made from this. */
#ifndef TRN_WORLD_SKY_AIR_H
#define TRN_WORLD_SKY_AIR_H

#include "base/dialect.h"
#include "kernels/clouds.h"
#include "world/world.h"

typedef struct trn_air {
    trn_sky sky;
    float air, aerosol; /* their extinctions of green at the eye, per metre; fog is aerosol here */
    float mist_heave;   /* metres that the mist's top rises for each unit of its noise */
    bool under_water;
} trn_air;

/* With `wet`, an eye below the world's water is under water. */
trn_air trn_air_around(const terrain_world *world, const double eye[3], bool wet);

typedef struct trn_clouds {
    float u, v;      /* the place's coordinates in their pattern */
    float rise;      /* from the place up to their base */
    float threshold; /* the pattern is cloud above this */
    float slant[2];  /* how u and v change for each metre up, along a ray to the light */
    float shadow;    /* the share of the light that a cloud takes */
} trn_clouds;

trn_clouds trn_clouds_over(const terrain_world *world, const double place[3], double time);

#endif
