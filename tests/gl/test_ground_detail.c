/* The ground's fine detail: its patterns, its normals, and the crowns of far woods. */
#include "gl/support/overhead.h"

static double fine_detail(const picture *image, int x, int y)
{
    return 2.0 * picture_at(image, x, y)->color[1] - picture_at(image, x - 2, y)->color[1] -
           picture_at(image, x + 2, y)->color[1];
}

/* At any shift along x, from heights at which each size of pattern shows. */
static void the_ground_does_not_match_itself_further_on(void)
{
    scene stage = open_overhead(test_world("hills", LEVEL), TERRAIN_HEIGHT_CACHED);
    stage.canvas = canvas_create(256, 128, GL_RGBA8, 0);
    const double heights[] = {8, 60, 150};
    for (size_t i = 0; i < COUNT(heights); i++) {
        stage.camera = camera_standing(stage.world, FAR_OUT, 0, heights[i], 0, -89.9);
        picture *image = scene_shoot(&stage);
        for (int shift = 8; shift < 160; shift++) {
            double same = 0, all = 0;
            for (int y = 0; y < image->height; y++) {
                for (int x = 2; x < 90; x++) {
                    same += fine_detail(image, x, y) * fine_detail(image, x + shift, y);
                    all += fine_detail(image, x, y) * fine_detail(image, x, y);
                }
            }
            assert_between(sqrt(all / (88 * 128)), 0.01, 1);
            assert_between(same / all, -0.3, 0.3);
        }
        free(image);
    }
    scene_close(&stage);
}

#define CLIFF                                                                                      \
    "layer1.wavelength=900; layer1.amplitude=900; world.layer_count=1; biome1.rock_slope=1; "      \
    "biome1.snow_height=9000;"

