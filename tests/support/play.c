#include "support/play.h"

/* A PNG file of 2 x 2 pixels: red, green, blue and white. */
static const uint8_t map_png[] = {
    137, 80,  78,  71,  13,  10,  26,  10,  0,   0,   0,   13,  73,  72,  68,  82, 0,  0,  0,
    2,   0,   0,   0,   2,   8,   2,   0,   0,   0,   253, 212, 154, 115, 0,   0,  0,  18, 73,
    68,  65,  84,  120, 218, 99,  248, 207, 192, 192, 0,   194, 12,  255, 129, 0,  0,  31, 238,
    5,   251, 241, 171, 186, 119, 0,   0,   0,   0,   73,  69,  78,  68,  174, 66, 96, 130};

static terrain_result set_one(void *config, const char *key, const char *value,
                              terrain_error *error)
{
    return terrain_world_config_set(config, key, value, error);
}

terrain_world_config test_busy_config(const char *settings)
{
    terrain_world_config config = test_config(
        "hills",
        "world.layer_count=1; layer1.wavelength=700; layer1.amplitude=40; layer1.octaves=2;"
        "erosion.enabled=true; erosion.wavelength=150; erosion.octaves=3;"
        "rivers.enabled=true; rivers.catchment=0.05;"
        "lake1.x=50; lake1.z=-60; lake1.radius=15;"
        "course1.x=-90; course1.z=-20; course1.width=4; course2.x=-30; course2.z=-90;"
        "woods.coverage=1; object1.density=150; object1.height=6;"
        "object2.form=boulder; object2.density=30; material1.pattern=cobbles;"
        "map1.red=material1; map2.kind=color; map3.kind=objects;"
        "sky.rain=0.3; sky.snow=0.1; sky.mist=0.2;");
    for (uint32_t i = 0; i < config.map_count; i++) {
        terrain_map *map = &config.maps[i];
        memcpy(map->file, "map.png", sizeof "map.png");
        map->data = map_png;
        map->data_size = sizeof map_png;
        map->origin_x = 30.0 * i - 30;
        map->origin_z = -25;
        map->width = map->depth = 25;
    }
    test_each_setting(settings, &config, set_one);
    return config;
}

static terrain_result add_shape(terrain_world *world, uint32_t *seed, const double at[2],
                                terrain_error *error)
{
    const int kind = (int)test_random(seed, 0, TERRAIN_EDIT_CLEAR_GRASS + 1);
    terrain_edit edit =
        test_disc((terrain_edit_kind)kind, at[0], at[1], (float)test_random(seed, 1, 9), 2);
    edit.material = TERRAIN_MATERIAL_OWN;
    if (edit.kind == TERRAIN_EDIT_FLATTEN)
        edit.height = (float)terrain_world_height(world, at[0], at[1]);
    return terrain_world_add_edit(world, &edit, NULL, error);
}

static terrain_result fell(terrain_world *world, const double at[2], terrain_error *error)
{
    terrain_object first;
    size_t count = 0;
    const terrain_result result = terrain_world_objects(
        world, (terrain_region){at[0] - 10, at[1] - 10, 20, 20}, &first, 1, &count, error);
    return count ? terrain_world_remove_object(world, &first, NULL, error) : result;
}

static terrain_result undo(terrain_world *world, uint32_t *seed, terrain_error *error)
{
    terrain_edit edit = {0};
    const size_t count = terrain_world_edit_count(world);
    for (size_t left = 1 + (size_t)test_random(seed, 0, (double)count); left > 0; left--)
        terrain_world_edits(world, edit.id, &edit, 1);
    return count ? terrain_world_remove_edit(world, edit.id, error) : TERRAIN_OK;
}

static terrain_result change_settings(terrain_world *world, test_move move, uint32_t *seed,
                                      const double at[2], terrain_error *error)
{
    terrain_world_config config = *terrain_world_get_config(world);
    terrain_lake *lake = &config.water.lakes[0];
    if (move == TEST_MOVE_LAKE) {
        lake->x = at[0];
        lake->z = at[1];
        lake->level = (float)terrain_world_height(world, at[0], at[1]);
    } else {
        config.sky.sun_elevation = (float)test_random(seed, -20, 60);
        config.sky.rain = (float)test_random(seed, 0, 0.5);
        config.wind.speed = (float)test_random(seed, 0, 12);
    }
    return terrain_world_configure_at(world, &config, 0, error);
}

terrain_result test_play(terrain_world *world, test_move move, uint32_t seed, double x, double z,
                         double reach, terrain_error *error)
{
    double points[6];
    for (size_t i = 0; i < COUNT(points); i++)
        points[i] = (i % 2 ? z : x) + test_random(&seed, -reach, reach);
    terrain_path path = terrain_path_defaults();
    path.points = points;
    path.point_count = COUNT(points) / 2;
    const terrain_object object = {
        .kind = seed % 2, .position = {points[0], 0, points[1]}, .rotation = (float)(seed % 360)};
    switch (move) {
    case TEST_MOVE_SHAPE:
        return add_shape(world, &seed, points, error);
    case TEST_MOVE_PATH:
        return terrain_world_add_path(world, &path, NULL, error);
    case TEST_MOVE_FELL:
        return fell(world, points, error);
    case TEST_MOVE_PLANT:
        return terrain_world_add_object(world, &object, NULL, error);
    case TEST_MOVE_UNDO:
        return undo(world, &seed, error);
    default:
        return change_settings(world, move, &seed, points, error);
    }
}
