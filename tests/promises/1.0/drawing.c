/* The renderer. Of a picture, only whether a pixel was drawn is promised. */
#include "stage.h"

static bool draws(stage *self, uint32_t layers)
{
    const pixel middle = stage_draw(self, layers);
    return middle.red || middle.green || middle.blue;
}

/* Each kind of work is counted in some frame of the first hundred. */
static void statistics(stage *self)
{
    bool built = false, dispatched = false, sown = false;
    for (int frame = 0; frame < 100 && !(built && dispatched && sown); frame++) {
        OK(terrain_renderer_update(self->renderer, &self->view, &error));
        const terrain_stats stats = terrain_renderer_stats(self->renderer);
        built = built || stats.built_chunks > 0;
        dispatched = dispatched || stats.dispatches > 0;
        sown = sown || (stats.grass_tiles > 0 && stats.blades_considered > 0);
    }
    CHECK(built && dispatched && sown);
}

static void frames(stage *self)
{
    const terrain_pusher pusher = {.position = {0, PLAIN_HEIGHT, 0}, .radius = 0.4f};
    self->view.pushers = &pusher;
    self->view.pusher_count = 1;
    CHECK(draws(self, TERRAIN_LAYER_ALL));
    self->view.pushers = NULL;
    self->view.pusher_count = 0;

    const terrain_stats stats = terrain_renderer_stats(self->renderer);
    CHECK(stats.resident_chunks > 0 && stats.draws > 0);
    CHECK(stats.ground_triangles > 0 && stats.gpu_bytes > 0);
    terrain_blade_count count;
    OK(terrain_renderer_count_blades(self->renderer, 0, &count, &error));
    CHECK(count.blades > 0 && count.triangles >= count.blades);
    CHECK(draws(self, TERRAIN_LAYER_GROUND) && !draws(self, TERRAIN_LAYER_WATER));
    CHECK(draws(self, TERRAIN_LAYER_SKY));
}

static void views(stage *self)
{
    CHECK(self->view.slot == 0 && self->view.detail_slot == TERRAIN_OWN_DETAIL);
    CHECK(self->view.pass == TERRAIN_PASS_FORWARD && !self->view.zero_to_one_depth);
    stage second = *self;
    second.view.slot = 1;
    second.view.detail_slot = 0;
    second.view.reversed_depth = true;
    second.view.projection[10] = 1;
    second.view.projection[14] = 0.2f;
    CHECK(draws(&second, TERRAIN_LAYER_GROUND));
    const terrain_pass depth_only = TERRAIN_PASS_DEPTH;
    second.view.pass = depth_only;
    CHECK(!draws(&second, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS));
    second.view.view[0] = NAN;
    FAILS(terrain_renderer_update(self->renderer, &second.view, &error), TERRAIN_ERROR_ARGUMENT);
}

static void pictures_and_governor(stage *self)
{
    const terrain_image white = {
        .pixels = (const uint8_t[]){255, 255, 255, 255}, .width = 1, .height = 1};
    const terrain_image file = {.file = "worlds/tiny.png"};
    OK(terrain_renderer_set_material(self->renderer, TERRAIN_MATERIAL_ROCK, &white, &file, 4,
                                     &error));
    OK(terrain_renderer_set_material(self->renderer, TERRAIN_MATERIAL_ROCK, NULL, NULL, 4, &error));
    OK(terrain_renderer_set_overlay(self->renderer, &white, (terrain_region){0, 0, 8, 8}, &error));

    terrain_renderer_config config = *terrain_renderer_get_config(self->renderer);
    config.show = TERRAIN_SHOW_OVERLAY;
    config.target_frame_time = 0.01f;
    OK(terrain_renderer_configure(self->renderer, &config, &error));
    CHECK(draws(self, TERRAIN_LAYER_GROUND));
    for (int frame = 0; frame < 200; frame++)
        terrain_renderer_report_frame_time(self->renderer, 0.1);
    CHECK(terrain_renderer_stats(self->renderer).governor_scale < 1);
    OK(terrain_renderer_configure(self->renderer, &self->config, &error));
}

static void readback(stage *self)
{
    const terrain_collider_config config = terrain_collider_defaults();
    OK(terrain_renderer_request_collider(self->renderer, &config, (terrain_chunk){.x = 7, .z = -2},
                                         &error));
    glFinish();
    const terrain_collider *patch = NULL;
    for (int frame = 0; frame < 100 && !patch; frame++)
        OK(terrain_renderer_poll_collider(self->renderer, &patch, &error));
    CHECK(patch && patch->chunk.x == 7 && patch->size == 65);
    NEAR(patch->heights[100], PLAIN_HEIGHT, 0.005);
}

static void plates(stage *self)
{
    terrain_world_config config = *terrain_world_get_config(self->world);
    config.layers[0].source = TERRAIN_SOURCE_PLATES;
    config.plates.resolution = 256;
    config.plates.steps = config.plates.smoothing = 1;
    OK(terrain_world_configure(self->world, &config, &error));

    OK(terrain_renderer_preview_plates(self->renderer, &config.plates, &error));
    OK(terrain_renderer_step_plates(self->renderer, 2, &error));
    const terrain_plates_config *preview = terrain_renderer_get_plates(self->renderer);
    CHECK(preview && preview->steps == 3);
    bool committed = false;
    for (int frame = 0; frame < 100 && !committed; frame++) {
        OK(terrain_renderer_commit_plates(self->renderer, self->world, &committed, &error));
        glFinish();
    }
    terrain_renderer_end_plates(self->renderer);
    CHECK(terrain_world_get_config(self->world)->plates.steps == 3);
    CHECK(!terrain_renderer_get_plates(self->renderer));
}

void promise_drawing(void)
{
    int live = 0, lines = 0;
    stage self = stage_open();
    self.config.allocator = counting_allocator(&live);
    self.config.logger = counting_logger(&lines);
    self.config.view_slots = 2;
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));
    CHECK(live > 0);
    statistics(&self);
    frames(&self);
    views(&self);
    pictures_and_governor(&self);
    readback(&self);
    plates(&self);
    terrain_renderer_abandon(self.renderer);
    CHECK(live == 0);
    self.renderer = NULL;
    stage_close(&self);
}
