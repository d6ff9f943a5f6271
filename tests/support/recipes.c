#include "support/recipes.h"

#include "world/settings/sections.h"

enum {
    MAP_COLUMNS = 33,
    MAP_ROWS = 17,
    PLATES_EVERY = 25, /* recipes: even the smallest take a while */
    RIVERS_EVERY = 40  /* likewise: each new place is routed */
};

uint32_t test_recipe_count(uint32_t usual)
{
    const char *wanted = getenv("TERRAIN_TEST_RECIPES");
    return wanted ? (uint32_t)strtoul(wanted, NULL, 10) : usual;
}

terrain_result test_supply_maps(terrain_world_config *config, void *user, terrain_error *error)
{
    (void)user, (void)error;
    static uint16_t levels[MAP_COLUMNS * MAP_ROWS];
    uint32_t seed = 1;
    for (size_t i = 0; i < COUNT(levels); i++)
        levels[i] = (uint16_t)test_random(&seed, 0, 65536);
    for (uint32_t i = 0; i < config->layer_count; i++) {
        terrain_heightmap_layer *map = &config->layers[i].heightmap;
        if (config->layers[i].source != TERRAIN_SOURCE_HEIGHTMAP)
            continue;
        memcpy(map->file, "levels", sizeof "levels");
        map->data = levels;
        map->data_size = sizeof levels;
        map->format = TERRAIN_HEIGHTMAP_R16;
        map->byte_order = TERRAIN_BYTE_ORDER_LITTLE;
        map->columns = MAP_COLUMNS;
        map->rows = MAP_ROWS;
    }
    return TERRAIN_OK;
}

/* An end of the range one time in four, and otherwise of any magnitude within it. */
static double draw_number(const terrain_setting *row, uint32_t *seed)
{
    const double lot = test_random(seed, 0, 8);
    if (lot < 2)
        return lot < 1 ? row->minimum : row->maximum;
    const double wide = test_random(seed, row->minimum, row->maximum);
    const double narrow = wide * pow(row->maximum, test_random(seed, -1, 0));
    return narrow > row->minimum && row->maximum > 30 ? narrow : wide;
}

static void draw_value(const terrain_setting *row, void *field, uint32_t *seed)
{
    uint32_t choices = 0;
    switch (row->type) {
    case TERRAIN_SETTING_BOOL:
        *(bool *)field = !*(bool *)field;
        break;
    case TERRAIN_SETTING_UINT:
        *(uint32_t *)field = (uint32_t)draw_number(row, seed);
        break;
    case TERRAIN_SETTING_DOUBLE:
        *(double *)field = draw_number(row, seed);
        break;
    case TERRAIN_SETTING_FLOAT:
    case TERRAIN_SETTING_COLOR:
        for (size_t i = 0; i < row->size / sizeof(float); i++)
            ((float *)field)[i] = (float)draw_number(row, seed);
        break;
    case TERRAIN_SETTING_CHOICE:
        while (row->choices[choices])
            choices++;
        *(uint32_t *)field = (uint32_t)test_random(seed, 0, choices);
        break;
    case TERRAIN_SETTING_SET:
        *(uint32_t *)field = (uint32_t)test_random(seed, 0, exp2(row->maximum));
        break;
    case TERRAIN_SETTING_TEXT:
        for (int i = (int)test_random(seed, 0, 32); i--;)
            ((char *)field)[i] = " ;#=:\"'[]a\xc2\xa0"[(int)test_random(seed, 0, 12)];
        break;
    }
}

/* Brings the game's own lakes and rivers near the origin, with valid steps between points. */
static void place_water(terrain_water_config *water, double spacing)
{
    for (uint32_t i = 0; i < water->lake_count; i++) {
        water->lakes[i].x = fmod(water->lakes[i].x, 1000 * spacing);
        water->lakes[i].z = fmod(water->lakes[i].z, 1000 * spacing);
    }
    water->course_count -= water->course_count % 2;
    for (uint32_t i = 0; i < water->course_count; i++) {
        water->course[i].x = i * (100 + 2 * spacing);
        water->course[i].z = fmod(water->course[i].z, 100);
        water->course[i].starts &= i % 2 == 0;
    }
}

