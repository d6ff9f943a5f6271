/* Streaming while the world, the settings and the budgets change. */
#include "renderer/renderer.h"

#include "gl/support/worlds.h"

#include <stdio.h>

static scene open_ground(const char *settings)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.view_distance = 2000;
    scene stage = scene_open(test_world("hills", settings), config, 96, 54);
    stage.camera = camera_standing(stage.world, 0, 0, 2.5, 0, -15);
    return stage;
}

static const trn_slot *first_slot(const scene *stage)
{
    return &stage->renderer->setup->slots[0];
}

static void change(scene *stage, const char *key, double value)
{
    char setting[96];
    snprintf(setting, sizeof setting, "%s=%f", key, value);
    scene_change_world(stage, setting);
}

/* The picture must be what a renderer that has seen no change would draw. */
static void assert_as_if_fresh(scene *stage)
{
    picture *kept = scene_draw(stage, stage->config.layers);
    terrain_renderer *used = stage->renderer;
    assert_ok(terrain_renderer_create(stage->world, &stage->config, &stage->renderer, &error));
    picture *fresh = scene_shoot(stage);
    assert_between(picture_coverage(fresh), 0.4, 1);
    for (int i = 0; i < fresh->count; i++) {
        assert_near(kept->pixels[i].depth, fresh->pixels[i].depth, 0);
        /* Chunks lie elsewhere in the cache, where filtering may round the other way. */
        assert_near(pixel_difference(&kept->pixels[i], &fresh->pixels[i]), 0, 1.01 / 255);
    }
    terrain_renderer_destroy(used);
    free(kept);
    free(fresh);
}

static void a_stroke_in_every_frame_is_drawn_in_that_frame(void)
{
    static const terrain_edit_kind kinds[] = {TERRAIN_EDIT_MOW, TERRAIN_EDIT_RAISE};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        scene stage = open_ground(STILL_AIR);
        stage.camera = camera_standing(stage.world, 0, 0, 2.5, 180, -15);
        scene_settle(&stage);
        uint32_t built = 0;
        for (int frame = 1; frame <= 160; frame++) { /* it looks back along its track */
            add_disc(stage.world, kinds[i], 0, 3 - 0.5 * frame, 0.8f, 0.2f, 0.1f);
            stage.camera = camera_standing(stage.world, 0, -0.5 * frame, 2.5, 180, -15);
            const terrain_stats stats = scene_update(&stage);
            assert_int_equal(stats.pending_chunks, 0);
            built += stats.built_chunks;
        }
        assert_between(built / 160.0, 1, 7);
        assert_as_if_fresh(&stage);
        scene_close(&stage);
    }
}

static void a_respawn_streams_in_while_the_world_keeps_changing(void)
{
    static const char *const keys[] = {"water.level", "layer1.amplitude", NULL};
    for (size_t i = 0; i < COUNT(keys); i++) {
        scene stage = open_ground("water.enabled=true; water.level=-500");
        stage.config.occlusion_culling = stage.config.skirts = false;
        scene_configure(&stage);
        scene_settle(&stage);
        stage.camera = camera_standing(stage.world, 9000, 0, 2.5, 0, -15);
        for (int frame = 0; frame < 60; frame++) {
            if (keys[i])
                change(&stage, keys[i], i ? 20 + 0.001 * frame : -500 + 0.01 * frame);
            else
                add_disc(stage.world, TERRAIN_EDIT_RAISE, 9000, -3, 1, 0.5f, 0.001f);
            scene_update(&stage);
        }
        assert_false(first_slot(&stage)->selection.streaming.behind);
        scene_close(&stage);
    }
}

