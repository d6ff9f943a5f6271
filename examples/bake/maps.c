/* Pictures of the land: its relief, normals, biomes and plates. */
#include "writers.h"

#include "support/failure.h"

#include <math.h>
#include <string.h>

#define DEGREES_PER_RADIAN 57.29578f

static float saturate(float value)
{
    return fminf(fmaxf(value, 0.0f), 1.0f);
}

static void blend(float color[3], const float other[3], float share)
{
    for (int i = 0; i < 3; i++)
        color[i] += (other[i] - color[i]) * saturate(share);
}

static void put_color(const float linear[3], float light, unsigned char *pixel)
{
    for (int i = 0; i < 3; i++)
        pixel[i] = (unsigned char)(255.0f * powf(saturate(linear[i] * light), 1.0f / 2.2f) + 0.5f);
}

/* From the north-west, as on maps. Level ground gets about 1. */
static float light_on(const float normal[3])
{
    const float facing = fmaxf(0.577f * (normal[1] - normal[0] - normal[2]), 0.0f);
    return 0.12f + 0.7f * facing + 1.4f * facing * facing;
}

/* A sketch of what the renderer would put here. */
static void color_ground(const terrain_world_config *config, const terrain_biome *biome,
                         float height, float slope, float color[3])
{
    static const float lush[3] = {0.11f, 0.22f, 0.05f}, dry[3] = {0.38f, 0.33f, 0.12f};
    const terrain_ground_config *ground = &config->ground;
    float grass[3], mineral[3];
    memcpy(grass, lush, sizeof grass);
    blend(grass, dry, biome->dryness);
    memcpy(mineral, ground->soil_color, sizeof mineral);

    const bool beach = config->water.enabled && height < config->water.level + biome->beach_height;
    const float sand = beach ? 1.0f : biome->sand;
    const float rock = saturate((slope - biome->rock_slope) / 8.0f + 0.5f);
    blend(mineral, ground->sand_color, sand);
    blend(mineral, ground->rock_color, rock);
    for (int i = 0; i < 3; i++) {
        color[i] = mineral[i] * biome->ground_tint[i];
        grass[i] *= biome->grass_tint[i];
    }
    blend(color, grass, biome->grass * (1.0f - sand) * (1.0f - rock));
    blend(color, ground->snow_color,
          saturate((height - biome->snow_height) / 60.0f + 0.5f) * (1.0f - 0.7f * rock));
}

static terrain_biome_sample biome_at(const grid *heights, uint32_t column, uint32_t row)
{
    terrain_biome_sample sample = {.weights = {1.0f}};
    if (terrain_world_get_config(heights->world)->biome_count > 1)
        terrain_world_biome(heights->world, grid_x(heights, column), grid_z(heights, row), &sample);
    return sample;
}

static void paint_relief(const grid *heights, const void *user, uint32_t column, uint32_t row,
                         unsigned char *pixel)
{
    const terrain_world_config *config = user;
    const terrain_biome_sample sample = biome_at(heights, column, row);
    const float height = grid_height(heights, column);
    float normal[3], color[3] = {0}, total = 0.0f;
    grid_normal(heights, column, normal);
    for (uint32_t i = 0; i < config->biome_count; i++) {
        if (sample.weights[i] == 0.0f)
            continue;
        float own[3];
        color_ground(config, &config->biomes[i], height, acosf(normal[1]) * DEGREES_PER_RADIAN,
                     own);
        total += sample.weights[i];
        blend(color, own, sample.weights[i] / total);
    }
    float light = light_on(normal);
    terrain_water_sample water = {.depth = config->water.level - height};
    if (has_inland_water(config) ? terrain_world_water(heights->world, grid_x(heights, column),
                                                       grid_z(heights, row), &water)
                                 : config->water.enabled && water.depth >= 0.0f) {
        static const float shallow[3] = {0.1f, 0.35f, 0.45f}, deep[3] = {0.015f, 0.08f, 0.22f};
        memcpy(color, shallow, sizeof color);
        blend(color, deep, 1.0f - expf(-water.depth / 25.0f));
        light = 0.8f + 0.2f * light;
    }
    put_color(color, light, pixel);
}

terrain_result write_relief_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, false, paint_relief, terrain_world_get_config(heights->world),
                         file, error);
}

static void paint_normal(const grid *heights, const void *user, uint32_t column, uint32_t row,
                         unsigned char *pixel)
{
    (void)user, (void)row;
    float normal[3];
    grid_normal(heights, column, normal);
    const float upright[3] = {normal[0], -normal[2], normal[1]}; /* OpenGL's tangent space */
    for (int i = 0; i < 3; i++)
        pixel[i] = (unsigned char)(127.5f * upright[i] + 128.0f);
}

terrain_result write_normal_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, false, paint_normal, NULL, file, error);
}

static void paint_biome(const grid *heights, const void *user, uint32_t column, uint32_t row,
                        unsigned char *pixel)
{
    static const uint32_t palette[TERRAIN_MAX_BIOMES] = {
        0x4c9a3f, 0x8a8f99, 0xe0bd6b, 0xb5562f, 0x2f7f86, 0x7a5aa6, 0xc9d94f, 0xd97ba6,
        0x3559b0, 0x1f5c33, 0xf0f0f0, 0x5c3d26, 0x86d1e0, 0xf08a24, 0x9c1f3a, 0x262626};
    (void)user;
    const uint32_t color = palette[biome_at(heights, column, row).id];
    for (int i = 0; i < 3; i++)
        pixel[i] = (unsigned char)(color >> (16 - 8 * i));
}

terrain_result write_biome_png(grid *heights, FILE *file, terrain_error *error)
{
    return write_picture(heights, false, paint_biome, NULL, file, error);
}

static size_t nearest_cell(const terrain_plate_map *map, double position)
{
    const double turns = position / map->size;
    return (size_t)((turns - floor(turns)) * map->resolution + 0.5) % map->resolution;
}

static void paint_plate(const grid *heights, const void *user, uint32_t column, uint32_t row,
                        unsigned char *pixel)
{
    const terrain_plate_map *map = user;
    const size_t cell = nearest_cell(map, grid_z(heights, row)) * map->resolution +
                        nearest_cell(map, grid_x(heights, column));
    put_color(map->plates[map->ids[cell]].color, 1.0f, pixel);
}

terrain_result write_plate_png(grid *heights, FILE *file, terrain_error *error)
{
    terrain_plate_map map;
    TRY(terrain_world_plate_map(heights->world, &map, error));
    return write_picture(heights, false, paint_plate, &map, file, error);
}
