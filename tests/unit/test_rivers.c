/* Routed rivers, followed as a leaf on them would be: through terrain_world_water alone. */
#include "support/testing.h"

#include "world/rivers/reach.h"
#include "world/rivers/rivers.h"
#include "world/water/water.h"
#include "world/world.h"

enum {
    MOST_SPRINGS = 400
};

#define FAR 1e7
#define STEP 1.2         /* metres; less than the narrowest stream's width */
#define LONGEST 100000.0 /* a leaf that floats further is going round in a circle */
#define WRINKLE 0.01     /* by which a level may rise, where it is blended between reaches */

typedef struct springs {
    double spacing;
    int count;
    double places[MOST_SPRINGS][2];
} springs;

static void visit_around(const terrain_world *world, double x, double z, double radius,
                         void (*visit)(const trn_reach *reach, void *user), void *user)
{
    const terrain_region region = {x - radius, z - radius, 2 * radius, 2 * radius};
    trn_rivers_visit(world, trn_grid_cover(terrain_world_get_config(world)->spacing, region),
                     &(trn_reach_visitor){.visit = visit, .user = user});
}

/* Only a spring gains half of its width along one reach. */
static void note_spring(const trn_reach *reach, void *user)
{
    springs *found = user;
    if (reach->widening * TRN_REACH_SEGMENTS < 0.5f * reach->half_width ||
        reach->standing[0] != TRN_NO_WATER || found->count == MOST_SPRINGS)
        return;
    found->places[found->count][0] = reach->origin_x * found->spacing + reach->x[1];
    found->places[found->count++][1] = reach->origin_z * found->spacing + reach->z[1];
}

static const springs *find_springs(const terrain_world *world, double x, double z, double radius)
{
    static springs found;
    found = (springs){.spacing = terrain_world_get_config(world)->spacing};
    visit_around(world, x, z, radius, note_spring, &found);
    return &found;
}

/* Walks from a wet place to the bank, checks that the bank holds the water, and returns how far. */
static double walk_to_bank(const terrain_world *world, double x, double z, const double way[2])
{
    terrain_water_sample water = {0};
    int steps = 0;
    while (steps < 400 &&
           terrain_world_water(world, x + 0.25 * steps * way[0], z + 0.25 * steps * way[1], &water))
        steps++;
    const double away = 0.25 * steps;

    /* Rapids fall by more than this between the last wet place and the first dry one. */
    if (steps < 400 && hypotf(water.flow[0], water.flow[1]) < 1.0 &&
        terrain_world_height(world, x + away * way[0], z + away * way[1]) < water.level - 0.1)
        FAIL("water hangs above its bank near %.0f, %.0f", x, z);
    return away;
}

/* Whether there is more water at this level nearby than any channel holds. */
static bool is_lake(const terrain_world *world, double x, double z, double level)
{
    int still = 0;
    for (int row = -12; row <= 12; row++) {
        for (int column = -12; column <= 12; column++) {
            terrain_water_sample water;
            still += terrain_world_water(world, x + 20.0 * column, z + 20.0 * row, &water) &&
                     fabs(water.level - level) < WRINKLE && water.flow[0] == 0 &&
                     water.flow[1] == 0;
        }
    }
    return still >= 8;
}

typedef struct journeys {
    int count, to_the_sea;
    double longest;
    double first_widths, last_widths; /* summed over those of more than 3 km */
} journeys;

static void follow(const terrain_world *world, const double spring[2], journeys *all)
{
    double x = spring[0], z = spring[1], lowest = INFINITY, length = 0, first = 0, last = 0;
    terrain_water_sample water;
    for (int step = 0;; step++) {
        if (!terrain_world_water(world, x, z, &water))
            FAIL("a river dries up at %.0f, %.0f", x, z);
        if (water.level > lowest + WRINKLE || length > LONGEST)
            FAIL("a river runs uphill or in a circle at %.0f, %.0f", x, z);
        lowest = fmin(lowest, water.level);
        const double speed = hypotf(water.flow[0], water.flow[1]);
        if (speed < 0.02)
            break;
        const double way[2] = {water.flow[0] / speed, water.flow[1] / speed};
        if (step % 200 == 0) {
            const double width = walk_to_bank(world, x, z, (double[]){-way[1], way[0]}) +
                                 walk_to_bank(world, x, z, (double[]){way[1], -way[0]});
            first = step ? first : width;
            last = width < 50 ? width : last;
        }
        x += STEP * way[0];
        z += STEP * way[1];
        length += STEP;
    }
    const terrain_water_config *sea = &terrain_world_get_config(world)->water;
    const bool in_the_sea = sea->enabled && fabs(water.level - sea->level) < WRINKLE;
    if (!in_the_sea && !is_lake(world, x, z, water.level))
        FAIL("a river ends in no lake at %.0f, %.0f", x, z);
    all->count++;
    all->to_the_sea += in_the_sea;
    all->longest = fmax(all->longest, length);
    all->first_widths += length > 3000 ? first : 0;
    all->last_widths += length > 3000 ? last : 0;
}

