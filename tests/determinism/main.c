/* Prints a hash of many answers about each of several worlds. Every build must print the same.
 * It needs only src/base and src/world, so that it cross-compiles without other libraries. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <terrain/collider.h>
#include <terrain/objects.h>
#include <terrain/query.h>
#include <terrain/ray.h>
#include <terrain/scatter.h>

#include "world/configure.h"
#include "world/digest.h"
#include "world/settings/sections.h"
#include "world/world.h"

enum {
    SIDE = 100,
    POINTS = SIDE * SIDE
};

#define FAR 1e7

typedef struct survey {
    terrain_world *world;
    uint draws;
    uint64_t digest; /* of the shape of the land */
    uint64_t cover;  /* of its materials and grass */
    terrain_error error;
} survey;

static void check(const survey *at, terrain_result result)
{
    if (result == TERRAIN_OK)
        return;
    fprintf(stderr, "determinism: %s\n", at->error.message);
    exit(1);
}

/* Never call it twice in one expression: compilers order such calls differently. */
static float draw(survey *at, float extent)
{
    return extent * trn_hash_signed(trn_hash(++at->draws));
}

static void note(survey *at, double value)
{
    at->digest = trn_digest_number(at->digest, value);
}

static void note_all(survey *at, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note(at, values[i]);
}

static void make_edits(survey *at)
{
    for (int i = 0; i < 210; i++) {
        terrain_edit edit = terrain_edit_defaults();
        edit.kind = (terrain_edit_kind)(i % 7);
        edit.shape = (terrain_edit_shape)(i % 3);
        edit.material = (terrain_material)(i % 5);
        edit.x = FAR + draw(at, 30);
        edit.z = -FAR + draw(at, 30);
        edit.end_x = edit.x + draw(at, 60);
        edit.end_z = edit.z + draw(at, 60);
        edit.angle = draw(at, 180);
        edit.height = draw(at, 20);
        edit.strength = 0.5f + draw(at, 0.5f);
        check(at, terrain_world_add_edit(at->world, &edit, NULL, &at->error));
    }
}

/* A fitted path and a tilted disc, under the points that are surveyed. */
static void make_path(survey *at)
{
    terrain_edit ramp = terrain_edit_defaults();
    ramp.kind = TERRAIN_EDIT_FLATTEN;
    ramp.x = FAR - 20;
    ramp.z = -FAR - 20;
    ramp.grade_x = ramp.grade_z = 0.3f;
    check(at, terrain_world_add_edit(at->world, &ramp, NULL, &at->error));
    const double points[] = {FAR - 90, -FAR - 40, FAR - 7, -FAR + 3,
                             FAR + 30, -FAR - 25, FAR,     -FAR + 80};
    terrain_path path = terrain_path_defaults();
    path.points = points;
    path.point_count = TRN_COUNT(points) / 2;
    check(at, terrain_world_add_path(at->world, &path, NULL, &at->error));
}

static void survey_grid(survey *at, double x, double z, double step)
{
    static double heights[POINTS];
    static float normals[3 * POINTS];
    const terrain_samples samples = {.heights = heights, .normals = normals};
    check(at, terrain_world_sample_grid(at->world, &(terrain_grid){x, z, step, step, SIDE, SIDE},
                                        &samples, &at->error));
    for (size_t i = 0; i < POINTS; i++)
        note(at, heights[i]);
    note_all(at, normals, TRN_COUNT(normals));
}

static void survey_point(survey *at, float extent)
{
    const double x = FAR + draw(at, extent), z = -FAR + draw(at, extent);
    terrain_biome_sample biome = {0};
    terrain_underfoot ground = {0};
    note(at, terrain_world_biome(at->world, x, z, &biome));
    note(at, terrain_world_underfoot(at->world, x, z, &ground));
    note(at, biome.id + biome.border_distance + biome.center[0] + biome.center[1]);
    note_all(at, biome.weights, TRN_COUNT(biome.weights));
    note(at, ground.hole);
    for (size_t i = 0; i < TRN_COUNT(ground.shares); i++)
        at->cover = trn_digest_number(at->cover, ground.shares[i]);
    at->cover = trn_digest_number(at->cover, ground.grass_height + ground.water_depth);

    terrain_ray ray = {.origin = {x, ground.height + 5, z}, .length = 200};
    for (int axis = 0; axis < 3; axis++)
        ray.direction[axis] = draw(at, 1);
    terrain_ray_hit hit;
    check(at, terrain_world_cast_ray(at->world, &ray, &hit, &at->error));
    note(at, hit.distance);
    note_all(at, hit.normal, 3);
}

