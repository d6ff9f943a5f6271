#include "scene/wind.h"

#include "world/sky/phase.h"

const trn_uniform_group trn_wind_uniforms = TRN_UNIFORM_GROUP("trn_wind_", TRN_WIND_UNIFORMS);

void trn_wind_describe(const terrain_world *world, const trn_camera *camera, double time,
                       trn_wind_values *values)
{
    const terrain_wind_config *config = &world->state->config.wind;
    const terrain_weather_phase phase = trn_world_phase(world, time);
    const trn_wind_field wind = trn_wind_field_of(config, &phase, camera->eye[0], camera->eye[2]);
    *values = (trn_wind_values){
        .gust_origin = {wind.gust_u, wind.gust_v},
        .broad_origin = {wind.broad_u, wind.broad_v},
        .velocity = {wind.velocity_x, wind.velocity_z},
        .cells_per_meter = wind.cells_per_meter,
        .gustiness = wind.gustiness,
        .wave_strength = trn_min(0.2f * config->speed, 1.0f) * config->gustiness,
    };
}
