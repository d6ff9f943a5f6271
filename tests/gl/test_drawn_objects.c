/* Trees, bushes and rocks in the picture. */
#include "gl/support/host_state.h"
#include "gl/support/objects.h"

#include <stdio.h>

#define WOOD STILL_AIR "woods.coverage=1;object1.form=conifer;object1.density=400;"

static void set_pyramid(scene *stage, float width)
{
    pyramid own;
    const terrain_mesh mesh = make_pyramid(&own, width, 1, 0);
    assert_ok(terrain_renderer_set_object_model(
        stage->renderer, 0, &(terrain_object_model){&mesh, .mesh_count = 1}, &error));
}

/* From above, each pyramid's tip is at its object's place and height, and nothing else is drawn. */
static void check_list_equals_picture(scene *stage, double x, double z)
{
    static terrain_object listed[200];
    size_t count;
    assert_ok(terrain_world_objects(stage->world, (terrain_region){x - 17, z - 17, 34, 34}, listed,
                                    COUNT(listed), &count, &error));
    assert_between((double)count, 15, 200);
    stage->camera = camera_overhead(stage->world, x, z, 2, 30);
    scene_settle(stage);
    picture *image = scene_draw(stage, OBJECTS);
    bool seen[COUNT(listed)] = {0};
    for (int i = 0; i < image->count; i++) {
        const point drawn = camera_unproject(&stage->camera, image, i);
        bool owned = !picture_covers(image, i);
        for (size_t k = 0; k < count && !owned; k++) {
            const double gap =
                hypot(listed[k].position[0] - drawn.x, listed[k].position[2] - drawn.z);
            const double below = listed[k].position[1] + listed[k].height - drawn.y;
            owned = below > 2 * 0.707 * gap - 0.05 && below < 2 * gap + 0.05 && gap < 1.1;
            seen[k] |= owned;
        }
        assert_true(owned);
    }
    for (size_t k = 0; k < count; k++)
        assert_true(seen[k] || fabs(listed[k].position[0] - x) > 14.5 ||
                    fabs(listed[k].position[2] - z) > 14.5);
    free(image);
}

static void what_is_listed_is_drawn_through_edits_and_far_out(void)
{
    scene stage = open_small("hills", WOOD "object1.height=1.1;object1.clearance=2.2;");
    stage.config.object_distance = 400;
    stage.config.object_mesh_distance = 200;
    scene_configure(&stage);
    set_pyramid(&stage, 1);
    check_list_equals_picture(&stage, 0, 0);

    terrain_object first;
    size_t count;
    assert_ok(terrain_world_objects(stage.world, (terrain_region){-10, -10, 20, 20}, &first, 1,
                                    &count, &error));
    assert_ok(terrain_world_remove_object(stage.world, &first, NULL, &error));
    const terrain_edit edits[] = {test_disc(TERRAIN_EDIT_CLEAR_GRASS, 8, 8, 6, 0),
                                  test_disc(TERRAIN_EDIT_RAISE, -8, 0, 5, 0.5f)};
    for (size_t i = 0; i < COUNT(edits); i++)
        assert_ok(terrain_world_add_edit(stage.world, &edits[i], NULL, &error));
    plant(&stage, 8, 8, 1);
    check_list_equals_picture(&stage, 0, 0);
    check_list_equals_picture(&stage, FAR_OUT, -FAR_OUT);
    scene_close(&stage);
}

