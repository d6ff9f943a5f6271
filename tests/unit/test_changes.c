/* The log by which renderers, collider caches and games follow a world. */
#include "support/testing.h"

#include "world/world.h"

enum {
    REMEMBERED = 16000 /* as docs/limits.md says */
};

static void dig(terrain_world *world, double x, double z)
{
    const terrain_edit edit = {
        .kind = TERRAIN_EDIT_LOWER, .x = x, .z = z, .radius = 1, .height = 1, .strength = 1};
    assert_ok(terrain_world_add_edit(world, &edit, NULL, &error));
}

/* On every side of the origin, from 5 km out. */
static void dig_far_away(terrain_world *world, int count)
{
    uint32_t seed = 1;
    for (int i = 0; i < count; i++) {
        const double angle = test_random(&seed, 0, 7), distance = test_random(&seed, 5e3, 1e5);
        dig(world, distance * cos(angle), distance * sin(angle));
    }
}

static bool is_everywhere(const terrain_world *world, uint64_t since)
{
    terrain_change all;
    assert_int_equal(terrain_world_changes(world, since, &all, 1), 1);
    return all.region.width > 1e9;
}

TEST(each_change_is_listed_until_it_is_forgotten)
{
    static terrain_change listed[REMEMBERED];
    terrain_world *world = test_world("hills", "");
    for (int i = 0; i < REMEMBERED + 1000; i++)
        dig(world, 10.0 * i, 0);
    const terrain_world *snapshot;
    assert_ok(terrain_snapshot_create(world, &snapshot, &error));
    dig_far_away(world, 1000);
    terrain_world_destroy(world);

    const uint64_t now = terrain_world_revision(snapshot);
    assert_int_equal(terrain_world_changes(snapshot, now - REMEMBERED, listed, REMEMBERED),
                     REMEMBERED);
    for (int i = 0; i < REMEMBERED; i++)
        assert_near(listed[i].region.x + listed[i].region.width / 2, 10.0 * (i + 1000), 0);
    assert_int_equal(terrain_world_changes(snapshot, now - 10, listed, 3), 3);
    assert_near(listed[2].region.width, 70 + listed[0].region.width, 0);
    assert_true(is_everywhere(snapshot, 1));
    assert_true(is_everywhere(snapshot, now + 1));
    assert_true(is_everywhere(snapshot, UINT64_MAX));
    terrain_snapshot_destroy(snapshot);
}

TEST(a_page_that_finds_no_memory_is_a_change_of_everywhere)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "hills", "");
    heap.fail_at = heap.calls + 1;
    for (int i = 0; i < 3 * TRN_CHANGES_PER_PAGE; i++)
        trn_world_record_change(world, (trn_change){TRN_CHANGE_COVER, {0, 0, 1, 1}});
    assert_true(is_everywhere(world, 1));
    assert_false(is_everywhere(world, TRN_CHANGES_PER_PAGE));
    terrain_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

TEST(gathering_loses_no_change_and_brings_none_near_the_eye)
{
    terrain_world *world = test_world("hills", "");
    dig_far_away(world, 5000);
    dig(world, 20, 0);
    dig_far_away(world, 5000);
    trn_change list[TRN_GATHERED_CHANGES];
    const size_t count = trn_changes_gather(&world->changes, 1, (trn_grid_point){0}, list);
    uint64_t since = 1;
    for (trn_change change; trn_changes_next(&world->changes, &since, &change);) {
        bool covered = false;
        for (size_t i = 0; i < count; i++)
            covered |= list[i].kind == change.kind && trn_rect_contains(list[i].rect, change.rect);
        assert_true(covered);
    }
    for (size_t i = 0; i < count; i++)
        if (trn_rects_overlap(list[i].rect, (trn_rect){-7000, -7000, 7000, 7000}))
            assert_true(trn_rect_contains((trn_rect){38, -2, 42, 2}, list[i].rect));
    terrain_world_destroy(world);
}

TEST(ten_thousand_edits_elsewhere_refill_no_collider)
{
    terrain_world *world = test_world("hills", "");
    const terrain_collider_cache_config config = terrain_collider_cache_defaults();
    const terrain_body body = {.radius = 40};
    terrain_collider_cache *cache;
    assert_ok(terrain_collider_cache_create(&config, &cache, &error));
    assert_ok(terrain_collider_cache_update(cache, world, &body, 1, &error));
    dig(world, 16, -16);
    dig_far_away(world, 10000);
    assert_ok(terrain_collider_cache_update(cache, world, &body, 1, &error));
    size_t count;
    const terrain_collider_event *events = terrain_collider_cache_events(cache, &count);
    assert_int_equal(count, 1);
    assert_true(events->chunk.x == 0 && events->chunk.z == -1);
    terrain_collider_cache_destroy(cache);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_change_is_listed_until_it_is_forgotten),
        cmocka_unit_test(a_page_that_finds_no_memory_is_a_change_of_everywhere),
        cmocka_unit_test(gathering_loses_no_change_and_brings_none_near_the_eye),
        cmocka_unit_test(ten_thousand_edits_elsewhere_refill_no_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
