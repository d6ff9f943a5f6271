/* Where grass grows, and that its levels of detail cannot be seen. */
#include "gl/support/worlds.h"

enum {
    FIELD = TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS
};

static scene open_field(const char *settings, terrain_quality quality, int width, int height)
{
    terrain_renderer_config config = scene_config(quality, FIELD);
    config.view_distance = 600;
    return scene_open(test_world("hills", settings), config, width, height);
}

static picture *shoot_blades(scene *stage)
{
    scene_settle(stage);
    return scene_draw(stage, TERRAIN_LAYER_GRASS);
}

/* On level ground each row of the picture is one distance. */
static void brightness_has_no_step_with_distance(void)
{
    enum {
        ROWS = 96,
        BAND = 3,
        VIEWS = 10
    };
    for (terrain_quality quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_HIGH;
         quality += 2) {
        scene stage = open_field(PLAIN "ground.patch_size=10000", quality, 192, ROWS);
        double bands[ROWS / BAND] = {0};
        for (int view = 0; view < VIEWS; view++) {
            /* The top row is 170 m away, and the bottom one 6 m. */
            stage.camera = camera_standing(stage.world, 0, -9.3 * view, 3, 0, -14);
            stage.camera.field_of_view = 26;
            picture *image = scene_shoot(&stage);
            for (int i = 0; i < image->count; i++)
                bands[i / image->width / BAND] += pixel_brightness(&image->pixels[i]);
            free(image);
        }
        for (size_t i = 1; i < COUNT(bands); i++)
            if (!(fabs(bands[i] / bands[i - 1] - 1) < 0.06))
                FAIL("at quality %d brightness changes %.1f%% at row %zu", quality,
                     100 * (bands[i] / bands[i - 1] - 1), i * BAND);
        scene_close(&stage);
    }
}

/* The picture stays on one patch while the eye walks up to it, so only detail changes it. Returns
 * the largest change in one step, as a share of the change to another patch altogether. */
static double worst_step_toward_a_patch(scene *stage, place at)
{
    const double stride = 0.1;
    const int steps = (int)(1.1 * stage->config.grass_distance / stride);
    stage->camera = camera_overhead(stage->world, at.x + 7, at.z, 1.7, 2);
    stage->camera.pitch = -35;
    picture *elsewhere = scene_shoot(stage), *last = NULL;
    double worst = 0;
    for (int step = steps; step >= 0; step--) {
        stage->camera.eye.x = at.x - stride * step;
        stage->camera.shift[0] = stride * step;
        stage->view.time += 1 / 30.0;
        if (!last)
            last = scene_shoot(stage);
        scene_update(stage);
        picture *next = scene_draw(stage, FIELD);
        worst = fmax(worst, picture_mean_difference(next, last));
        free(last);
        last = next;
    }
    const double whole = last ? picture_mean_difference(last, elsewhere) : 0;
    assert_between(whole, 0.01, 1);
    free(last);
    free(elsewhere);
    return worst / whole;
}

static void a_slow_walk_shows_no_popping(void)
{
    scene stage = open_field(PLAIN, TERRAIN_QUALITY_LOW, 8, 8);
    stage.canvas = canvas_create(96, 64, GL_RGBA8, 4);
    for (size_t at = 0; at < 2; at++) {
        scene_change_world(&stage, places[at].seed);
        assert_between(worst_step_toward_a_patch(&stage, places[at]), 0.001, 0.25);
    }
    scene_close(&stage);
}

static bool is_deep_under_water(const terrain_world *world, point at)
{
    return terrain_world_height(world, at.x, at.z) < -0.3;
}

static bool is_on_a_cliff(const terrain_world *world, point at)
{
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            if (slope_at(world, at.x + 0.7 * column, at.z + 0.7 * row) < 55)
                return false;
    return true;
}

static void check_bare(scene *stage, bool (*barren)(const terrain_world *, point))
{
    int barren_pixels = 0, grassy_pixels = 0;
    for (int view = 0; view < 12; view++) {
        stage->camera = camera_overhead(stage->world, 37 * view, 23 * view, 1.7, 16);
        picture *blades = shoot_blades(stage);
        for (int i = 0; i < blades->count; i++) {
            const point at = camera_unproject(&stage->camera, blades, i);
            const bool bare = barren(stage->world, at);
            if (bare && picture_covers(blades, i))
                FAIL("grass grows at (%.2f, %.2f)", at.x, at.z);
            barren_pixels += bare;
            grassy_pixels += picture_covers(blades, i);
        }
        free(blades);
    }
    assert_between(barren_pixels, 500, INFINITY);
    assert_between(grassy_pixels, 500, INFINITY);
}

