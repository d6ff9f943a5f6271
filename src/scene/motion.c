#include "scene/motion.h"

#include "scene/wind.h"
#include "world/sky/phase.h"
#include "world/wind.h"

const trn_uniform_group trn_before_uniforms = TRN_UNIFORM_GROUP("trn_before_", TRN_BEFORE_UNIFORMS);

trn_moment trn_moment_of(const trn_camera *camera, double time)
{
    trn_moment moment = {.time = time};
    memcpy(moment.eye, camera->eye, sizeof moment.eye);
    memcpy(moment.clip, camera->clip, sizeof moment.clip);
    return moment;
}

void trn_before_describe(const terrain_world *world, const trn_camera *camera,
                         const trn_moment *before, trn_before_values *values)
{
    memcpy(values->clip, before->clip, sizeof values->clip);
    for (int axis = 0; axis < 3; axis++)
        for (int row = 0; row < 4; row++)
            values->clip[3][row] +=
                before->clip[axis][row] * (float)(camera->eye[axis] - before->eye[axis]);
    values->time = trn_wrap(trn_world_phase(world, before->time).clock, TRN_TIME_PERIOD);

    trn_wind_values wind;
    trn_wind_describe(world, camera, before->time, &wind);
    memcpy(values->gust_origin, wind.gust_origin, sizeof wind.gust_origin);
    memcpy(values->broad_origin, wind.broad_origin, sizeof wind.broad_origin);
}
