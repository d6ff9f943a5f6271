/* Erosion, the facets noise, and the presets that 1.1 added. */
#include "../1.0/stage.h"

static terrain_world_config config;

static void set(const char *key, const char *value)
{
    char text[64];
    OK(terrain_world_config_set(&config, key, value, &error));
    OK(terrain_world_config_get(&config, key, text, sizeof text, &error));
    CHECK(strcmp(text, value) == 0);
}

static double height_at(double x, double z)
{
    terrain_world *world;
    OK(terrain_world_create(&config, &world, &error));
    const double height = terrain_world_height(world, x, z);
    terrain_world_destroy(world);
    return height;
}

static void promise_erosion(void)
{
    config = plain_config();
    const terrain_erosion_config *erosion = &config.erosion;
    CHECK(!erosion->enabled);
    set("erosion.enabled", "true");
    set("erosion.seed", "3");
    set("erosion.strength", "0.75");
    set("erosion.wavelength", "300");
    set("erosion.octaves", "8");
    set("erosion.persistence", "0.375");
    set("erosion.branching", "0.25");
    set("erosion.roughness", "0.5");
    set("erosion.min_slope", "2");
    CHECK(erosion->enabled && erosion->seed == 3 && erosion->strength == 0.75f);
    CHECK(erosion->wavelength == 300 && erosion->octaves == TERRAIN_MAX_EROSION_OCTAVES);
    CHECK(erosion->persistence == 0.375f && erosion->branching == 0.25f);
    CHECK(erosion->roughness == 0.5f && erosion->min_slope == 2);
    CHECK(height_at(1e7, 300) == PLAIN_HEIGHT);

    set("layer1.noise", "facets");
    set("layer1.wavelength", "3000");
    set("layer1.amplitude", "500");
    CHECK(config.layers[0].noise == TERRAIN_NOISE_FACETS);
    CHECK(height_at(1e7, 300) == -0x1.00a906p+9);
    config.erosion = (terrain_erosion_config){0};
    CHECK(height_at(1e7, 300) == -0x1.f18e28p+8);
}

static void promise_presets(void)
{
    static const char *const names[] = {"highlands", "lakeland", "mesas"};
    for (size_t i = 0; i < COUNT(names); i++) {
        OK(terrain_preset_get(names[i], &config, &error));
        CHECK(config.erosion.enabled && config.rivers.enabled && config.object_count > 0);
    }
}

/* The ground hook turns the picture red where the noise module gives the promised value. */
static void promise_facets_in_glsl(void)
{
    stage self = stage_open();
    terrain_hooks hooks = terrain_hooks_defaults();
    hooks.shared = "#include \"modules/noise.glsl\"\n";
    hooks.ground =
        "void terrain_hook_ground(inout terrain_surface surface) {\n"
        "    float value = terrain_noise(TERRAIN_NOISE_FACETS, vec2(0.3, 0.7), 1u);\n"
        "    surface.albedo = abs(value + 0.4344) < 1e-3 ? vec3(1, 0, 0) : vec3(0, 0, 1);\n"
        "}\n";
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));
    OK(terrain_renderer_set_hooks(self.renderer, &hooks, &error));
    const pixel middle = stage_draw(&self, TERRAIN_LAYER_GROUND);
    CHECK(middle.red > middle.blue + 50);
    stage_close(&self);
}

int main(void)
{
    promise_erosion();
    promise_presets();
    promise_facets_in_glsl();
    return 0;
}