/* Through a narrow lens that leaves the detail as it is, so the ground there is coarse. */
static void far_feet_are_on_the_drawn_ground_and_a_game_can_ask_for_it(void)
{
    scene stage = open_small("alps", BARE);
    stage.config.object_distance = 1000;
    stage.config.object_mesh_distance = 400;
    scene_configure(&stage);
    set_pyramid(&stage, 8);
    double height, worst_stray = 0;
    assert_false(terrain_renderer_drawn_height(stage.renderer, 0, 0, 0, &height));
    for (int i = 0; i < 4; i++) {
        const double x = 250 + 37.25 * i;
        const uint32_t id = plant(&stage, x, 0, 40);
        stage.camera = camera_overhead(stage.world, 0, 0, 2, 0.5);
        stage.camera.shift[0] = x;
        stage.camera.near = -400;
        scene_settle(&stage);
        picture *ground = scene_draw(&stage, TERRAIN_LAYER_GROUND),
                *tip = scene_draw(&stage, OBJECTS);
        const int middle = SIZE / 2 * SIZE + SIZE / 2;
        const point drawn = camera_unproject(&stage.camera, ground, middle);
        assert_near(camera_unproject(&stage.camera, tip, middle).y, drawn.y + 40, 0.02);
        assert_true(terrain_renderer_drawn_height(stage.renderer, 0, drawn.x, drawn.z, &height));
        assert_near(height, drawn.y, 0.02);
        worst_stray = fmax(worst_stray, fabs(height - terrain_world_height(stage.world, x, 0)));
        assert_ok(terrain_world_remove_edit(stage.world, id, &error));
        free(ground);
        free(tip);
    }
    assert_true(worst_stray > 0.1);
    assert_false(terrain_renderer_drawn_height(stage.renderer, 0, 1e6, 0, &height));
    assert_false(terrain_renderer_drawn_height(stage.renderer, 0, NAN, 0, &height));
    assert_false(terrain_renderer_drawn_height(stage.renderer, 1, 0, 0, &height));
    scene_close(&stage);
}

/* The eye walks up to one object in steps of 1.5%, while a lens with no perspective keeps it the
 * same size. So all that changes in the picture is a change of detail. */
static void check_walk(scene *stage, float height)
{
    const uint32_t id = plant(stage, 0, 0, height);
    picture *before = NULL;
    double most = 0, least = 1, worst = 0, worst_far = 0;
    bool was_impostor = false;
    const double end = stage->config.object_distance;
    for (int step = 0; 1.07 * end * pow(0.985, step) > 1.1; step++) {
        const double away = 1.07 * end * pow(0.985, step);
        look_at_origin(stage, away, 0.5 * height);
        stage->camera.field_of_view = 0;
        stage->camera.extent = 2.2 * height;
        stage->camera.near = -50;
        stage->camera.focuses_on_eye = true;
        if (before)
            scene_update(stage);
        else
            scene_settle(stage);
        picture *image = scene_draw(stage, OBJECTS);
        const double coverage = picture_coverage(image);
        assert_true(before || coverage == 0);
        /* Where it dwindles away it is a few pixels tall, and shrinks by up to an eighth in a step.
         */
        const double changed = before ? picture_changed_share(before, image, 0.25) : 0;
        if (away > 0.6 * end * fmin(height / 8, 1))
            worst_far = fmax(worst_far, changed);
        else
            worst = fmax(worst, changed);
        most = fmax(most, coverage);
        least = away < 10 * height && away < 80 ? fmin(least, coverage) : least;
        was_impostor |= count_objects(stage).impostors == 1;
        free(before);
        before = image;
    }
    assert_true(was_impostor && count_objects(stage).meshes == 1);
    assert_between(worst / most, 0, 0.17);
    assert_between(worst_far / most, 0, 0.6);
    assert_between(least / most, 0.75, 1);
    assert_ok(terrain_world_remove_edit(stage->world, id, &error));
    free(before);
}

