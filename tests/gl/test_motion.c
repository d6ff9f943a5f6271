/* The G-buffer's motion vectors. */
#include "gl/support/worlds.h"

#define LAND (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS)

static scene open_with_motion(const char *settings, double x)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, LAND);
    config.motion_vectors = true;
    config.view_distance = 100;
    config.grass_distance = 12;
    scene stage = scene_open(test_world("hills", settings), config, 1, 1);
    stage.canvas = canvas_create(320, 180, GL_RGBA32F, 0);
    stage.camera = camera_standing(stage.world, x, 0, 1.2, 0, -30);
    scene_settle(&stage);
    return stage;
}

/* Where in the picture a point of the world lies, from 0 to 1. */
static void project(const terrain_view *view, point at, double spot[2])
{
    const double game[4] = {at.x - view->origin[0], at.y - view->origin[1], at.z - view->origin[2],
                            1};
    double seen[4] = {0}, clip[4] = {0};
    for (int i = 0; i < 16; i++)
        seen[i % 4] += view->view[i] * game[i / 4];
    for (int i = 0; i < 16; i++)
        clip[i % 4] += view->projection[i] * seen[i / 4];
    for (int axis = 0; axis < 2; axis++)
        spot[axis] = 0.5 + 0.5 * clip[axis] / clip[3];
}

/* The step takes the game's origin along, as a floating one would. */
static void still_land_moves_as_the_camera_says(void)
{
    scene stage = open_with_motion(ONE_GRASS STILL_AIR, FAR_OUT + 15.9);
    const terrain_view before = stage.view;
    stage.camera.eye.x += 0.2;
    stage.camera.yaw += 2;
    scene_update(&stage);
    assert_true(stage.view.origin[0] != before.origin[0]);
    picture *motion = scene_draw_gbuffer(&stage, 3, LAND);
    assert_between(picture_coverage(motion), 0.7, 1);
    for (int i = 0; i < motion->count; i++) {
        if (!picture_covers(motion, i))
            continue;
        double now[2], then[2];
        const point at = camera_unproject(&stage.camera, motion, i);
        project(&stage.view, at, now);
        project(&before, at, then);
        for (int axis = 0; axis < 2; axis++)
            assert_near(motion->pixels[i].color[axis], now[axis] - then[axis], 0.1 / motion->width);
    }
    free(motion);
    scene_close(&stage);
}

/* How many blade pixels have the colour that the earlier picture had, `share` of their vector back.
 */
static double share_found(const picture *now, const picture *earlier, const picture *motion,
                          double share)
{
    int moved = 0, matched = 0;
    for (int i = 0; i < now->count; i++) {
        const double dx = motion->pixels[i].color[0] * (double)now->width;
        const double dy = motion->pixels[i].color[1] * (double)now->height;
        const int row = i / now->width;
        const int x = (int)lround(i % now->width - share * dx), y = (int)lround(row - share * dy);
        if (!picture_covers(now, i) || hypot(dx, dy) < 2 || x < 0 || y < 0 || x >= now->width ||
            y >= now->height)
            continue;
        moved++;
        matched += pixel_difference(&now->pixels[i], picture_at(earlier, x, y)) < 0.02;
    }
    assert_between(moved, 500, INFINITY);
    return (double)matched / moved;
}

static void blades_move_with_the_wind(void)
{
    scene stage = open_with_motion(PLAIN "wind.speed=12", 0);
    picture *earlier = scene_draw_gbuffer(&stage, 0, TERRAIN_LAYER_GRASS);
    stage.view.time += 0.1;
    scene_update(&stage);
    picture *now = scene_draw_gbuffer(&stage, 0, TERRAIN_LAYER_GRASS);
    picture *motion = scene_draw_gbuffer(&stage, 3, TERRAIN_LAYER_GRASS);
    assert_between(share_found(now, earlier, motion, 1), 1.5 * share_found(now, earlier, motion, 0),
                   1);
    free(earlier);
    free(now);
    free(motion);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(still_land_moves_as_the_camera_says),
        gl_test(blades_move_with_the_wind),
    };
    return run_gl_tests(tests);
}