static void new_ground_underfoot_does_not_wait_for_a_tide(void)
{
    scene stage = open_ground("water.enabled=true; water.level=-500");
    scene_settle(&stage);
    for (int frame = 0; frame < 8; frame++) {
        change(&stage, "water.level", -499 + 0.01 * frame);
        if (frame == 6)
            add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -5, 3, 3, 0.4f);
        assert_int_not_equal(scene_update(&stage).pending_chunks, 0);
    }
    picture *image = scene_draw(&stage, TERRAIN_LAYER_GROUND);
    for (int i = 0; i < image->width * 12; i++)
        assert_near(scene_height_above_ground(&stage, image, i), 0, SURFACE_TOLERANCE);
    free(image);
    scene_close(&stage);
}

static void a_change_of_colour_evaluates_no_heights(void)
{
    scene stage = open_ground("");
    scene_settle(&stage);
    for (int heights = 0; heights < 2; heights++) {
        scene_change_world(&stage, heights ? "layer1.amplitude=3.5" : "grass1.tip_color=1 0 0");
        const uint32_t built = scene_update(&stage).built_chunks;
        assert_int_not_equal(built, 0);
        for (uint32_t i = 0; i < built; i++)
            assert_int_equal(first_slot(&stage)->selection.jobs.list[i][2] < TRN_JOB_KEEPS_HEIGHTS,
                             heights);
        scene_settle(&stage);
        assert_as_if_fresh(&stage);
    }
    scene_change_world(&stage, "sky.sun_elevation=10; wind.speed=9");
    assert_int_equal(scene_update(&stage).built_chunks, 0);
    scene_close(&stage);
}

static void shadows_stream_in_under_a_moving_sun(void)
{
    scene stage = open_ground("");
    stage.config.shadow_size = 256;
    scene_configure(&stage);
    scene_settle(&stage);
    stage.camera = camera_standing(stage.world, 40000, 0, 2.5, 0, -15);
    for (int frame = 0; frame < 30; frame++) {
        change(&stage, "sky.sun_azimuth", frame);
        scene_update(&stage);
    }
    const trn_shadows *shadows = &first_slot(&stage)->shadows;
    assert_int_equal(shadows->missing, 0);
    assert_int_not_equal(shadows->pending, 0);
    scene_close(&stage);
}

static void the_ground_stays_while_other_settings_are_built(void)
{
    scene stage = open_ground("");
    stage.config.view_distance = 2040; /* just under a power of two, where the roots change */
    scene_configure(&stage);
    free(scene_shoot(&stage));
    const uint32_t triangles = terrain_renderer_stats(stage.renderer).ground_triangles;
    for (int step = 0; step < 2; step++) {
        if (step == 1)
            stage.config = scene_config(TERRAIN_QUALITY_MEDIUM, TERRAIN_LAYER_GROUND);
        stage.config.view_distance = 2050;
        scene_configure(&stage);
        int frames = 0;
        for (bool pending = true; pending; frames++) {
            pending = scene_update(&stage).pending_chunks != 0;
            free(scene_draw(&stage, TERRAIN_LAYER_GROUND));
            assert_between(terrain_renderer_stats(stage.renderer).ground_triangles,
                           0.95 * triangles, 4.0 * triangles);
        }
        assert_between(frames, 2, 60);
    }
    assert_as_if_fresh(&stage);
    scene_close(&stage);
}

static void eight_distant_direct_views_settle(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_MEDIUM, TERRAIN_LAYER_GROUND);
    config.height_mode = TERRAIN_HEIGHT_DIRECT;
    config.view_slots = TERRAIN_MAX_VIEW_SLOTS;
    config.shadow_size = 256;
    scene stage = scene_open(test_world("continents", "plates.resolution=256; plates.steps=5"),
                             config, 32, 18);
    uint32_t pending = 1;
    for (int frame = 0; pending && frame < 100; frame++) {
        pending = 0;
        for (stage.view.slot = 0; stage.view.slot < config.view_slots; stage.view.slot++) {
            stage.camera = camera_standing(stage.world, 30000.0 * stage.view.slot, 0, 2, 0, -30);
            pending += scene_update(&stage).pending_chunks;
        }
    }
    assert_int_equal(pending, 0);
    for (stage.view.slot = 0; stage.view.slot < config.view_slots; stage.view.slot++) {
        stage.camera = camera_standing(stage.world, 30000.0 * stage.view.slot, 0, 2, 0, -30);
        assert_between(scene_surface_error(&stage), 0, 2 * SURFACE_TOLERANCE);
    }
    scene_close(&stage);
}