static void a_walk_up_to_an_object_shows_no_pop(void)
{
    scene stage = open_small("hills", BARE);
    stage.config.occlusion_culling = false;
    stage.config.object_texture_size = 256;
    scene_configure(&stage);
    check_walk(&stage, 19);
    scene_change_world(&stage, "object1.form=broadleaf;");
    check_walk(&stage, 16);
    scene_change_world(&stage, "object1.form=boulder;");
    check_walk(&stage, 3);

    pyramid fine, coarse;
    terrain_mesh meshes[] = {make_pyramid(&fine, 1, 1, 0), make_pyramid(&coarse, 1, 0, 1)};
    meshes[1].level = 1;
    assert_ok(terrain_renderer_set_object_model(
        stage.renderer, 0, &(terrain_object_model){meshes, .mesh_count = 2}, &error));
    check_walk(&stage, 10);

    /* From beyond the end of the trees at `high`, over ground whose detail changes too. */
    assert_ok(terrain_renderer_set_object_model(stage.renderer, 0, NULL, &error));
    scene_change_world(&stage, "object1.form=conifer;");
    stage.config.object_distance = 2600;
    stage.config.object_mesh_distance = 100;
    stage.config.view_distance = 3000;
    stage.config.shading = TERRAIN_SHADING_FULL;
    scene_configure(&stage);
    check_walk(&stage, 19);
    scene_close(&stage);
}

static void every_form_shows_and_sways_unless_it_is_stone(void)
{
    static const char *const forms[] = {"conifer",   "broadleaf", "birch", "bush",
                                        "dead_tree", "pine",      "fern",  "boulder"};
    scene stage = open_small("hills", BARE "wind.speed=12;");
    plant(&stage, 0, 0, 0);
    for (size_t i = 0; i < COUNT(forms); i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "object1.form=%s;object1.height=8;", forms[i]);
        scene_change_world(&stage, settings);
        look_at_origin(&stage, 10, 4);
        stage.view.time = 0;
        assert_between(shoot_coverage(&stage), 0.005, 0.95);
        picture *first = scene_draw(&stage, OBJECTS);
        stage.view.time = 1.3;
        scene_update(&stage);
        picture *second = scene_draw(&stage, OBJECTS);
        assert_int_equal(picture_count_unequal(first, second) > 0, i + 1 < COUNT(forms));
        free(first);
        free(second);
    }
    scene_close(&stage);
}

/* The brightness of the ground at a place, from above. */
static double ground_brightness(scene *stage, double x, double z)
{
    stage->camera = camera_overhead(stage->world, x, z, 2, 1.5);
    scene_settle(stage);
    picture *image = scene_draw(stage, TERRAIN_LAYER_GROUND);
    const double brightness = picture_brightness(image);
    free(image);
    return brightness;
}

static void a_shadow_follows_its_tree_and_the_sun(void)
{
    terrain_renderer_config config = small_config();
    config.shadow_size = 256;
    scene stage = scene_open(test_world("hills", BARE "sky.sun_elevation=45;sky.sun_azimuth=90;"),
                             config, 16, 16);
    set_pyramid(&stage, 0.6f);
    const double west = ground_brightness(&stage, -8, 0), east = ground_brightness(&stage, 8, 0);
    const uint32_t id = plant(&stage, 0, 0, 19);
    assert_between(ground_brightness(&stage, -8, 0) / west, 0.3, 0.85);
    assert_near(ground_brightness(&stage, 8, 0) / east, 1, 0.01);
    scene_change_world(&stage, "sky.sun_azimuth=270;");
    const double shaded = ground_brightness(&stage, 8, 0);
    assert_ok(terrain_world_remove_edit(stage.world, id, &error));
    assert_between(shaded / ground_brightness(&stage, 8, 0), 0.3, 0.85);

    /* Something low darkens the ground round its foot, on the sunny side too. */
    const double open = ground_brightness(&stage, -1, 0);
    plant(&stage, 0, 0, 2);
    assert_between(ground_brightness(&stage, -1, 0) / open, 0.5, 0.85);
    scene_close(&stage);
}

