/* Every setting's key and choices, and the field and type that it sets. */
#include "promise.h"

static terrain_world_config world;
static terrain_renderer_config render;

static void set(const char *key, const char *value)
{
    char text[64];
    if (strncmp(key, "render.", strlen("render.")) == 0) {
        OK(terrain_renderer_config_set(&render, key, value, &error));
        OK(terrain_renderer_config_get(&render, key, text, sizeof text, &error));
    } else {
        OK(terrain_world_config_set(&world, key, value, &error));
        OK(terrain_world_config_get(&world, key, text, sizeof text, &error));
    }
    CHECK(strcmp(text, value) == 0);
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */
#define IS(field, type, value) (_Generic(field, type : true, default : false) && (field) == (value))
#define SET(key, text, condition) (set(key, text), CHECK(condition))
#define NUMBER(key, value, field, type) SET(key, #value, IS(field, type, value))
#define CHOICE(key, text, field, type, value) SET(key, text, IS(field, type, value))
#define BOOL(key, field) (SET(key, "false", !(field)), SET(key, "true", field))
#define COLOR(key, field) SET(key, "0.25 0.5 1", IS((field)[1], float, 0.5f))
#define TEXT(key, field) SET(key, "a name", strcmp(field, "a name") == 0)

static void world_keys(const terrain_world_config *config)
{
    NUMBER("world.seed", 3, config->seed, uint32_t);
    NUMBER("world.spacing", 3, config->spacing, float);
    NUMBER("world.layer_count", 3, config->layer_count, uint32_t);
    NUMBER("world.biome_count", 3, config->biome_count, uint32_t);
    NUMBER("world.grass_count", 3, config->grass_count, uint32_t);
}

static void layer_keys(const terrain_height_layer *layer)
{
    CHOICE("layer1.source", "noise", layer->source, terrain_source, TERRAIN_SOURCE_NOISE);
    CHOICE("layer1.source", "heightmap", layer->source, terrain_source, TERRAIN_SOURCE_HEIGHTMAP);
    CHOICE("layer1.source", "plates", layer->source, terrain_source, TERRAIN_SOURCE_PLATES);
    CHOICE("layer1.combine", "add", layer->combine, terrain_combine, TERRAIN_COMBINE_ADD);
    CHOICE("layer1.combine", "multiply", layer->combine, terrain_combine, TERRAIN_COMBINE_MULTIPLY);
    CHOICE("layer1.combine", "mask", layer->combine, terrain_combine, TERRAIN_COMBINE_MASK);
    CHOICE("layer1.combine", "replace", layer->combine, terrain_combine, TERRAIN_COMBINE_REPLACE);
    NUMBER("layer1.amplitude", 3, layer->amplitude, float);
    NUMBER("layer1.offset", 3, layer->offset, float);
    NUMBER("layer1.mask_low", 3, layer->mask_low, float);
    NUMBER("layer1.mask_high", 3, layer->mask_high, float);
    BOOL("layer1.follows_biomes", layer->follows_biomes);
    CHOICE("layer1.noise", "simplex", layer->noise, terrain_noise, TERRAIN_NOISE_SIMPLEX);
    CHOICE("layer1.noise", "gradient", layer->noise, terrain_noise, TERRAIN_NOISE_GRADIENT);
    CHOICE("layer1.noise", "value", layer->noise, terrain_noise, TERRAIN_NOISE_VALUE);
    CHOICE("layer1.noise", "worley", layer->noise, terrain_noise, TERRAIN_NOISE_WORLEY);
    CHOICE("layer1.interpolation", "cosine", layer->interpolation, terrain_interpolation,
           TERRAIN_INTERPOLATION_COSINE);
    CHOICE("layer1.interpolation", "linear", layer->interpolation, terrain_interpolation,
           TERRAIN_INTERPOLATION_LINEAR);
    CHOICE("layer1.interpolation", "quintic", layer->interpolation, terrain_interpolation,
           TERRAIN_INTERPOLATION_QUINTIC);
    BOOL("layer1.smoothed", layer->smoothed);
    CHOICE("layer1.sum", "fbm", layer->sum, terrain_sum, TERRAIN_SUM_FBM);
    CHOICE("layer1.sum", "ridged", layer->sum, terrain_sum, TERRAIN_SUM_RIDGED);
    CHOICE("layer1.sum", "billow", layer->sum, terrain_sum, TERRAIN_SUM_BILLOW);
    CHOICE("layer1.sum", "damped", layer->sum, terrain_sum, TERRAIN_SUM_DAMPED);
    NUMBER("layer1.seed", 3, layer->seed, uint32_t);
    NUMBER("layer1.wavelength", 3, layer->wavelength, float);
    NUMBER("layer1.octaves", 3, layer->octaves, uint32_t);
    NUMBER("layer1.lacunarity", 3, layer->lacunarity, float);
    NUMBER("layer1.persistence", 0.25, layer->persistence, float);
    NUMBER("layer1.damping", 3, layer->damping, float);
    NUMBER("layer1.stretch", 3, layer->stretch, float);
    NUMBER("layer1.angle", 3, layer->angle, float);
    NUMBER("layer1.warp", 3, layer->warp, float);
    NUMBER("layer1.warp_wavelength", 3, layer->warp_wavelength, float);
    NUMBER("layer1.warp_octaves", 3, layer->warp_octaves, uint32_t);
    CHOICE("layer1.filter1", "none", layer->filters[0], terrain_filter, TERRAIN_FILTER_NONE);
    CHOICE("layer1.filter1", "sin", layer->filters[0], terrain_filter, TERRAIN_FILTER_SIN);
    CHOICE("layer1.filter1", "abs", layer->filters[0], terrain_filter, TERRAIN_FILTER_ABS);
    CHOICE("layer1.filter1", "sqrt", layer->filters[0], terrain_filter, TERRAIN_FILTER_SQRT);
    CHOICE("layer1.filter1", "sin_abs", layer->filters[0], terrain_filter, TERRAIN_FILTER_SIN_ABS);
    CHOICE("layer1.filter1", "terrace", layer->filters[0], terrain_filter, TERRAIN_FILTER_TERRACE);
    CHOICE("layer1.filter1", "power", layer->filters[0], terrain_filter, TERRAIN_FILTER_POWER);
    CHOICE("layer1.filter2", "abs", layer->filters[1], terrain_filter, TERRAIN_FILTER_ABS);
    CHOICE("layer1.filter3", "sqrt", layer->filters[2], terrain_filter, TERRAIN_FILTER_SQRT);
    CHOICE("layer1.filter4", "sin_abs", layer->filters[3], terrain_filter, TERRAIN_FILTER_SIN_ABS);
    NUMBER("layer1.sin_frequency", 3, layer->sin_frequency, float);
    NUMBER("layer1.terrace_steps", 3, layer->terrace_steps, float);
    NUMBER("layer1.terrace_sharpness", 0.25, layer->terrace_sharpness, float);
    NUMBER("layer1.exponent", 3, layer->exponent, float);
    TEXT("layer1.file", layer->heightmap.file);
    CHOICE("layer1.format", "auto", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_AUTO);
    CHOICE("layer1.format", "png", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_PNG);
    CHOICE("layer1.format", "terrain_rgb", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_TERRAIN_RGB);
    CHOICE("layer1.format", "terrarium", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_TERRARIUM);
    CHOICE("layer1.format", "r16", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_R16);
    CHOICE("layer1.format", "r32", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_R32);
    CHOICE("layer1.format", "pfm", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_PFM);
    CHOICE("layer1.format", "hgt", layer->heightmap.format, terrain_heightmap_format,
           TERRAIN_HEIGHTMAP_HGT);
    CHOICE("layer1.byte_order", "auto", layer->heightmap.byte_order, terrain_byte_order,
           TERRAIN_BYTE_ORDER_AUTO);
    CHOICE("layer1.byte_order", "little", layer->heightmap.byte_order, terrain_byte_order,
           TERRAIN_BYTE_ORDER_LITTLE);
    CHOICE("layer1.byte_order", "big", layer->heightmap.byte_order, terrain_byte_order,
           TERRAIN_BYTE_ORDER_BIG);
    NUMBER("layer1.columns", 3, layer->heightmap.columns, uint32_t);
    NUMBER("layer1.rows", 3, layer->heightmap.rows, uint32_t);
    NUMBER("layer1.spacing", 3, layer->heightmap.spacing, float);
    NUMBER("layer1.spacing_z", 3, layer->heightmap.spacing_z, float);
    NUMBER("layer1.height_min", 3, layer->heightmap.height_min, float);
    NUMBER("layer1.height_max", 3, layer->heightmap.height_max, float);
    NUMBER("layer1.origin_x", 3, layer->heightmap.origin_x, double);
    NUMBER("layer1.origin_z", 3, layer->heightmap.origin_z, double);
    CHOICE("layer1.edge", "clamp", layer->heightmap.edge, terrain_edge, TERRAIN_EDGE_CLAMP);
    CHOICE("layer1.edge", "repeat", layer->heightmap.edge, terrain_edge, TERRAIN_EDGE_REPEAT);
    CHOICE("layer1.edge", "fade", layer->heightmap.edge, terrain_edge, TERRAIN_EDGE_FADE);
    NUMBER("layer1.fade_width", 3, layer->heightmap.fade_width, float);
}

static void plates_keys(const terrain_plates_config *plates)
{
    NUMBER("plates.seed", 3, plates->seed, uint32_t);
    NUMBER("plates.size", 200, plates->size, float);
    NUMBER("plates.resolution", 1024, plates->resolution, uint32_t);
    NUMBER("plates.count", 3, plates->count, uint32_t);
    NUMBER("plates.land", 0.25, plates->land, float);
    NUMBER("plates.speed", 3, plates->speed, float);
    NUMBER("plates.warp", 0.25, plates->warp, float);
    NUMBER("plates.smoothing", 3, plates->smoothing, uint32_t);
    NUMBER("plates.start_low", 0.25, plates->start_low, float);
    NUMBER("plates.start_high", 0.25, plates->start_high, float);
    NUMBER("plates.roughness", 0.25, plates->roughness, float);
    NUMBER("plates.steps", 3, plates->steps, uint32_t);
    NUMBER("plates.belt_width", 3, plates->belt_width, float);
    NUMBER("plates.uplift", 3, plates->uplift, float);
    NUMBER("plates.rifting", 3, plates->rifting, float);
    NUMBER("plates.placed_count", 3, plates->placed_count, uint32_t);
}

static void plate_keys(const terrain_plate *plate)
{
    NUMBER("plate1.x", 3, plate->x, double);
    NUMBER("plate1.z", 3, plate->z, double);
    NUMBER("plate1.elevation", 0.25, plate->elevation, float);
    NUMBER("plate1.direction", 3, plate->direction, float);
    NUMBER("plate1.speed", 3, plate->speed, float);
    COLOR("plate1.color", plate->color);
}

static void biomes_keys(const terrain_biome_map *map)
{
    NUMBER("biomes.seed", 3, map->seed, uint32_t);
    NUMBER("biomes.cell_size", 200, map->cell_size, float);
    NUMBER("biomes.blend", 0.0625, map->blend, float);
    NUMBER("biomes.warp", 0.25, map->warp, float);
}

static void biome_keys(const terrain_biome *biome)
{
    TEXT("biome1.name", biome->name);
    NUMBER("biome1.share", 3, biome->share, float);
    NUMBER("biome1.height_scale", 3, biome->height_scale, float);
    NUMBER("biome1.height_offset", 3, biome->height_offset, float);
    NUMBER("biome1.octaves", 3, biome->octaves, float);
    NUMBER("biome1.sharpness", 0.25, biome->sharpness, float);
    NUMBER("biome1.rock_slope", 3, biome->rock_slope, float);
    NUMBER("biome1.snow_height", 3, biome->snow_height, float);
    NUMBER("biome1.beach_height", 3, biome->beach_height, float);
    NUMBER("biome1.sand", 0.25, biome->sand, float);
    COLOR("biome1.ground_tint", biome->ground_tint);
    NUMBER("biome1.grass", 0.25, biome->grass, float);
    SET("biome1.grass_kinds", "1 3", biome->grass_kinds == 5);
    NUMBER("biome1.dryness", 0.25, biome->dryness, float);
    COLOR("biome1.grass_tint", biome->grass_tint);
}

static void ground_keys(const terrain_ground_config *ground)
{
    COLOR("ground.rock_color", ground->rock_color);
    COLOR("ground.sand_color", ground->sand_color);
    COLOR("ground.snow_color", ground->snow_color);
    COLOR("ground.soil_color", ground->soil_color);
    NUMBER("ground.patch_size", 200, ground->patch_size, float);
}

static void grass_keys(const terrain_grass_kind *grass)
{
    TEXT("grass1.name", grass->name);
    NUMBER("grass1.density", 0.25, grass->density, float);
    NUMBER("grass1.height", 3, grass->height, float);
    NUMBER("grass1.width", 0.0625, grass->width, float);
    NUMBER("grass1.tilt", 3, grass->tilt, float);
    NUMBER("grass1.bend", 0.25, grass->bend, float);
    NUMBER("grass1.stiffness", 0.25, grass->stiffness, float);
    NUMBER("grass1.clumping", 0.25, grass->clumping, float);
    COLOR("grass1.root_color", grass->root_color);
    COLOR("grass1.tip_color", grass->tip_color);
    NUMBER("grass1.head_size", 3, grass->head_size, float);
    COLOR("grass1.head_color", grass->head_color);
    NUMBER("grass1.dryness_min", 0.25, grass->dryness_min, float);
    NUMBER("grass1.dryness_max", 0.25, grass->dryness_max, float);
    NUMBER("grass1.altitude_min", 3, grass->altitude_min, float);
    NUMBER("grass1.altitude_max", 3, grass->altitude_max, float);
    NUMBER("grass1.slope_max", 3, grass->slope_max, float);
    NUMBER("grass1.shore_height", 3, grass->shore_height, float);
}

static void wind_keys(const terrain_wind_config *wind)
{
    NUMBER("wind.direction", 3, wind->direction, float);
    NUMBER("wind.speed", 3, wind->speed, float);
    NUMBER("wind.gustiness", 0.25, wind->gustiness, float);
    NUMBER("wind.gust_size", 3, wind->gust_size, float);
}

static void sky_keys(const terrain_sky_config *sky)
{
    NUMBER("sky.sun_azimuth", 3, sky->sun_azimuth, float);
    NUMBER("sky.sun_elevation", 3, sky->sun_elevation, float);
    NUMBER("sky.visibility", 200, sky->visibility, float);
    NUMBER("sky.clouds", 0.25, sky->clouds, float);
    NUMBER("sky.exposure", 3, sky->exposure, float);
}

static void water_keys(const terrain_water_config *water)
{
    BOOL("water.enabled", water->enabled);
    NUMBER("water.level", 3, water->level, float);
    COLOR("water.color", water->color);
    NUMBER("water.clarity", 3, water->clarity, float);
}

static void render_keys(const terrain_renderer_config *config)
{
    CHOICE("render.height_mode", "cached", config->height_mode, terrain_height_mode,
           TERRAIN_HEIGHT_CACHED);
    CHOICE("render.height_mode", "direct", config->height_mode, terrain_height_mode,
           TERRAIN_HEIGHT_DIRECT);
    SET("render.layers", "1 3", config->layers == (TERRAIN_LAYER_GROUND | TERRAIN_LAYER_WATER));
    CHOICE("render.shading", "baked", config->shading, terrain_shading, TERRAIN_SHADING_BAKED);
    CHOICE("render.shading", "textured", config->shading, terrain_shading,
           TERRAIN_SHADING_TEXTURED);
    CHOICE("render.shading", "full", config->shading, terrain_shading, TERRAIN_SHADING_FULL);
    CHOICE("render.output", "display", config->output, terrain_output, TERRAIN_OUTPUT_DISPLAY);
    CHOICE("render.output", "srgb_framebuffer", config->output, terrain_output,
           TERRAIN_OUTPUT_SRGB_FRAMEBUFFER);
    CHOICE("render.output", "linear_hdr", config->output, terrain_output,
           TERRAIN_OUTPUT_LINEAR_HDR);
    NUMBER("render.view_slots", 3, config->view_slots, uint32_t);
    NUMBER("render.chunk_cells", 32, config->chunk_cells, uint32_t);
    NUMBER("render.normal_scale", 4, config->normal_scale, uint32_t);
    NUMBER("render.chunk_capacity", 1024, config->chunk_capacity, uint32_t);
    NUMBER("render.blade_capacity", 5000, config->blade_capacity, uint32_t);
    NUMBER("render.shadow_size", 512, config->shadow_size, uint32_t);
    NUMBER("render.view_distance", 200, config->view_distance, float);
    NUMBER("render.detail", 100, config->detail, float);
    NUMBER("render.chunk_budget", 3, config->chunk_budget, uint32_t);
    NUMBER("render.normal_crosses", 8, config->normal_crosses, uint32_t);
    NUMBER("render.far_normal_crosses", 8, config->far_normal_crosses, uint32_t);
    NUMBER("render.far_normal_level", 3, config->far_normal_level, uint32_t);
    NUMBER("render.grass_density", 100, config->grass_density, float);
    NUMBER("render.grass_near", 3, config->grass_near, float);
    NUMBER("render.grass_distance", 3, config->grass_distance, float);
    NUMBER("render.grass_curve_distance", 3, config->grass_curve_distance, float);
    NUMBER("render.trail_recovery", 3, config->trail_recovery, float);
    NUMBER("render.target_frame_time", 0.25, config->target_frame_time, float);
    BOOL("render.fog", config->fog);
    BOOL("render.cloud_shadows", config->cloud_shadows);
    BOOL("render.frustum_culling", config->frustum_culling);
    BOOL("render.occlusion_culling", config->occlusion_culling);
    BOOL("render.skirts", config->skirts);
    BOOL("render.restore_state", config->restore_state);
    CHOICE("render.show", "shaded", config->show, terrain_show, TERRAIN_SHOW_SHADED);
    CHOICE("render.show", "biomes", config->show, terrain_show, TERRAIN_SHOW_BIOMES);
    CHOICE("render.show", "normals", config->show, terrain_show, TERRAIN_SHOW_NORMALS);
    CHOICE("render.show", "lod", config->show, terrain_show, TERRAIN_SHOW_LOD);
    CHOICE("render.show", "wireframe", config->show, terrain_show, TERRAIN_SHOW_WIREFRAME);
    CHOICE("render.show", "overlay", config->show, terrain_show, TERRAIN_SHOW_OVERLAY);
}

static const terrain_section *find_section(const terrain_section *(*table)(uint32_t),
                                           const char *name)
{
    uint32_t i = 0;
    while (table(i) && strcmp(table(i)->name, name) != 0)
        i++;
    CHECK(table(i) && table(i)->help[0]);
    return table(i);
}

static const terrain_setting *find(const terrain_section *section, const char *name,
                                   terrain_setting_type type)
{
    size_t i = 0;
    while (i < section->setting_count && strcmp(section->settings[i].name, name) != 0)
        i++;
    CHECK(i < section->setting_count && section->settings[i].type == type);
    return &section->settings[i];
}

static void tables(void)
{
    const terrain_section *layers = find_section(terrain_world_section, "layer");
    CHECK(layers->offset == offsetof(terrain_world_config, layers));
    CHECK(layers->stride == sizeof *world.layers && layers->capacity == COUNT(world.layers));
    CHECK(layers->count_offset == offsetof(terrain_world_config, layer_count));

    const terrain_setting *amplitude = find(layers, "amplitude", TERRAIN_SETTING_FLOAT);
    CHECK(amplitude->offset == offsetof(terrain_height_layer, amplitude));
    CHECK(amplitude->size == sizeof(float) && strcmp(amplitude->unit, "m") == 0);
    CHECK(amplitude->minimum <= -20000 && amplitude->maximum >= 20000);
    CHECK(amplitude->basic && amplitude->help[0] && strcmp(amplitude->default_value, "1") == 0);
    CHECK(strcmp(find(layers, "sum", TERRAIN_SETTING_CHOICE)->choices[TERRAIN_SUM_BILLOW],
                 "billow") == 0);
    find(layers, "smoothed", TERRAIN_SETTING_BOOL);
    find(layers, "octaves", TERRAIN_SETTING_UINT);
    find(layers, "origin_x", TERRAIN_SETTING_DOUBLE);
    find(layers, "file", TERRAIN_SETTING_TEXT);
    find(find_section(terrain_world_section, "water"), "color", TERRAIN_SETTING_COLOR);
    find(find_section(terrain_renderer_section, "render"), "layers", TERRAIN_SETTING_SET);
}

void promise_settings(void)
{
    world = terrain_world_defaults();
    render = terrain_renderer_defaults(TERRAIN_QUALITY_MEDIUM);
    world_keys(&world);
    layer_keys(&world.layers[0]);
    plates_keys(&world.plates);
    plate_keys(&world.plates.placed[0]);
    biomes_keys(&world.biome_map);
    biome_keys(&world.biomes[0]);
    ground_keys(&world.ground);
    grass_keys(&world.grass[0]);
    wind_keys(&world.wind);
    sky_keys(&world.sky);
    water_keys(&world.water);
    render_keys(&render);
    tables();
}
