/* A game's own materials, artists' maps, compressed pictures, and the shares that a hook gets. */
#include "../1.0/stage.h"

static void set(terrain_world_config *config, const char *key, const char *value)
{
    OK(terrain_world_config_set(config, key, value, &error));
}

static void add_material(terrain_world_config *config)
{
    CHECK(TERRAIN_MAX_MATERIALS >= 16 &&
          TERRAIN_MATERIAL_OWN + TERRAIN_MAX_OWN_MATERIALS == TERRAIN_MAX_MATERIALS);
    config->material_count = 1;
    config->materials[0] = terrain_material_defaults();
    set(config, "world.material_count", "2");
    set(config, "material2.name", "brick");
    set(config, "material2.color", "0.5 0.02 0.02");
    set(config, "material2.roughness", "0.5");
    const terrain_material_config *brick = &config->materials[1];
    CHECK(strcmp(brick->name, "brick") == 0 && brick->color[0] == 0.5f && brick->roughness == 0.5f);

    set(config, "ground.strata", "0.5");
    CHECK(config->ground.strata == 0.5f);

    const char *const names[] = {"earth", "ripples", "gravel", "leaves", "cobbles", "plain"};
    const terrain_pattern patterns[] = {TERRAIN_PATTERN_EARTH,   TERRAIN_PATTERN_RIPPLES,
                                        TERRAIN_PATTERN_GRAVEL,  TERRAIN_PATTERN_LEAVES,
                                        TERRAIN_PATTERN_COBBLES, TERRAIN_PATTERN_PLAIN};
    for (size_t i = 0; i < COUNT(names); i++) {
        set(config, "material2.pattern", names[i]);
        CHECK(brick->pattern == patterns[i]);
    }
}

static void name_every_map_setting(terrain_world_config config)
{
    set(&config, "world.map_count", "1");
    const terrain_map *map = &config.maps[0];
    const char *const names[] = {"splat", "color", "biomes", "grass", "objects"};
    const terrain_map_kind kinds[] = {TERRAIN_MAP_SPLAT, TERRAIN_MAP_COLOR, TERRAIN_MAP_BIOMES,
                                      TERRAIN_MAP_GRASS, TERRAIN_MAP_OBJECTS};
    for (size_t i = 0; i < COUNT(names); i++) {
        set(&config, "map1.kind", names[i]);
        CHECK(map->kind == kinds[i]);
    }
    const char *const materials[] = {
        "grass",     "rock",      "sand",       "snow",       "soil",      "material1",
        "material2", "material3", "material4",  "material5",  "material6", "material7",
        "material8", "material9", "material10", "material11", "none"};
    const char *const channels[] = {"map1.red", "map1.green", "map1.blue", "map1.alpha"};
    for (size_t i = 0; i < 4 * COUNT(materials); i++) {
        set(&config, channels[i % 4], materials[i / 4]);
        CHECK(map->materials[i % 4] == i / 4);
    }
    CHECK(map->materials[3] == TERRAIN_MATERIAL_NONE);
    const char *const settings[][2] = {{"map1.file", "woods.png"},
                                       {"map1.origin_x", "1"},
                                       {"map1.origin_z", "2"},
                                       {"map1.width", "3"},
                                       {"map1.depth", "4"},
                                       {"map1.strength", "0.5"},
                                       {"map1.biome_colors", "2e8b57"},
                                       {"map1.object_kinds", "1 3"}};
    for (size_t i = 0; i < COUNT(settings); i++)
        set(&config, settings[i][0], settings[i][1]);
    CHECK(strcmp(map->file, "woods.png") == 0 && strcmp(map->biome_colors, "2e8b57") == 0);
    CHECK(map->origin_x == 1 && map->origin_z == 2 && map->width == 3 && map->depth == 4);
    CHECK(map->strength == 0.5f && map->object_kinds == 5);
    CHECK(terrain_map_defaults().object_kinds == TERRAIN_ALL_OBJECT_KINDS);
    CHECK(TERRAIN_MAX_MAPS >= 12 && TERRAIN_MAX_MAP_SIDE >= 8192);
}

