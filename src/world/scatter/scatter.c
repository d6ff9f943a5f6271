/* Each cell of a lattice holds one random candidate with a random rank. A candidate stays unless a
 * higher one lies within the spacing (Matern's second hard-core process), which only the eight
 * cells around it can decide. So no answer depends on the region asked for. */
#include <terrain/query.h>
#include <terrain/scatter.h>

#include "base/error.h"
#include "world/digest.h"
#include "world/objects/list.h"
#include "world/objects/tile.h"
#include "world/water/water.h"
#include "world/raster.h"
#include "world/world.h"

enum {
    BATCH = 21, /* whose triangles fill a block */
    MOST_CLEARANCE = 64
};

typedef struct candidate {
    uint64_t id, rank;
    double x, z;
} candidate;

typedef struct scatter {
    const terrain_world *world, *unedited;
    const terrain_scatter_config *config;
    uint64_t seed;
    terrain_placement *placements;
    size_t capacity, count;
    struct clearing *disc; /* or NULL; it is told of each object */
    terrain_result result;
    terrain_error *error;
    size_t waiting;
    candidate candidates[BATCH];
} scatter;

terrain_scatter_config terrain_scatter_defaults(void)
{
    return (terrain_scatter_config){
        .spacing = 10.0f,
        .density = 1.0f,
        .biomes = UINT32_MAX,
        .slope_max = 30.0f,
        .height_min = -INFINITY,
        .height_max = INFINITY,
        .scale_min = 0.8f,
        .scale_max = 1.2f,
        .clearance = 2.0f,
    };
}

/* A candidate's random number for one purpose, from 0 up to 1. */
static float draw(uint64_t rank, uint64_t purpose)
{
    return trn_hash_unit((uint)trn_digest(rank, purpose));
}

enum {
    DRAW_DENSITY,
    DRAW_ROTATION,
    DRAW_SCALE
};

static candidate candidate_of(const scatter *run, int32_t x, int32_t z)
{
    const uint64_t id = (uint64_t)(uint32_t)z << 32 | (uint32_t)x, rank = trn_digest(run->seed, id);
    const double spacing = run->config->spacing;
    return (candidate){id, rank, (x + ((double)(rank & 0xffff) + 0.5) / 65536.0) * spacing,
                       (z + ((double)(rank >> 16 & 0xffff) + 0.5) / 65536.0) * spacing};
}

static bool is_outranked(const scatter *run, candidate own, int32_t x, int32_t z)
{
    const double spacing = run->config->spacing;
    for (int i = 0; i < 9; i++) {
        const candidate other = candidate_of(run, x + i % 3 - 1, z + i / 3 - 1);
        const double gap_x = other.x - own.x, gap_z = other.z - own.z;
        if (other.rank > own.rank && gap_x * gap_x + gap_z * gap_z < spacing * spacing)
            return true;
    }
    return false;
}

static bool suits(const terrain_scatter_config *config, double height, float normal_y)
{
    return height >= config->height_min && height <= config->height_max &&
           (config->slope_min == 0.0f || normal_y <= trn_cos_degrees(config->slope_min)) &&
           normal_y >= trn_cos_degrees(config->slope_max) - 2e-7f;
}

static void place(const scatter *run, candidate chosen, double height, const float normal[3],
                  uint32_t biome, terrain_placement *placement)
{
    *placement = (terrain_placement){
        .id = chosen.id,
        .position = {chosen.x, height, chosen.z},
        .normal = {normal[0], normal[1], normal[2]},
        .rotation = 360.0f * draw(chosen.rank, DRAW_ROTATION),
        .scale =
            trn_mix(run->config->scale_min, run->config->scale_max, draw(chosen.rank, DRAW_SCALE)),
        .biome = biome,
    };
    const trn_rect cell =
        trn_grid_cover(trn_spacing(run->world), (terrain_region){chosen.x, chosen.z, 0.0, 0.0});
    const trn_rect corners = {cell.min_x, cell.min_z, cell.min_x + 1, cell.min_z + 1};
    if (!trn_world_edited(run->world, corners, 0))
        return;
    placement->position[1] = terrain_world_height(run->world, chosen.x, chosen.z);
    terrain_world_normal(run->world, chosen.x, chosen.z, placement->normal);
    placement->hole = trn_world_hole(run->world, cell.min_x, cell.min_z);
}

