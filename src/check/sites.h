/* Finds places in a game's world where there is something to check: grass, water, firm ground. The
 * search depends on the world alone, so that two devices' reports can be compared. */
#ifndef TRN_CHECK_SITES_H
#define TRN_CHECK_SITES_H

#include <terrain/world.h>

typedef struct trn_site {
    double x, z;
} trn_site;

typedef bool (*trn_site_test)(const terrain_world *world, double x, double z);

/* Moves `site` to a place within 8 km that passes `test`, preferring near ones. */
bool trn_site_find(const terrain_world *world, trn_site_test test, trn_site *site);

/* Whole ground that is no cliff, whether dry or not. */
bool trn_site_is_gentle(const terrain_world *world, double x, double z);

/* Gentle, with grass on it and on all sides. */
bool trn_site_is_meadow(const terrain_world *world, double x, double z);

/* Water too deep to be a shore. */
bool trn_site_is_water(const terrain_world *world, double x, double z);

/* The higher of the ground and the water; 0 where the world has no answer. */
double trn_site_floor(const terrain_world *world, double x, double z);

#endif
