#include "renderer/settings.h"

#include "grass/budget.h"
#include "world/settings/table.h"

static const char *const height_modes[] = {"cached", "direct", NULL};
static const char *const shadings[] = {"baked", "textured", "full", NULL};
static const char *const outputs[] = {"display", "srgb_framebuffer", "linear_hdr", NULL};
static const char *const shows[] = {"shaded",    "biomes",  "normals", "lod",
                                    "wireframe", "overlay", NULL};

/* The defaults are those of TERRAIN_QUALITY_MEDIUM. */
#define TRN_ROW_STRUCT terrain_renderer_config
static const terrain_setting rows[] = {
    TRN_CHOICE(height_mode, height_modes, "cached", TRN_BASIC,
               "Whether heights are computed once a chunk, or for every vertex drawn."),
    TRN_ROW("layers", layers, TERRAIN_SETTING_SET, "", 1, 6, NULL, "all", TRN_ADVANCED,
            "What can be drawn: 1 ground, 2 grass, 3 water, 4 sky, 5 objects, 6 weather."),
    TRN_CHOICE(shading, shadings, "textured", TRN_ADVANCED,
               "How much is worked out for each pixel."),
    TRN_CHOICE(output, outputs, "display", TRN_ADVANCED, "What the framebuffer expects."),
    TRN_UINT(view_slots, "", 1, TERRAIN_MAX_VIEW_SLOTS, 1, TRN_ADVANCED,
             "How many views can be updated in one frame."),
    TRN_UINT(chunk_cells, "cells", 16, 32, 16, TRN_ADVANCED, "The side of a chunk: 16 or 32."),
    TRN_UINT(normal_scale, "", 1, 4, 4, TRN_ADVANCED,
             "Normals and colours along a cell of the mesh: 1, 2 or 4."),
    TRN_UINT(chunk_capacity, "chunks", 0, 16384, 0, TRN_ADVANCED,
             "The size of the cache; a small one coarsens the ground. 0 fits it to the detail."),
    TRN_UINT(blade_capacity, "blades", 0, TRN_MOST_BLADES, 0, TRN_ADVANCED,
             "The size of a view's blade buffer; a small one thins the grass. 0 fits it."),
    TRN_UINT(shadow_size, "texels", 0, 1024, 256, TRN_ADVANCED,
             "The side of the hills' shadow map: 256, 512, 1024, or 0 for none."),
    TRN_FLOAT(view_distance, "m", 10, 1000000, 8000, TRN_BASIC, "How far the ground is drawn."),
    TRN_FLOAT(detail, "cells", 32, 400, 70, TRN_BASIC,
              "How many of its own cells each level reaches; at least twice chunk_cells is used."),
    TRN_UINT(chunk_budget, "chunks", 1, 64, 36, TRN_ADVANCED,
             "The most chunks, and the most shadow tiles, that one update builds."),
    TRN_UINT(normal_crosses, "", 2, 8, 4, TRN_ADVANCED,
             "The cross products averaged in a cached normal: 2, 4 or 8."),
    TRN_UINT(far_normal_crosses, "", 2, 8, 2, TRN_ADVANCED, "The same for far levels."),
    TRN_UINT(far_normal_level, "", 0, 21, 4, TRN_ADVANCED, "The first level that counts as far."),
    TRN_FLOAT(grass_density, "1/m2", 0, 1024, 128, TRN_BASIC,
              "Blades a square metre, near the eye."),
    TRN_FLOAT(grass_near, "m", 1, 100, 8.3, TRN_ADVANCED,
              "Beyond this, blades thin out and widen."),
    TRN_FLOAT(grass_distance, "m", 1, 2000, 130, TRN_BASIC, "Where blades end."),
    TRN_FLOAT(grass_curve_distance, "m", 0, 200, 3.6, TRN_ADVANCED,
              "Blades have 15 vertices to here, 7 to three times as far, and then 3."),
    TRN_FLOAT(trail_recovery, "s", 0.1, 600, 4, TRN_ADVANCED,
              "How long pushed grass takes to rise."),
    TRN_FLOAT(target_frame_time, "s", 0, 1, 0, TRN_ADVANCED,
              "The reported frame time that the governor holds; 0 turns it off."),
    TRN_BOOL(fog, true, TRN_ADVANCED, "Haze, and the fade at the view distance."),
    TRN_BOOL(cloud_shadows, true, TRN_ADVANCED, "Clouds shade the ground."),
    TRN_BOOL(frustum_culling, true, TRN_ADVANCED, "Skips what is outside the view."),
    TRN_BOOL(occlusion_culling, true, TRN_ADVANCED, "Skips what is hidden behind hills or woods."),
    TRN_BOOL(skirts, true, TRN_ADVANCED, "Covers the gaps that streaming leaves open."),
    TRN_BOOL(restore_state, true, TRN_ADVANCED, "Puts the game's GL state back after each call."),
    TRN_CHOICE(show, shows, "shaded", TRN_BASIC, "A diagnostic view of the ground."),
    TRN_FLOAT(cpu_budget, "s", 0, 1, 0.001, TRN_ADVANCED,
              "How long an update may spend on streaming on the CPU; 0 for no limit."),
    TRN_BOOL(motion_vectors, false, TRN_ADVANCED, "The G-buffer pass writes motion vectors too."),
    TRN_FLOAT(object_distance, "m", 50, 4000, 1300, TRN_BASIC,
              "Where trees end. Smaller objects end sooner."),
    TRN_FLOAT(object_mesh_distance, "m", 5, 400, 58, TRN_ADVANCED,
              "Where the meshes of trees give way to impostors."),
    TRN_UINT(object_texture_size, "texels", 128, 1024, 384, TRN_ADVANCED,
             "The side of the textures of leaves, bark and impostors: a multiple of 64."),
};

