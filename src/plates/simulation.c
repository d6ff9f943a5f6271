#include "plates/simulation.h"

#include "gpu/program.h"

_Static_assert(sizeof(trn_plate_pass) == 16 * sizeof(GLint), "a pass is four ivec4");

enum {
    GROUP_SIDE = 8,
    /* Some drivers take one long submission for a hung GPU. */
    CELLS_BETWEEN_FLUSHES = 1 << 26
};

terrain_result trn_plates_programs_create(trn_gpu *gpu, trn_plates_programs *programs,
                                          terrain_error *error)
{
    const struct {
        GLuint *program;
        trn_program_plan plan;
    } list[] = {
        {&programs->cells,
         {.compute = "plates/cells.comp", .preamble = "#define RULE pass.rule\n"}},
        {&programs->drift,
         {.compute = "plates/cells.comp", .preamble = "#define RULE TRN_RULE_DRIFT\n"}},
        {&programs->plant, {.compute = "plates/plant.comp"}},
        {&programs->reduce, {.compute = "plates/reduce.comp"}},
        {&programs->publish, {.compute = "plates/publish.comp"}},
    };
    *programs = (trn_plates_programs){0};
    terrain_result result = TERRAIN_OK;
    for (size_t i = 0; i < TRN_COUNT(list) && result == TERRAIN_OK; i++)
        result = trn_program_create(gpu, list[i].plan, list[i].program, error);
    if (result != TERRAIN_OK)
        trn_plates_programs_destroy(gpu, programs);
    return result;
}

void trn_plates_programs_destroy(trn_gpu *gpu, trn_plates_programs *programs)
{
    trn_program_destroy(gpu, &programs->cells);
    trn_program_destroy(gpu, &programs->drift);
    trn_program_destroy(gpu, &programs->plant);
    trn_program_destroy(gpu, &programs->reduce);
    trn_program_destroy(gpu, &programs->publish);
}

static void dispatch(trn_gpu *gpu, GLuint program, const trn_plate_pass *pass, int width,
                     int height)
{
    GLint words[16];
    memcpy(words, pass, sizeof words);
    gpu->gl.UseProgram(program);
    gpu->gl.Uniform4iv(0, 4, words);
    trn_dispatch(gpu, width, height, 1);
    gpu->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void run_pass(void *context, const trn_plate_pass *pass)
{
    const trn_plates_simulation *simulation = context;
    const trn_plates_programs *programs = simulation->programs;
    trn_gpu *gpu = simulation->gpu;
    const int side = 1 << pass->bits;
    switch (pass->rule) {
    case TRN_RULE_PLANT:
        dispatch(gpu, programs->plant, pass, TERRAIN_MAX_PLATES / GROUP_SIDE, GROUP_SIDE);
        break;
    case TRN_RULE_REDUCE:
        dispatch(gpu, programs->reduce, pass, side * GROUP_SIDE, GROUP_SIDE);
        break;
    case TRN_RULE_DRIFT:
        dispatch(gpu, programs->drift, pass, side, side);
        if ((pass->step + 1) % (CELLS_BETWEEN_FLUSHES / (side * side)) == 0)
            gpu->gl.Flush();
        break;
    default:
        dispatch(gpu, programs->cells, pass, side, side);
    }
}

static trn_plates_runner bind_memory(trn_plates_simulation *simulation)
{
    simulation->gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, simulation->memory.name);
    return (trn_plates_runner){run_pass, simulation};
}

void trn_plates_simulation_step(trn_plates_simulation *simulation, int steps)
{
    trn_plates_plan *plan = &simulation->plan;
    trn_plates_drift(plan, plan->steps, steps, bind_memory(simulation));
    plan->steps += steps;

    trn_gpu *gpu = simulation->gpu;
    trn_plate_pass pass = plan->pass;
    pass.source = plan->steps & 1;
    trn_image_bind(gpu, 0, &simulation->heights, GL_WRITE_ONLY);
    dispatch(gpu, simulation->programs->publish, &pass, 1 << pass.bits, 1 << pass.bits);
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

/* Of the latest heights in the memory, in bytes. */
static size_t heights_offset(const trn_plates_simulation *simulation)
{
    return trn_plates_heights_index(&simulation->plan, simulation->plan.steps) * sizeof(uint);
}

static void copy_heights(trn_gpu *gpu, const trn_buffer *from, size_t from_offset,
                         const trn_buffer *to, size_t to_offset, size_t size)
{
    const trn_gl *gl = &gpu->gl;
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                          (GLintptr)to_offset, (GLsizeiptr)size);
}

/* Puts a finished map's heights in place of those of step 0. They go through a buffer of their own,
 * since writing to the memory could wait for the passes that were just dispatched. */
