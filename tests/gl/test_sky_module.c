/* The light, the sky and the fog that a game's shaders get, against those that its CPU gets. */
#include "gl/support/probes.h"
#include "gl/support/worlds.h"

#include <stdio.h>
#include <terrain/light.h>

static const struct {
    const char *settings;
    double height;
} weathers[] = {
    {"sky.clouds=0.4", 2},
    {"sky.sun_elevation=1", 300},
    {"sky.sun_elevation=-5", 2},
    {"sky.sun_elevation=-30; sky.clouds=0.5", 2},
    {"sky.clouds=0.3", 30000},
    {"sky.rain=0.7; sky.wetness=-1", 2},
    {"sky.mist=0.8; sky.sun_elevation=8", 12},
    {"water.enabled=true; water.level=5; water.clarity=20", 2},
};

typedef struct asking {
    scene stage;
    terrain_modules *modules;
    probe questions[PROBES], answers[PROBES];
} asking;

/* Asks `expression` in each weather, about places all around the eye, and has `error_of` judge
 * each answer. The sky's layer is off, which must not matter. */
static void ask_in_each_weather(const char *expression,
                                double (*error_of)(const scene *, const double[3], const probe),
                                double most_mean_error)
{
    static asking self;
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_WEATHER);
    config.view_distance = 50000;
    self.stage = scene_open(test_world("hills", PLAIN), config, 8, 8);
    self.stage.view.time = 86400;
    self.modules = probe_modules(self.stage.renderer, TERRAIN_MODULE_SKY);
    uint32_t seed = 1;
    for (size_t i = 0; i < COUNT(weathers); i++) {
        char settings[400];
        snprintf(settings, sizeof settings, "%s wind.speed=7; %s", PLAIN, weathers[i].settings);
        scene_replace_world(&self.stage, "hills", settings);
        self.stage.camera =
            camera_standing(self.stage.world, FAR_OUT, 77, weathers[i].height, 0, 0);
        scene_update(&self.stage);

        const double *origin = self.stage.view.origin;
        const point eye = self.stage.camera.eye;
        for (int n = 0; n < PROBES; n++) {
            const double away = exp(test_random(&seed, 1, 9));
            self.questions[n][0] = (float)(eye.x - origin[0] + away * test_random(&seed, -1, 1));
            self.questions[n][1] =
                (float)(fabs(eye.y + away * test_random(&seed, -1, 1)) - origin[1]);
            self.questions[n][2] = (float)(eye.z - origin[2] + away * test_random(&seed, -1, 1));
        }
        memcpy(self.answers, self.questions, sizeof self.answers);
        probe_evaluate(self.modules, expression, self.answers);
        double mean = 0;
        for (int n = 0; n < PROBES; n++) {
            const float *asked = self.questions[n];
            const double spot[3] = {origin[0] + asked[0], origin[1] + asked[1],
                                    origin[2] + asked[2]};
            mean += error_of(&self.stage, spot, self.answers[n]) / PROBES;
        }
        if (!(mean <= most_mean_error))
            FAIL("with %s, %s is off by %g on average", weathers[i].settings, expression, mean);
    }
    terrain_modules_destroy(self.modules);
    scene_close(&self.stage);
}

/* As a share of the brightest channel. */
static double color_error(const float got[3], const float right[3])
{
    double most = 0, brightest = 1e-3;
    for (int i = 0; i < 3; i++) {
        most = fmax(most, isnan(got[i]) ? INFINITY : fabsf(got[i] - right[i]));
        brightest = fmax(brightest, right[i]);
    }
    return most / brightest;
}

static double sky_error(const scene *stage, const double spot[3], const probe answer)
{
    const point eye = stage->camera.eye;
    const float direction[3] = {(float)(spot[0] - eye.x), (float)(spot[1] - eye.y),
                                (float)(spot[2] - eye.z)};
    float color[3];
    assert_true(
        terrain_world_sky_color(stage->world, (double[]){eye.x, eye.y, eye.z}, direction, color));
    return color_error(answer, color);
}

static void the_sky_is_the_worlds(void)
{
    ask_in_each_weather("vec4(terrain_sky_color(normalize(p.xyz - terrain_eye())), 0)", sky_error,
                        0.03);
}

