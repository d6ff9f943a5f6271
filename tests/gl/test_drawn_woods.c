/* Whole woods in the picture: what is culled of them, and how they stream and move. */
#include "gl/support/objects.h"

#define WOOD STILL_AIR "woods.coverage=1;object1.form=conifer;object1.density=600;"
#define FERNS "object2.form=fern;object2.density=1500;"

static scene open_wood(const char *settings, float distance)
{
    terrain_renderer_config config = small_config();
    config.object_distance = distance;
    return scene_open(test_world("hills", settings), config, 160, 90);
}

/* The share of pixels at which a different surface is seen. */
static double share_replaced(const scene *stage, const picture *a, const picture *b)
{
    int replaced = 0;
    for (int i = 0; i < a->count; i++)
        replaced += point_distance(camera_unproject(&stage->camera, a, i),
                                   camera_unproject(&stage->camera, b, i)) > 1;
    return (double)replaced / a->count;
}

/* From inside, level and tilted, and from a clearing's middle and above its rim. */
static void a_wood_hides_its_own_depths_and_hardly_a_pixel_changes(void)
{
    static const double views[][5] = {
        {0, 400, 1.7, 20, 0}, {300, 300, 1.7, 200, 15}, {0, 0, 1.7, 100, 0}, {0, 0, 22, 290, -10}};
    scene stage = open_wood(WOOD, 700);
    const terrain_edit clearing = test_disc(TERRAIN_EDIT_CLEAR_GRASS, 0, 0, 90, 0);
    assert_ok(terrain_world_add_edit(stage.world, &clearing, NULL, &error));
    for (size_t i = 0; i < COUNT(views); i++) {
        const double *at = views[i];
        stage.camera = camera_standing(stage.world, at[0], at[1], at[2], at[3], at[4]);
        picture *images[2];
        double impostors[2];
        for (int culls = 0; culls < 2; culls++) {
            stage.config.occlusion_culling = culls;
            scene_configure(&stage);
            images[culls] = scene_shoot(&stage);
            impostors[culls] = count_objects(&stage).impostors;
        }
        assert_between(impostors[1] / impostors[0], 0.01, at[2] < 2 ? 0.7 : 1);
        assert_between(share_replaced(&stage, images[0], images[1]), 0, 0.002);
        free(images[0]);
        free(images[1]);
    }
    scene_close(&stage);
}

/* Looking up and down among trunks in a gale, where most of each tree is outside the picture. */
static void parts_of_trees_outside_the_picture_are_not_drawn(void)
{
    scene stage = open_wood(WOOD FERNS "wind.speed=25;object1.stiffness=0;", 50);
    stage.config.occlusion_culling = false;
    for (int pitch = -60; pitch <= 60; pitch += 60) {
        stage.camera = camera_standing(stage.world, 0, 0, 1.7, pitch, pitch);
        picture *images[2];
        for (int culls = 0; culls < 2; culls++) {
            stage.config.frustum_culling = culls;
            scene_configure(&stage);
            images[culls] = scene_shoot(&stage);
        }
        assert_between(share_replaced(&stage, images[0], images[1]), 0, 0);
        free(images[0]);
        free(images[1]);
    }
    scene_close(&stage);
}

/* The rules promise no objects here, so there is only the least room for them at first. If any were
 * left out, which ones would depend on the order in which a GPU runs its invocations. */
static void more_objects_than_expected_are_all_drawn(void)
{
    enum {
        SIDE = 100
    };
    scene stage =
        open_wood(STILL_AIR "woods.coverage=0;object1.form=dead_tree;object1.density=0;", 300);
    stage.config.frustum_culling = stage.config.occlusion_culling = false;
    stage.config.object_mesh_distance = 60;
    scene_configure(&stage);
    int near = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const terrain_object object = {.position = {1.5 * column - 75, 0, 1.5 * row - 75}};
        assert_ok(terrain_world_add_object(stage.world, &object, NULL, &error));
        near += hypot(object.position[0], object.position[2]) < 40;
    }
    scene_settle(&stage);
    const terrain_object_count count = count_objects(&stage);
    assert_int_equal(count.meshes + count.impostors, SIDE * SIDE);
    assert_between(count.meshes, near, SIDE * SIDE);
    scene_close(&stage);
}