static terrain_result resume(trn_plates_simulation *simulation, const trn_plate_map *map,
                             terrain_error *error)
{
    trn_gpu *gpu = simulation->gpu;
    const size_t cells = trn_plates_cells(&map->plan);
    uint *heights = trn_allocate(&gpu->allocator, cells, sizeof *heights, error);
    if (!heights)
        return TERRAIN_ERROR_MEMORY;
    trn_buffer staging;
    trn_plate_map_pack(map, heights);
    const terrain_result result =
        trn_buffer_create(gpu, "the world's plates", cells * sizeof *heights, heights,
                          GL_STREAM_DRAW, &staging, error);
    trn_free(&gpu->allocator, heights);
    TRN_TRY(result);

    simulation->plan.steps = map->plan.steps;
    copy_heights(gpu, &staging, 0, &simulation->memory, heights_offset(simulation), staging.size);
    trn_buffer_destroy(gpu, &staging);
    return TERRAIN_OK;
}

static terrain_result start(trn_plates_simulation *simulation, const trn_plates_plan *plan,
                            const trn_plate_map *known, terrain_error *error)
{
    trn_gpu *gpu = simulation->gpu;
    const int side = 1 << plan->pass.bits;
    const trn_texture_plan heights = {
        .purpose = "the plates' preview", .format = GL_R32UI, .width = side, .height = side};
    TRN_TRY(trn_texture_create(gpu, heights, &simulation->heights, error));
    TRN_TRY(trn_buffer_create(gpu, "the plates' simulation",
                              trn_plates_memory_words(plan) * sizeof(uint), NULL, GL_DYNAMIC_COPY,
                              &simulation->memory, error));
    trn_buffer_write(gpu, &simulation->memory, 0, sizeof plan->header, plan->header);
    trn_plates_prepare(plan, bind_memory(simulation));
    if (known && trn_plate_map_leads_to(known, plan))
        TRN_TRY(resume(simulation, known, error));
    trn_plates_simulation_step(simulation, plan->steps - simulation->plan.steps);
    return TERRAIN_OK;
}

terrain_result trn_plates_simulation_create(trn_gpu *gpu, const trn_plates_programs *programs,
                                            const trn_plates_plan *plan, const trn_plate_map *known,
                                            trn_plates_simulation *simulation, terrain_error *error)
{
    *simulation = (trn_plates_simulation){.gpu = gpu, .programs = programs, .plan = *plan};
    simulation->plan.steps = 0;
    const terrain_result result = start(simulation, plan, known, error);
    if (result != TERRAIN_OK)
        trn_plates_simulation_destroy(simulation);
    return result;
}

static void drop_fence(trn_plates_simulation *simulation)
{
    if (simulation->fence && !simulation->gpu->lost)
        simulation->gpu->gl.DeleteSync(simulation->fence);
    simulation->fence = NULL;
}

void trn_plates_simulation_destroy(trn_plates_simulation *simulation)
{
    if (!simulation->gpu)
        return;
    drop_fence(simulation);
    trn_buffer_destroy(simulation->gpu, &simulation->memory);
    trn_buffer_destroy(simulation->gpu, &simulation->readback);
    trn_texture_destroy(simulation->gpu, &simulation->heights);
    *simulation = (trn_plates_simulation){0};
}

static terrain_result fail_readback(trn_plates_simulation *simulation, terrain_error *error)
{
    drop_fence(simulation);
    return TRN_FAIL(error, TERRAIN_ERROR_MEMORY,
                    "the plates could not be read back: the GPU is out of memory, or its context "
                    "was lost");
}

terrain_result trn_plates_readback_start(trn_plates_simulation *simulation, terrain_error *error)
{
    if (simulation->fence)
        return TERRAIN_OK;
    const trn_gl *gl = &simulation->gpu->gl;
    const trn_plates_plan *plan = &simulation->plan;
    const size_t size = trn_plates_cells(plan) * sizeof(uint);
    if (!simulation->readback.name)
        TRN_TRY(trn_buffer_create(simulation->gpu, "reading the plates back", size, NULL,
                                  GL_STREAM_READ, &simulation->readback, error));
    copy_heights(simulation->gpu, &simulation->memory, heights_offset(simulation),
                 &simulation->readback, 0, size);
    simulation->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    simulation->readback_steps = plan->steps;
    gl->Flush();
    return simulation->fence ? TERRAIN_OK : fail_readback(simulation, error);
}

terrain_result trn_plates_readback_poll(trn_plates_simulation *simulation, const uint **heights,
                                        terrain_error *error)
{
    const trn_gl *gl = &simulation->gpu->gl;
    *heights = NULL;
    const GLenum status = gl->ClientWaitSync(simulation->fence, 0, 0);
    if (status == GL_TIMEOUT_EXPIRED)
        return TERRAIN_OK;
    if (status != GL_WAIT_FAILED) {
        gl->BindBuffer(GL_COPY_READ_BUFFER, simulation->readback.name);
        *heights = gl->MapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)simulation->readback.size,
                                      GL_MAP_READ_BIT);
    }
    return *heights ? TERRAIN_OK : fail_readback(simulation, error);
}

void trn_plates_readback_finish(trn_plates_simulation *simulation)
{
    simulation->gpu->gl.BindBuffer(GL_COPY_READ_BUFFER, simulation->readback.name);
    simulation->gpu->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
    drop_fence(simulation);
}
