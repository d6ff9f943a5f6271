#include "gl/support/worlds.h"

#include "gl/support/spy.h"

const place places[3] = {
    {0, 0, "world.seed=1"},
    {FAR_OUT, -FAR_OUT, "world.seed=4294967295"},
    {-FAR_OUT, FAR_OUT, "world.seed=4294967295"},
};

terrain_renderer_config lakeside_config(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_ALL);
    config.get_proc_address = spy_start();
    config.shadow_size = 256;
    config.view_distance = 500;
    config.grass_distance = 25;
    return config;
}

scene lakeside_open(terrain_renderer_config config)
{
    scene stage = scene_open(test_world("hills", LAKESIDE), config, 64, 48);
    stage.camera = camera_standing(stage.world, 0, 0, 6, 0, -15);
    return stage;
}

point find_extreme(const terrain_world *world, place around, double reach, int sign)
{
    point best = {0, -sign * (double)INFINITY, 0};
    for (int row = -20; row <= 20; row++) {
        for (int column = -20; column <= 20; column++) {
            const double x = around.x + reach * column / 20, z = around.z + reach * row / 20;
            const double y = terrain_world_height(world, x, z);
            if (sign * y > sign * best.y)
                best = (point){x, y, z};
        }
    }
    return best;
}

double slope_at(const terrain_world *world, double x, double z)
{
    float normal[3];
    assert_true(terrain_world_normal(world, x, z, normal));
    return acosf(normal[1]) / DEGREE;
}

uint32_t add_disc(terrain_world *world, terrain_edit_kind kind, double x, double z, float radius,
                  float falloff, float height)
{
    terrain_edit edit = test_disc(kind, x, z, radius, height);
    edit.falloff = falloff;
    uint32_t id;
    assert_ok(terrain_world_add_edit(world, &edit, &id, &error));
    return id;
}
