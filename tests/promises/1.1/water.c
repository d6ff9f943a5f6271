/* Rivers, lakes, and the water query. */
#include "../1.0/promise.h"

static void set_all(terrain_world_config *config, const char *const (*settings)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        OK(terrain_world_config_set(config, settings[i][0], settings[i][1], &error));
}

static void check_it_saves(const terrain_world *world)
{
    static char text[100000];
    size_t length;
    terrain_world *loaded;
    OK(terrain_world_save_memory(world, text, sizeof text, &length, &error));
    CHECK(strstr(text, "format = 2"));
    OK(terrain_world_load_memory(text, length, &loaded, &error));
    CHECK(terrain_world_hash(loaded) == terrain_world_hash(world));
    terrain_world_destroy(loaded);
}

static void promise_routed_rivers(void)
{
    static const char *const settings[][2] = {
        {"rivers.enabled", "true"}, {"rivers.seed", "7"},         {"rivers.catchment", "0.25"},
        {"rivers.width", "6"},      {"rivers.depth", "2"},        {"rivers.meander", "0.5"},
        {"rivers.lakes", "0.125"},  {"rivers.deepest_cut", "30"},
    };
    terrain_world_config config;
    OK(terrain_preset_get("alps", &config, &error));
    const terrain_rivers_config *rivers = &config.rivers;
    CHECK(!rivers->enabled);
    set_all(&config, settings, COUNT(settings));
    CHECK(rivers->enabled && rivers->seed == 7 && rivers->catchment == 0.25f && rivers->width == 6);
    CHECK(rivers->depth == 2 && rivers->meander == 0.5f && rivers->lakes == 0.125f);
    CHECK(rivers->deepest_cut == 30);

    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    int flowing = 0;
    for (int x = 0; x < 10000; x++) {
        terrain_water_sample water;
        if (!terrain_world_water(world, x, 0, &water))
            continue;
        NEAR(water.level - water.depth, terrain_world_height(world, x, 0), 1e-3);
        flowing += hypotf(water.flow[0], water.flow[1]) > 0.1f;
    }
    CHECK(flowing > 10 && flowing < 2000);
    check_it_saves(world);
    terrain_world_destroy(world);
}

static void promise_a_games_own_water(void)
{
    static const char *const settings[][2] = {
        {"water.lake_count", "1"},   {"lake1.x", "500"},    {"lake1.z", "0"},
        {"lake1.radius", "70"},      {"lake1.level", "6"},  {"lake1.depth", "3"},
        {"water.course_count", "2"}, {"course1.x", "-100"}, {"course1.z", "0"},
        {"course1.width", "10"},     {"course2.x", "500"},  {"course1.starts", "true"},
    };
    terrain_world_config config = plain_config();
    CHECK(COUNT(config.water.lakes) == TERRAIN_MAX_LAKES);
    CHECK(COUNT(config.water.course) == TERRAIN_MAX_COURSE_POINTS);
    set_all(&config, settings, COUNT(settings));
    const terrain_lake *lake = &config.water.lakes[config.water.lake_count - 1];
    CHECK(lake->x == 500 && lake->z == 0 && lake->radius == 70 && lake->level == 6);
    const terrain_course_point *source = &config.water.course[config.water.course_count - 2];
    CHECK(source->x == -100 && source->z == 0 && source->width == 10 && source->starts);
    const terrain_lake pond = terrain_lake_defaults();
    const terrain_course_point bend = terrain_course_point_defaults();
    CHECK(pond.radius == 60 && pond.depth == 4 && bend.width == 8 && !bend.starts);

    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    terrain_water_sample water;
    CHECK(terrain_world_water(world, 510, 0, &water) && water.level == 6);
    NEAR(water.depth, lake->depth, 0.5);
    CHECK(terrain_world_water(world, 100, 0, &water) && water.flow[0] > 0.3f);
    CHECK(water.level > 6 && water.level < PLAIN_HEIGHT);
    terrain_underfoot ground;
    CHECK(terrain_world_underfoot(world, 100, 0, &ground) && ground.grass_height == 0);
    NEAR(ground.water_depth, water.depth, 1e-4);
    CHECK(!terrain_world_water(world, 100, 30, &water));
    check_it_saves(world);

    config.water.course_count = 1;
    FAILS(terrain_world_configure(world, &config, &error), TERRAIN_ERROR_ARGUMENT);
    terrain_world_destroy(world);
}

int main(void)
{
    promise_routed_rivers();
    promise_a_games_own_water();
    return 0;
}
