#include "field/cache.h"

static const trn_shader heights_shader = {.compute = "field/chunk_heights.comp",
                                          .reads_recipe = true};
static const trn_shader surface_shader = {.compute = "field/chunk_surface.comp",
                                          .reads_recipe = true};

const trn_shader *const trn_cache_shaders[] = {&heights_shader, &surface_shader, NULL};

static int surface_cells(const trn_variant *variant)
{
    return variant->chunk_cells << variant->normal_shift;
}

/* As TRN_COVER_SHIFT and TRN_FINE_SQUARES, in shaders/field/atlas.glsl. */
static int cover_cells(const trn_variant *variant)
{
    return variant->chunk_cells << (variant->normal_shift > 0);
}

static int fine_squares(const trn_variant *variant)
{
    return surface_cells(variant) / 2 + 2;
}

terrain_result trn_cache_create(trn_cache *cache, trn_shaders *shaders, int capacity,
                                terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    trn_texture_plan plan = {.purpose = "the chunk cache",
                             .format = GL_R32F,
                             .layers = ((capacity - 1) >> 2 * TRN_ATLAS_SHIFT) + 1};
    plan.width = plan.height = (shaders->variant.chunk_cells + 1) << TRN_ATLAS_SHIFT;
    TRN_TRY(trn_texture_create(gpu, plan, &cache->heights, error));

    plan.format = GL_RGBA8;
    plan.filtered = true;
    const int fine = surface_cells(&shaders->variant);
    const int cells[] = {fine, fine, cover_cells(&shaders->variant)};
    for (size_t i = 0; i < TRN_COUNT(cache->surfaces); i++) {
        plan.width = plan.height = (cells[i] + 1) << TRN_ATLAS_SHIFT;
        TRN_TRY(trn_texture_create(gpu, plan, &cache->surfaces[i], error));
    }

    plan.format = GL_RGBA16UI;
    plan.filtered = false;
    plan.width = plan.height = fine_squares(&shaders->variant) << TRN_ATLAS_SHIFT;
    return trn_texture_create(gpu, plan, &cache->fine_heights, error);
}

void trn_cache_destroy(trn_cache *cache, trn_gpu *gpu)
{
    trn_texture_destroy(gpu, &cache->heights);
    for (size_t i = 0; i < TRN_COUNT(cache->surfaces); i++)
        trn_texture_destroy(gpu, &cache->surfaces[i]);
    trn_texture_destroy(gpu, &cache->fine_heights);
}

/* A chunk's side is odd, so its points are spread over one row of full work groups. */
static void dispatch_points(trn_gpu *gpu, int points, int jobs)
{
    trn_dispatch(gpu, (points + 7) / 8, 1, jobs);
    gpu->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

static terrain_result build_heights(trn_cache *cache, int count, trn_shaders *shaders,
                                    terrain_error *error)
{
    trn_gpu *gpu = shaders->gpu;
    const int mesh = shaders->variant.chunk_cells + 1, squares = fine_squares(&shaders->variant);
    TRN_TRY(trn_shaders_use(shaders, &heights_shader, 0, error));
    trn_image_bind(gpu, 0, &cache->heights, GL_WRITE_ONLY);
    trn_image_bind(gpu, 1, &cache->fine_heights, GL_WRITE_ONLY);
    dispatch_points(gpu, 4 * squares * squares + (shaders->variant.normal_shift ? mesh * mesh : 0),
                    count);
    return TERRAIN_OK;
}

terrain_result trn_cache_rehearse(trn_cache *cache, trn_jobs *jobs, trn_shaders *shaders,
                                  terrain_error *error)
{
    trn_jobs_add(jobs, 0, 0, TRN_JOB_KEEPS_HEIGHTS, 0, 0);
    return build_heights(cache, trn_jobs_submit(shaders->gpu, jobs), shaders, error);
}

terrain_result trn_cache_build(trn_cache *cache, trn_jobs *jobs, trn_shaders *shaders,
                               terrain_error *error)
{
    if (jobs->count == 0)
        return TERRAIN_OK;
    trn_gpu *gpu = shaders->gpu;
    const int count = trn_jobs_submit(gpu, jobs);
    const int fine = surface_cells(&shaders->variant) + 1;
    TRN_TRY(build_heights(cache, count, shaders, error));

    TRN_TRY(trn_shaders_use(shaders, &surface_shader, 0, error));
    trn_texture_bind(gpu, TRN_UNIT_OWN_0, &cache->fine_heights);
    trn_texture_bind(gpu, TRN_UNIT_OWN_1, &cache->heights);
    for (GLuint i = 0; i < TRN_COUNT(cache->surfaces); i++)
        trn_image_bind(gpu, i, &cache->surfaces[i], GL_WRITE_ONLY);
    dispatch_points(gpu, fine * fine, count);
    return TERRAIN_OK;
}

void trn_cache_bind(const trn_cache *cache, trn_gpu *gpu, GLuint first)
{
    trn_texture_bind(gpu, first + TRN_UNIT_HEIGHTS, &cache->heights);
    for (GLuint i = 0; i < TRN_COUNT(cache->surfaces); i++)
        trn_texture_bind(gpu, first + TRN_UNIT_SHAPE + i, &cache->surfaces[i]);
}
