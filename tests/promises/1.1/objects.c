/* Trees, bushes and rocks: in the world, and in the picture. */
#include "../1.0/stage.h"

_Static_assert(TERRAIN_MAX_OBJECT_KINDS >= 16 && TERRAIN_MAX_OBJECT_AREA >= 1 << 30, "");
_Static_assert(TERRAIN_MAX_AVOIDED_SCATTERS >= 16 && TERRAIN_MAX_MODEL_TRIANGLES >= 32000, "");
_Static_assert(TERRAIN_MAX_MODEL_VARIANTS >= 4 && TERRAIN_MAX_MODEL_LEVELS >= 4, "");
_Static_assert(TERRAIN_MAX_MODEL_TEXTURES >= 16, "");
_Static_assert(TERRAIN_FORM_CONIFER == 0 && TERRAIN_FORM_BROADLEAF == 1 && TERRAIN_FORM_BIRCH == 2,
               "");
_Static_assert(TERRAIN_FORM_BUSH == 3 && TERRAIN_FORM_DEAD_TREE == 4, "");
_Static_assert(TERRAIN_FORM_BOULDER == 5 && TERRAIN_FORM_PINE == 6 && TERRAIN_FORM_FERN == 7, "");
_Static_assert(TERRAIN_OBJECT_SHAPE_OF_FORM == 0 && TERRAIN_OBJECT_SHAPE_NONE == 1, "");
_Static_assert(TERRAIN_OBJECT_SHAPE_CYLINDER == 2 && TERRAIN_OBJECT_SHAPE_SPHERE == 3, "");

static const char *const settings[][2] = {
    {"woods.seed", "3"},
    {"woods.size", "500"},
    {"woods.coverage", "1"},
    {"object1.name", "fir"},
    {"object1.form", "pine"},
    {"object1.seed", "2"},
    {"object1.height", "12"},
    {"object1.size_variation", "0.25"},
    {"object1.width", "1.5"},
    {"object1.foliage", "0.5"},
    {"object1.leaf_color", "0 0.25 0"},
    {"object1.bark_color", "0.25 0 0"},
    {"object1.color_variation", "0"},
    {"object1.stiffness", "1"},
    {"object1.density", "300"},
    {"object1.in_woods", "1"},
    {"object1.at_edges", "0.5"},
    {"object1.in_open", "0.25"},
    {"object1.grouping", "0"},
    {"object1.below_cliffs", "0"},
    {"object1.clearance", "2"},
    {"object1.biomes", "1"},
    {"object1.altitude_min", "-100"},
    {"object1.altitude_max", "900"},
    {"object1.slope_min", "0"},
    {"object1.slope_max", "30"},
    {"object1.dryness_min", "0"},
    {"object1.dryness_max", "1"},
    {"object1.shore_height", "1"},
    {"object1.shape", "cylinder"},
    {"object1.shape_radius", "0.5"},
};

static terrain_world_config wood_config(void)
{
    terrain_world_config config = plain_config();
    CHECK(config.object_count == 0);
    OK(terrain_world_config_set(&config, "world.object_count", "1", &error));
    for (size_t i = 0; i < COUNT(settings); i++)
        OK(terrain_world_config_set(&config, settings[i][0], settings[i][1], &error));
    const terrain_woods_config woods = config.woods;
    CHECK(config.object_count == 1 && woods.seed == 3 && woods.size == 500 && woods.coverage == 1);
    const terrain_object_kind kind = config.objects[0];
    const terrain_object_form form = kind.form;
    const terrain_object_shape shape = kind.shape;
    CHECK(form == TERRAIN_FORM_PINE && shape == TERRAIN_OBJECT_SHAPE_CYLINDER);
    CHECK(strcmp(kind.name, "fir") == 0 && kind.seed == 2 && kind.height == 12);
    CHECK(kind.size_variation == 0.25f && kind.width == 1.5f && kind.foliage == 0.5f);
    CHECK(kind.leaf_color[1] == 0.25f && kind.bark_color[0] == 0.25f && kind.color_variation == 0);
    CHECK(kind.stiffness == 1 && kind.density == 300 && kind.in_woods == 1 &&
          kind.at_edges == 0.5f);
    CHECK(kind.in_open == 0.25f && kind.grouping == 0 && kind.below_cliffs == 0);
    CHECK(kind.clearance == 2 && kind.biomes == 1 && kind.shore_height == 1);
    CHECK(kind.altitude_min == -100 && kind.altitude_max == 900 && kind.shape_radius == 0.5f);
    CHECK(kind.slope_min == 0 && kind.slope_max == 30);
    CHECK(kind.dryness_min == 0 && kind.dryness_max == 1);
    CHECK(terrain_object_kind_defaults().form == TERRAIN_FORM_CONIFER);
    return config;
}