static void make_maps_valid(terrain_world_config *config)
{
    for (uint32_t i = 0; i < config->layer_count; i++) {
        terrain_height_layer *layer = &config->layers[i];
        memset(layer->heightmap.file, 0, sizeof layer->heightmap.file);
        layer->heightmap.spacing +=
            layer->heightmap.spacing > 0 && layer->heightmap.spacing < 1 ? 0.001f : 0;
        layer->heightmap.spacing_z +=
            layer->heightmap.spacing_z > 0 && layer->heightmap.spacing_z < 1 ? 0.001f : 0;
    }
    test_supply_maps(config, NULL, NULL);
}

/* Meets the rules that tie one setting to another, and keeps the plates quick. */
static void make_valid(terrain_world_config *config, bool with_plates)
{
    for (uint32_t i = 0; i < config->layer_count; i++)
        if (config->layers[i].source == TERRAIN_SOURCE_PLATES && !with_plates)
            config->layers[i].source = TERRAIN_SOURCE_NOISE;
    make_maps_valid(config);
    config->map_count = 0;
    place_water(&config->water, config->spacing);

    terrain_plates_config *plates = &config->plates;
    plates->resolution = 256;
    plates->steps %= 3;
    plates->smoothing %= 3;
    plates->start_low = fminf(plates->start_low, plates->start_high);
    plates->placed_count += plates->placed_count == 1;
    for (uint32_t i = 0; i < plates->placed_count; i++) {
        plates->placed[i].x = (double)plates->size * (i % 16) / 16.0;
        plates->placed[i].z = plates->size * floor(i / 16.0) / 16.0;
    }
    if (with_plates) {
        config->layer_count += config->layer_count == 0;
        config->layers[config->layer_count - 1].source = TERRAIN_SOURCE_PLATES;
    }
}

terrain_world *test_random_world(uint32_t number)
{
    uint32_t seed = number * 2654435761u;
    terrain_world_config config;
    trn_world_config_reset(&config);
    config.layer_count = 1 + number % 3;
    const double boldness = test_random(&seed, 0.1, 0.7); /* the share of settings that change */
    for (const terrain_section *const *next = trn_world_table; *next; next++) {
        for (uint32_t instance = 0; instance < trn_section_count(*next, &config); instance++) {
            for (size_t row = 0; row < (*next)->setting_count; row++) {
                const trn_setting_place place = {*next, instance, &(*next)->settings[row]};
                if (test_random(&seed, 0, 1) < boldness)
                    draw_value(place.setting, (char *)&config + trn_place_offset(place), &seed);
            }
        }
    }
    make_valid(&config, number % PLATES_EVERY == 3);
    config.rivers.enabled = number % RIVERS_EVERY == 5;
    terrain_world *world;
    assert_ok(terrain_world_create(&config, &world, &error));
    return world;
}

void test_vary_recipe(terrain_world *world, uint32_t seed)
{
    terrain_world_config config = *terrain_world_get_config(world);
    const terrain_section *const sections[] = {&trn_layer_section, &trn_biome_map_section,
                                               &trn_biome_section, &trn_erosion_section};
    for (const terrain_section *const *next = sections; next < sections + COUNT(sections); next++) {
        for (uint32_t instance = 0; instance < trn_section_count(*next, &config); instance++) {
            for (size_t row = 0; row < (*next)->setting_count; row++) {
                const trn_setting_place place = {*next, instance, &(*next)->settings[row]};
                const bool number = place.setting->type == TERRAIN_SETTING_FLOAT ||
                                    place.setting->type == TERRAIN_SETTING_UINT;
                if (number && test_random(&seed, 0, 1) < 0.4)
                    draw_value(place.setting, (char *)&config + trn_place_offset(place), &seed);
            }
        }
    }
    make_maps_valid(&config);
    assert_ok(terrain_world_configure(world, &config, &error));
}