/* Destroys the world. */
static void follow_all(terrain_world *world, double x, double z, double radius, journeys *all)
{
    const springs *found = find_springs(world, x, z, radius);
    for (int i = 0; i < found->count; i++)
        follow(world, found->places[i], all);
    terrain_world_destroy(world);
}

TEST(hundreds_of_rivers_run_downhill_to_a_lake_or_the_sea)
{
    journeys all = {0};
    follow_all(test_world("highlands", ""), 0, 0, 5000, &all);
    follow_all(test_world("highlands", "world.seed=2;"), FAR, -FAR, 5000, &all);
    follow_all(test_world("lakeland", "world.seed=3;"), -FAR, FAR, 5000, &all);
    follow_all(test_world("alps", "world.seed=4; rivers.enabled=true;"), FAR, FAR, 5000, &all);
    follow_all(test_world("default", "world.seed=5; rivers.enabled=true;"), 0, -FAR, 5000, &all);
    follow_all(test_world("islands", "rivers.enabled=true; rivers.catchment=0.15;"), -FAR, 0, 8000,
               &all);
    print_message("%d rivers, %d to the sea, the longest %.0f m\n", all.count, all.to_the_sea,
                  all.longest);
    assert_between(all.count, 250, 2000);
    assert_between(all.to_the_sea, 10, all.count - 100);
    assert_between(all.longest, 10000, LONGEST);
    assert_between(all.last_widths / all.first_widths, 4, 20);
}

TEST(rivers_drain_plates_and_heightmaps)
{
    journeys all = {0};
    follow_all(test_world("continents", "rivers.enabled=true;"), 0, 0, 4000, &all);
    assert_between(all.count, 10, 200);

    /* An island with spurs, and a sea that is stored as exactly 0. */
    enum {
        SIDE = 129
    };
    static float metres[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const double x = column - SIDE / 2.0, z = row - SIDE / 2.0, out = hypot(x, z);
            metres[row][column] = (float)fmax(300 - out * (6 + 0.7 * sin(7 * atan2(z, x))), 0);
        }
    }
    terrain_world_config config = test_config(
        "hills", "world.layer_count=1; layer1.source=heightmap; layer1.amplitude=1;"
                 "layer1.format=r32; layer1.columns=129; layer1.spacing=60; water.enabled=true;"
                 "rivers.enabled=true; rivers.catchment=0.3;");
    config.layers[0].heightmap.data = metres;
    config.layers[0].heightmap.data_size = sizeof metres;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    all = (journeys){0};
    follow_all(world, 0, 0, 3500, &all);
    assert_between(all.count, 7, 100);
    assert_int_equal(all.to_the_sea, all.count);
}

static void count_headings(const trn_reach *reach, void *user)
{
    for (int i = 0; i < TRN_REACH_SEGMENTS; i++) {
        const double turns =
            atan2f(reach->z[i + 1] - reach->z[i], reach->x[i + 1] - reach->x[i]) / (2 * TRN_PI);
        ((double *)user)[(int)((turns + 1) * 24 + 0.5) % 6]++;
    }
}

TEST(rivers_favour_no_direction_of_the_lattice)
{
    terrain_world *world = test_world("default", "rivers.enabled=true;");
    double counts[6] = {0}, total = 0; /* by 15 degrees from an axis */
    visit_around(world, 0, 0, 18000, count_headings, counts);
    for (size_t i = 0; i < COUNT(counts); i++)
        total += counts[i];
    assert_true(total > 20000);
    for (size_t i = 0; i < COUNT(counts); i++)
        assert_near(6 * counts[i] / total, 1, 0.12);
    terrain_world_destroy(world);
}

