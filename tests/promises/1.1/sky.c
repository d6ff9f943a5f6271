/* The time of day, the weather and its phase, and the light for a game's own objects. */
#include "../1.0/stage.h"

#include <terrain/light.h>

static const double here[3] = {0, PLAIN_HEIGHT + 2, 0};

static bool shines(const float color[3])
{
    return color[0] > 0 && color[1] > 0 && color[2] > 0;
}

static void settings(terrain_world *world)
{
    static const char *const keys[] = {"sky.cloud_height", "sky.moon_phase", "sky.darkness",
                                       "sky.mist",         "sky.mist_depth", "sky.rain",
                                       "sky.snow",         "sky.wetness",    "sky.snow_cover"};
    terrain_world_config config = *terrain_world_get_config(world);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        OK(terrain_world_config_set(&config, keys[i], "0.5", &error));
    const terrain_sky_config *sky = &config.sky;
    CHECK(sky->cloud_height + sky->moon_phase + sky->darkness + sky->mist + sky->mist_depth ==
          2.5f);
    CHECK(sky->rain + sky->snow + sky->wetness + sky->snow_cover == 2);
}

static void day_and_night(terrain_world *world)
{
    terrain_world_config config = *terrain_world_get_config(world);
    config.sky.clouds = 0;
    config.sky.visibility = 1000;
    OK(terrain_sky_set_time(&config.sky, 12, 45, 80, &error));
    CHECK(fabsf(config.sky.sun_elevation - 45) < 0.1f);
    OK(terrain_world_configure(world, &config, &error));
    terrain_light light;
    CHECK(terrain_world_light(world, here, 0, &light));
    CHECK(light.sun_direction[2] > 0.7f && light.to_sun[2] == light.sun_direction[2]);
    CHECK(shines(light.sun_color) && shines(light.ambient_color) && shines(light.ground_color));
    CHECK(light.side_color[1] >= 0 && light.sunlight == 1 && light.night == 0);
    CHECK(light.wetness == 0 && light.snow_cover == 0);

    float color[3], fog[4];
    CHECK(terrain_world_sky_color(world, here, (const float[]){0, 1, 0}, color) && shines(color));
    CHECK(terrain_world_fog(world, here, (const double[]){1000, here[1], 0}, 0, fog));
    CHECK(shines(fog) && fabsf(fog[3] - 0.37f) < 0.01f);

    OK(terrain_sky_set_time(&config.sky, 0, 45, 80, &error));
    config.sky.rain = config.sky.snow_cover = 1;
    OK(terrain_world_configure(world, &config, &error));
    CHECK(terrain_world_light(world, here, 0, &light));
    CHECK(light.night == 1 && light.to_moon[1] > 0 && light.to_moon[1] == light.sun_direction[1]);
    CHECK(light.wetness == 1 && light.snow_cover == 1);
}

static void phase(terrain_world *world)
{
    terrain_world_config config = *terrain_world_get_config(world);
    config.wind = (terrain_wind_config){.direction = 90, .speed = 2, .gust_size = 10};
    OK(terrain_world_configure(world, &config, &error));
    config.wind.speed = 6;
    OK(terrain_world_configure_at(world, &config, 100, &error));
    terrain_weather_phase saved, restored;
    CHECK(terrain_world_get_phase(world, 110, &saved));
    CHECK(saved.clock == 110 && fabs(saved.drift[0] - 260) < 0.01 &&
          fabs(saved.gusts[0] - 26) < 0.01);
    OK(terrain_world_set_phase(world, &saved, 0, &error));
    CHECK(terrain_world_get_phase(world, 0, &restored) && restored.drift[0] == saved.drift[0]);
}

/* In the rain, on snow. */
static const char shading[] =
    "layout(local_size_x = 1) in;\n"
    "layout(binding = 0, std430) buffer results { int kept; };\n"
    "void main() {\n"
    "vec3 place = vec3(0.0, 12.0, 0.0), up = vec3(0.0, 1.0, 0.0), grey = vec3(0.1);\n"
    "terrain_surface surface = terrain_surface_at(place, up, grey, 1.0);\n"
    "terrain_weather_surface(surface);\n"
    "vec3 whole = terrain_shade(place, up, grey, 1.0);\n"
    "vec3 in_parts = terrain_fog(terrain_default_light(surface, up), place);\n"
    "kept = int(surface.albedo.g > 0.5 && distance(whole, in_parts) < 0.01 * whole.g &&\n"
    "           terrain_shade(place, up, grey, 1.0, 0.0).g <= whole.g);\n"
    "}\n";

static void drawing(stage *self)
{
    self->config.layers = TERRAIN_LAYER_SKY | TERRAIN_LAYER_WEATHER;
    OK(terrain_renderer_create(self->world, &self->config, &self->renderer, &error));
    stage_draw(self, TERRAIN_LAYER_WEATHER);
    CHECK(terrain_renderer_stats(self->renderer).draws > 0);

    terrain_modules_config config = terrain_modules_defaults();
    config.modules = TERRAIN_MODULE_SKY;
    terrain_modules *modules;
    OK(terrain_modules_create(self->renderer, &config, &modules, &error));
    OK(terrain_modules_bind(modules, 0, &error));
    const char *const parts[] = {"#version 310 es\n", terrain_modules_glsl(modules), shading};
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, parts));
    GLuint result;
    glGenBuffers(1, &result);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, result);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(GLint), &(GLint){0}, GL_DYNAMIC_READ);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    CHECK(*(const GLint *)glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof(GLint),
                                           GL_MAP_READ_BIT) == 1);
    terrain_modules_destroy(modules);
}

int main(void)
{
    stage self = stage_open();
    settings(self.world);
    day_and_night(self.world);
    phase(self.world);
    drawing(&self);
    stage_close(&self);
    return 0;
}
