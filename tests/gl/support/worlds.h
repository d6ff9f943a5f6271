/* Worlds and places that several tests share. They change the "hills" preset, so that they stay as
 * they are when the default world is tuned. */
#ifndef TESTS_GL_SUPPORT_WORLDS_H
#define TESTS_GL_SUPPORT_WORLDS_H

#include "gl/support/scene.h"

#define STILL_AIR "wind.speed=0; sky.clouds=0;"

#define ONE_GRASS "world.grass_count=1; grass1.dryness_min=0; grass1.dryness_max=1;"

/* Level at a height of 0. */
#define PLAIN "world.layer_count=1; layer1.amplitude=0;" ONE_GRASS STILL_AIR

/* Slopes of 45 degrees and more are common. */
#define RUGGED                                                                                     \
    "world.layer_count=1; layer1.wavelength=400; layer1.amplitude=110; layer1.octaves=8;"          \
    "layer1.persistence=0.45;" ONE_GRASS STILL_AIR

/* Hills with grass and lakes. */
#define LAKESIDE "layer1.amplitude=9; water.enabled=true; water.level=-1;"

typedef struct place {
    double x, z;
    const char *seed; /* as a setting */
} place;

/* The origin, and two corners 10,000 km out with the largest seed. */
extern const place places[3];

/* Every layer at low quality, with small shadows, through spy.h's loader, which this restarts. */
terrain_renderer_config lakeside_config(void);

/* LAKESIDE from 6 m up, with ground, grass, water and sky in a 64 x 48 picture. */
scene lakeside_open(terrain_renderer_config config);

/* The highest (`sign` 1) or lowest (-1) of 41 x 41 points within `reach` of a place. */
point find_extreme(const terrain_world *world, place around, double reach, int sign);

/* The ground's slope in degrees. */
double slope_at(const terrain_world *world, double x, double z);

/* Adds a disc that raises, lowers, cuts or mows, and returns its ID. */
uint32_t add_disc(terrain_world *world, terrain_edit_kind kind, double x, double z, float radius,
                  float falloff, float height);

#endif
