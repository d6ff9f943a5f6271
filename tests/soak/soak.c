/* Flies, edits and jumps for 100,000 frames, or as many as the argument says: over bare hills, and
 * then over the highlands with paths, fellings, a lake, the weather, changes of quality and trims.
 * It fails if memory or GL objects peak higher in the second half than in the first. */
#define _XOPEN_SOURCE 700

#include "gl/support/spy.h"
#include "gl/support/worlds.h"
#include "support/play.h"

#include <stdio.h>
#include <sys/resource.h>

enum {
    REPORTS = 10,
    FRAMES_PER_EDIT = 4,
    FRAMES_PER_READBACK = 50,
    FRAMES_PER_JUMP = 500,
    KEPT_EDITS = 300
};

typedef enum gauge {
    WORLD_BLOCKS,
    RENDERER_BLOCKS,
    GL_OBJECTS,
    GPU_BYTES,
    PROCESS_KB,
    GAUGES
} gauge;

static const struct {
    const char *name;
    double
        slack; /* a world's blocks follow how its edits overlap, and a process holds the driver */
} gauges[GAUGES] = {{"world blocks", 0.1},
                    {"renderer blocks", 0},
                    {"GL objects", 0},
                    {"GPU bytes", 0},
                    {"process KB", 0.01}};

static int frames = 100000;
static test_heap world_heap, renderer_heap;

static scene open_scene(terrain_world *world)
{
    terrain_renderer_config config = lakeside_config();
    config.allocator = test_allocator(&renderer_heap);
    config.view_distance = 50;
    config.detail = 48;
    config.chunk_budget = 2;
    config.grass_distance = 8;
    config.grass_density = 4;
    config.object_distance = 50;
    config.object_mesh_distance = 10;
    config.object_texture_size = 128;
    return scene_open(world, config, 16, 16);
}

/* A winding flight at 20 m/s, from places up to 10,000 km out. */
static void fly(scene *stage, int frame, uint32_t *seed)
{
    double x = stage->camera.eye.x, z = stage->camera.eye.z;
    if (frame % FRAMES_PER_JUMP == 0) {
        x = test_random(seed, -FAR_OUT, FAR_OUT);
        z = test_random(seed, -FAR_OUT, FAR_OUT);
    }
    const double yaw = 180 * sin(frame * 0.003), above = 6 + 5 * sin(frame * 0.01);
    stage->camera = camera_standing(stage->world, x + sin(yaw * DEGREE) / 3,
                                    z - cos(yaw * DEGREE) / 3, above, yaw, -20);
    stage->view.time = frame / 60.0;
}

/* Each kind in turn near the eye, while the oldest goes. */
static void sculpt(scene *stage, int frame, uint32_t *seed)
{
    static uint32_t id;
    (void)frame;
    const double x = stage->camera.eye.x + test_random(seed, -10, 10);
    const double z = stage->camera.eye.z + test_random(seed, -10, 10);
    id = add_disc(stage->world, (terrain_edit_kind)(id % (TERRAIN_EDIT_CLEAR_GRASS + 1)), x, z, 2,
                  2, 1);
    if (id > KEPT_EDITS)
        assert_ok(terrain_world_remove_edit(stage->world, id - KEPT_EDITS, &error));
}

/* Each move in turn near the eye. Once in each report comes a trim, and then another quality. */
static void play(scene *stage, int frame, uint32_t *seed)
{
    const point eye = stage->camera.eye;
    const test_move move = (test_move)(frame / FRAMES_PER_EDIT % TEST_MOVES);
    assert_ok(test_play(stage->world, move, ++*seed, eye.x, eye.z, 15, &error));
    while (terrain_world_edit_count(stage->world) > KEPT_EDITS)
        assert_ok(test_play(stage->world, TEST_MOVE_UNDO, ++*seed, 0, 0, 0, &error));
    const int phase = frame % (frames / REPORTS) / FRAMES_PER_EDIT;
    if (phase == 0)
        terrain_renderer_trim(stage->renderer, TERRAIN_TRIM_ALL);
    if (phase == frames / REPORTS / FRAMES_PER_EDIT / 2) {
        stage->config.normal_scale = stage->config.normal_scale == 1 ? 2 : 1;
        scene_configure(stage);
    }
}

