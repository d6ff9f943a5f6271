/* Making, changing and questioning a world. */
#include "promise.h"

static void life(void)
{
    int live = 0, lines = 0;
    terrain_world_config config = plain_config();
    config.allocator = counting_allocator(&live);
    config.logger = counting_logger(&lines);
    terrain_world *world;
    OK(terrain_world_create(&config, &world, NULL));
    const terrain_world *snapshot;
    OK(terrain_snapshot_create(world, &snapshot, &error));
    const uint64_t revision = terrain_world_revision(world);
    CHECK(live > 0 && terrain_world_hash(world) == terrain_world_hash(snapshot));

    config = *terrain_world_get_config(world);
    config.layers[0].offset = NAN;
    FAILS(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT);
    CHECK(terrain_world_revision(world) == revision);
    config.layers[0].offset = 25;
    OK(terrain_world_configure(world, &config, &error));
    CHECK(terrain_world_revision(world) > revision && terrain_world_height(world, 3, 4) == 25);
    CHECK(terrain_world_hash(world) != terrain_world_hash(snapshot));

    terrain_world_destroy(world);
    CHECK(terrain_world_height(snapshot, 3, 4) == PLAIN_HEIGHT);
    terrain_snapshot_destroy(snapshot);
    CHECK(live == 0);
    terrain_world_destroy(NULL);
}

static float ramp(double x, double z, void *slope)
{
    (void)z;
    return (float)x * *(const float *)slope;
}

static void points(const terrain_world *world)
{
    CHECK(terrain_world_height(world, 2.25, 7) == PLAIN_HEIGHT + 1.6875);
    CHECK(terrain_world_height(world, 1000, 7) == PLAIN_HEIGHT + 30);
    CHECK(isnan(terrain_world_height(world, NAN, 0)));
    float normal[3];
    CHECK(terrain_world_normal(world, 2.25, 7, normal));
    NEAR(normal[0], -0.6, 1e-6);
    NEAR(normal[1], 0.8, 1e-6);

    terrain_biome_sample biome;
    CHECK(terrain_world_biome(world, 2, 7, &biome));
    CHECK(biome.id == 0 && biome.weights[0] == 1);
    CHECK(isfinite(biome.center[0] + biome.center[1]) && biome.border_distance >= 0);

    double heights[6];
    float normals[6 * 3];
    terrain_biome_sample biomes[6];
    const terrain_samples samples = {.heights = heights, .normals = normals, .biomes = biomes};
    OK(terrain_world_sample_points(world, (const double[]){4, 7, NAN, 0}, 2, &samples, &error));
    CHECK(heights[0] == PLAIN_HEIGHT + 3 && normals[1] == normal[1]);
    CHECK(isnan(heights[1]) && biomes[1].id == TERRAIN_NO_BIOME);
    const terrain_grid grid = {.x = -4, .z = 0, .step_x = 4, .step_z = 1, .columns = 3, .rows = 2};
    OK(terrain_world_sample_grid(world, &grid, &samples, &error));
    CHECK(heights[3] == PLAIN_HEIGHT - 3 && heights[5] == PLAIN_HEIGHT + 3);
}

static void queries(void)
{
    float slope = 0.75f;
    terrain_world_config config = plain_config();
    config.height_hook =
        (terrain_height_hook){.function = ramp, .user = &slope, .minimum = -30, .maximum = 30};
    config.water.enabled = true;
    config.water.level = 0;
    config.wind.direction = 90;
    config.wind.speed = 6;
    config.wind.gustiness = 0;
    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    points(world);

    terrain_underfoot ground;
    CHECK(terrain_world_underfoot(world, 1000, 0, &ground));
    CHECK(ground.height == PLAIN_HEIGHT + 30 && ground.normal[1] == 1 && ground.biome == 0);
    CHECK(ground.material == TERRAIN_MATERIAL_GRASS &&
          ground.shares[TERRAIN_MATERIAL_GRASS] > 0.5f);
    CHECK(ground.grass_height > 0 && ground.water_depth == 0 && !ground.hole);
    CHECK(terrain_world_underfoot(world, -1000, 0, &ground) && ground.water_depth == 20);

    float velocity[3];
    CHECK(terrain_world_wind(world, 0, 0, 12.5, velocity) && velocity[0] > fabsf(velocity[2]));

    const terrain_ray ray = {
        .origin = {0, PLAIN_HEIGHT + 6, 0.1}, .direction = {2, 0, 0}, .length = 100};
    terrain_ray_hit hit;
    OK(terrain_world_cast_ray(world, &ray, &hit, &error));
    CHECK(hit.found && !hit.from_below);
    NEAR(hit.distance, 8, 1e-6);
    NEAR(hit.position[0], 8, 1e-6);
    NEAR(hit.normal[1], 0.8, 1e-6);
    terrain_world_destroy(world);
}

