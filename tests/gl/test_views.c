/* Slots, passes, depth conventions, and what a frame costs. */
#include "gl/support/spy.h"
#include "gl/support/worlds.h"

enum {
    FIELD = TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS
};

static void slots_do_not_evict_each_other(void)
{
    terrain_renderer_config config = lakeside_config();
    config.view_slots = COUNT(places);
    scene stage = lakeside_open(config);
    camera cameras[COUNT(places)];
    picture *alone[COUNT(places)];
    for (size_t slot = 0; slot < COUNT(places); slot++) {
        stage.camera = cameras[slot] =
            camera_standing(stage.world, places[slot].x, places[slot].z, 6, 0, -15);
        alone[slot] = scene_shoot(&stage);
    }

    terrain_view views[COUNT(places)];
    uint32_t work = 1;
    for (int frame = 0; work; frame++) {
        assert_between(frame, 0, 500);
        work = 0;
        for (uint32_t slot = 0; slot < COUNT(places); slot++) {
            stage.view.slot = slot;
            stage.camera = cameras[slot];
            const terrain_stats stats = scene_update(&stage);
            work += stats.pending_chunks + stats.built_chunks;
            views[slot] = stage.view;
        }
    }
    for (size_t slot = 0; slot < COUNT(places); slot++) {
        stage.view = views[slot];
        picture *shared = scene_draw(&stage, TERRAIN_LAYER_ALL);
        assert_same_picture(shared, alone[slot]);
        free(shared);
        free(alone[slot]);
    }
    scene_close(&stage);
}

static void the_depth_pass_writes_the_forward_depth_and_no_colour(void)
{
    scene stage = lakeside_open(lakeside_config());
    scene_settle(&stage);
    picture *forward = scene_draw(&stage, FIELD);
    stage.view.pass = TERRAIN_PASS_DEPTH;
    picture *depth = scene_shoot(&stage);
    assert_int_equal(count_magenta(depth), depth->count);
    assert_between(picture_coverage(depth), 0.5, 0.9);
    int different = 0;
    for (int i = 0; i < depth->count; i++)
        different += fabsf(depth->pixels[i].depth - forward->pixels[i].depth) > 1e-6f;
    assert_between(different, 0, 0.002 * depth->count);
    free(forward);
    free(depth);
    scene_close(&stage);
}

static void a_shadow_view_borrows_detail_and_sees_behind_the_camera(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, FIELD);
    config.view_slots = 2;
    scene stage = scene_open(
        test_world("hills", RUGGED "grass1.slope_max=90; biome1.rock_slope=90"), config, 96, 96);
    const camera player = camera_standing(stage.world, 0, 0, 1.7, 0, 0);
    camera sun = camera_overhead(stage.world, 0, 3, 2000, 5);
    uint32_t pending = 1;
    for (int frame = 0; pending; frame++) {
        assert_between(frame, 0, 500);
        stage.view = terrain_view_defaults();
        stage.camera = player;
        pending = scene_update(&stage).pending_chunks;
        stage.view.slot = 1;
        stage.view.detail_slot = 0;
        stage.view.pass = TERRAIN_PASS_DEPTH;
        stage.camera = sun;
        pending += scene_update(&stage).pending_chunks;
    }
    picture *ground = scene_draw(&stage, TERRAIN_LAYER_GROUND);
    for (int i = 0; i < ground->count; i++)
        assert_near(scene_height_above_ground(&stage, ground, i), 0, SURFACE_TOLERANCE);
    picture *blades = scene_draw(&stage, TERRAIN_LAYER_GRASS);
    assert_between(picture_coverage(blades), 0.03, 1);
    free(ground);
    free(blades);
    scene_close(&stage);
}

static void reversed_depth_gives_the_same_picture(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *usual = scene_shoot(&stage);
    stage.camera.reversed_depth = true;
    picture *reversed = scene_shoot(&stage);
    assert_between(picture_changed_share(reversed, usual, 0.01), 0, 0.003);
    assert_near(picture_coverage(reversed), picture_coverage(usual), 0.001);
    stage.camera.eye.y -= 4;
    stage.camera.pitch = -40;
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);
    free(usual);
    free(reversed);
    scene_close(&stage);
}

static void an_infinite_far_plane_gives_the_same_picture(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *usual = scene_shoot(&stage);
    stage.view.projection[10] = -1;
    stage.view.projection[14] = (float)(-2 * stage.camera.near);
    assert_ok(terrain_renderer_update(stage.renderer, &stage.view, &error));
    picture *endless = scene_draw(&stage, TERRAIN_LAYER_ALL);
    assert_between(picture_changed_share(endless, usual, 0.01), 0, 0.003);
    free(usual);
    free(endless);
    scene_close(&stage);
}

static void a_rear_view_mirror_shows_the_picture_flipped(void)
{
    scene stage = lakeside_open(lakeside_config());
    picture *usual = scene_shoot(&stage);
    for (int column = 0; column < 4; column++)
        stage.view.view[4 * column] *= -1;
    assert_ok(terrain_renderer_update(stage.renderer, &stage.view, &error));
    picture *mirrored = scene_draw(&stage, TERRAIN_LAYER_ALL);
    int different = 0;
    for (int i = 0; i < usual->count; i++) {
        const pixel *across =
            picture_at(mirrored, usual->width - 1 - i % usual->width, i / usual->width);
        different += pixel_difference(&usual->pixels[i], across) > 0.02;
    }
    assert_between(different, 0, 0.02 * usual->count);
    free(usual);
    free(mirrored);
    scene_close(&stage);
}

