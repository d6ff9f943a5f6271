/* Modules and hooks. The colours that are compared are the hooks' own. */
#include "stage.h"

/* Each line is a claim about the plain, whose failure sets the result to its line. */
static const char claims[] =
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0, std430) buffer results { int broken_line; };\n"
    "#define CLAIM(condition) if (!(condition)) broken_line = __LINE__\n"
    "bool shines(vec3 light) { return min(light.r, min(light.g, light.b)) > 0.0; }\n"
    "void main() {\n"
    "broken_line = 0; vec2 xz = vec2(0.3, 0.7); vec3 position = vec3(0.3, 10.0, 0.7);\n"
    "CLAIM(abs(terrain_noise(TERRAIN_NOISE_SIMPLEX, xz, 1u) + 0.3282) < 1e-3);\n"
    "CLAIM(abs(terrain_noise(TERRAIN_NOISE_WORLEY, xz, 1u) - 0.1359) < 1e-3);\n"
    "CLAIM(abs(terrain_grid_noise(TERRAIN_NOISE_VALUE, ivec2(5, -9), 16.0, 2u) - 0.1709) < 1e-3);\n"
    "CLAIM(abs(terrain_fbm(TERRAIN_NOISE_GRADIENT, xz, 3u, 2.5, 0.5) - 0.2570) < 1e-3);\n"
    "CLAIM(distance(terrain_eye(), vec3(0.0, 14.0, 0.0)) < 1e-3);\n"
    "CLAIM(abs(terrain_height(xz) - 10.0) < 0.005);\n"
    "terrain_ground ground = terrain_ground_at(xz);\n"
    "CLAIM(ground.found && abs(ground.height - 10.0) < 0.005 && ground.normal.y > 0.99);\n"
    "CLAIM(ground.biome == 0 && ground.grass > 0.0 && !ground.hole);\n"
    "CLAIM(terrain_wind(xz).x > 0.0 && terrain_gust(xz) >= 0.0);\n"
    "CLAIM(distance(terrain_sun_direction(), vec3(0.866, 0.5, 0.0)) < 0.01);\n"
    "CLAIM(shines(terrain_sun_color()) && shines(terrain_ambient_color()));\n"
    "CLAIM(shines(terrain_sky_color(vec3(0.0, 1.0, 0.0))));\n"
    "CLAIM(terrain_daylight(position).x > 0.5 && terrain_daylight(position).y > 0.5);\n"
    "CLAIM(shines(terrain_encode(terrain_fog(vec3(0.5), position))));\n"
    "}\n";

static GLint run_claims(const terrain_modules *modules)
{
    const char *const parts[] = {"#version 310 es\n", terrain_modules_glsl(modules), claims};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, parts);
    GLint linked, line = -1;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof error.message, NULL, error.message);
    CHECK(linked);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof line, &line, GL_DYNAMIC_READ);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    line =
        *(const GLint *)glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof line, GL_MAP_READ_BIT);
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    snprintf(error.message, sizeof error.message, "line %d of the claims", line);
    return line;
}

static void modules(stage *self)
{
    terrain_world_config world = *terrain_world_get_config(self->world);
    world.wind.direction = world.sky.sun_azimuth = 90;
    world.wind.speed = 6;
    world.wind.gustiness = world.sky.clouds = 0;
    world.sky.sun_elevation = 30;
    OK(terrain_world_configure(self->world, &world, &error));
    stage_settle(self);

    int live = 0;
    terrain_modules_config config = terrain_modules_defaults();
    CHECK(config.modules == TERRAIN_MODULE_ALL);
    config.modules =
        TERRAIN_MODULE_NOISE | TERRAIN_MODULE_GROUND | TERRAIN_MODULE_WIND | TERRAIN_MODULE_SKY;
    config.first_texture_unit = 16;
    config.first_uniform_binding = 8;
    config.allocator = counting_allocator(&live);
    terrain_modules *all;
    OK(terrain_modules_create(self->renderer, &config, &all, &error));
    CHECK(live > 0 && !terrain_modules_outdated(all));
    OK(terrain_modules_bind(all, 0, &error));
    CHECK(run_claims(all) == 0);
    terrain_modules_destroy(all);
    CHECK(live == 0);
}

