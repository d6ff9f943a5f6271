/* Flies, edits and jumps for 100,000 frames, or as many as the argument says. It fails if memory or
 * GL objects peak higher in the second half than in the first. */
#define _XOPEN_SOURCE 700

#include "gl/support/spy.h"
#include "gl/support/worlds.h"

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

static scene open_scene(void)
{
    terrain_world *world = test_world_on(&world_heap, "hills", LAKESIDE);
    terrain_renderer_config config = lakeside_config();
    config.allocator = test_allocator(&renderer_heap);
    config.view_distance = 50;
    config.detail = 48;
    config.chunk_budget = 2;
    config.grass_distance = 8;
    config.grass_density = 4;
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
static void edit(scene *stage, uint32_t *seed)
{
    static uint32_t id;
    const double x = stage->camera.eye.x + test_random(seed, -10, 10);
    const double z = stage->camera.eye.z + test_random(seed, -10, 10);
    id = add_disc(stage->world, (terrain_edit_kind)(id % (TERRAIN_EDIT_CLEAR_GRASS + 1)), x, z, 2,
                  2, 1);
    if (id > KEPT_EDITS)
        assert_ok(terrain_world_remove_edit(stage->world, id - KEPT_EDITS, &error));
}

static void play_frame(scene *stage, int frame, uint32_t *seed)
{
    fly(stage, frame, seed);
    if (frame % FRAMES_PER_EDIT == 0)
        edit(stage, seed);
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

static void memory_and_objects_stay_flat(void)
{
    scene stage = open_scene();
    uint32_t seed = 1;
    double halves[2][GAUGES] = {{0}};
    for (int report = 0, frame = 0; report < REPORTS; report++) {
        double peaks[GAUGES] = {0};
        for (; frame < (report + 1.0) * frames / REPORTS; frame++) {
            play_frame(&stage, frame, &seed);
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

int main(int count, char **arguments)
{
    if (count > 1)
        frames = (int)strtol(arguments[1], NULL, 10);
    if (count > 2 || frames < REPORTS) {
        fprintf(stderr, "usage: soak [FRAMES], with at least %d frames\n", REPORTS);
        return 2;
    }
    const struct CMUnitTest tests[] = {gl_test(memory_and_objects_stay_flat)};
    return run_gl_tests(tests);
}
