/* Loading screens, budgets, cameras and motion vectors. */
#include "../1.0/stage.h"

static size_t load(uint64_t key, void *data, size_t capacity, void *lookups)
{
    (void)key, (void)data, (void)capacity;
    ++*(int *)lookups;
    return 0;
}

static void store(uint64_t key, const void *data, size_t size, void *user)
{
    (void)key, (void)user;
    CHECK(data && size > 0);
}

static void run(void (*task)(uint32_t index, void *data), uint32_t count, void *data, void *tasks)
{
    for (uint32_t i = 0; i < count; i++, ++*(int *)tasks)
        task(i, data);
}

static void prepare(const stage *self)
{
    terrain_prepare_options options = terrain_prepare_defaults();
    CHECK(options.passes == 1u << TERRAIN_PASS_FORWARD && !options.readback);
    options.passes |= 1u << TERRAIN_PASS_GBUFFER;
    options.configs = &self->config;
    options.config_count = 1;
    options.readback = true;
    for (float progress = 0; progress < 1;)
        OK(terrain_renderer_prepare(self->renderer, &options, &progress, &error));
}

int main(void)
{
    stage self = stage_open();
    int lookups = 0, tasks = 0;
    const terrain_program_cache cache = {.load = load, .store = store, .user = &lookups};
    const terrain_workers workers = {.run = run, .user = &tasks, .count = 2};
    self.config.program_cache = cache;
    self.config.workers = workers;
    OK(terrain_renderer_config_set(&self.config, "render.cpu_budget", "0.002", &error));
    OK(terrain_renderer_config_set(&self.config, "render.motion_vectors", "true", &error));
    CHECK(self.config.cpu_budget == 0.002f && self.config.motion_vectors);
    CHECK((TERRAIN_LAYER_ALL & TERRAIN_LAYER_OBJECTS) &&
          (TERRAIN_LAYER_ALL & TERRAIN_LAYER_WEATHER));
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));
    prepare(&self);
    CHECK(lookups > 0);

    const terrain_edit edit = terrain_edit_defaults();
    OK(terrain_world_add_edit(self.world, &edit, NULL, &error));
    CHECK(stage_draw(&self, TERRAIN_LAYER_GROUND).alpha == 255 && tasks > 0);
    const terrain_trim levels[] = {TERRAIN_TRIM_SPARE, TERRAIN_TRIM_ALL};
    for (size_t i = 0; i < COUNT(levels); i++) {
        terrain_renderer_trim(self.renderer, levels[i]);
        CHECK(stage_draw(&self, TERRAIN_LAYER_GROUND).alpha == 255);
    }

    /* Grass grows around the focus, which is now out of sight. */
    CHECK(terrain_renderer_stats(self.renderer).grass_tiles > 0 && !self.view.has_focus);
    self.view.has_focus = true;
    self.view.focus[0] = 5000;
    stage_settle(&self);
    CHECK(terrain_renderer_stats(self.renderer).grass_tiles == 0);
    stage_close(&self);
    return 0;
}