/* Far tiles leave small objects out, so those must come as the eye nears and go as it leaves. */
static void undergrowth_is_the_same_however_the_eye_came(void)
{
    scene stage = open_wood(WOOD FERNS "object1.density=60;", 500);
    stage.camera = camera_standing(stage.world, 0, 0, 4, 90, -20);
    picture *first = scene_shoot(&stage);
    const uint64_t bytes = terrain_renderer_stats(stage.renderer).gpu_bytes;
    for (int step = 1; step <= 20; step++) {
        stage.camera = camera_standing(stage.world, 45.0 * (10 - abs(step - 10)), 0, 4, 90, -20);
        scene_settle(&stage);
        assert_between(count_objects(&stage).meshes, 5, INFINITY);
    }
    picture *again = scene_shoot(&stage);
    assert_between(share_replaced(&stage, first, again), 0, 0.002);
    assert_int_equal(terrain_renderer_stats(stage.renderer).gpu_bytes, bytes);
    scene_change_world(&stage, "object2.density=0;");
    picture *bare = scene_shoot(&stage);
    assert_between(share_replaced(&stage, first, bare), 0.03, 1);
    free(first);
    free(again);
    free(bare);
    scene_close(&stage);
}

static void both_height_modes_draw_the_same_wood_near_the_origin_and_far_out(void)
{
    for (int far = 0; far < 2; far++) {
        picture *images[HEIGHT_MODES];
        scene stage = open_wood(WOOD FERNS "object1.density=200;", 150);
        stage.camera = camera_standing(stage.world, far * FAR_OUT, far * -FAR_OUT, 8, 30, -10);
        for (int mode = 0; mode < HEIGHT_MODES; mode++) {
            stage.config.height_mode = (terrain_height_mode)mode;
            stage.config.shadow_size = 256;
            scene_configure(&stage);
            scene_settle(&stage);
            images[mode] = scene_draw(&stage, OBJECTS);
        }
        assert_between(picture_coverage(images[1]), 0.3, 1);
        assert_between(share_replaced(&stage, images[0], images[1]), 0, 0.02);
        /* Most of it is at those same pixels, where a leaf gives way to the background. */
        assert_between(picture_mean_difference(images[0], images[1]), 0, 0.016);
        free(images[0]);
        free(images[1]);
        scene_close(&stage);
    }
}

/* A lens stays on 60 m of a wood, while the detail is that of a walker who comes from beyond the
 * last impostor up to its middle, 8% nearer at each step. It starts as the ground's canopy. */
static void check_walk_into_wood(terrain_quality quality)
{
    terrain_renderer_config config = scene_config(quality, LAND);
    config.view_distance = 1.2f * config.object_distance;
    config.chunk_cells = 16;
    config.normal_scale = 1;
    config.detail = 32;
    config.chunk_budget = 64;
    config.object_texture_size = 128;
    config.shadow_size = quality == TERRAIN_QUALITY_LOW ? 256 : 0; /* they are slow to fill */
    config.fog = false;
    scene stage = scene_open(
        test_world("hills", WOOD "object1.density=150;object2.form=broadleaf;object2.density=80;"),
        config, 64, 64);
    stage.camera = camera_standing(stage.world, 0, 100, 0, 0, -30);
    stage.camera.eye.y = terrain_world_height(stage.world, 0, 0) + 65;
    stage.camera.field_of_view = 0;
    stage.camera.extent = 60;
    stage.camera.focuses_on_eye = true;

    picture *before = NULL;
    double worst_pixels = 0, worst_light = 0, darkest = INFINITY, brightest = 0;
    const double start = 1.1 * config.object_distance;
    for (int step = 0; start * pow(0.92, step) > 15; step++) {
        const double away = start * pow(0.92, step);
        const double height = terrain_world_height(stage.world, 0, away) + 1.7;
        stage.camera.focus_shift = (point){0, height - stage.camera.eye.y, away - 100};
        picture *image = scene_shoot(&stage);
        const terrain_object_count count = count_objects(&stage);
        assert_true(step > 0 || count.impostors == 0);
        const double light = picture_brightness(image);
        if (before) {
            worst_pixels = fmax(worst_pixels, picture_changed_share(before, image, 0.15));
            worst_light = fmax(worst_light, fabs(light / picture_brightness(before) - 1));
        }
        darkest = fmin(darkest, light);
        brightest = fmax(brightest, light);
        free(before);
        before = image;
    }
    assert_between(count_objects(&stage).meshes, 20, INFINITY);
    assert_between(worst_pixels, 0, 0.22);
    assert_between(worst_light, 0, 0.09);
    assert_between(brightest / darkest, 1, 1.4);
    free(before);
    scene_close(&stage);
}