/* Every channel is brick, and alpha is whole, so it covers the ground whatever the picture shows.
 */
static void lay_bricks(stage *self, terrain_world_config config)
{
    static char content[4096];
    FILE *file = fopen("../1.0/worlds/tiny.png", "rb");
    CHECK(file);
    terrain_map map = terrain_map_defaults();
    map.data = content;
    map.data_size = fread(content, 1, sizeof content, file);
    fclose(file);
    map.width = map.depth = 4e7;
    for (int channel = 0; channel < 4; channel++)
        map.materials[channel] = TERRAIN_MATERIAL_OWN + 1;
    config.map_count = 1;
    config.maps[0] = map;
    OK(terrain_world_configure(self->world, &config, &error));

    terrain_underfoot underfoot;
    CHECK(terrain_world_underfoot(self->world, 0, 0, &underfoot));
    CHECK(underfoot.material == TERRAIN_MATERIAL_OWN + 1);
    NEAR(underfoot.shares[TERRAIN_MATERIAL_OWN + 1], 1, 0.01);
    const pixel drawn = stage_draw(self, TERRAIN_LAYER_GROUND);
    CHECK(drawn.red > drawn.green + 40);
}

static void compress(stage *self)
{
    static const uint8_t blue[16] = {0x00, 0x00, 0xcc};
    terrain_image image = {.pixels = blue,
                           .width = 4,
                           .height = 4,
                           .format = TERRAIN_IMAGE_ETC2_RGB,
                           .levels = 1,
                           .size = 8};
    OK(terrain_renderer_set_material(self->renderer, TERRAIN_MATERIAL_OWN + 1, &image, NULL, 2,
                                     &error));
    const pixel drawn = stage_draw(self, TERRAIN_LAYER_GROUND);
    CHECK(drawn.blue > drawn.red + 40);

    /* A block of any of these has 16 bytes. */
    const terrain_image_format formats[] = {TERRAIN_IMAGE_ETC2_RGBA, TERRAIN_IMAGE_ASTC_4X4,
                                            TERRAIN_IMAGE_ASTC_5X5, TERRAIN_IMAGE_ASTC_6X6,
                                            TERRAIN_IMAGE_ASTC_8X8};
    for (size_t i = 0; i < COUNT(formats); i++) {
        image.format = formats[i];
        FAILS(terrain_renderer_set_material(self->renderer, TERRAIN_MATERIAL_OWN + 1, &image, NULL,
                                            2, &error),
              TERRAIN_ERROR_ARGUMENT);
    }
    CHECK(((terrain_image){0}).format == TERRAIN_IMAGE_RGBA8);
}

static void ask_for_shares(stage *self)
{
    terrain_hooks hooks = terrain_hooks_defaults();
    hooks.ground = "void terrain_hook_ground(inout terrain_surface surface) {\n"
                   "    float built_in = terrain_material_share(TERRAIN_MATERIAL_GRASS) +\n"
                   "        terrain_material_share(TERRAIN_MATERIAL_ROCK) +\n"
                   "        terrain_material_share(TERRAIN_MATERIAL_SAND) +\n"
                   "        terrain_material_share(TERRAIN_MATERIAL_SNOW) +\n"
                   "        terrain_material_share(TERRAIN_MATERIAL_SOIL);\n"
                   "    float brick = terrain_material_share(TERRAIN_MATERIAL_OWN + 1);\n"
                   "    surface.albedo = vec3(built_in, brick, 0.0);\n"
                   "}\n";
    OK(terrain_renderer_set_hooks(self->renderer, &hooks, &error));
    const pixel drawn = stage_draw(self, TERRAIN_LAYER_GROUND);
    CHECK(drawn.green > drawn.red + 100);
}

int main(void)
{
    stage self = stage_open();
    self.config.layers = TERRAIN_LAYER_GROUND;
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));
    terrain_world_config config = *terrain_world_get_config(self.world);
    add_material(&config);
    name_every_map_setting(config);
    lay_bricks(&self, config);
    compress(&self);
    ask_for_shares(&self);
    stage_close(&self);
    return 0;
}
