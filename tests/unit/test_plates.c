/* The plates' simulation, judged by the maps that it gives. */
#include "support/testing.h"

#include "world/plates/rules.h"
#include "world/plates/simulate.h"

#include <stdio.h>

#define SMALL "plates.resolution=256;"

/* Two level plates in a map of 100 m cells. Their borders are columns 0 and 128. */
#define PAIR                                                                                       \
    SMALL "plates.size=25600; plates.warp=0; plates.roughness=0; plates.belt_width=1800;"          \
          "plate1.x=6400; plate2.x=19200;"
#define CLOSING "plate1.direction=90; plate1.speed=6; plate2.direction=-90; plate2.speed=6;"

typedef struct simulated {
    terrain_world *world;
    terrain_plate_map map;
} simulated;

static simulated simulate(const char *settings)
{
    simulated result = {.world = test_world("continents", settings)};
    assert_ok(terrain_world_plate_map(result.world, &result.map, &error));
    return result;
}

static size_t cell_at(const terrain_plate_map *map, int column, int row)
{
    const uint32_t last = map->resolution - 1;
    return ((uint32_t)row & last) * map->resolution + ((uint32_t)column & last);
}

static double elevation_at(const terrain_plate_map *map, int column, int row)
{
    return map->elevations[cell_at(map, column, row)];
}

static double column_mean(const terrain_plate_map *map, int column)
{
    double sum = 0;
    for (int row = 0; row < (int)map->resolution; row++)
        sum += elevation_at(map, column, row);
    return sum / map->resolution;
}

/* Of a map of 256 cells a side. */
typedef struct survey {
    double lowest, highest;
    double land;     /* the share above the preset's sea */
    double steepest; /* the largest step between neighbours, across the map's edges too */
    double cliffs;   /* the share of cells with a step of over 0.13, which is 45 degrees */
} survey;

static survey survey_plates(const char *settings)
{
    const simulated plates = simulate(settings);
    const terrain_height_layer *layer = &terrain_world_get_config(plates.world)->layers[0];
    survey result = {INFINITY, -INFINITY, 0, 0, 0};
    for (int i = 0; i < 256 * 256; i++) {
        const int x = i % 256, z = i / 256;
        const double here = elevation_at(&plates.map, x, z);
        result.lowest = fmin(result.lowest, here);
        result.highest = fmax(result.highest, here);
        result.land += (layer->offset + layer->amplitude * here > 0) / 65536.0;
        const double step = fmax(fabs(elevation_at(&plates.map, x + 1, z) - here),
                                 fabs(elevation_at(&plates.map, x, z + 1) - here));
        result.steepest = fmax(result.steepest, step);
        result.cliffs += (step > 0.13) / 65536.0;
    }
    terrain_world_destroy(plates.world);
    return result;
}

static uint32_t nearest_plate(const terrain_plate_map *map, double x, double z)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < map->plate_count; i++) {
        double along_x = fabs(map->plates[i].x - x), along_z = fabs(map->plates[i].z - z);
        along_x = along_x > map->size / 2 ? map->size - along_x : along_x;
        along_z = along_z > map->size / 2 ? map->size - along_z : along_z;
        if (along_x * along_x + along_z * along_z < least) {
            least = along_x * along_x + along_z * along_z;
            nearest = i;
        }
    }
    return nearest;
}

static void make_plan(const terrain_world_config *config, trn_plates_plan *plan)
{
    terrain_plate plates[TERRAIN_MAX_PLATES];
    assert_ok(trn_plates_plan_make(&config->plates, config->seed, plan, plates, &error));
}

static void check_flood(const char *settings)
{
    const simulated plates = simulate(settings);
    trn_plates_plan plan;
    make_plan(terrain_world_get_config(plates.world), &plan);
    const int side = (int)plates.map.resolution, stride = side / 256;
    const double metres = plates.map.size / 65536;
    int agreeing = 0;
    for (int i = 0; i < 256 * 256; i++) {
        const int u = i % 256 * 256, v = i / 256 * 256;
        const int x = (u + trn_plate_push(plan.pass, TRN_STREAM_WARP_X, u, v)) & 0xffff;
        const int z = (v + trn_plate_push(plan.pass, TRN_STREAM_WARP_Z, u, v)) & 0xffff;
        agreeing += plates.map.ids[cell_at(&plates.map, i % 256 * stride, i / 256 * stride)] ==
                    nearest_plate(&plates.map, x * metres, z * metres);
    }
    assert_between(agreeing / 65536.0, 0.999, 1);
    terrain_world_destroy(plates.world);
}

TEST(the_flood_agrees_with_a_search_of_every_point)
{
    check_flood(SMALL "plates.steps=0; plates.count=2;");
    check_flood(SMALL "plates.steps=0; plates.warp=0;");
    check_flood(SMALL "plates.steps=0; plates.count=256; plates.warp=1;");
    check_flood("plates.steps=0; plates.count=100; plates.resolution=1024; world.seed=5;");
}