static void edits(void)
{
    terrain_world *world = plain_world();
    const uint64_t hash = terrain_world_hash(world), revision = terrain_world_revision(world);
    terrain_edit road = terrain_edit_defaults();
    road.kind = TERRAIN_EDIT_FLATTEN;
    road.shape = TERRAIN_SHAPE_LINE;
    road.x = 100;
    road.end_x = 200;
    road.z = road.end_z = 50;
    road.radius = road.falloff = 3;
    road.height = 20;
    road.end_height = 30;
    uint32_t id;
    OK(terrain_world_add_edit(world, &road, &id, &error));
    NEAR(terrain_world_height(world, 150, 52), 25, 1e-4);

    terrain_change change;
    CHECK(terrain_world_changes(world, revision, &change, 1) == 1 && change.heights);
    const terrain_region region = change.region;
    CHECK(region.x <= 100 && region.x + region.width >= 200);
    CHECK(region.z <= 47 && region.z + region.depth >= 53);

    terrain_edit beach = terrain_edit_defaults();
    beach.id = 9;
    beach.kind = TERRAIN_EDIT_PAINT;
    beach.material = TERRAIN_MATERIAL_SAND;
    beach.shape = TERRAIN_SHAPE_BOX;
    beach.width = 4;
    beach.depth = 40;
    beach.angle = 90;
    beach.strength = 1;
    OK(terrain_world_add_edit(world, &beach, NULL, &error));
    FAILS(terrain_world_add_edit(world, &beach, NULL, &error), TERRAIN_ERROR_ARGUMENT);
    terrain_underfoot ground;
    CHECK(terrain_world_underfoot(world, 18, 0, &ground) &&
          ground.material == TERRAIN_MATERIAL_SAND);

    terrain_edit listed[2];
    CHECK(terrain_world_edit_count(world) == 2);
    CHECK(terrain_world_edits(world, id, listed, 2) == 1 && listed[0].id == 9);
    OK(terrain_world_remove_edit(world, id, &error));
    OK(terrain_world_remove_edit(world, 9, &error));
    CHECK(terrain_world_hash(world) == hash);

    const terrain_grass_map map = {
        .region = {-8, -8, 16, 16}, .columns = 2, .rows = 2, .densities = (const float[4]){0}};
    OK(terrain_world_set_grass_map(world, &map, &error));
    CHECK(terrain_world_underfoot(world, 0, 0, &ground) && ground.grass_height == 0);
    OK(terrain_world_set_grass_map(world, NULL, &error));
    CHECK(terrain_world_underfoot(world, 0, 0, &ground) && ground.grass_height > 0);
    terrain_world_destroy(world);
}

static void maps(void)
{
    static const float heights[2][3] = {{0, 5, 0}, {10, 30, 10}};
    terrain_world_config config = plain_config();
    terrain_height_layer *layer = &config.layers[0];
    *layer = terrain_height_layer_defaults();
    layer->source = TERRAIN_SOURCE_HEIGHTMAP;
    terrain_heightmap_layer *source = &layer->heightmap;
    source->data = heights;
    source->data_size = sizeof heights;
    source->format = TERRAIN_HEIGHTMAP_R32;
    source->columns = 3;
    source->spacing = 50;
    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    terrain_heightmap_info info;
    CHECK(terrain_world_heightmap(world, 0, &info) && info.format == TERRAIN_HEIGHTMAP_R32);
    CHECK(info.columns == 3 && info.rows == 2 && info.x == -50 && info.z == -25);
    CHECK(info.spacing_x == 50 && info.spacing_z == 50 && info.lowest == 0 && info.highest == 30);
    NEAR(terrain_world_height(world, 0, 25), 30, 1e-4);

    terrain_plate_map map;
    FAILS(terrain_world_plate_map(world, &map, &error), TERRAIN_ERROR_UNSUPPORTED);
    layer->source = TERRAIN_SOURCE_PLATES;
    config.plates.size = 8000;
    config.plates.resolution = 256;
    config.plates.steps = 0;
    config.plates.placed_count = 2;
    config.plates.placed[0] = config.plates.placed[1] = terrain_plate_defaults();
    config.plates.placed[1].x = -4000;
    config.plates.placed[1].elevation = 1;
    OK(terrain_world_configure(world, &config, &error));
    OK(terrain_world_plate_map(world, &map, &error));
    CHECK(map.size == 8000 && map.resolution == 256 && map.plate_count == 2);
    CHECK(map.ids[0] == 0 && map.ids[128] == 1 && map.elevations[128] > map.elevations[0]);
    const terrain_plate *second = &map.plates[1];
    CHECK(second->x == 4000 && !terrain_world_heightmap(world, 0, &info));
    terrain_world_destroy(world);
}

void promise_worlds(void)
{
    life();
    queries();
    edits();
    maps();
}