/* Sums answers beside every spring of a list, from its `first` on and round again. */
typedef struct sounding {
    const terrain_world *world;
    const springs *places;
    int first;
    double answers[MOST_SPRINGS];
} sounding;

static void sound(sounding *own)
{
    for (int turn = 0; turn < own->places->count; turn++) {
        const int i = (own->first + turn) % own->places->count;
        const double *place = own->places->places[i];
        terrain_water_sample water = {0};
        terrain_world_water(own->world, place[0], place[1], &water);
        own->answers[i] = water.level + water.depth + water.flow[0] + water.flow[1] +
                          terrain_world_height(own->world, place[0] + 20, place[1]);
    }
}

TEST(answers_are_the_same_from_any_side_and_after_any_journey)
{
    terrain_world *world = test_world("alps", "rivers.enabled=true;");
    static sounding first, second;
    first = (sounding){.world = world, .places = find_springs(world, FAR, 0, 6000)};
    sound(&first);
    terrain_world_destroy(world);

    /* This journey fills the cache twice over, and wraps round the window of nodes. */
    test_heap heap = {0};
    world = test_world_on(&heap, "alps", "rivers.enabled=true;");
    const size_t calls = heap.calls;
    assert_between((double)heap.bytes, 1e6, 10e6);
    for (int round = 0; round < 2; round++) {
        second = (sounding){world, first.places, first.places->count / (2 + round), {0}};
        sound(&second);
        assert_memory_equal(first.answers, second.answers, sizeof first.answers);
        for (int i = 260; round == 0 && i > 0; i--)
            terrain_world_height(world, FAR + 3900.0 * i, 4000.0 * (i % 3));
    }
    assert_int_equal(heap.calls, calls);
    terrain_world_destroy(world);
}

/* The carver skips what no vertex of a block needs, and is built for each instruction set. */
TEST(a_texel_does_not_depend_on_its_block_or_the_instruction_set)
{
    terrain_world *world = test_world("lakeland", "water.lake_count=1; lake1.radius=300;"
                                                  "lake1.z=600; lake1.level=190;");
    const springs *sources = find_springs(world, 0, 0, 1500);
    uint32_t seed = 1;
    int touched = 0;
    for (int trial = 0; trial < 1000; trial++) {
        trn_block block = {.count = 64, .level = trial % 9};
        const double *near = sources->places[trial % sources->count];
        const int32_t x = (int32_t)((near[0] + test_random(&seed, -300, 300)) / sources->spacing);
        const int32_t z = (int32_t)((near[1] + test_random(&seed, -300, 300)) / sources->spacing);
        for (int i = 0; i < block.count; i++) {
            block.x[i] = x + (i % 8 << block.level);
            block.z[i] = z + (i / 8 << block.level);
        }
        trn_water_texel together[TRN_BLOCK_SIZE], alone;
        world->evaluator = trn_evaluator_best();
        trn_rivers_texels(world, &block, together);
        world->evaluator = &trn_evaluator_baseline;
        for (int i = 0; i < block.count; i++) {
            trn_rivers_texels(world, &(trn_block){1, block.level, {block.x[i]}, {block.z[i]}},
                              &alone);
            assert_memory_equal(&alone, &together[i], sizeof alone);
            touched += alone.floor != TRN_NO_WATER;
        }
    }
    assert_between(touched, 20000, 60000);
    terrain_world_destroy(world);
}

static float count_height(double x, double z, void *user)
{
    (void)x, (void)z;
    ++*(int *)user;
    return 0;
}

TEST(routing_comes_in_small_pieces_and_is_kept)
{
    int heights = 0;
    terrain_world_config config = test_config("highlands", "");
    config.height_hook = (terrain_height_hook){.function = count_height, .user = &heights};
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    int turns = 0;
    for (bool ready = false; !ready; turns++) {
        heights = 0;
        ready = trn_rivers_prepare(world, (trn_rect){40000, 40000, 40000, 40000}, 0);
        assert_between(heights, 0, 800);
    }
    assert_between(turns, 20, 400);

    config.wind.speed += 1;
    assert_ok(terrain_world_configure(world, &config, &error));
    heights = 0;
    terrain_world_height(world, 20000, 20000);
    assert_between(heights, 1, 3);
    terrain_world_destroy(world);
}