typedef void editor(scene *stage, int frame, uint32_t *seed);

static void play_frame(scene *stage, editor *edit, int frame, uint32_t *seed)
{
    fly(stage, frame, seed);
    if (frame % FRAMES_PER_EDIT == 0)
        edit(stage, frame, seed);
    const terrain_collider_config small = {.cells = 8, .stride = 1};
    terrain_chunk chunk;
    if (frame % FRAMES_PER_READBACK == 0 &&
        terrain_world_chunk(stage->world, &small, stage->camera.eye.x, stage->camera.eye.z, &chunk))
        assert_ok(terrain_renderer_request_collider(stage->renderer, &small, chunk, &error));
    scene_update(stage);
    canvas_clear(&stage->canvas, false);
    assert_ok(terrain_renderer_draw(stage->renderer, &stage->view, TERRAIN_LAYER_ALL, &error));
    glFinish();
    const terrain_collider *collider;
    assert_ok(terrain_renderer_poll_collider(stage->renderer, &collider, &error));
}

static void raise_peaks(const scene *stage, double peaks[GAUGES])
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double now[GAUGES] = {
        (double)world_heap.live, (double)renderer_heap.live, (double)spy.objects,
        (double)terrain_renderer_stats(stage->renderer).gpu_bytes, (double)usage.ru_maxrss};
    for (gauge i = 0; i < GAUGES; i++)
        peaks[i] = fmax(peaks[i], now[i]);
}

static void soak(terrain_world *world, editor *edit)
{
    scene stage = open_scene(world);
    uint32_t seed = 1;
    double halves[2][GAUGES] = {{0}};
    for (int report = 0, frame = 0; report < REPORTS; report++) {
        double peaks[GAUGES] = {0};
        for (; frame < (report + 1.0) * frames / REPORTS; frame++) {
            play_frame(&stage, edit, frame, &seed);
            raise_peaks(&stage, peaks);
        }
        printf("frame %d", frame);
        for (gauge i = 0; i < GAUGES; i++) {
            double *half = &halves[report >= REPORTS / 2][i];
            *half = fmax(*half, peaks[i]);
            printf(", %s %.0f", gauges[i].name, peaks[i]);
        }
        printf("\n");
        fflush(stdout);
    }
    for (gauge i = 0; i < GAUGES; i++)
        if (halves[1][i] > halves[0][i] * (1 + gauges[i].slack))
            FAIL("%s grew from %.0f to %.0f", gauges[i].name, halves[0][i], halves[1][i]);
    assert_true(spy.draws >= (size_t)frames && spy.dispatches >= (size_t)frames / 2);
    scene_close(&stage);
    assert_int_equal(world_heap.live + renderer_heap.live, 0);
    assert_int_equal(spy.objects, 0);
}

static void hills_stay_flat(void)
{
    soak(test_world_on(&world_heap, "hills", LAKESIDE), sculpt);
}

static void highlands_stay_flat(void)
{
    terrain_world *world =
        test_world_on(&world_heap, "highlands", "material1.pattern=cobbles; lake1.radius=8;");
    /* The world keeps lists of objects for a square of 3 km. Filling that is no growth. */
    assert_ok(terrain_world_objects(world, (terrain_region){0, 0, 3100, 3100}, NULL, 0,
                                    &(size_t){0}, &error));
    soak(world, play);
}

int main(int count, char **arguments)
{
    if (count > 1)
        frames = (int)strtol(arguments[1], NULL, 10);
    if (count > 2 || frames < REPORTS) {
        fprintf(stderr, "usage: soak [FRAMES], with at least %d frames\n", REPORTS);
        return 2;
    }
    const struct CMUnitTest tests[] = {gl_test(hills_stay_flat), gl_test(highlands_stay_flat)};
    return run_gl_tests(tests);
}