TEST(warp_bends_a_straight_border)
{
    const simulated plates = simulate(PAIR "plates.warp=0.4; plates.steps=0;");
    int first = 256, last = 0;
    for (int row = 0; row < 256; row++) {
        int column = 64;
        while (plates.map.ids[cell_at(&plates.map, column, row)] == 0 && column < 256)
            column++;
        first = column < first ? column : first;
        last = column > last ? column : last;
    }
    assert_between(last - first, 15, 100);
    terrain_world_destroy(plates.world);
}

TEST(smoothing_softens_the_step_and_the_remap_fills_the_range)
{
#define STEP                                                                                       \
    PAIR "plate1.elevation=0.4; plate2.elevation=0.45; plates.steps=0;"                            \
         "plates.start_low=0; plates.start_high=1;"
    const survey raw = survey_plates(STEP "plates.smoothing=0;");
    const survey once = survey_plates(STEP "plates.smoothing=1;");
    const survey often = survey_plates(STEP "plates.smoothing=50;");
    assert_near(raw.steepest, 1, 0);
    assert_near(once.steepest, 0.5, 0.001);
    assert_near(often.steepest, 0.0796, 0.002); /* the middle of a binomial of 100 */
    assert_near(often.lowest, 0, 0);
    assert_near(often.highest, 1, 0);
}

TEST(plates_driven_together_raise_a_ridge_and_open_a_rift_behind)
{
    const simulated before = simulate(PAIR CLOSING "plates.steps=0;");
    const simulated after = simulate(PAIR CLOSING);
    const double level = column_mean(&before.map, 128);
    assert_between(column_mean(&after.map, 128) - level, 0.15, 1);
    assert_between(column_mean(&after.map, 0) - level, -1, -0.1);
    assert_near(column_mean(&after.map, 64), level, 0);
    assert_near(column_mean(&after.map, 192), level, 0);
    terrain_world_destroy(before.world);
    terrain_world_destroy(after.world);
}

TEST(a_collision_hands_elevation_from_the_lower_plate_to_the_higher)
{
#define UNEVEN PAIR CLOSING "plate1.elevation=1; plate2.elevation=0; plates.rifting=0;"
    const simulated still = simulate(UNEVEN "plates.uplift=0;");
    const simulated pushed = simulate(UNEVEN);
    assert_between(column_mean(&pushed.map, 124) - column_mean(&still.map, 124), 0.1, 1);
    assert_between(column_mean(&pushed.map, 135) - column_mean(&still.map, 135), -1, -0.001);
    terrain_world_destroy(still.world);
    terrain_world_destroy(pushed.world);
}

TEST(plates_moving_as_one_change_no_shape)
{
#define CONVOY                                                                                     \
    PAIR "plates.warp=0.5; plates.roughness=0.5; plate1.elevation=0.9;"                            \
         "plate1.direction=36.87; plate2.direction=36.87; plate1.speed=25; plate2.speed=25;"
    const simulated before = simulate(CONVOY "plates.steps=0;");
    const simulated after = simulate(CONVOY "plates.steps=200;"); /* 3 km east and 4 km north */
    for (int row = 0; row < 256; row++)
        for (int column = 0; column < 256; column++)
            assert_near(elevation_at(&after.map, column + 30, row - 40),
                        elevation_at(&before.map, column, row), 0);
    assert_memory_not_equal(before.map.elevations, after.map.elevations, 256 * sizeof(float));
    terrain_world_destroy(before.world);
    terrain_world_destroy(after.world);
}

TEST(ten_thousand_steps_still_give_land_sea_and_ranges)
{
    const survey late = survey_plates(SMALL "plates.steps=10000;");
    assert_between(late.lowest, 0.005, 0.2);
    assert_between(late.highest, 0.6, 0.97);
    assert_between(late.land, 0.25, 0.6);
    assert_between(late.steepest, 0.02, 0.4);
    assert_between(late.cliffs, 0, 0.01);
}

TEST(the_most_violent_settings_stay_in_range)
{
    const survey result = survey_plates(
        SMALL "plates.count=256; plates.speed=200000; plates.uplift=8; plates.rifting=8;"
              "plates.roughness=1; plates.start_low=0; plates.start_high=1; plates.warp=1;"
              "plates.belt_width=0; plates.smoothing=0;");
    assert_between(result.lowest, 0, 0.1);
    assert_between(result.highest, 0.9, 1);
}

TEST(every_resolution_gives_the_same_continents)
{
    const simulated coarse = simulate(SMALL "plates.steps=60;");
    const simulated fine = simulate("plates.resolution=2048; plates.steps=60;");
    double difference = 0, same_plate = 0, same_side = 0;
    for (int i = 0; i < 256 * 256; i++) {
        const size_t twin = cell_at(&fine.map, i % 256 * 8, i / 256 * 8);
        difference += fabsf(coarse.map.elevations[i] - fine.map.elevations[twin]);
        same_plate += coarse.map.ids[i] == fine.map.ids[twin];
        same_side += (coarse.map.elevations[i] > 0.33f) == (fine.map.elevations[twin] > 0.33f);
    }
    assert_between(difference / 65536, 0, 0.005);
    assert_between(same_plate / 65536, 0.999, 1);
    assert_between(same_side / 65536, 0.98, 1);
    terrain_world_destroy(coarse.world);
    terrain_world_destroy(fine.world);
}