static void promise_scatters(const terrain_world *world, terrain_region region)
{
    terrain_scatter_config config = terrain_scatter_defaults();
    const terrain_scatter_config same = config;
    size_t all, some, none;
    config.avoid_water = config.avoid_edits = true;
    OK(terrain_world_scatter(world, &config, region, NULL, 0, &all, &error));
    config.clearance = 3;
    config.avoid_object_kinds = 1;
    OK(terrain_world_scatter(world, &config, region, NULL, 0, &some, &error));
    config.avoid_scatters = &same;
    config.avoid_scatter_count = 1;
    OK(terrain_world_scatter(world, &config, region, NULL, 0, &none, &error));
    CHECK(all > some && some > 0 && none == 0);
}

static void promise_lists(void)
{
    const terrain_world_config config = wood_config();
    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    const terrain_region region = {0, 0, 100, 100};
    terrain_object tree;
    size_t count, left;
    OK(terrain_world_objects(world, region, &tree, 1, &count, &error));
    CHECK(count == 277 && tree.id == UINT64_C(1) << 62 && tree.kind == 0 && tree.variant == 3);
    CHECK(tree.position[0] == 0.203125 && tree.position[2] == 0.65625);
    CHECK(tree.height == 13.7926216f && tree.rotation == 352.96875f);
    NEAR(tree.position[1], PLAIN_HEIGHT, 1e-4);
    const terrain_object_collider trunk = tree.collider;
    CHECK(trunk.shape == TERRAIN_OBJECT_SHAPE_CYLINDER && trunk.center[0] == tree.position[0]);
    NEAR(trunk.radius, tree.height / 24, 1e-5);
    NEAR(trunk.center[1] + trunk.half_height, PLAIN_HEIGHT + tree.height, 1e-4);

    const terrain_ray ray = {{tree.position[0] - 1, PLAIN_HEIGHT + 1, tree.position[2]}, {1}, 2};
    terrain_ray_hit hit;
    OK(terrain_world_cast_ray_with_objects(world, &ray, 1, &hit, &error));
    CHECK(hit.found && hit.object.id == tree.id);
    OK(terrain_world_cast_ray(world, &ray, &hit, &error));
    CHECK(!hit.found);
    promise_scatters(world, region);

    uint32_t felling, planting;
    OK(terrain_world_remove_object(world, &tree, &felling, &error));
    OK(terrain_world_objects(world, region, NULL, 0, &left, &error));
    OK(terrain_world_add_object(world, &tree, &planting, &error));
    CHECK(left == count - 1 && planting > felling);
    terrain_world_destroy(world);
}

static void promise_models(void)
{
    stage self = stage_open();
    terrain_world_config config = wood_config();
    config.objects[0].density = 0;
    OK(terrain_world_configure(self.world, &config, &error));
    const terrain_object planted = {.position = {self.view.origin[0]}, .height = 1};
    OK(terrain_world_add_object(self.world, &planted, NULL, &error));
    OK(terrain_renderer_config_set(&self.config, "render.object_distance", "60", &error));
    OK(terrain_renderer_config_set(&self.config, "render.object_mesh_distance", "50", &error));
    OK(terrain_renderer_config_set(&self.config, "render.object_texture_size", "128", &error));
    CHECK(self.config.object_distance == 60 && self.config.object_mesh_distance == 50);
    CHECK(self.config.object_texture_size == 128);
    self.config.object_distance = self.config.view_distance = 100;
    self.config.layers = TERRAIN_LAYER_OBJECTS;
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));

    terrain_mesh mesh = terrain_mesh_defaults();
    CHECK(mesh.color[0] == 1 && !mesh.foliage && mesh.texture + mesh.variant + mesh.level == 0);
    mesh.positions = (const float[]){0, 1, -2, -2, 1, 2, 2, 1, 2};
    mesh.normals = (const float[]){0, 1, 0, 0, 1, 0, 0, 1, 0};
    mesh.uvs = (const float[]){0, 0, 0, 1, 1, 1};
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.vertex_count = mesh.index_count = 3;
    const terrain_image red = {
        .pixels = (const uint8_t[]){255, 0, 0, 255}, .width = 1, .height = 1};
    const terrain_object_model model = {
        .meshes = &mesh, .mesh_count = 1, .textures = &red, .texture_count = 1};
    OK(terrain_renderer_set_object_model(self.renderer, 0, &model, &error));
    const pixel middle = stage_draw(&self, TERRAIN_LAYER_OBJECTS);
    CHECK(middle.red > 100 && middle.green < 50);

    terrain_object_count count;
    OK(terrain_renderer_count_objects(self.renderer, 0, &count, &error));
    CHECK(count.meshes == 1 && count.impostors == 0 && count.triangles >= 1);
    double height;
    CHECK(terrain_renderer_drawn_height(self.renderer, 0, planted.position[0], 0, &height));
    NEAR(height, PLAIN_HEIGHT, 1e-4);
    OK(terrain_renderer_set_object_model(self.renderer, 0, NULL, &error));
    stage_close(&self);
}

int main(void)
{
    promise_lists();
    promise_models();
    return 0;
}
