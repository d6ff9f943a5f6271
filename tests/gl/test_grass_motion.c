/* Grass that moves: in the wind, and under bodies. */
#include "gl/support/worlds.h"

#define FRAME (1 / 60.0)
#define WEEK (7 * 24 * 3600.0)

static scene open_plain(const char *settings, int size)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GRASS);
    config.view_distance = 200;
    config.grass_density = 150;
    config.grass_near = 10;
    config.grass_distance = 20;
    config.trail_recovery = 2;
    return scene_open(test_world("hills", settings), config, size, size);
}

/* Checks that frames around `time` each change about as much as the last; returns the mean. */
static double steady_motion(scene *stage, double time)
{
    enum {
        FRAMES = 12
    };
    stage->view.time = time - FRAME * FRAMES / 2;
    picture *last = scene_shoot(stage);
    double sum = 0, previous = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        stage->view.time += FRAME;
        picture *next = scene_shoot(stage);
        const double change = picture_mean_difference(next, last);
        if (frame && !(change > previous / 1.5 && change < previous * 1.5))
            FAIL("at %.3f s a frame changes by %g, after %g", stage->view.time, change, previous);
        sum += previous = change;
        free(last);
        last = next;
    }
    free(last);
    return sum / FRAMES;
}

static void wind_is_as_smooth_after_a_week_as_after_a_second(void)
{
    /* The round numbers are where a clock might wrap. */
    static const double times[] = {WEEK, WEEK + 1234.5, 0, 3600, 65536, 100000};
    scene stage = open_plain(PLAIN "wind.speed=5; wind.gust_size=2", 96);
    for (size_t at = 0; at < COUNT(places); at++) {
        scene_change_world(&stage, places[at].seed);
        stage.camera = camera_standing(stage.world, places[at].x, places[at].z, 2.5, 0, -50);
        const double early = steady_motion(&stage, 1);
        assert_between(early, 0.0005, 1);
        for (size_t i = 0; i < (at ? 1 : COUNT(times)); i++)
            assert_between(steady_motion(&stage, times[i]) / early, 0.5, 2);
    }
    scene_close(&stage);
}

/* The mean height of the picture, bare ground included, within 0.3 m of a point. */
static double sward_height(const scene *stage, const picture *image, double x, double z)
{
    double sum = 0, count = 0;
    for (int i = 0; i < image->count; i++) {
        const point at = camera_unproject(&stage->camera, image, i);
        if (hypot(at.x - x, at.z - z) < 0.3) {
            sum += picture_covers(image, i) ? at.y : 0;
            count++;
        }
    }
    return sum / count;
}

static terrain_pusher ball_at(const scene *stage, double x, double z)
{
    const double *origin = stage->view.origin;
    return (terrain_pusher){
        {(float)(x - origin[0]), (float)(0.5 - origin[1]), (float)(z - origin[2])}, 0.6f};
}

static void run_frames(scene *stage, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        stage->view.time += FRAME;
        scene_update(stage);
    }
}

static void every_body_pushes_blades_aside(void)
{
    scene stage = open_plain(PLAIN, 256);
    for (size_t at = 0; at < 2; at++) {
        const place around = places[at];
        stage.camera = camera_overhead(stage.world, around.x + 1, around.z + 1, 1.7, 14);
        stage.view.pusher_count = 0;
        picture *before = scene_shoot(&stage);
        terrain_pusher balls[TERRAIN_MAX_PUSHERS];
        for (int i = 0; i < TERRAIN_MAX_PUSHERS; i++) {
            const int column = i % 6, row = i / 6;
            balls[i] = ball_at(&stage, around.x + 2 * column - 4, around.z + 2 * row - 4);
        }
        stage.view.pushers = balls;
        stage.view.pusher_count = TERRAIN_MAX_PUSHERS;
        run_frames(&stage, 10);
        picture *after = scene_draw(&stage, TERRAIN_LAYER_GRASS);
        for (int i = 0; i < 36; i++) {
            const int column = i % 6, row = i / 6;
            const double x = around.x + 2 * column - 4, z = around.z + 2 * row - 4;
            const double left =
                sward_height(&stage, after, x, z) / sward_height(&stage, before, x, z);
            if (i < TERRAIN_MAX_PUSHERS)
                assert_between(left, 0, 0.6);
            else
                assert_near(left, 1, 0.05);
        }
        stage.view.pushers = NULL;
        free(before);
        free(after);
    }
    scene_close(&stage);
}

static void a_trail_recovers_smoothly(void)
{
    scene stage = open_plain(PLAIN "grass1.width=0.04", 96);
    stage.camera = camera_overhead(stage.world, 0, 0, 1.7, 1);
    picture *before = scene_shoot(&stage);
    const double upright = sward_height(&stage, before, 0, 0);
    terrain_pusher ball;
    stage.view.pushers = &ball;
    stage.view.pusher_count = 1;
    for (int frame = -20; frame <= 20; frame++) {
        ball = ball_at(&stage, 0.1 * frame, 0);
        run_frames(&stage, 1);
    }

    stage.view.pusher_count = 0;
    double last = 0;
    for (int step = 0; step < 50; step++) {
        run_frames(&stage, 3);
        picture *image = scene_draw(&stage, TERRAIN_LAYER_GRASS);
        const double height = sward_height(&stage, image, 0, 0) / upright;
        if (step == 0)
            assert_between(height, 0, 0.7);
        else
            assert_near(height, last, 0.2);
        last = height;
        if (step == 49)
            assert_between(picture_changed_share(image, before, 0.05), 0, 0.01);
        free(image);
    }
    free(before);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(wind_is_as_smooth_after_a_week_as_after_a_second),
        gl_test(every_body_pushes_blades_aside),
        gl_test(a_trail_recovers_smoothly),
    };
    return run_gl_tests(tests);
}