typedef struct fills {
    const terrain_world *land; /* the same without rivers */
    int points, raised;
} fills;

static void count_raised(const trn_reach *reach, void *user)
{
    fills *found = user;
    const double spacing = trn_spacing(found->land);
    for (int i = 0; i < TRN_REACH_SEGMENTS; i++) {
        if (trn_reach_stands_at(reach, i))
            continue;
        found->points++;
        found->raised +=
            reach->level[i] > 2 + terrain_world_height(found->land,
                                                       reach->origin_x * spacing + reach->x[i],
                                                       reach->origin_z * spacing + reach->z[i]);
    }
}

/* The share of the rivers' length at which the water is over 2 m above the land that was there. */
static double share_raised(const char *preset, const char *settings)
{
    terrain_world_config config = test_config(preset, settings);
    terrain_world *world, *land;
    assert_ok(terrain_world_create(&config, &world, &error));
    config.rivers.enabled = false;
    assert_ok(terrain_world_create(&config, &land, &error));
    fills found = {.land = land};
    visit_around(world, 0, 0, 8000, count_raised, &found);
    terrain_world_destroy(world);
    terrain_world_destroy(land);
    assert_true(found.points > 1000);
    print_message("%s: %d of %d points are raised\n", preset, found.raised, found.points);
    return (double)found.raised / found.points;
}

/* A river cannot climb, so it still has to be banked across a hollow between two nodes. */
TEST(rivers_lie_in_the_land_and_not_on_dykes)
{
    assert_between(share_raised("highlands", ""), 0, 0.02);
    assert_between(share_raised("lakeland", ""), 0, 0.005);
    assert_between(share_raised("mesas", ""), 0, 0.05);

    /* Deep gullies that are narrower than the lattice's cells. */
    assert_between(share_raised("alps", "erosion.enabled=true; erosion.wavelength=240;"
                                        "erosion.strength=0.7; rivers.enabled=true;"
                                        "rivers.catchment=1.5;"),
                   0, 0.05);
}

TEST(a_level_draws_no_water_above_its_ceiling)
{
    terrain_world *world = test_world("lakeland", "");
    const springs *found = find_springs(world, 0, 0, 3000);
    uint32_t seed = 1;
    int wet = 0, skipped = 0;
    for (int trial = 0; trial < 6000; trial++) {
        trn_block block = {.count = 64, .level = trial % 8};
        const double *near = found->places[trial % found->count];
        const double spread = trial % 3 ? 30 : 1500;
        const int32_t x =
            (int32_t)((near[0] + test_random(&seed, -spread, spread)) / found->spacing);
        const int32_t z =
            (int32_t)((near[1] + test_random(&seed, -spread, spread)) / found->spacing);
        for (int i = 0; i < block.count; i++) {
            block.x[i] = ((x >> block.level) + i % 8) * (1 << block.level);
            block.z[i] = ((z >> block.level) + i / 8) * (1 << block.level);
        }
        const float ceiling = trn_world_drawn_water_ceiling(
            world, (trn_rect){block.x[0], block.z[0], block.x[63], block.z[63]}, block.level);
        float heights[TRN_BLOCK_SIZE];
        trn_water waters[TRN_BLOCK_SIZE];
        trn_world_waters(world, &block, waters);
        trn_world_heights(world, &block, heights);
        for (int i = 0; i < 64; i++) {
            wet += waters[i].level > heights[i];
            skipped += heights[i] > ceiling;
            assert_true(waters[i].level <= heights[i] || waters[i].level <= ceiling + 1e-3f);
        }
    }
    assert_true(wet > 1000 && skipped > 6000 * 32);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hundreds_of_rivers_run_downhill_to_a_lake_or_the_sea),
        cmocka_unit_test(rivers_drain_plates_and_heightmaps),
        cmocka_unit_test(rivers_favour_no_direction_of_the_lattice),
        cmocka_unit_test(answers_are_the_same_from_any_side_and_after_any_journey),
        cmocka_unit_test(a_texel_does_not_depend_on_its_block_or_the_instruction_set),
        cmocka_unit_test(routing_comes_in_small_pieces_and_is_kept),
        cmocka_unit_test(rivers_lie_in_the_land_and_not_on_dykes),
        cmocka_unit_test(a_level_draws_no_water_above_its_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
