/* A small world that uses every part at once, and a player who changes it at random. */
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "support/testing.h"

/* Eroded hills with brooks, a lake and a river of the game's own, a wood with boulders, a material,
 * three maps and bad weather, all within 100 m of the origin; then changed by `settings`. The maps
 * come from memory, under the name "map.png". */
terrain_world_config test_busy_config(const char *settings);

typedef enum test_move {
    TEST_MOVE_SHAPE,
    TEST_MOVE_PATH,
    TEST_MOVE_FELL,
    TEST_MOVE_PLANT,
    TEST_MOVE_UNDO, /* any edit, not only the latest */
    TEST_MOVE_LAKE,
    TEST_MOVE_WEATHER,
    TEST_MOVES
} test_move;

/* Makes one change to a busy world, within `reach` of (x, z). The same seed and world give the same
 * change. With nothing to fell or undo, it does nothing. */
terrain_result test_play(terrain_world *world, test_move move, uint32_t seed, double x, double z,
                         double reach, terrain_error *error);

#endif