static bool is_displaced(const scatter *run, candidate own)
{
    trn_grid_point point;
    if (!trn_grid_locate(trn_spacing(run->world), own.x, own.z, &point))
        return true;
    if (run->config->avoid_edits) {
        const trn_block block = {.count = 1, .x = {point.x}, .z = {point.z}};
        trn_edit_texel texel;
        trn_world_edit_texels(run->world, &block, &texel);
        if (trn_is_bared(texel) || trn_edit_hole(texel))
            return true;
    }
    return run->config->avoid_water && terrain_world_height(run->world, own.x, own.z) <=
                                           trn_world_water(run->world, point).level;
}

/* A disc that should be empty. */
typedef struct clearing {
    double x, z, radius;
    uint32_t kinds;
    bool taken;
} clearing;

static void note_foot(clearing *disc, const double position[3])
{
    const double gap_x = position[0] - disc->x, gap_z = position[2] - disc->z;
    disc->taken |= gap_x * gap_x + gap_z * gap_z < disc->radius * disc->radius;
}

static void note_object(const terrain_object *object, void *user)
{
    clearing *disc = user;
    if (disc->kinds >> object->kind & 1u)
        note_foot(disc, object->position);
}

static terrain_region square_around(const clearing *disc)
{
    return (terrain_region){disc->x - disc->radius, disc->z - disc->radius, 2.0 * disc->radius,
                            2.0 * disc->radius};
}

static void sweep(scatter *run, terrain_region region);

/* NOLINTBEGIN(misc-no-recursion): one level deep, since an avoided scatter avoids no others */
static bool is_crowded(scatter *run, candidate own)
{
    const terrain_scatter_config *config = run->config;
    clearing disc = {own.x, own.z, config->clearance, config->avoid_object_kinds, false};
    if (disc.kinds && run->result == TERRAIN_OK)
        run->result =
            trn_visit_objects(run->world, square_around(&disc), note_object, &disc, run->error);
    for (uint32_t i = 0; i < config->avoid_scatter_count && !disc.taken; i++) {
        terrain_scatter_config avoided = config->avoid_scatters[i];
        avoided.avoid_scatter_count = 0;
        scatter other = {.world = run->world,
                         .unedited = run->unedited,
                         .config = &avoided,
                         .disc = &disc,
                         .result = run->result,
                         .error = run->error};
        sweep(&other, square_around(&disc));
        run->result = other.result;
    }
    return disc.taken;
}

/* Places those of the waiting candidates that pass the filters. */
static void flush(scatter *run)
{
    double points[2 * BATCH] = {0}, heights[BATCH];
    float normals[3 * BATCH];
    for (size_t i = 0; i < run->waiting; i++) {
        points[2 * i] = run->candidates[i].x;
        points[2 * i + 1] = run->candidates[i].z;
    }
    terrain_world_sample_points(run->unedited, points, run->waiting,
                                &(terrain_samples){.heights = heights, .normals = normals}, NULL);
    for (size_t i = 0; i < run->waiting; i++) {
        const candidate next = run->candidates[i];
        terrain_biome_sample biome;
        if (!suits(run->config, heights[i], normals[3 * i + 1]) ||
            !terrain_world_biome(run->world, next.x, next.z, &biome) ||
            !(run->config->biomes >> biome.id & 1u) || is_displaced(run, next) ||
            is_crowded(run, next))
            continue;
        if (run->disc)
            note_foot(run->disc, (double[3]){next.x, 0.0, next.z});
        if (run->count < run->capacity)
            place(run, next, heights[i], &normals[3 * i], biome.id, &run->placements[run->count]);
        run->count++;
    }
    run->waiting = 0;
}

