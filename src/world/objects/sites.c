/* Surveys the land for the rules of placement. They read a coarse level on a lattice of their own,
 * so a tile costs about one height for each tree, and a cheap one, however near or far it is. A
 * site depends only on where it lies, so the tiles that share one agree on it to the bit. */
#include "world/objects/sites.h"

#include "world/query/triangle.h"
#include "world/recipe/biomes.h"
#include "world/water/water.h"
#include "world/world.h"

enum {
    CORNERS_ACROSS = TRN_SITES_ACROSS + 1,
    CORNER_COUNT = CORNERS_ACROSS * CORNERS_ACROSS
};

/* The octaves that the rules leave out are taken to move the ground by less than this, in metres.
 * Any nearer to the water's level, an object is checked against the true surface. */
#define FINE_RELIEF 10.0f

int trn_rule_level(double spacing)
{
    int level = 0;
    while (spacing * (4 << level) <= TRN_SITE_STEP)
        level++;
    return level;
}

/* Points just outside the world take the place of its edge. */
static trn_grid_point locate(double spacing, double x, double z)
{
    const double edge = (TERRAIN_WORLD_HALF_CELLS - 1) * spacing;
    trn_grid_point point = {0};
    trn_grid_locate(spacing, fmin(fmax(x, -edge), edge), fmin(fmax(z, -edge), edge), &point);
    return point;
}

static void add_nearest_vertex(trn_block *block, trn_grid_point point)
{
    block->x[block->count] = point.x + (point.u > 0.5);
    block->z[block->count++] = point.z + (point.v > 0.5);
}

void trn_rule_heights(const terrain_world *world, const double *points, int count, float *heights)
{
    /* On a grid that is fine beside the sites, the nearest vertex will do. */
    const double spacing = trn_spacing(world);
    const bool fine = spacing <= 1.0;
    const int batch = fine ? TRN_BLOCK_SIZE : TRN_BLOCK_SIZE / 3;
    for (int first = 0; first < count; first += batch) {
        const int size = count - first < batch ? count - first : batch;
        trn_block block = {.level = trn_rule_level(spacing)};
        trn_grid_point places[TRN_BLOCK_SIZE];
        for (int i = 0; i < size; i++) {
            places[i] = locate(spacing, points[2 * (first + i)], points[2 * (first + i) + 1]);
            (fine ? add_nearest_vertex : trn_block_add_triangle)(&block, places[i]);
        }
        float values[TRN_BLOCK_SIZE];
        trn_world_unedited_heights(world, &block, values);
        for (int i = 0; i < size; i++)
            heights[first + i] =
                fine ? values[i]
                     : (float)trn_triangle_at(places[i].u, places[i].v, values[3 * i],
                                              values[3 * i + 1], values[3 * i + 2])
                           .height;
    }
}

static void survey_relief(const terrain_world *world, double x, double z, trn_sites *sites)
{
    double points[2 * CORNER_COUNT];
    for (int i = 0; i < CORNER_COUNT; i++) {
        const int column = i % CORNERS_ACROSS, row = i / CORNERS_ACROSS;
        points[2 * i] = x + (column - 1) * TRN_SITE_STEP;
        points[2 * i + 1] = z + (row - 1) * TRN_SITE_STEP;
    }
    float corners[CORNER_COUNT];
    trn_rule_heights(world, points, CORNER_COUNT, corners);

    sites->heights = (trn_interval){corners[0], corners[0]};
    for (int i = 0; i < CORNER_COUNT; i++)
        sites->heights = trn_interval_union(sites->heights, (trn_interval){corners[i], corners[i]});
    for (int i = 0; i < TRN_SITE_COUNT; i++) {
        const float *near = &corners[i + i / TRN_SITES_ACROSS], *far = near + CORNERS_ACROSS;
        const float rise_x = (near[1] - near[0] + far[1] - far[0]) * (0.5f / TRN_SITE_STEP);
        const float rise_z = (far[0] - near[0] + far[1] - near[1]) * (0.5f / TRN_SITE_STEP);
        sites->rise_x[i] = rise_x;
        sites->rise_z[i] = rise_z;
        sites->sites[i].height = 0.25f * (near[0] + near[1] + far[0] + far[1]);
        sites->sites[i].steepness = 1.0f - 1.0f / sqrtf(1.0f + rise_x * rise_x + rise_z * rise_z);
    }
}