static void a_full_cache_coarsens_the_ground_and_settles(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.chunk_capacity = 40;
    scene stage = scene_open(test_world("hills", RUGGED), config, 64, 64);
    for (int step = 0; step < 10; step++) {
        stage.camera = camera_standing(stage.world, 310 * step, 0, 150, 40 * step, -65);
        picture *image = scene_shoot(&stage);
        assert_int_equal(count_magenta(image), 0);
        assert_between(terrain_renderer_stats(stage.renderer).resident_chunks, 1, 40);
        free(image);
    }
    scene_close(&stage);
}

static double triangles_drawn(const scene *stage)
{
    terrain_blade_count count;
    assert_ok(terrain_renderer_count_blades(stage->renderer, 0, &count, &error));
    return (double)count.triangles + terrain_renderer_stats(stage->renderer).ground_triangles;
}

static void occlusion_culling_saves_triangles_and_changes_no_pixel(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, FIELD);
    config.view_distance = 8000;
    scene stage = scene_open(test_world("hills", RUGGED), config, 96, 54);
    double triangles[2] = {0};
    uint32_t seed = 5;
    for (int view = 0; view < 12; view++) {
        const place around = places[view / 4];
        const bool in_valley = view % 2;
        point at = {around.x + test_random(&seed, -900, 900), 0, around.z + 100 * view};
        if (in_valley)
            at = find_extreme(stage.world, around, 600, -1);
        stage.camera = camera_standing(stage.world, at.x, at.z, 1.7, 47 * view, 5);
        picture *images[2];
        for (int culled = 0; culled < 2; culled++) {
            stage.config.occlusion_culling = culled;
            scene_configure(&stage);
            images[culled] = scene_shoot(&stage);
            triangles[culled] += in_valley * triangles_drawn(&stage);
        }
        assert_same_picture(images[0], images[1]);
        free(images[0]);
        free(images[1]);
    }
    assert_between(triangles[1] / triangles[0], 0.01, 0.7);
    scene_close(&stage);
}

static void a_frame_neither_allocates_nor_waits(void)
{
    test_heap heap = {0};
    terrain_world *world = test_world_on(&heap, "hills", LAKESIDE);
    add_disc(world, TERRAIN_EDIT_RAISE, 0, -60, 10, 5, 3);
    terrain_renderer_config config = lakeside_config();
    config.allocator = test_allocator(&heap);
    scene stage = scene_open(world, config, 16, 16);
    free(scene_shoot(&stage));

    const size_t heap_calls = heap.calls;
    const gl_spy settled = spy;
    uint32_t built = 0;
    for (int frame = 0; frame < 120; frame++) {
        stage.camera = camera_standing(world, 0, -1.7 * frame, 3, frame, -10);
        stage.view.time += 1 / 60.0;
        const gl_spy start = spy;
        built += scene_update(&stage).built_chunks;
        const gl_spy updated = spy;
        free(scene_draw(&stage, TERRAIN_LAYER_ALL));
        assert_int_equal(updated.draws, start.draws);
        assert_int_equal(spy.dispatches, updated.dispatches);
        const terrain_stats stats = terrain_renderer_stats(stage.renderer);
        assert_int_equal(stats.draws, spy.draws - start.draws);
        assert_int_equal(stats.dispatches, spy.dispatches - start.dispatches);
        assert_between(stats.draws, 1, 12);
    }
    assert_true(built > 0);
    assert_int_equal(heap.calls, heap_calls);
    assert_int_equal(spy.allocations, settled.allocations);
    assert_int_equal(spy.objects, settled.objects);
    assert_int_equal(spy.waits + spy.intrusions, 0);
    scene_close(&stage);
}

static void the_governor_gives_way_and_recovers_without_a_rebuild(void)
{
    terrain_renderer_config config = lakeside_config();
    config.target_frame_time = 0.016f;
    scene stage = lakeside_open(config);
    picture *full = scene_shoot(&stage);
    const double triangles = triangles_drawn(&stage);
    const size_t allocations = spy.allocations;
    for (int frame = 0; frame < 100; frame++)
        terrain_renderer_report_frame_time(stage.renderer, 0.03);
    free(scene_shoot(&stage));
    assert_between(terrain_renderer_stats(stage.renderer).governor_scale, 0.05, 0.9);
    assert_between(triangles_drawn(&stage) / triangles, 0.02, 0.8);
    stage.camera = camera_overhead(stage.world, 0, 0, 1, 3);
    assert_between(scene_surface_error(&stage), 0, SURFACE_TOLERANCE);

    for (int frame = 0; frame < 5000; frame++)
        terrain_renderer_report_frame_time(stage.renderer, frame % 100 ? 0.005 : NAN);
    stage.camera = camera_standing(stage.world, 0, 0, 6, 0, -15);
    picture *recovered = scene_shoot(&stage);
    assert_same_picture(recovered, full);
    assert_int_equal(spy.allocations, allocations);
    free(full);
    free(recovered);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(slots_do_not_evict_each_other),
        gl_test(the_depth_pass_writes_the_forward_depth_and_no_colour),
        gl_test(a_shadow_view_borrows_detail_and_sees_behind_the_camera),
        gl_test(reversed_depth_gives_the_same_picture),
        gl_test(an_infinite_far_plane_gives_the_same_picture),
        gl_test(a_rear_view_mirror_shows_the_picture_flipped),
        gl_test(a_full_cache_coarsens_the_ground_and_settles),
        gl_test(occlusion_culling_saves_triangles_and_changes_no_pixel),
        gl_test(a_frame_neither_allocates_nor_waits),
        gl_test(the_governor_gives_way_and_recovers_without_a_rebuild),
    };
    return run_gl_tests(tests);
}
