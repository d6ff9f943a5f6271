/* Rivers and lakes as they are drawn, against terrain_world_water. */
#include "gl/support/worlds.h"

#define LAND_AND_WATER (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_WATER)

/* On a plain: a lake around the origin, and a river 8 m wide that flows into it along +x. */
#define LAKE "water.lake_count=1; lake1.radius=60; lake1.level=-2;"
#define RIVER "water.course_count=2; course1.x=-3000; course2.x=0;"

static scene open_water(const char *preset, const char *settings, terrain_quality quality,
                        terrain_height_mode mode)
{
    terrain_renderer_config config = scene_config(quality, LAND_AND_WATER);
    config.height_mode = mode;
    config.chunk_budget = 64;
    config.view_distance = 3000;
    return scene_open(test_world(preset, settings), config, 96, 64);
}

/* Pixels that the query calls wet or dry, and those of them that the water changed. */
typedef struct tally {
    int wet, wet_drawn, dry, dry_drawn;
    double worst_level;
} tally;

static bool is_water_within(const terrain_world *world, point at, double radius)
{
    terrain_water_sample water;
    for (int row = -4; row <= 4; row++)
        for (int column = -4; column <= 4; column++)
            if (terrain_world_water(world, at.x + column * radius / 4, at.z + row * radius / 4,
                                    &water))
                return true;
    return false;
}

/* From straight above. Pixels within `margin` of a shore are not counted as dry. */
static tally count_water(scene *stage, double margin)
{
    picture *full = scene_shoot(stage), *bare = scene_draw(stage, TERRAIN_LAYER_GROUND);
    tally sum = {0};
    for (int i = 0; i < full->count; i++) {
        const point at = camera_unproject(&stage->camera, full, i);
        const bool drawn = pixel_difference(&full->pixels[i], &bare->pixels[i]) > 0.015;
        terrain_water_sample water = {0};
        if (terrain_world_water(stage->world, at.x, at.z, &water) && water.depth > 0.4f) {
            sum.wet++;
            sum.wet_drawn += drawn;
            sum.worst_level = fmax(sum.worst_level, fabs(at.y - water.level));
        } else if (!is_water_within(stage->world, at, margin)) {
            sum.dry++;
            sum.dry_drawn += drawn;
        }
    }
    free(full);
    free(bare);
    return sum;
}

static void near_water_lies_where_the_query_says(void)
{
    for (int mode = 0; mode < HEIGHT_MODES; mode++) {
        scene stage = open_water("hills",
                                 PLAIN "water.course_count=2; course1.x=9999800;"
                                       "course2.x=10000200;",
                                 TERRAIN_QUALITY_LOW, (terrain_height_mode)mode);
        stage.config.view_distance = 100;
        scene_configure(&stage);
        stage.camera = camera_standing(stage.world, FAR_OUT, 0, 14, 0, -90);
        stage.camera.near = 5;
        const tally sum = count_water(&stage, 0.5);
        assert_true(sum.wet > 1000 && sum.dry > 1000);
        assert_between(sum.wet_drawn, 0.97 * sum.wet, sum.wet);
        assert_int_equal(sum.dry_drawn, 0);
        assert_between(sum.worst_level, 0, 0.01);
        scene_close(&stage);
    }
}