static void two_views_share_a_small_cache_and_a_small_budget(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.view_slots = 2;
    config.chunk_capacity = 64;
    config.chunk_budget = 1;
    config.shadow_size = 256;
    scene stage = scene_open(test_world("hills", ""), config, 32, 18);
    for (int round = 0; round < 2; round++) {
        change(&stage, "sky.sun_azimuth", 90 * round);
        uint32_t pending = 1;
        for (int frame = 0; pending && frame < 1000; frame++) {
            pending = 0;
            for (stage.view.slot = 0; stage.view.slot < 2; stage.view.slot++) {
                stage.camera =
                    camera_standing(stage.world, 90000.0 * stage.view.slot, 0, 90, 0, -60);
                pending += scene_update(&stage).pending_chunks;
            }
        }
        assert_int_equal(pending, 0);
    }
    stage.view.slot = 1;
    picture *image = scene_draw(&stage, TERRAIN_LAYER_GROUND);
    assert_between(picture_coverage(image), 0.99, 1);
    free(image);
    scene_close(&stage);
}

static void run_backwards(void (*task)(uint32_t index, void *data), uint32_t count, void *data,
                          void *tasks)
{
    *(uint32_t *)tasks += count;
    while (count--)
        task(count, data);
}

/* A budget of a nanosecond allows one piece of work in each update. */
static void any_budget_and_any_workers_come_to_the_same_picture(void)
{
    for (terrain_height_mode mode = 0; mode < HEIGHT_MODES; mode++) {
        terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
        config.height_mode = mode;
        config.view_distance = 60;
        uint32_t tasks = 0;
        terrain_renderer_config tight = config;
        tight.cpu_budget = 1e-9f;
        tight.workers = (terrain_workers){run_backwards, &tasks, 3};
        scene stage = scene_open(test_world("hills", STILL_AIR), tight, 96, 54);
        add_disc(stage.world, TERRAIN_EDIT_RAISE, 0, -15, 8, 6, 3);
        scene_settle(&stage);
        add_disc(stage.world, TERRAIN_EDIT_HOLE, 2, -6, 1.5f, 0, 0);
        int frames = 1;
        while (scene_update(&stage).pending_chunks && frames < 1000)
            frames++;
        assert_between(frames, 10, 999);
        assert_int_not_equal(tasks, 0);
        stage.config = config;
        assert_as_if_fresh(&stage);
        scene_close(&stage);
    }
}

/* Its tile is a long piece of work, for which a busy ground leaves no time but on its turn. */
static void a_planted_tree_arrives_while_the_ground_is_kept_busy(void)
{
    terrain_renderer_config config =
        scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_OBJECTS);
    config.view_distance = 100;
    config.object_distance = 50;
    config.object_texture_size = 128;
    scene stage =
        scene_open(test_world("hills", "woods.coverage=0; object1.form=conifer"), config, 32, 32);
    stage.camera = camera_standing(stage.world, 30, 50, 2, 0, 0);
    scene_settle(&stage);
    stage.config.cpu_budget = 1e-9f;
    scene_configure(&stage);
    assert_ok(terrain_world_add_object(stage.world, &(terrain_object){.position = {30, 0, 35}},
                                       NULL, &error));
    for (int frame = 0; frame < 12; frame++) {
        add_disc(stage.world, TERRAIN_EDIT_RAISE, 30, 30, 20, 5, 0.001f);
        scene_update(&stage);
    }
    terrain_object_count count;
    assert_ok(terrain_renderer_count_objects(stage.renderer, 0, &count, &error));
    assert_int_not_equal(count.meshes + count.impostors, 0);
    scene_close(&stage);
}

