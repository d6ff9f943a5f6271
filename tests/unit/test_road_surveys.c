/* The edits as coarse levels draw them. tests/gl/test_distant_edits.c looks at the picture. */
#include "support/testing.h"

#include "world/edits/distant.h"
#include "world/world.h"

static bool never(void *pauses)
{
    ++*(int *)pauses;
    return false;
}

TEST(a_survey_that_pauses_after_every_cell_gives_the_same_texels)
{
    terrain_world *world = test_world("alps", "");
    for (int i = -1; i <= 1; i++) {
        terrain_path path = terrain_path_defaults();
        path.points = (double[]){-100, 60.0 * i, 100, -60.0 * i};
        path.point_count = 2;
        assert_ok(terrain_world_add_path(world, &path, NULL, &error));
    }
    trn_distant_notes notes = {0};
    for (int level = 1; level <= 5; level++) {
        trn_block block = {.count = TRN_NOTED_VERTICES, .level = level};
        for (int i = 0; i < block.count; i++) {
            block.x[i] = (i % 8 - 4) * (1 << level);
            block.z[i] = i / 8 << level;
        }
        trn_edit_texel whole[TRN_BLOCK_SIZE], pieced[TRN_BLOCK_SIZE];
        trn_distant_texels(world, &block, whole);
        int pauses = 0, calls = 1;
        while (!trn_distant_resume(world, &block, &notes, never, &pauses, pieced))
            calls++;
        assert_between(calls, 9, 28);
        assert_between(pauses, calls - 1, calls);
        assert_memory_equal(whole, pieced, TRN_NOTED_VERTICES * sizeof *whole);
    }
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survey_that_pauses_after_every_cell_gives_the_same_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