static const terrain_section section = {.name = "render",
                                        .help = "The renderer. These are not saved with a world.",
                                        .settings = rows,
                                        .setting_count = TRN_COUNT(rows),
                                        .capacity = 1};
static trn_table table = {&section, NULL};

typedef struct quality_values {
    terrain_shading shading;
    uint32_t chunk_cells, normal_scale, shadow_size, chunk_budget, crosses, far_crosses;
    float detail, density, grass_near, grass_distance, curve_distance;
    float object_distance, mesh_distance;
    uint32_t object_texture_size;
} quality_values;

static const quality_values low = {
    TERRAIN_SHADING_BAKED, 16, 2, 256, 20, 2, 2, 46, 64, 7.9f, 75, 2.5f, 750, 38, 256};
static const quality_values high = {
    TERRAIN_SHADING_FULL, 32, 4, 512, 24, 8, 4, 80, 210, 10.2f, 200, 5, 2600, 100, 512};
static const quality_values ultra = {
    TERRAIN_SHADING_FULL, 32, 4, 1024, 64, 8, 8, 160, 512, 32.5f, 400, 9, 3200, 220, 768};

terrain_renderer_config terrain_renderer_defaults(terrain_quality quality)
{
    terrain_renderer_config config = {0};
    trn_table_reset(table, &config);
    const quality_values *values = quality == TERRAIN_QUALITY_LOW     ? &low
                                   : quality == TERRAIN_QUALITY_HIGH  ? &high
                                   : quality == TERRAIN_QUALITY_ULTRA ? &ultra
                                                                      : NULL;
    if (!values)
        return config;
    config.shading = values->shading;
    config.chunk_cells = values->chunk_cells;
    config.normal_scale = values->normal_scale;
    config.shadow_size = values->shadow_size;
    config.chunk_budget = values->chunk_budget;
    config.normal_crosses = values->crosses;
    config.far_normal_crosses = values->far_crosses;
    config.detail = values->detail;
    config.grass_density = values->density;
    config.grass_near = values->grass_near;
    config.grass_distance = values->grass_distance;
    config.grass_curve_distance = values->curve_distance;
    config.object_distance = values->object_distance;
    config.object_mesh_distance = values->mesh_distance;
    config.object_texture_size = values->object_texture_size;
    return config;
}

static terrain_result check_power_of_two(const char *name, uint32_t value, uint32_t least,
                                         const char *allowed, terrain_error *error)
{
    if ((value & (value - 1)) || (value && value < least))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "render.%s: %u is not %s", name,
                        (unsigned)value, allowed);
    return TERRAIN_OK;
}

terrain_result trn_renderer_config_check(const terrain_renderer_config *config,
                                         terrain_error *error)
{
    TRN_TRY(trn_table_check(table, config, error));
    if (!config->program_cache.load != !config->program_cache.store)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "program_cache: set both load and store, or neither");
    TRN_TRY(check_power_of_two("chunk_cells", config->chunk_cells, 16, "16 or 32", error));
    TRN_TRY(check_power_of_two("normal_scale", config->normal_scale, 1, "1, 2 or 4", error));
    TRN_TRY(
        check_power_of_two("shadow_size", config->shadow_size, 256, "0, 256, 512 or 1024", error));
    TRN_TRY(check_power_of_two("normal_crosses", config->normal_crosses, 2, "2, 4 or 8", error));
    TRN_TRY(check_power_of_two("far_normal_crosses", config->far_normal_crosses, 2, "2, 4 or 8",
                               error));
    if (config->object_texture_size % 64)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "render.object_texture_size: %u is not a multiple of 64",
                        (unsigned)config->object_texture_size);
    if (config->blade_capacity && config->blade_capacity < 256)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "render.blade_capacity: give 0, or 256 or more");
    if (config->chunk_capacity && config->chunk_capacity < 16 * config->view_slots)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "render.chunk_capacity: give 0, or 16 or more for each view slot");
    return TERRAIN_OK;
}

const terrain_section *terrain_renderer_section(uint32_t index)
{
    return trn_table_section(table, index);
}

terrain_result terrain_renderer_config_set(terrain_renderer_config *config, const char *key,
                                           const char *value, terrain_error *error)
{
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(key, error);
    TRN_REQUIRE(value, error);
    return trn_table_set(table, config, key, value, error);
}

terrain_result terrain_renderer_config_get(const terrain_renderer_config *config, const char *key,
                                           char *value, size_t size, terrain_error *error)
{
    TRN_REQUIRE(config, error);
    TRN_REQUIRE(key, error);
    TRN_REQUIRE(value, error);
    return trn_table_get(table, config, key, value, size, error);
}