static void set_uniforms(uint32_t program, void *level)
{
    glUniform1f(glGetUniformLocation(program, "game_level"), *(const float *)level);
}

static terrain_hooks make_hooks(void)
{
    terrain_hooks hooks = terrain_hooks_defaults();
    hooks.shared = "#include \"modules/noise.glsl\"\n"
                   "#include \"modules/wind.glsl\"\n"
                   "#include \"modules/sky.glsl\"\n"
                   "uniform highp float game_level;\n";
    hooks.ground =
        "void terrain_hook_ground(inout terrain_surface surface) {\n"
        "    surface.albedo = vec3(game_level, surface.position.y / 50.0, surface.biome);\n"
        "    surface.roughness = surface.occlusion = 0.5;\n"
        "    surface.sunlight = surface.translucency = surface.normal.y;\n"
        "}\n";
    hooks.blade = "void terrain_hook_blade(inout terrain_surface surface, float along) {\n"
                  "    surface.albedo *= along;\n"
                  "}\n";
    hooks.light =
        "vec3 terrain_hook_light(terrain_surface surface, vec3 to_eye) {\n"
        "    return terrain_default_light(surface, to_eye) * float(1 + TERRAIN_FRAGMENT_STAGE);\n"
        "}\n";
    hooks.fog = "vec3 terrain_hook_fog(vec3 light, vec3 position, vec4 haze) {\n"
                "    return position.y > 5.0 ? vec3(0.0) : light * haze.a + haze.rgb;\n"
                "}\n";
    hooks.gbuffer = "layout(location = 0) out mediump vec4 game_output;\n"
                    "void terrain_hook_gbuffer(terrain_surface surface) {\n"
                    "    game_output = vec4(surface.albedo, 0.25);\n"
                    "}\n";
    return hooks;
}

static void hooks(stage *self)
{
    static float level = 0.8f;
    terrain_hooks own = make_hooks();
    own.set_uniforms = set_uniforms;
    own.user = &level;
    OK(terrain_renderer_set_hooks(self->renderer, &own, &error));
    own.fog = "not GLSL";
    FAILS(terrain_renderer_set_hooks(self->renderer, &own, &error), TERRAIN_ERROR_SHADER);
    CHECK(stage_draw(self, TERRAIN_LAYER_GROUND | TERRAIN_LAYER_GRASS).green < 4);

    self->view.pass = TERRAIN_PASS_GBUFFER;
    const pixel plain = stage_draw(self, TERRAIN_LAYER_GROUND);
    NEAR(plain.red, 0.8 * 255, 2);
    NEAR(plain.green, PLAIN_HEIGHT / 50.0 * 255, 2);
    NEAR(plain.alpha, 0.25 * 255, 2);

    terrain_world_config config = *terrain_world_get_config(self->world);
    config.height_hook.glsl = "#include \"modules/noise.glsl\"\n"
                              "float terrain_hook_height(ivec2 vertex, float spacing) {\n"
                              "    return vertex.x > 1000 ? 4.0 * spacing : 0.0;\n"
                              "}\n";
    config.height_hook.maximum = 2;
    OK(terrain_world_configure(self->world, &config, &error));
    terrain_renderer_refresh_heights(self->renderer);
    NEAR(stage_draw(self, TERRAIN_LAYER_GROUND).green, (PLAIN_HEIGHT + 2) / 50.0 * 255, 2);
    CHECK(isnan(terrain_world_height(self->world, 0, 0)));
}

void promise_shaders(void)
{
    stage self = stage_open();
    OK(terrain_renderer_create(self.world, &self.config, &self.renderer, &error));
    modules(&self);
    hooks(&self);
    stage_close(&self);
}
