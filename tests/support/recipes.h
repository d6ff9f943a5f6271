/* Numbered recipes, drawn from the table of settings with the ends of each range included. */
#ifndef TESTS_SUPPORT_RECIPES_H
#define TESTS_SUPPORT_RECIPES_H

#include "support/testing.h"

/* How many to try: $TERRAIN_TEST_RECIPES, or else `usual`. */
uint32_t test_recipe_count(uint32_t usual);

/* Always valid. Its plates are small and quick, and its heightmaps those of test_supply_maps. */
terrain_world *test_random_world(uint32_t number);

/* Draws the numbers of a random world's recipe again. It keeps the kinds, so that shaders stay. */
void test_vary_recipe(terrain_world *world, uint32_t seed);

/* Gives each heightmap layer the same 33 x 17 random levels, from memory. It suits
 * terrain_load_options.adjust. */
terrain_result test_supply_maps(terrain_world_config *config, void *user, terrain_error *error);

#endif