static void survey_scatter(survey *at)
{
    static terrain_placement placements[POINTS];
    const terrain_scatter_config config = terrain_scatter_defaults();
    size_t count;
    check(at, terrain_world_scatter(at->world, &config,
                                    (terrain_region){FAR - 200, -FAR - 200, 400, 400}, placements,
                                    POINTS, &count, &at->error));
    for (const terrain_placement *next = placements; next < placements + count; next++) {
        at->digest = trn_digest(at->digest, next->id);
        for (int axis = 0; axis < 3; axis++)
            note(at, next->position[axis]);
        note(at, next->rotation + next->scale);
    }
    terrain_collider collider;
    float heights[17 * 17];
    check(at, terrain_world_collider(at->world, &(terrain_collider_config){64, 4},
                                     (terrain_chunk){312500, -312500}, heights, NULL, &collider,
                                     &at->error));
    note(at, collider.error + (float)collider.hole_count);
}

/* The objects of a region, and the water along rows of 4 km beside it. It stops the program if the
 * world should have some and has none, since the hash would then say nothing about them. */
static void survey_woods_and_water(survey *at, const terrain_world_config *config)
{
    static terrain_object objects[POINTS];
    size_t count, flowing = 0;
    check(at, terrain_world_objects(at->world, (terrain_region){FAR - 900, -FAR - 30, 1800, 40},
                                    objects, POINTS, &count, &at->error));
    for (const terrain_object *next = objects; next < objects + count; next++) {
        at->digest = trn_digest(trn_digest(at->digest, next->id), next->variant);
        for (int axis = 0; axis < 3; axis++)
            note(at, next->position[axis]);
        note_all(at, (float[]){next->rotation, next->height}, 2);
    }
    for (int i = 0; config->rivers.enabled && i < 2 * POINTS; i++) {
        const int row = i / 1000;
        terrain_water_sample water;
        if (!terrain_world_water(at->world, FAR + 4.1 * (i % 1000), -FAR + 200.0 * row, &water))
            continue;
        note(at, water.level);
        note_all(at, (float[]){water.depth, water.flow[0], water.flow[1]}, 3);
        flowing += water.flow[0] != 0;
    }
    if ((config->object_count && !count) || (config->rivers.enabled && !flowing)) {
        fprintf(stderr, "determinism: %zu objects, and %zu points on rivers\n", count, flowing);
        exit(1);
    }
}

static void survey_world(const char *name, const terrain_world_config *config, int grids)
{
    survey at = {0};
    trn_raster *const rasters[TERRAIN_MAX_HEIGHT_LAYERS] = {0};
    check(&at, trn_world_allocate(&config->allocator, &config->logger, &at.world, &at.error));
    check(&at, trn_world_configure(at.world, config, rasters, &at.error));
    make_edits(&at);
    if (strcmp(name, "highlands") == 0)
        make_path(&at);
    for (int i = 0; i < grids; i++)
        survey_grid(&at, FAR - 30 - 3e5 * i, -FAR - 30 + 2e5 * i, i % 10 == 1 ? 31.7 : 0.47);
    for (int i = 0; i < 10 * grids; i++)
        survey_point(&at, i % 2 ? 30 : 1e5f);
    survey_scatter(&at);
    survey_woods_and_water(&at, config);
    printf("%s: land %016" PRIx64 ", cover %016" PRIx64 ", world %016" PRIx64 "\n", name, at.digest,
           at.cover, terrain_world_hash(at.world));
    terrain_world_destroy(at.world);
}

/* Every noise, sum and filter of 1.0, under three biomes. */
static terrain_world_config every_rule(void)
{
    terrain_world_config config;
    trn_world_config_reset(&config);
    config.layer_count = 7;
    for (uint32_t i = 0; i < config.layer_count; i++) {
        terrain_height_layer *layer = &config.layers[i];
        layer->noise = (terrain_noise)(i % 4);
        layer->smoothed = i > 4;
        layer->sum = (terrain_sum)((i + i / 4) % 4);
        layer->combine = i == 5 ? TERRAIN_COMBINE_MASK : TERRAIN_COMBINE_ADD;
        layer->filters[0] = (terrain_filter)i;
        layer->amplitude = 10;
        layer->octaves = 2;
        layer->warp = i == 0 ? 20 : 0;
    }
    config.biome_count = 3;
    config.biome_map.cell_size = 200;
    config.biomes[1].height_scale = 2;
    config.biomes[2].sharpness = 0.5f;
    return config;
}

int main(void)
{
    terrain_world_config config = every_rule();
    survey_world("recipe", &config, 100);
    config.layers[0].noise = TERRAIN_NOISE_FACETS;
    config.erosion.enabled = true;
    config.erosion.wavelength = 150;
    survey_world("erosion", &config, 12);
    for (uint32_t i = 0; terrain_preset_name(i); i++) {
        terrain_preset_get(terrain_preset_name(i), &config, NULL);
        survey_world(terrain_preset_name(i), &config, 4);
    }
    return 0;
}
