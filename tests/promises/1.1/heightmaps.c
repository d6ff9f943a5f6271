/* Heightmaps in more formats, as places on Earth, and as sets of tiles. */
#include "../1.0/promise.h"

#include <terrain/import.h>

static const char grid[] = "ncols 3\nnrows 2\nxllcenter 7\nyllcenter 46\ncellsize 0.001\n"
                           "1000 1010 1020\n1030 -9999 1050\n";

static int64_t read_grid(const char *path, uint64_t offset, void *bytes, size_t count, void *user)
{
    if (strcmp(path, "assets/alps.asc") != 0)
        return -1;
    memcpy(bytes, (const char *)user + offset, count);
    return (int64_t)strlen(user);
}

static void note_share(const char *file, float share, void *user)
{
    CHECK(strcmp(file, "assets/alps.asc") == 0);
    *(float *)user = share;
}

static void a_place_on_earth(void)
{
    float share = 0;
    const terrain_importer *importer = terrain_import_formats();
    terrain_load_options options = terrain_load_defaults();
    options.path = "assets/alps.asc";
    options.importer = importer;
    options.reader = (terrain_reader){.read = read_grid, .user = (void *)grid};
    options.progress = (terrain_progress){.report = note_share, .user = &share};
    options.as_place = true;
    terrain_world *world;
    OK(terrain_world_load_with(&options, &world, &error));
    const terrain_world_config *config = terrain_world_get_config(world);
    CHECK(share == 1 && config->importer == importer && config->reader.read &&
          !config->progress.report);
    CHECK(config->layers[0].heightmap.edge == TERRAIN_EDGE_SETTLE);

    terrain_heightmap_info map;
    CHECK(terrain_world_heightmap(world, 0, &map));
    CHECK(map.format == TERRAIN_HEIGHTMAP_ASC && map.lowest == 1000 && !map.has_sea &&
          !map.in_levels);
    CHECK(map.epsg == 4326 && map.east == 7 && map.step_east == 0.001 && map.step_south == 0.001);
    NEAR(map.north, 46.001, 1e-9);
    double x, z, latitude, longitude;
    CHECK(terrain_world_from_degrees(world, 46.001, 7.001, &x, &z));
    NEAR(terrain_world_height(world, x, z), 1010, 0.1);
    CHECK(terrain_world_to_degrees(world, 0, 0, &latitude, &longitude));
    NEAR(latitude, 46.0005, 1e-9);
    NEAR(longitude, 7.001, 1e-9);
    FAILS(terrain_world_save_tiles(world, 0, "absent/alps.tiles", &error), TERRAIN_ERROR_FILE);
    terrain_world_destroy(world);
}

static void settings(void)
{
    static const char *const values[][2] = {
        {"layer1.corrections", "false"},
        {"layer1.unit", "feet"},
        {"layer1.nodata", "7"},
        {"layer1.smooth", "true"},
        {"layer1.sea_depth", "20"},
        {"layer1.tile_rows", "northward"},
        {"layer1.tile_edges", "separate"},
        {"layer1.tile_memory", "8"},
    };
    terrain_world_config config = terrain_world_defaults();
    const terrain_heightmap_layer *map = &config.layers[0].heightmap;
    CHECK(map->corrections && map->unit == TERRAIN_UNIT_AUTO &&
          map->tile_rows == TERRAIN_TILE_ROWS_AUTO && map->tile_edges == TERRAIN_TILE_EDGES_AUTO);
    for (size_t i = 0; i < COUNT(values); i++)
        OK(terrain_world_config_set(&config, values[i][0], values[i][1], &error));
    const terrain_height_unit unit = map->unit;
    const terrain_tile_rows rows = map->tile_rows;
    const terrain_tile_edges edges = map->tile_edges;
    CHECK(unit == TERRAIN_UNIT_FEET && rows == TERRAIN_TILE_ROWS_NORTHWARD &&
          edges == TERRAIN_TILE_EDGES_SEPARATE);
    CHECK(!map->corrections && map->nodata == 7 && map->smooth && map->sea_depth == 20 &&
          map->tile_memory == 8);
    CHECK(TERRAIN_UNIT_METERS == 1 && TERRAIN_UNIT_LEVELS == 3);
    CHECK(TERRAIN_TILE_ROWS_SOUTHWARD == 1 && TERRAIN_TILE_EDGES_SHARED == 1);

    static const struct {
        const char *name;
        terrain_heightmap_format format;
    } formats[] = {
        {"r8", TERRAIN_HEIGHTMAP_R8},           {"s16", TERRAIN_HEIGHTMAP_S16},
        {"pgm", TERRAIN_HEIGHTMAP_PGM},         {"asc", TERRAIN_HEIGHTMAP_ASC},
        {"tiles", TERRAIN_HEIGHTMAP_TILES},     {"tiff", TERRAIN_HEIGHTMAP_TIFF},
        {"exr", TERRAIN_HEIGHTMAP_EXR},         {"webp", TERRAIN_HEIGHTMAP_WEBP},
        {"picture", TERRAIN_HEIGHTMAP_PICTURE},
    };
    for (size_t i = 0; i < COUNT(formats); i++) {
        OK(terrain_world_config_set(&config, "layer1.format", formats[i].name, &error));
        CHECK(map->format == formats[i].format);
    }
}

int main(void)
{
    a_place_on_earth();
    settings();
    return 0;
}