static void no_grass_under_water_or_on_cliffs(void)
{
    scene stage = open_field(ONE_GRASS STILL_AIR "grass1.height=0.2; grass1.width=0.06;"
                                                 "water.enabled=true;"
                                                 "biome1.beach_height=0; layer1.amplitude=8",
                             TERRAIN_QUALITY_LOW, 64, 64);
    check_bare(&stage, is_deep_under_water);
    scene_change_world(&stage, "water.enabled=false; layer1.amplitude=45");
    check_bare(&stage, is_on_a_cliff);
    scene_close(&stage);
}

/* A picture must be the middle of one that is twice as wide and high. */
static void check_edges_lose_no_blades(scene *stage, canvas narrow, canvas wide, camera lens)
{
    stage->canvas = narrow;
    stage->camera = lens;
    picture *part = shoot_blades(stage);
    stage->canvas = wide;
    stage->camera.field_of_view = 2 * atan(2 * tan(lens.field_of_view * DEGREE / 2)) / DEGREE;
    picture *whole = shoot_blades(stage);
    int covered = 0, lost = 0;
    for (int i = 0; i < part->count; i++) {
        const int x = i % part->width + part->width / 2, y = i / part->width + part->height / 2;
        const bool expected = picture_covers(whole, y * whole->width + x);
        covered += expected;
        lost += expected && !picture_covers(part, i);
    }
    assert_between(covered, 0.03 * part->count, part->count);
    assert_between(lost, 0, 0.01 * covered);
    free(part);
    free(whole);
}

static void looking_down_or_along_a_slope_loses_no_blades(void)
{
    scene stage = open_field(RUGGED "biome1.rock_slope=90; grass1.slope_max=90; grass1.height=1;"
                                    "grass1.width=0.04; wind.speed=12",
                             TERRAIN_QUALITY_LOW, 64, 64);
    const canvas narrow = stage.canvas, wide = canvas_create(128, 128, GL_RGBA8, 0);
    double x = 0;
    while (slope_at(stage.world, x, 0) < 40)
        x += 5;
    for (int view = 0; view < 10; view++) {
        const double pitch = view < 2 ? -90 : view < 6 ? -45 : -20;
        camera lens = camera_standing(stage.world, x, 0, view == 1 ? 6 : 1.7, 90 * view, pitch);
        lens.field_of_view = view < 6 ? 45 : 80;
        check_edges_lose_no_blades(&stage, narrow, wide, lens);
    }
    scene_close(&stage);
}

static void a_full_buffer_thins_evenly_without_flicker(void)
{
    scene stage = open_field(PLAIN, TERRAIN_QUALITY_LOW, 128, 128);
    stage.camera = camera_overhead(stage.world, 0, 0, 1.7, 16);
    stage.config.frustum_culling = false;
    stage.config.grass_distance = 25;
    scene_configure(&stage);
    scene_settle(&stage);
    stage.config.blade_capacity = scene_blades(&stage) / 3;
    scene_configure(&stage);

    picture *first = shoot_blades(&stage);
    assert_between(scene_blades(&stage), stage.config.blade_capacity / 2.0,
                   stage.config.blade_capacity);
    double quarters[4] = {0}, all = 0;
    for (int i = 0; i < first->count; i++) {
        quarters[(i % 128 >= 64) + 2 * (i / 128 >= 64)] += picture_covers(first, i);
        all += picture_covers(first, i);
    }
    for (size_t i = 0; i < COUNT(quarters); i++)
        assert_between(quarters[i] / all, 0.2, 0.3);

    picture *last = first;
    for (int frame = 1; frame <= 60; frame++) {
        /* It stands for ten frames, then walks while the picture stays. */
        const double walked = 0.03 * fmax(0, frame - 10);
        stage.camera.eye.x = walked;
        stage.camera.shift[0] = -walked;
        stage.view.time += 1 / 60.0;
        scene_update(&stage);
        picture *next = scene_draw(&stage, TERRAIN_LAYER_GRASS);
        assert_between(picture_changed_share(next, last, 0.1) * next->count, 0,
                       walked > 0 ? 0.1 * all : 0);
        assert_between(scene_blades(&stage), 1, stage.config.blade_capacity);
        free(last);
        last = next;
    }
    free(last);
    scene_close(&stage);
}

static double tallest_blade(scene *stage, double x)
{
    picture *blades = shoot_blades(stage);
    double tallest = 0;
    for (int i = 0; i < blades->count; i++) {
        const point at = camera_unproject(&stage->camera, blades, i);
        if (picture_covers(blades, i) && hypot(at.x - x, at.z) < 1)
            tallest = fmax(tallest, at.y);
    }
    free(blades);
    return tallest;
}

