/* The plates' compute passes against the CPU's, word for word. */
#include "plates/simulation.h"
#include "world/plates/simulate.h"

#include "gl/support/context.h"

typedef struct plates_rig {
    trn_gpu gpu;
    trn_plates_programs programs;
    trn_plates_plan plan;
    trn_plates_simulation simulation;
} plates_rig;

static void rig_open(plates_rig *rig, const char *settings)
{
    const terrain_world_config config = test_config("continents", settings);
    terrain_plate plates[TERRAIN_MAX_PLATES];
    *rig = (plates_rig){0};
    assert_ok(trn_plates_plan_make(&config.plates, config.seed, &rig->plan, plates, &error));
    assert_ok(trn_gpu_load(&rig->gpu, context_loader, &config.allocator, &error));
    assert_ok(trn_plates_programs_create(&rig->gpu, &rig->programs, &error));
    assert_ok(trn_plates_simulation_create(&rig->gpu, &rig->programs, &rig->plan, NULL,
                                           &rig->simulation, &error));
}

static void rig_close(plates_rig *rig)
{
    trn_plates_simulation_destroy(&rig->simulation);
    trn_plates_programs_destroy(&rig->gpu, &rig->programs);
    assert_int_equal(rig->gpu.bytes, 0);
}

static void assert_same_words(const uint *gpu, const uint *cpu, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (gpu[i] != cpu[i])
            FAIL("word %zu is %08x on the GPU and %08x on the CPU", i, gpu[i], cpu[i]);
}

/* Compares the header and every plane, not only the heights. */
static void compare_memory(const char *settings)
{
    plates_rig rig;
    rig_open(&rig, settings);
    const size_t words = trn_plates_memory_words(&rig.plan);
    uint *expected = test_calloc(words, sizeof(uint));
    trn_plates_simulate(&rig.plan, NULL, expected);

    const trn_gl *gl = &rig.gpu.gl;
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, rig.simulation.memory.name);
    assert_same_words(gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(words * sizeof(uint)),
                                         GL_MAP_READ_BIT),
                      expected, words);
    gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    test_free(expected);
    rig_close(&rig);
}

static void the_gpu_gives_the_same_bits_as_the_cpu(void)
{
    compare_memory("plates.resolution=256;");
    compare_memory("plates.resolution=1024; plates.steps=5; plates.smoothing=2; plates.speed=120;");
}

static void extreme_settings_give_the_same_bits(void)
{
    compare_memory("plates.resolution=256; plates.steps=40; plates.count=256; plates.speed=200000;"
                   "plates.uplift=8; plates.rifting=8; plates.roughness=1; plates.start_low=0;"
                   "plates.start_high=1; plates.warp=1; plates.belt_width=0; plates.smoothing=0;");
    compare_memory("plates.resolution=256; plates.steps=3; plate1.x=-5; plate2.x=32000;");
}

static void desktop_gl_gives_the_same_bits(void)
{
    context_replace(CONTEXT_DESKTOP);
    compare_memory("plates.resolution=256; plates.steps=11;");
}

static void a_readback_holds_the_step_at_which_it_began(void)
{
    plates_rig rig;
    rig_open(&rig, "plates.resolution=256; plates.steps=4;");
    trn_plates_simulation_step(&rig.simulation, 1);
    trn_plates_simulation_step(&rig.simulation, 8);
    assert_ok(trn_plates_readback_start(&rig.simulation, &error));
    trn_plates_simulation_step(&rig.simulation, 2);
    assert_ok(trn_plates_readback_start(&rig.simulation, &error));
    const uint *heights = NULL;
    while (!heights)
        assert_ok(trn_plates_readback_poll(&rig.simulation, &heights, &error));

    assert_int_equal(rig.simulation.readback_steps, 13);
    rig.plan.steps = 13;
    uint *memory = test_calloc(trn_plates_memory_words(&rig.plan), sizeof(uint));
    assert_same_words(heights, trn_plates_simulate(&rig.plan, NULL, memory),
                      trn_plates_cells(&rig.plan));
    trn_plates_readback_finish(&rig.simulation);
    test_free(memory);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_gpu_gives_the_same_bits_as_the_cpu),
        gl_test(extreme_settings_give_the_same_bits),
        gl_test(desktop_gl_gives_the_same_bits),
        gl_test(a_readback_holds_the_step_at_which_it_began),
    };
    return run_gl_tests(tests);
}