static void strata_band_a_cliff_by_its_height(void)
{
    /* Any strata at all bring the sandstone's slabs, so only the beds differ between the two. */
    terrain_world *world = test_world("hills", CLIFF "ground.strata=0.001");
    scene stage = open_overhead(world, TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_overhead(world, 0, 0, 100, SIDE);
    picture *plain = scene_shoot(&stage);
    scene_change_world(&stage, "ground.strata=1");
    picture *banded = scene_shoot(&stage);

    /* Pixels in one metre of height should change alike. */
    double sums[256] = {0}, counts[256] = {0}, all = 0, explained = 0;
    for (int i = 0; i < plain->count; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const double height =
            terrain_world_height(world, column + 0.5 - SIDE / 2.0, SIDE / 2.0 - row - 0.5);
        const double change = banded->pixels[i].color[1] - plain->pixels[i].color[1];
        sums[lround(height) & 255] += change;
        counts[lround(height) & 255]++;
        all += change * change;
    }
    for (size_t i = 0; i < COUNT(sums); i++)
        explained += sums[i] * sums[i] / fmax(counts[i], 1);
    assert_between(sqrt(all / plain->count), 0.02, 0.2);
    assert_between(explained / all, 0.3, 1);
    free(plain);
    free(banded);
    scene_close(&stage);
}

/* Normals come from heights that are kept in 16 bits. */
static void normals_are_the_queried_ones_on_any_slope_and_at_any_height(void)
{
    static const char *const lands[] = {"layer1.amplitude=0.5", "layer1.amplitude=30"};
    for (size_t i = 0; i < COUNT(lands); i++) {
        scene stage = open_overhead(
            test_world("hills", "world.layer_count=1; layer1.wavelength=80; layer1.offset=9000"),
            TERRAIN_HEIGHT_CACHED);
        scene_change_world(&stage, lands[i]);
        stage.config.show = TERRAIN_SHOW_NORMALS;
        scene_configure(&stage);
        stage.camera = camera_overhead(stage.world, 0, 0, 40, SIDE);
        picture *image = scene_shoot(&stage);
        for (int z = -24; z < 24; z++) {
            for (int x = -24; x < 24; x++) {
                terrain_underfoot ground;
                assert_true(terrain_world_underfoot(stage.world, x + 0.5, z + 0.5, &ground));
                const float *shown = color_at(image, x + 0.5, z + 0.5);
                assert_near(2 * shown[0] - 1, ground.normal[0], i ? 0.08 : 0.012);
                assert_near(2 * shown[2] - 1, ground.normal[2], i ? 0.08 : 0.012);
            }
        }
        free(image);
        scene_close(&stage);
    }
}

/* They are kept in squares of four, and an error would shade every other texel as a crease. */
static void a_smooth_cliff_shows_no_grid_of_texels(void)
{
    scene stage = open_overhead(test_world("hills", CLIFF), TERRAIN_HEIGHT_CACHED);
    stage.camera = camera_overhead(stage.world, 0.25, 0.25, 1, 0.5 * SIDE); /* a texel a pixel */
    picture *image = scene_shoot(&stage);
    double columns = 0, rows = 0;
    for (int i = 0; i < image->count; i++) {
        columns += pixel_brightness(&image->pixels[i]) * (i % 2 ? 1 : -1);
        rows += pixel_brightness(&image->pixels[i]) * (i / SIDE % 2 ? 1 : -1);
    }
    assert_between(hypot(columns, rows) / image->count / picture_brightness(image), 0, 0.008);
    free(image);
    scene_close(&stage);
}

/* It is a few metres wide, and the triangles that draw it are tens. */
static void a_far_cliff_with_strata_is_rock_up_to_its_rim(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.fog = false;
    terrain_world *world = test_world("hills", PLAIN "ground.strata=1; ground.rock_color=0.4 0 0");
    add_disc(world, TERRAIN_EDIT_RAISE, 0, -1800, 300, 4, 150);
    scene stage = scene_open(world, config, 128, 48);
    stage.camera = camera_standing(world, 0, 0, 75, 0, 0);
    stage.camera.field_of_view = 7;
    stage.camera.focuses_on_eye = true;
    picture *image = scene_shoot(&stage);
    double face = 0, red = 0;
    for (int i = 0; i < image->count; i++) {
        const double height = camera_unproject(&stage.camera, image, i).y;
        if (picture_covers(image, i) && height > 10 && height < 140) {
            face++;
            red += image->pixels[i].color[0] > 1.5f * image->pixels[i].color[1];
        }
    }
    assert_between(face, 2000, image->count);
    assert_between(red / face, 0.95, 1);
    free(image);
    scene_close(&stage);
}

/* Red soil has no blue of its own, so any that it gains is the sky's. */
static void wet_ground_shines_at_a_slant(void)
{
    for (int quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_HIGH; quality++) {
        terrain_renderer_config config =
            scene_config((terrain_quality)quality, TERRAIN_LAYER_GROUND);
        config.fog = false;
        config.view_distance = 100;
        scene stage = scene_open(
            test_world("hills", PLAIN "biome1.grass=0; biome1.sand=0; ground.soil_color=0.3 0.1 0"),
            config, 48, 16);
        stage.camera = camera_standing(stage.world, 0, 0, 2, 0, -6);
        stage.camera.field_of_view = 4;
        picture *dry = scene_shoot(&stage);
        scene_change_world(&stage, "sky.wetness=1");
        picture *wet = scene_shoot(&stage);
        double gain = 0;
        for (int i = 0; i < wet->count; i++)
            gain += wet->pixels[i].color[2] - dry->pixels[i].color[2];
        assert_between(gain / wet->count, 0.08, 0.5);
        free(dry);
        free(wet);
        scene_close(&stage);
    }
}

/* A level wood without end, whose trees are all left to the ground's shading. */
static scene open_canopy(void)
{
    scene stage = open_overhead(
        test_world("hills", LEVEL "world.object_count=1; woods.coverage=1; object1.density=600;"),
        TERRAIN_HEIGHT_CACHED);
    stage.config.view_distance = 3000;
    scene_configure(&stage);
    stage.canvas = canvas_create(128, 48, GL_RGBA8, 0);
    return stage;
}

/* It lies 800 to 1,200 m off, at a slant of about 1 in 6, and a crown is four pixels wide. */
static picture *shoot_canopy(scene *stage, double x, double yaw)
{
    stage->camera = camera_standing(stage->world, x, 0, 160, yaw, -9.5);
    stage->camera.field_of_view = 4;
    stage->camera.focuses_on_eye = true;
    return scene_shoot(stage);
}

/* Of green, from each pixel to the one that lies `right` and `up` of it. */
static double mean_step(const picture *image, int right, int up)
{
    double sum = 0;
    for (int y = 0; y < image->height - 1; y++)
        for (int x = 0; x < image->width - 1; x++)
            sum += fabsf(picture_at(image, x + right, y + up)->color[1] -
                         picture_at(image, x, y)->color[1]);
    return sum / image->count;
}

static void far_crowns_stay_round_at_a_slant(void)
{
    scene stage = open_canopy();
    for (int yaw = 0; yaw < 360; yaw += 67) {
        picture *image = shoot_canopy(&stage, 0, yaw);
        assert_between(mean_step(image, 1, 0), 0.015, 0.1);
        assert_between(mean_step(image, 0, 1) / mean_step(image, 1, 0), 0.6, 1.5);
        free(image);
    }
    scene_close(&stage);
}

/* The share of the middle rows' change that is left once `after` is moved right by `pixels`. Frees
 * both. */
static double change_left_by_a_shift(picture *before, picture *after, int pixels)
{
    double still = 0, moved = 0;
    for (int y = 20; y < 28; y++) {
        for (int x = pixels; x < before->width; x++) {
            still += pixel_difference(picture_at(before, x, y), picture_at(after, x, y));
            moved += pixel_difference(picture_at(before, x, y), picture_at(after, x - pixels, y));
        }
    }
    free(before);
    free(after);
    return moved / still;
}

/* The eye moves 6 m to the right, over a line at which the patterns' coordinates wrap. */
static void far_crowns_stay_where_they_stand(void)
{
    scene stage = open_canopy();
    picture *before = shoot_canopy(&stage, 8189, 0), *after = shoot_canopy(&stage, 8195, 0);
    assert_between(change_left_by_a_shift(before, after, 4), 0, 0.5);
    scene_close(&stage);
}

/* Level grass 20 to 30 m off, from 6 m up, with pixels as large as at 720p. */
static picture *shoot_sward(scene *stage, double x, double yaw)
{
    stage->camera = camera_standing(stage->world, x, 0, 6, yaw, -14);
    stage->camera.field_of_view = 4;
    stage->camera.focuses_on_eye = true;
    return scene_shoot(stage);
}

static scene open_sward(void)
{
    scene stage = open_overhead(test_world("hills", LEVEL STILL_AIR), TERRAIN_HEIGHT_CACHED);
    stage.canvas = canvas_create(128, 48, GL_RGBA8, 0);
    return stage;
}

/* A pattern that lay flat would change far faster up the picture than across it. */
static void grass_beyond_the_blades_stands_upright(void)
{
    scene stage = open_sward();
    for (int yaw = 0; yaw < 360; yaw += 67) {
        picture *image = shoot_sward(&stage, FAR_OUT, yaw);
        assert_between(mean_step(image, 1, 0), 0.015, 0.1);
        assert_between(mean_step(image, 0, 1) / mean_step(image, 1, 0), 0.2, 0.8);
        free(image);
    }
    scene_close(&stage);
}

/* At that distance a step of 7.2 cm to the right moves the ground by two pixels. */
static void its_tufts_stay_where_they_stand(void)
{
    scene stage = open_sward();
    picture *before = shoot_sward(&stage, 8191.95, 0), *after = shoot_sward(&stage, 8192.022, 0);
    assert_between(change_left_by_a_shift(before, after, 2), 0, 0.35);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_ground_does_not_match_itself_further_on),
        gl_test(strata_band_a_cliff_by_its_height),
        gl_test(normals_are_the_queried_ones_on_any_slope_and_at_any_height),
        gl_test(a_far_cliff_with_strata_is_rock_up_to_its_rim),
        gl_test(wet_ground_shines_at_a_slant),
        gl_test(a_smooth_cliff_shows_no_grid_of_texels),
        gl_test(far_crowns_stay_round_at_a_slant),
        gl_test(far_crowns_stay_where_they_stand),
        gl_test(grass_beyond_the_blades_stands_upright),
        gl_test(its_tufts_stay_where_they_stand),
    };
    return run_gl_tests(tests);
}
