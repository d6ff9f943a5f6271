#include "support/testing.h"

TEST(the_default_world_has_mountains)
{
    terrain_world *world = test_world("default", "");
    double low = INFINITY, high = -INFINITY;
    for (int x = -4000; x <= 4000; x += 200) {
        for (int z = -4000; z <= 4000; z += 200) {
            low = fmin(low, terrain_world_height(world, x, z));
            high = fmax(high, terrain_world_height(world, x, z));
        }
    }
    assert_between(high - low, 300, 2000);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_world_has_mountains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