TEST(equal_elevations_give_level_ground_half_way_up)
{
    const survey result = survey_plates(PAIR "plates.start_low=0; plates.start_high=1;");
    assert_near(result.lowest, 0.5, 1e-4);
    assert_near(result.highest, result.lowest, 0);
}

TEST(a_point_outside_the_map_wraps_into_it)
{
    const simulated inside = simulate(PAIR CLOSING "plate2.z=1000; plates.steps=5;");
    const simulated outside =
        simulate(PAIR CLOSING "plate2.x=-6400; plate2.z=25600001000; plates.steps=5;");
    assert_near(outside.map.plates[1].x, 19200, 0);
    assert_near(outside.map.plates[1].z, 1000, 0);
    assert_memory_equal(inside.map.ids, outside.map.ids, 65536);
    assert_memory_equal(inside.map.elevations, outside.map.elevations, 65536 * sizeof(float));
    terrain_world_destroy(inside.world);
    terrain_world_destroy(outside.world);
}

TEST(adding_steps_to_a_live_world_gives_the_same_bits_as_starting_over)
{
    simulated live = simulate(SMALL "plates.steps=31;");
    const char *const changes[] = {SMALL "plates.steps=140;", SMALL "plates.steps=20;",
                                   SMALL "plates.steps=30; plates.uplift=2;"};
    for (size_t i = 0; i < COUNT(changes); i++) {
        const simulated fresh = simulate(changes[i]);
        assert_ok(
            terrain_world_configure(live.world, terrain_world_get_config(fresh.world), &error));
        assert_ok(terrain_world_plate_map(live.world, &live.map, &error));
        assert_true(memcmp(live.map.ids, fresh.map.ids, 65536) == 0);
        for (int cell = 0; cell < 65536; cell++)
            assert_near(live.map.elevations[cell], fresh.map.elevations[cell], 0);
        terrain_world_destroy(fresh.world);
    }
    terrain_world_destroy(live.world);
}

TEST(the_preset_starts_on_land)
{
    for (int seed = 1; seed <= 12; seed++) {
        char settings[64];
        snprintf(settings, sizeof settings, SMALL "world.seed=%d;", seed);
        terrain_world *world = test_world("continents", settings);
        assert_between(terrain_world_height(world, 0, 0), 10, 1000);
        terrain_world_destroy(world);
    }
}

TEST(every_processor_gives_the_same_bits)
{
    const terrain_world_config config = test_config("continents", SMALL "plates.steps=150;");
    trn_plates_plan plan;
    make_plan(&config, &plan);
    const size_t size = trn_plates_memory_words(&plan) * sizeof(uint);
    uint *best = test_calloc(1, size), *baseline = test_malloc(size);
    const uint *heights = trn_plates_simulate(&plan, NULL, best);

    memset(baseline, 0xab, size); /* a GPU's memory starts with anything in it */
    memcpy(baseline, plan.header, sizeof plan.header);
    trn_plates_prepare(&plan, (trn_plates_runner){trn_plates_run_baseline, baseline});
    trn_plates_drift(&plan, 0, plan.steps, (trn_plates_runner){trn_plates_run_baseline, baseline});
    assert_true(memcmp(best, baseline, size) == 0);

    uint digest = 0;
    for (size_t i = 0; i < trn_plates_cells(&plan); i++)
        digest = trn_hash(digest + heights[i]);
    assert_int_equal(digest,
                     0xf0fccab7u); /* if this changes, so does every saved world with plates */
    test_free(best);
    test_free(baseline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flood_agrees_with_a_search_of_every_point),
        cmocka_unit_test(warp_bends_a_straight_border),
        cmocka_unit_test(smoothing_softens_the_step_and_the_remap_fills_the_range),
        cmocka_unit_test(plates_driven_together_raise_a_ridge_and_open_a_rift_behind),
        cmocka_unit_test(a_collision_hands_elevation_from_the_lower_plate_to_the_higher),
        cmocka_unit_test(plates_moving_as_one_change_no_shape),
        cmocka_unit_test(ten_thousand_steps_still_give_land_sea_and_ranges),
        cmocka_unit_test(the_most_violent_settings_stay_in_range),
        cmocka_unit_test(every_resolution_gives_the_same_continents),
        cmocka_unit_test(equal_elevations_give_level_ground_half_way_up),
        cmocka_unit_test(a_point_outside_the_map_wraps_into_it),
        cmocka_unit_test(adding_steps_to_a_live_world_gives_the_same_bits_as_starting_over),
        cmocka_unit_test(the_preset_starts_on_land),
        cmocka_unit_test(every_processor_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