/* The sums of trn_add_wood_octave, for a whole block. */
static void survey_woods(const terrain_world *world, const trn_block *block, trn_object_site *sites)
{
    const trn_wood_rules *rules = &world->state->objects.woods;
    trn_block_noise woods;
    world->evaluator->simplex(rules->octaves, TRN_WOOD_OCTAVES, block, &woods);
    for (int i = 0; i < block->count; i++) {
        sites[i].depth = woods.value[i] - rules->threshold;
        sites[i].stand_u = woods.slope_u[i];
        sites[i].stand_v = woods.slope_v[i];
    }
}

/* Of the sites from `first` on, which lie at a block's vertices. */
static void survey_cover(const terrain_world *world, const trn_block *block, int first,
                         trn_sites *sites)
{
    const trn_cover_rules *rules = &world->state->cover;
    const trn_recipe *recipe = &world->state->recipe;
    trn_block_noise patches; /* the sums of trn_add_patch_octave */
    world->evaluator->simplex(rules->patch_octaves, TRN_PATCH_OCTAVES, block, &patches);
    trn_water waters[TRN_BLOCK_SIZE];
    trn_world_waters(world, block, waters);

    for (int i = 0; i < block->count; i++) {
        trn_object_site *site = &sites->sites[first + i];
        const trn_grid_point point = {block->x[i], block->z[i], 0.0, 0.0};
        const uint32_t biome = recipe->biome_count > 1 ? trn_biomes_at(recipe, point).id : 0;
        const trn_cover cover =
            trn_cover_at(rules->climates[biome], waters[i].level, site->height, site->steepness,
                         (trn_patches){patches.value[i], patches.slope_u[i]});
        site->dryness = cover.dryness * (1.0f - waters[i].moisture);
        site->soil = 1.0f - cover.rock - cover.sand - cover.snow;
        site->above_water = site->height - waters[i].level;
        sites->biomes[first + i] = (uint8_t)biome;
        const float fall =
            TRN_SITE_STEP * (fabsf(sites->rise_x[first + i]) + fabsf(sites->rise_z[first + i]));
        sites->near_water[first + i] =
            site->above_water < FINE_RELIEF + fall || waters[i].moisture > 0.5f;
    }
}

void trn_sites_survey(const terrain_world *world, int32_t tile_x, int32_t tile_z, trn_sites *sites)
{
    const double spacing = trn_spacing(world);
    const double x = (double)tile_x * TRN_OBJECT_TILE, z = (double)tile_z * TRN_OBJECT_TILE;
    survey_relief(world, x, z, sites);

    trn_block block = {.level = trn_rule_level(spacing)};
    for (int i = 0; i < TRN_SITE_COUNT; i++) {
        const int column = i % TRN_SITES_ACROSS, row = i / TRN_SITES_ACROSS;
        add_nearest_vertex(&block, locate(spacing, x + (column - 0.5) * TRN_SITE_STEP,
                                          z + (row - 0.5) * TRN_SITE_STEP));
        if (block.count < TRN_BLOCK_SIZE && i + 1 < TRN_SITE_COUNT)
            continue;
        const int first = i + 1 - block.count;
        trn_block_pad(&block);
        survey_woods(world, &block, &sites->sites[first]);
        survey_cover(world, &block, first, sites);
        block.count = 0;
    }
}

float trn_world_canopy(const terrain_world *world, trn_grid_point point, uint32_t biome,
                       trn_object_site site)
{
    const trn_wood_rules *rules = &world->state->objects.woods;
    if (rules->kind_count == 0)
        return 0.0f;
    trn_block block = {0};
    add_nearest_vertex(&block, point);
    survey_woods(world, &block, &site);
    float sum = 0.0f;
    for (int kind = 0; kind < rules->kind_count; kind++)
        if (rules->habitats[kind].biomes >> biome & 1u)
            sum +=
                rules->habitats[kind].crown_cover * trn_object_claim(rules->habitats[kind], site);
    return trn_canopy_closure(sum);
}
