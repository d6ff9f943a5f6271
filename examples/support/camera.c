#include "camera.h"

#include "arguments.h"
#include "failure.h"

#include <cglm/cglm.h>
#include <math.h>
#include <string.h>

terrain_result camera_pose_parse(const char *option, const char *word, camera_pose *pose,
                                 terrain_error *error)
{
    double numbers[5];
    TRY(argument_numbers(option, word, "X,Z,ABOVE_GROUND,YAW,PITCH", ',', numbers, 5, error));
    const camera_pose parsed = {numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
    if (fabs(parsed.above_ground) > CAMERA_MAX_CLEARANCE)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: ABOVE_GROUND is %g, beyond %g m", option,
                       parsed.above_ground, CAMERA_MAX_CLEARANCE);
    if (fabs(parsed.pitch) > 90)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s: PITCH is %g, not from -90 to 90", option,
                       parsed.pitch);
    *pose = parsed;
    return TERRAIN_OK;
}

camera camera_at(const terrain_world *world, camera_pose pose)
{
    const double y = terrain_world_height(world, pose.x, pose.z) + pose.above_ground;
    return (camera){{pose.x, y, pose.z}, fmod(pose.yaw, 360), pose.pitch, 55};
}

double camera_floor(const terrain_world *world, double x, double z)
{
    terrain_water_sample water;
    return terrain_world_water(world, x, z, &water) ? water.level
                                                    : terrain_world_height(world, x, z);
}

void camera_direction(const camera *eye, double x, double y, double aspect, double direction[3])
{
    const double spread = tan(eye->fov * RADIANS / 2);
    const double right = x * spread * aspect, up = y * spread;
    const double scale = 1 / sqrt(1 + right * right + up * up);
    const double yaw = eye->yaw * RADIANS, pitch = eye->pitch * RADIANS;
    const double ahead = cos(pitch) - up * sin(pitch);
    direction[0] = (ahead * sin(yaw) + right * cos(yaw)) * scale;
    direction[1] = (sin(pitch) + up * cos(pitch)) * scale;
    direction[2] = (right * sin(yaw) - ahead * cos(yaw)) * scale;
}

bool camera_project(const camera *eye, const double point[3], double aspect, double picture[2])
{
    const double x = point[0] - eye->position[0], y = point[1] - eye->position[1];
    const double z = point[2] - eye->position[2];
    const double yaw = eye->yaw * RADIANS, pitch = eye->pitch * RADIANS;
    const double ahead = x * sin(yaw) - z * cos(yaw);
    const double half_height = (ahead * cos(pitch) + y * sin(pitch)) * tan(eye->fov * RADIANS / 2);
    if (!(half_height > 1e-3))
        return false;
    picture[0] = (x * cos(yaw) + z * sin(yaw)) / (half_height * aspect);
    picture[1] = (y * cos(pitch) - ahead * sin(pitch)) / half_height;
    return true;
}

terrain_view camera_view(const camera *eye, const terrain_world *world, uint32_t width,
                         uint32_t height, double time)
{
    terrain_view view = terrain_view_defaults();
    memcpy(view.origin, eye->position, sizeof view.origin);
    view.width = width;
    view.height = height;
    view.time = time;

    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(matrix, (float)(-eye->pitch * RADIANS), matrix);
    glm_rotate_y(matrix, (float)(eye->yaw * RADIANS), matrix);
    memcpy(view.view, matrix, sizeof view.view);

    /* A twentieth of the clearance still stops short of a cliff of 85 degrees. */
    const double floor = camera_floor(world, eye->position[0], eye->position[2]);
    const double near_plane = fmax((eye->position[1] - floor) / 20, 0.08);
    const double far_plane = fmax(near_plane * 4000, 200000);
    glm_perspective((float)(eye->fov * RADIANS), (float)width / (float)height, (float)near_plane,
                    (float)far_plane, matrix);
    memcpy(view.projection, matrix, sizeof view.projection);
    return view;
}

void camera_clip_matrix(const terrain_view *view, float to_clip[16])
{
    mat4 projection, placement, product; /* cglm needs them aligned */
    memcpy(projection, view->projection, sizeof projection);
    memcpy(placement, view->view, sizeof placement);
    glm_mat4_mul(projection, placement, product);
    memcpy(to_clip, product, sizeof product);
}