/* Here a cell of the ground is several times as wide as any river. */
static void rivers_and_lakes_show_from_the_air(void)
{
    scene stage = open_water("hills",
                             "world.layer_count=1; layer1.wavelength=3000; layer1.amplitude=60;"
                             "rivers.enabled=true; rivers.catchment=0.2; rivers.width=8;" STILL_AIR,
                             TERRAIN_QUALITY_LOW, TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_standing(stage.world, 0, 0, 1200, 0, -90);
    const tally sum = count_water(&stage, 25);
    assert_true(sum.wet > 40);
    assert_between(sum.wet_drawn, 0.9 * sum.wet, sum.wet);
    assert_between(sum.dry_drawn, 0, 0.02 * sum.dry);
    scene_close(&stage);
}

#define WOODED "world.object_count=1; woods.coverage=1; object1.density=600;"

/* The most that the water changes any pixel in the middle column. */
static double boldest_water(scene *stage)
{
    picture *full = scene_shoot(stage), *bare = scene_draw(stage, TERRAIN_LAYER_GROUND);
    double most = 0;
    for (int y = 0; y < full->height; y++)
        most = fmax(most, pixel_difference(picture_at(full, 48, y), picture_at(bare, 48, y)));
    free(full);
    free(bare);
    return most;
}

static void a_far_stream_is_lost_in_a_wood(void)
{
    scene stage = open_water("hills", PLAIN RIVER "course1.width=3; course2.width=3;",
                             TERRAIN_QUALITY_LOW, TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_standing(stage.world, -1500, 1400, 500, 0, -19.7);
    stage.camera.field_of_view = 6;
    stage.camera.focuses_on_eye = true;
    const double in_the_open = boldest_water(&stage);
    scene_change_world(&stage, WOODED);
    assert_between(in_the_open, 0.05, 1);
    assert_between(boldest_water(&stage), 0, 0.4 * in_the_open);
    scene_close(&stage);
}

static void a_lake_can_be_placed_and_taken_away(void)
{
    scene stage = open_water("hills", PLAIN, TERRAIN_QUALITY_LOW, TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_standing(stage.world, 0, 0, 150, 0, -90);
    picture *before = scene_shoot(&stage);
    scene_change_world(&stage, LAKE);
    const tally sum = count_water(&stage, 6);
    assert_true(sum.wet > 500 && sum.dry > 500);
    assert_between(sum.wet_drawn, 0.97 * sum.wet, sum.wet);
    assert_int_equal(sum.dry_drawn, 0);
    scene_change_world(&stage, "water.lake_count=0;");
    picture *after = scene_shoot(&stage);
    assert_between(picture_changed_share(before, after, 0.02), 0, 0.001);
    free(before);
    free(after);
    scene_close(&stage);
}

/* How unlike two pictures are once the second is moved left by `shift` pixels. */
static double mismatch(const picture *first, const picture *second, int shift)
{
    double sum = 0;
    for (int y = 16; y < first->height - 16; y++)
        for (int x = 8; x < first->width - 8; x++)
            sum += pixel_difference(picture_at(first, x, y), picture_at(second, x + shift, y));
    return sum;
}

static void ripples_are_carried_at_the_speed_of_the_flow(void)
{
    for (int quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_MEDIUM; quality++) {
        scene stage = open_water("hills", PLAIN RIVER "water.clarity=0.1; sky.sun_elevation=30;",
                                 (terrain_quality)quality, TERRAIN_HEIGHT_CACHED);
        stage.config.view_distance = 100;
        scene_configure(&stage);
        terrain_water_sample water;
        assert_true(terrain_world_water(stage.world, -1000, 0, &water));
        const double pixel_size = 0.015;
        stage.camera = camera_overhead(stage.world, -1000, 0, 5, 64 * pixel_size);
        picture *first = scene_shoot(&stage);
        stage.view.time += 3 * pixel_size / water.flow[0];
        picture *second = scene_shoot(&stage);
        assert_true(mismatch(first, second, 3) < 0.75 * mismatch(first, second, 0));
        assert_true(mismatch(first, second, 3) < mismatch(first, second, 6));
        free(first);
        free(second);
        scene_close(&stage);
    }
}

/* A hill stands beyond the lake, straight ahead, from the level horizon up. */
static void mirror_a_hill(terrain_quality quality, double pixels_off)
{
    scene stage = open_water("hills", PLAIN LAKE "lake1.radius=200; lake1.level=-0.5;", quality,
                             TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_standing(stage.world, 0, 0, 6, 0, 0);
    picture *before = scene_shoot(&stage);
    add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -600, 60, 140, 120);
    picture *after = scene_shoot(&stage);
    int top = 32, bottom = 30;
    while (top < 63 && picture_covers(after, top * 96 + 48))
        top++;
    while (bottom > 0 &&
           pixel_difference(picture_at(before, 48, bottom), picture_at(after, 48, bottom)) > 0.04)
        bottom--;
    assert_between(top - 32, 8, 24);
    assert_near(31 - bottom, top - 32, pixels_off);
    assert_near(pixel_difference(picture_at(before, 4, 27), picture_at(after, 4, 27)), 0, 0.01);
    free(before);
    free(after);
    scene_close(&stage);
}

static void still_water_mirrors_a_hill(void)
{
    mirror_a_hill(TERRAIN_QUALITY_MEDIUM, 2);
    mirror_a_hill(TERRAIN_QUALITY_LOW, 3);
}

/* From one shore, the water in the middle of the picture mirrors what stands 14 m high on the
 * other. */
static void baked_water_is_darker_below_a_wood(void)
{
    scene stage = open_water("hills", PLAIN LAKE "lake1.level=-0.5;", TERRAIN_QUALITY_LOW,
                             TERRAIN_HEIGHT_CACHED);
    stage.config.layers |= TERRAIN_LAYER_OBJECTS;
    stage.config.view_distance = 500;
    scene_configure(&stage);
    stage.camera = camera_standing(stage.world, 0, 80, 6, 0, -8);
    picture *open = scene_shoot(&stage);
    scene_change_world(&stage, WOODED);
    scene_settle(&stage);
    picture *wooded = scene_draw(&stage, LAND_AND_WATER);
    assert_between(pixel_brightness(picture_at(wooded, 48, 32)), 0.02,
                   0.95 * pixel_brightness(picture_at(open, 48, 32)));
    free(open);
    free(wooded);
    scene_close(&stage);
}

/* Most updates of a moving view renew only some of the mirror, and a still one renews it all. */
static void the_mirror_keeps_up_with_a_view_that_turns_walks_and_leaps(void)
{
    scene stage = open_water("hills", PLAIN LAKE "lake1.radius=200; lake1.level=-0.5;",
                             TERRAIN_QUALITY_MEDIUM, TERRAIN_HEIGHT_CACHED);
    add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -600, 60, 140, 120);
    static const struct {
        double x;
        int updates;
    } moves[] = {{0, 1}, {0.2, 10}, {150, 1}};
    stage.config.cpu_budget = 0;
    scene_configure(&stage);
    stage.camera = camera_standing(stage.world, 0, 0, 6, 180, 0);
    scene_settle(&stage);
    double x = 0;
    for (size_t i = 0; i < COUNT(moves); i++) {
        const double step = (moves[i].x - x) / moves[i].updates;
        for (int update = 0; update < moves[i].updates; update++) {
            x += step;
            stage.camera = camera_standing(stage.world, x, 0, 6, 0, 0);
            stage.view.time += 1.0 / 60;
            scene_update(&stage);
        }
        picture *moving = scene_draw(&stage, TERRAIN_LAYER_WATER);
        scene_settle(&stage);
        picture *still = scene_draw(&stage, TERRAIN_LAYER_WATER);
        assert_between(picture_changed_share(moving, still, 0.05), 0, 0.004);
        free(moving);
        free(still);
    }
    scene_close(&stage);
}

static void the_surface_shows_from_below(void)
{
    for (int quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_MEDIUM; quality++) {
        scene stage =
            open_water("hills", PLAIN LAKE, (terrain_quality)quality, TERRAIN_HEIGHT_CACHED);
        stage.config.view_distance = 100;
        scene_configure(&stage);
        stage.camera = camera_standing(stage.world, 0, 0, 2, 0, 45);
        scene_settle(&stage);
        picture *image = scene_draw(&stage, TERRAIN_LAYER_WATER);
        assert_near(picture_coverage(image), 1, 0);

        /* The clear's magenta shows through the window overhead, and not outside it. */
        assert_true(picture_at(image, 48, 62)->color[0] > picture_at(image, 48, 2)->color[0] + 0.3);
        free(image);
        scene_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(near_water_lies_where_the_query_says),
        gl_test(rivers_and_lakes_show_from_the_air),
        gl_test(a_far_stream_is_lost_in_a_wood),
        gl_test(a_lake_can_be_placed_and_taken_away),
        gl_test(ripples_are_carried_at_the_speed_of_the_flow),
        gl_test(still_water_mirrors_a_hill),
        gl_test(baked_water_is_darker_below_a_wood),
        gl_test(the_mirror_keeps_up_with_a_view_that_turns_walks_and_leaps),
        gl_test(the_surface_shows_from_below),
    };
    return run_gl_tests(tests);
}