static void all_passes_cover_the_same_and_hooks_reach_objects(void)
{
    scene stage = open_small("hills", WOOD);
    stage.camera = camera_standing(stage.world, 0, 0, 35, 0, -25);
    scene_settle(&stage);
    const terrain_object_count count = count_objects(&stage);
    assert_true(count.meshes > 5 && count.impostors > 100 && count.triangles > 2 * count.impostors);
    picture *forward = scene_draw(&stage, OBJECTS),
            *stored = scene_draw_gbuffer(&stage, 0, OBJECTS);
    assert_int_equal(terrain_renderer_stats(stage.renderer).draws, 2 * 3);
    stage.view.pass = TERRAIN_PASS_DEPTH;
    picture *depth = scene_draw(&stage, OBJECTS);
    stage.view.pass = TERRAIN_PASS_FORWARD;
    assert_between(picture_coverage(forward), 0.3, 0.95);
    assert_near(picture_coverage(stored), picture_coverage(forward), 0.003);
    assert_near(picture_coverage(depth), picture_coverage(forward), 0.003);
    assert_int_equal(count_magenta(depth), depth->count);

    /* A hook that changes nothing takes the costly way to light them, which must look the same. */
    terrain_hooks hooks = {.light = "vec3 terrain_hook_light(terrain_surface s, vec3 e) { return "
                                    "terrain_default_light(s, e); }"};
    assert_ok(terrain_renderer_set_hooks(stage.renderer, &hooks, &error));
    scene_settle(&stage);
    picture *hooked = scene_draw(&stage, OBJECTS);
    assert_between(picture_mean_difference(hooked, forward), 0, 0.02);
    hooks.fog = "vec3 terrain_hook_fog(vec3 light, vec3 p, vec4 haze) { return vec3(0); }";
    assert_ok(terrain_renderer_set_hooks(stage.renderer, &hooks, &error));
    scene_settle(&stage);
    picture *black = scene_draw(&stage, OBJECTS);
    for (int i = 0; i < black->count; i++)
        assert_true(!picture_covers(black, i) || pixel_brightness(&black->pixels[i]) == 0);
    free(forward);
    free(stored);
    free(depth);
    free(hooked);
    free(black);
    scene_close(&stage);
}

static void culling_changes_no_pixel(void)
{
    scene stage = open_small("hills", WOOD "object1.density=100;");
    terrain_edit wall = test_disc(TERRAIN_EDIT_RAISE, 0, -300, 200, 120);
    wall.falloff = 30;
    assert_ok(terrain_world_add_edit(stage.world, &wall, NULL, &error));
    stage.config.object_distance = 900;
    stage.camera = camera_standing(stage.world, 0, 0, 25, 0, 5);
    picture *images[3];
    uint32_t counts[3];
    for (int i = 0; i < 3; i++) {
        stage.config.frustum_culling = i > 0;
        stage.config.occlusion_culling = i > 1;
        scene_configure(&stage);
        images[i] = scene_shoot(&stage);
        counts[i] = count_objects(&stage).impostors;
    }
    assert_between(counts[1], 100, counts[0] / 3.0);
    assert_between(counts[2], 10, counts[1] * 0.8);
    assert_between(picture_changed_share(images[0], images[1], 0), 0, 0.001);
    assert_between(picture_changed_share(images[1], images[2], 0), 0, 0.001);
    for (int i = 0; i < 3; i++)
        free(images[i]);
    scene_close(&stage);
}

/* The settings that are lowered here do not decide what is drawn of objects. */
static void the_highlands_show_their_promised_trees_from_the_air(void)
{
    for (int high = 0; high < 2; high++) {
        terrain_renderer_config config =
            scene_config(high ? TERRAIN_QUALITY_HIGH : TERRAIN_QUALITY_LOW, OBJECTS);
        config.object_texture_size = 128;
        config.shading = TERRAIN_SHADING_BAKED;
        config.chunk_cells = 16;
        config.normal_scale = 1;
        config.detail = 32;
        config.chunk_budget = 64;
        config.view_distance = 4000;
        scene stage = scene_open(test_world("highlands", ""), config, 64, 36);
        stage.camera = camera_standing(stage.world, 0, 0, 500, 0, -25);
        scene_settle(&stage);
        const terrain_object_count count = count_objects(&stage);
        assert_between(count.meshes + count.impostors, high ? 100000 : 5000, 1e6);
        scene_close(&stage);
    }
}