static void a_walk_from_far_off_into_a_wood_shows_no_pop(void)
{
    check_walk_into_wood(TERRAIN_QUALITY_LOW);
    check_walk_into_wood(TERRAIN_QUALITY_HIGH);
}

/* The mean column of what is drawn in one row, in widths of the picture, or of its motion. */
static double row_middle(const picture *image, int row, bool motion)
{
    double sum = 0;
    int count = 0;
    for (int i = row * image->width; i < (row + 1) * image->width; i++) {
        if (!picture_covers(image, i))
            continue;
        sum += motion ? image->pixels[i].color[0] : (double)(i % image->width) / image->width;
        count++;
    }
    assert_true(count > 0);
    return sum / count;
}

/* A post sways across a narrow picture, first as a mesh and then as an impostor. */
static void motion_vectors_follow_the_sway(void)
{
    static const float corners[] = {-0.03f, 0, 0, 0.03f, 0, 0, 0.03f, 1, 0, -0.03f, 1, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const terrain_mesh mesh = {corners, .vertex_count = 4, .indices = indices, .index_count = 6};
    scene stage =
        open_wood("woods.coverage=0;object1.stiffness=0;wind.speed=25;wind.direction=90;", 200);
    stage.config.motion_vectors = true;
    stage.config.occlusion_culling = false;
    stage.canvas = canvas_create(256, 256, GL_RGBA32F, 0);
    assert_ok(terrain_renderer_set_object_model(
        stage.renderer, 0, &(terrain_object_model){&mesh, .mesh_count = 1}, &error));
    assert_ok(terrain_world_add_object(stage.world, &(terrain_object){.height = 10}, NULL, &error));
    stage.camera = camera_standing(stage.world, 0, 40, 0, 0, 0);
    stage.camera.eye.y = terrain_world_height(stage.world, 0, 0) + 9;
    stage.camera.field_of_view = 0;
    stage.camera.extent = 4;
    stage.camera.focuses_on_eye = true;
    for (int far = 0; far < 2; far++) {
        stage.config.object_mesh_distance = far ? 10 : 400;
        scene_configure(&stage);
        scene_settle(&stage);
        assert_int_equal(count_objects(&stage).impostors, far);
        double before = NAN, most = 0;
        for (int step = 0; step < 5; step++) {
            stage.view.time += 0.4;
            scene_update(&stage);
            picture *motion = scene_draw_gbuffer(&stage, 3, OBJECTS);
            const double now = row_middle(motion, 128, false),
                         moved = row_middle(motion, 128, true);
            if (step)
                assert_near(moved, now - before, 1.5 / 256);
            most = fmax(most, fabs(moved));
            before = now;
            free(motion);
        }
        assert_between(most, 8.0 / 256, 1);
    }
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(a_wood_hides_its_own_depths_and_hardly_a_pixel_changes),
        gl_test(parts_of_trees_outside_the_picture_are_not_drawn),
        gl_test(more_objects_than_expected_are_all_drawn),
        gl_test(undergrowth_is_the_same_however_the_eye_came),
        gl_test(both_height_modes_draw_the_same_wood_near_the_origin_and_far_out),
        gl_test(a_walk_from_far_off_into_a_wood_shows_no_pop),
        gl_test(motion_vectors_follow_the_sway),
    };
    return run_gl_tests(tests);
}