/* The formula at the top of terrain/light.h, for a grey surface that leans toward -X and +Z. */
static double shade_error(const scene *stage, const double spot[3], const probe answer)
{
    static const float normal[3] = {-0.8f, 0.36f, 0.48f};
    const point eye = stage->camera.eye;
    terrain_light light;
    float fog[4], color[3];
    assert_true(terrain_world_light(stage->world, spot, stage->view.time, &light));
    if (terrain_world_get_config(stage->world)->water.enabled) /* the eye's depth lights all */
        assert_true(terrain_world_light(stage->world, (double[]){eye.x, eye.y, eye.z}, 0, &light));
    assert_true(terrain_world_fog(stage->world, (double[]){eye.x, eye.y, eye.z}, spot,
                                  stage->view.time, fog));
    const float sideways = normal[0] * light.sun_direction[0] + normal[2] * light.sun_direction[2];
    const float facing = fmaxf(sideways + normal[1] * light.sun_direction[1], 0),
                upward = 0.5f + 0.5f * normal[1];
    for (int i = 0; i < 3; i++) {
        const float arriving =
            light.sun_color[i] * light.sunlight * facing + light.ambient_color[i] * upward +
            light.ground_color[i] * (1 - upward) + light.side_color[i] * sideways;
        color[i] = 0.25f * arriving * fog[3] + fog[i];
    }
    return color_error(answer, color);
}

static void a_surface_is_lit_and_fogged_as_the_world_says(void)
{
    ask_in_each_weather("vec4(terrain_shade(p.xyz, vec3(-0.8, 0.36, 0.48), vec3(0.25), 1.0), 0)",
                        shade_error, 0.015);
}

/* The least height at which nothing stands between (x, z) and a sun in the east. */
static double shadow_top(const terrain_world *world, double x, double z, double elevation)
{
    double top = 0;
    for (int away = 0; away < 600; away += 2)
        top = fmax(top, terrain_world_height(world, x + away, z) - away * tan(elevation * DEGREE));
    return top;
}

static void a_hills_shadow_ends_where_the_sun_clears_it(void)
{
    terrain_renderer_config config = scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_GROUND);
    config.view_distance = 1000;
    config.shadow_size = 256;
    scene stage = scene_open(test_world("hills", PLAIN "layer1.offset=-300; sky.sun_azimuth=90"),
                             config, 8, 8);
    add_disc(stage.world, TERRAIN_EDIT_RAISE, 260, 0, 80, 80, 500);
    stage.camera = camera_standing(stage.world, 0, 0, 2, 0, 0);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_SKY);
    static const char *const suns[] = {"sky.sun_elevation=12", "sky.sun_elevation=30"};
    for (size_t sun = 0; sun < COUNT(suns); sun++) {
        scene_change_world(&stage, suns[sun]);
        scene_settle(&stage);
        static probe column[PROBES];
        const double *origin = stage.view.origin;
        for (int i = 0; i < PROBES; i++)
            memcpy(column[i],
                   (probe){(float)-origin[0], (float)(i - 300 - origin[1]), (float)-origin[2]},
                   sizeof(probe));
        probe_evaluate(modules, "vec4(terrain_daylight(p.xyz), 0, 0)", column);
        const double top =
            shadow_top(stage.world, 0, 0, terrain_world_get_config(stage.world)->sky.sun_elevation);
        for (int i = 0; i < PROBES; i++)
            if (fabs(i - 300 - top) > 15)
                assert_near(column[i][0], i - 300 > top, 0.01);
        assert_near(column[PROBES - 1][1], 1, 0.01);
    }
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

static void rain_darkens_a_surface_and_snow_lies_on_its_top(void)
{
    scene stage = scene_open(test_world("hills", PLAIN),
                             scene_config(TERRAIN_QUALITY_LOW, TERRAIN_LAYER_WEATHER), 8, 8);
    terrain_modules *modules = probe_modules(stage.renderer, TERRAIN_MODULE_SKY);
    static const char *const changes[] = {"sky.wetness=0", "sky.wetness=1",
                                          "sky.wetness=0; sky.snow_cover=1"};
    float tops[3], walls[3];
    for (size_t i = 0; i < COUNT(changes); i++) {
        scene_change_world(&stage, changes[i]);
        scene_update(&stage);
        static probe normals[PROBES];
        memcpy(normals, (probe[]){{0, 1, 0}, {0, 0, 1}}, 2 * sizeof(probe));
        probe_evaluate(modules,
                       "vec4(terrain_shade(terrain_eye() - p.xyz, p.xyz, vec3(0.2), 1.0), 0)",
                       normals);
        tops[i] = normals[0][1];
        walls[i] = normals[1][1];
    }
    assert_between(tops[1] / tops[0], 0.4, 0.75);
    assert_between(tops[2] / tops[0], 3, 4.5);
    assert_between(walls[2] / walls[0], 1, 2.2); /* lit by the snow around, but bare */
    assert_false(terrain_modules_outdated(modules));
    terrain_modules_destroy(modules);
    scene_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gl_test(the_sky_is_the_worlds),
        gl_test(a_surface_is_lit_and_fogged_as_the_world_says),
        gl_test(a_hills_shadow_ends_where_the_sun_clears_it),
        gl_test(rain_darkens_a_surface_and_snow_lies_on_its_top),
    };
    return run_gl_tests(tests);
}