static void edits_and_the_grass_map_cut_grass(void)
{
    scene stage = open_field(PLAIN, TERRAIN_QUALITY_LOW, 256, 64);
    stage.camera = camera_overhead(stage.world, 0, 0, 1.7, 5);
    const double uncut = tallest_blade(&stage, -2.5);
    for (int i = 0; i < 4; i++)
        assert_between(tallest_blade(&stage, 5 * i - 7.5), 0.2, 1.5);

    terrain_edit mow = terrain_edit_defaults();
    mow.kind = TERRAIN_EDIT_MOW;
    mow.x = -2.5, mow.radius = 2.2f, mow.falloff = 0, mow.strength = 0.6f;
    assert_ok(terrain_world_add_edit(stage.world, &mow, NULL, &error));
    add_disc(stage.world, TERRAIN_EDIT_CLEAR_GRASS, 2.5, 0, 2.2f, 0, 0);
    add_disc(stage.world, TERRAIN_EDIT_HOLE, 7.5, 0, 2.2f, 0, 0);
    const terrain_grass_map map = {{-12, -4, 7, 8}, 2, 2, (const float[4]){0}};
    assert_ok(terrain_world_set_grass_map(stage.world, &map, &error));

    assert_between(tallest_blade(&stage, -2.5) / uncut, 0.25, 0.55);
    assert_near(tallest_blade(&stage, 2.5), 0, 0);
    assert_near(tallest_blade(&stage, 7.5), 0, 0);
    assert_near(tallest_blade(&stage, -7.5), 0, 0);
    scene_close(&stage);
}

/* The share of the picture that is red, where the only red is that of flowers. */
static double bloom_share(scene *stage, double pitch)
{
    stage->camera = camera_overhead(stage->world, 0, 0, 1.7, 2);
    stage->camera.pitch = (float)pitch;
    picture *image = shoot_blades(stage);
    double red = 0;
    for (int i = 0; i < image->count; i++)
        red += picture_covers(image, i) && image->pixels[i].color[0] > image->pixels[i].color[1];
    red /= image->count;
    free(image);
    return red;
}

/* Seen at 30 degrees, a picture holds twice the flowers that it does from straight above. */
static void blooms_are_round_and_as_large_at_every_detail(void)
{
    scene stage = open_field(PLAIN "grass1.density=0.4; grass1.height=0.2; grass1.width=0.004;"
                                   "grass1.head_size=6; grass1.head_color=1 0 0",
                             TERRAIN_QUALITY_LOW, 192, 192);
    const double radius = 0.5 * 0.004 * 6 * 2, discs = 0.4 * 64 * 3.14 * radius * radius;
    static const float curve_distances[] = {20, 1, 0.01f};
    for (size_t i = 0; i < COUNT(curve_distances); i++) {
        stage.config.grass_curve_distance = curve_distances[i];
        scene_configure(&stage);
        const double above = bloom_share(&stage, -89.9);
        assert_between(above / discs, 0.25, 1);
        assert_between(bloom_share(&stage, -30) / above, 1.4, 2.6);
    }
    scene_close(&stage);
}

/* The flowers are blue, so only their eyes are yellow. */
static void near_blooms_have_an_eye(void)
{
    scene stage = open_field(PLAIN "grass1.density=0.02; grass1.height=0.2; grass1.width=0.03;"
                                   "grass1.head_size=8; grass1.head_color=0 0 1",
                             TERRAIN_QUALITY_LOW, 192, 192);
    stage.camera = camera_overhead(stage.world, 0, 0, 1.7, 2);
    picture *image = shoot_blades(&stage);
    double yellow = 0, blue = 0;
    for (int i = 0; i < image->count; i++) {
        const float *color = image->pixels[i].color;
        yellow += picture_covers(image, i) && color[0] > color[1] && color[0] > color[2];
        blue += picture_covers(image, i) && color[2] > color[0] && color[2] > color[1];
    }
    assert_between(yellow / blue, 0.05, 0.4);
    free(image);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(brightness_has_no_step_with_distance),
        gl_test(a_slow_walk_shows_no_popping),
        gl_test(no_grass_under_water_or_on_cliffs),
        gl_test(looking_down_or_along_a_slope_loses_no_blades),
        gl_test(a_full_buffer_thins_evenly_without_flicker),
        gl_test(blooms_are_round_and_as_large_at_every_detail),
        gl_test(near_blooms_have_an_eye),
        gl_test(edits_and_the_grass_map_cut_grass),
    };
    return run_gl_tests(tests);
}
