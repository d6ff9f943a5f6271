/* Drawing heightmaps: an update reads few tiles, one that cannot be read stops nothing, and a sea
 * needs no depth. */
#include "gl/support/scene.h"
#include "support/files.h"

#include <stdio.h>
#include <unistd.h>

enum {
    SIDE = 1500
};

static struct {
    char *bytes;
    size_t size;
    int reads;
    bool broken;
} asset;

static int64_t read_asset(const char *path, uint64_t offset, void *bytes, size_t count, void *user)
{
    (void)path, (void)user;
    asset.reads++;
    memcpy(bytes, asset.bytes + offset, count);
    return asset.broken ? -1 : (int64_t)asset.size;
}

static scene open_tiled(void)
{
    float *heights = malloc(sizeof(float[SIDE][SIDE]));
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row * SIDE + column] =
                300 + 60 * sinf(0.02f * (float)column) * cosf(0.03f * (float)row);
    terrain_world *whole = test_load_with(
        (terrain_load_options){
            .path = "a.r32", .data = heights, .data_size = sizeof(float[SIDE][SIDE])},
        "", NULL);
    free(heights);
    char path[64];
    snprintf(path, sizeof path, "heightmap-%ld.tiles", (long)getpid());
    assert_ok(terrain_world_save_tiles(whole, 0, path, &error));
    terrain_world_destroy(whole);
    asset.bytes = test_read_file(path, &asset.size);
    remove(path);
    terrain_world *world = test_load_with(
        (terrain_load_options){.path = "a.tiles", .reader.read = read_asset}, "", NULL);
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.cpu_budget = 1e-6f; /* less than any piece of work takes */
    return scene_open(world, config, 96, 64);
}

static void close_tiled(scene *stage)
{
    scene_close(stage);
    free(asset.bytes);
}

static void an_update_reads_no_more_tiles_than_its_budget_allows(void)
{
    scene stage = open_tiled();
    int total = 0;
    for (int update = 0; update < 60; update++) {
        stage.camera.eye = (point){1300 - 170 * update, 370, 0}; /* ever new ground */
        asset.reads = 0;
        scene_update(&stage);
        assert_between(asset.reads, 0, 2);
        total += asset.reads;
    }
    assert_true(total > 5);
    close_tiled(&stage);
}

static void tiles_that_cannot_be_read_are_drawn_flat(void)
{
    scene stage = open_tiled();
    stage.config.cpu_budget = 0;
    scene_configure(&stage);
    asset.broken = true;
    stage.camera.eye.y = 370;
    stage.camera.pitch = -60;
    picture *image = scene_shoot(&stage);
    asset.broken = false;
    assert_between(scene_height_above_ground(&stage, image, 32 * 96 + 48), -125, 0);
    free(image);
    close_tiled(&stage);
}

static void a_sea_that_is_stored_at_the_waters_level_is_drawn(void)
{
    static const float heights[8][8] = {{30}};
    terrain_world *world = test_load_with(
        (terrain_load_options){.path = "a.r32", .data = heights, .data_size = sizeof heights},
        "layer1.spacing=100; water.enabled=true; water.level=0;", NULL);
    scene stage = scene_open(
        world, scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_WATER), 32,
        32);
    stage.camera = camera_standing(world, 100, 100, 40, 0, -80);
    picture *image = scene_shoot(&stage);
    const float *color = picture_at(image, 16, 16)->color;
    assert_true(color[2] > 1.5f * color[0]); /* where sand would be redder than blue */
    free(image);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(an_update_reads_no_more_tiles_than_its_budget_allows),
        gl_test(tiles_that_cannot_be_read_are_drawn_flat),
        gl_test(a_sea_that_is_stored_at_the_waters_level_is_drawn),
    };
    return run_gl_tests(tests);
}
