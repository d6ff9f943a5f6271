#include "scene/light.h"

const trn_uniform_group trn_light_uniforms = TRN_UNIFORM_GROUP("trn_light_", TRN_LIGHT_UNIFORMS);

void trn_light_describe(const terrain_world *world, const terrain_renderer_config *config,
                        const trn_camera *camera, double time, trn_light_values *values)
{
    const trn_daylight *light = &world->state->daylight;
    const trn_clouds clouds = trn_clouds_over(world, camera->eye, time);

    /* An eye under water sees little but what is near, and so about as deep as itself. */
    const trn_rgb tint = trn_past_water(world, config->fog ? camera->water_depth : 0.0f);
    const trn_rgb color = trn_rgb_product(light->color, tint);
    const trn_rgb ambient = trn_rgb_product(light->ambient, tint);
    const trn_rgb bounce = trn_rgb_product(light->bounce, tint);
    const trn_rgb sideways = trn_rgb_product(light->sideways, tint);
    *values = (trn_light_values){
        .sun = {light->direction[0], light->direction[1], light->direction[2]},
        .sun_color = {TRN_RGB(color)},
        .ambient = {TRN_RGB(ambient)},
        .bounce = {TRN_RGB(bounce)},
        .sideways = {TRN_RGB(sideways)},
        .colorless = 0.6f * light->night,
        .wetness = light->wetness,
        .snow = light->snow_cover,
        .rain = world->state->config.sky.rain,
        .cloud_origin = {clouds.u, clouds.v},
        .cloud_rise = clouds.rise,
        .cloud_slant = {clouds.slant[0], clouds.slant[1]},
        .cloud_threshold = clouds.threshold,
        .cloud_shadow = config->cloud_shadows ? clouds.shadow : 0.0f,
    };
}