static void a_world_without_objects_pays_nothing(void)
{
    scene stage = open_small("hills", STILL_AIR);
    scene_settle(&stage);
    free(scene_shoot(&stage));
    const terrain_stats bare = terrain_renderer_stats(stage.renderer);
    scene_replace_world(&stage, "hills", WOOD);
    assert_true(shoot_coverage(&stage) > 0.02);
    scene_replace_world(&stage, "hills", STILL_AIR);
    scene_settle(&stage);
    free(scene_shoot(&stage));
    const terrain_stats again = terrain_renderer_stats(stage.renderer);
    assert_int_equal(again.gpu_bytes, bare.gpu_bytes);
    assert_int_equal(again.draws, 1);
    assert_int_equal(again.dispatches, bare.dispatches);
    scene_close(&stage);
}

static void baking_leaves_a_hostile_host_as_it_was(void)
{
    static host_state before;
    scene stage = open_small("hills", WOOD);
    stage.camera = camera_standing(stage.world, 0, 0, 35, 0, -25);
    picture *expected = scene_shoot(&stage);
    terrain_renderer_trim(stage.renderer, TERRAIN_TRIM_ALL);
    host_state_make_hostile();
    host_state_record(&before);
    scene_settle(&stage);
    host_state_check(&before, "the updates");
    host_state_relent();
    picture *drawn = scene_draw(&stage, LAND);
    assert_between(picture_changed_share(drawn, expected, 0.01), 0, 0.002);
    free(expected);
    free(drawn);
    scene_close(&stage);
}

/* Each failure is reported or made good by a later update, and none leaks. */
static void objects_come_through_allocations_that_fail(void)
{
    test_heap heap = {0};
    terrain_renderer_config config = small_config();
    config.allocator = test_allocator(&heap);
    config.object_distance = 50;
    config.shadow_size = 256;
    scene stage = scene_open(test_world("hills", WOOD "object1.form=bush;"), config, 16, 16);
    const double expected = shoot_coverage(&stage);
    assert_true(expected > 0);
    for (size_t turn = 1; heap.calls >= heap.fail_at; turn++) {
        heap.fail_at = 0;
        scene_replace_world(&stage, "hills", STILL_AIR);
        scene_update(&stage);
        scene_replace_world(&stage, "hills", WOOD "object1.form=bush;");
        heap.fail_at = heap.calls + turn;
        for (int i = 0; i < 2; i++) {
            const terrain_result result =
                terrain_renderer_update(stage.renderer, &stage.view, NULL);
            assert_true(result == TERRAIN_OK || result == TERRAIN_ERROR_MEMORY);
        }
    }
    heap.fail_at = 0;
    assert_near(shoot_coverage(&stage), expected, 0);
    scene_close(&stage);
    assert_int_equal(heap.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(what_is_listed_is_drawn_through_edits_and_far_out),
        gl_test(far_feet_are_on_the_drawn_ground_and_a_game_can_ask_for_it),
        gl_test(a_walk_up_to_an_object_shows_no_pop),
        gl_test(every_form_shows_and_sways_unless_it_is_stone),
        gl_test(a_shadow_follows_its_tree_and_the_sun),
        gl_test(all_passes_cover_the_same_and_hooks_reach_objects),
        gl_test(culling_changes_no_pixel),
        gl_test(the_highlands_show_their_promised_trees_from_the_air),
        gl_test(a_world_without_objects_pays_nothing),
        gl_test(baking_leaves_a_hostile_host_as_it_was),
        gl_test(objects_come_through_allocations_that_fail),
    };
    return run_gl_tests(tests);
}