static void sweep(scatter *run, terrain_region region)
{
    const terrain_scatter_config *config = run->config;
    run->seed = trn_digest(trn_digest(0, run->world->state->config.seed), config->seed);
    const trn_rect cells = trn_grid_cover(config->spacing, region);
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            const candidate own = candidate_of(run, x, z);
            if (own.x < region.x || own.x >= region.x + region.width || own.z < region.z ||
                own.z >= region.z + region.depth ||
                draw(own.rank, DRAW_DENSITY) >= config->density || is_outranked(run, own, x, z))
                continue;
            run->candidates[run->waiting++] = own;
            if (run->waiting == BATCH)
                flush(run);
        }
    }
    flush(run);
}
/* NOLINTEND(misc-no-recursion) */

static terrain_result check_range(const char *name, float low, float high, double least,
                                  double most, terrain_error *error)
{
    if (!(least <= low && low <= high && high <= most))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "scatter: %s must lie from %g to %g", name,
                        least, most);
    return TERRAIN_OK;
}

static terrain_result check_config(const terrain_scatter_config *config, terrain_error *error)
{
    TRN_TRY(check_range("spacing", config->spacing, config->spacing, 0.25, 1e5, error));
    TRN_TRY(
        check_range("clearance", config->clearance, config->clearance, 0.0, MOST_CLEARANCE, error));
    TRN_TRY(check_range("density", config->density, config->density, 0.0, 1.0, error));
    TRN_TRY(check_range("slope_min, then slope_max,", config->slope_min, config->slope_max, 0.0,
                        90.0, error));
    TRN_TRY(check_range("height_min, then height_max,", config->height_min, config->height_max,
                        -INFINITY, INFINITY, error));
    return check_range("scale_min, then scale_max,", config->scale_min, config->scale_max, 0.0, 1e6,
                       error);
}

static terrain_result check_avoided(const terrain_scatter_config *config, terrain_error *error)
{
    if (config->avoid_scatter_count > TERRAIN_MAX_AVOIDED_SCATTERS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "scatter: avoid_scatter_count is over %d",
                        TERRAIN_MAX_AVOIDED_SCATTERS);
    if (config->avoid_scatter_count)
        TRN_REQUIRE(config->avoid_scatters, error);
    if ((config->avoid_scatter_count || config->avoid_object_kinds) && config->clearance == 0.0f)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "scatter: to avoid objects or scatters, clearance must be above 0");
    for (uint32_t i = 0; i < config->avoid_scatter_count; i++) {
        const terrain_result result = check_config(&config->avoid_scatters[i], error);
        if (result != TERRAIN_OK) {
            trn_error_prefix(error, "avoid_scatters[%u]: ", i);
            return result;
        }
    }
    return TERRAIN_OK;
}

static terrain_result check_region(terrain_region region, double spacing, terrain_error *error)
{
    if (!trn_is_finite(region.x + region.z) || !(region.width >= 0.0 && region.depth >= 0.0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "scatter: the region must be finite, with a width and depth of 0 or more");
    if (fmax(region.width / spacing, 1.0) * fmax(region.depth / spacing, 1.0) >
        TERRAIN_MAX_SCATTER_CELLS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "scatter: the region is over %d square spacings; ask for it in pieces",
                        TERRAIN_MAX_SCATTER_CELLS);
    return TERRAIN_OK;
}

terrain_result terrain_world_scatter(const terrain_world *world,
                                     const terrain_scatter_config *config, terrain_region region,
                                     terrain_placement *placements, size_t capacity, size_t *count,
                                     terrain_error *error)
{
    TRN_REQUIRE(world, error);
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(count, error);
    if (capacity)
        TRN_REQUIRE(placements, error);
    TRN_TRY(trn_world_check_answers(world, error));
    TRN_TRY(check_config(config, error));
    TRN_TRY(check_avoided(config, error));
    TRN_TRY(check_region(region, config->spacing, error));

    const terrain_world unedited = {.evaluator = world->evaluator, .state = world->state};
    scatter run = {.world = world,
                   .unedited = &unedited,
                   .config = config,
                   .placements = placements,
                   .capacity = capacity,
                   .error = error};
    const unsigned failures = trn_raster_failures();
    sweep(&run, region);
    TRN_TRY(run.result);
    if (trn_raster_failures() != failures)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        "scatter: a heightmap's tile under the region cannot be read");
    *count = run.count;
    return TERRAIN_OK;
}