/* Here a piece is one cell beside a road. The terrace outdates surveys that are under way. */
static void roads_that_are_surveyed_in_pieces_come_to_the_same_picture(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.view_distance = 100;
    scene stage = scene_open(test_world("hills", STILL_AIR), config, 96, 54);
    stage.camera = camera_standing(stage.world, 0, -25, 25, 0, -40);
    scene_settle(&stage);
    uint32_t tasks = 0;
    stage.config.cpu_budget = 1e-9f;
    stage.config.workers = (terrain_workers){run_backwards, &tasks, 3};
    scene_configure(&stage);
    terrain_path road = terrain_path_defaults();
    road.points = (const double[]){-15, -50, 15, -60};
    road.point_count = 2;
    assert_ok(terrain_world_add_path(stage.world, &road, NULL, &error));
    const float ground = (float)terrain_world_height(stage.world, 0, -55) + 2;
    int frames = 1;
    for (; scene_update(&stage).pending_chunks && frames < 20000; frames++)
        if (frames == 150)
            add_disc(stage.world, TERRAIN_EDIT_FLATTEN, 0, -55, 30, 5, ground);
    assert_between(frames, 200, 19999);
    stage.config = config;
    assert_as_if_fresh(&stage);
    scene_close(&stage);
}

/* Four roots meet just beside the eye, and each takes many pieces of routing. */
static void the_ground_underfoot_comes_before_the_other_roots(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.cpu_budget = 1e-9f;
    config.view_distance = 3000;
    scene stage = scene_open(test_world("hills", "rivers.enabled=true;"), config, 32, 32);
    scene_update(&stage);
    stage.camera = camera_standing(stage.world, 65536.4, 65536.4, 2, 0, -90);
    double coverage = 0;
    for (int frame = 0; frame < 5000 && coverage == 0; frame++) {
        if (scene_update(&stage).built_chunks == 0 && frame % 8)
            continue;
        picture *image = scene_draw(&stage, TERRAIN_LAYER_GROUND);
        const int middle = 16 * 32 + 16;
        if (picture_covers(image, middle) &&
            fabs(scene_height_above_ground(&stage, image, middle)) < SURFACE_TOLERANCE)
            coverage = picture_coverage(image);
        free(image);
    }
    assert_between(coverage, 0.25, 0.95);
    scene_close(&stage);
}

static void a_jump_settles_in_thirty_updates(void)
{
    for (terrain_quality quality = TERRAIN_QUALITY_LOW; quality <= TERRAIN_QUALITY_MEDIUM;
         quality++) {
        terrain_renderer_config config = scene_config(quality, TERRAIN_LAYER_GROUND);
        config.shadow_size = terrain_renderer_defaults(quality).shadow_size;
        scene stage = scene_open(test_world("hills", ""), config, 96, 54);
        scene_settle(&stage);
        stage.camera = camera_standing(stage.world, 50000, 0, 40, 0, -10);
        int updates = 1;
        while (scene_update(&stage).pending_chunks && updates < 100)
            updates++;
        assert_between(updates, 5, 30);
        scene_close(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_stroke_in_every_frame_is_drawn_in_that_frame),
        gl_test(a_respawn_streams_in_while_the_world_keeps_changing),
        gl_test(new_ground_underfoot_does_not_wait_for_a_tide),
        gl_test(a_change_of_colour_evaluates_no_heights),
        gl_test(shadows_stream_in_under_a_moving_sun),
        gl_test(the_ground_stays_while_other_settings_are_built),
        gl_test(eight_distant_direct_views_settle),
        gl_test(two_views_share_a_small_cache_and_a_small_budget),
        gl_test(any_budget_and_any_workers_come_to_the_same_picture),
        gl_test(a_planted_tree_arrives_while_the_ground_is_kept_busy),
        gl_test(roads_that_are_surveyed_in_pieces_come_to_the_same_picture),
        gl_test(the_ground_underfoot_comes_before_the_other_roots),
        gl_test(a_jump_settles_in_thirty_updates),
    };
    return run_gl_tests(tests);
}
