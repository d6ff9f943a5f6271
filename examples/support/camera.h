/* A first-person camera anywhere in the world. */
#ifndef EXAMPLES_SUPPORT_CAMERA_H
#define EXAMPLES_SUPPORT_CAMERA_H

#include <terrain/terrain.h>

#define RADIANS (3.14159265358979323846 / 180) /* in a degree */
#define CAMERA_EYE_HEIGHT 1.7
#define CAMERA_MAX_CLEARANCE 100000.0

typedef struct camera {
    double position[3];
    double yaw;   /* degrees: 0 looks along -Z and 90 along +X */
    double pitch; /* degrees: -90 looks straight down */
    double fov;   /* degrees, from the picture's bottom to its top */
} camera;

/* A camera as the command line gives it: X,Z,ABOVE_GROUND,YAW,PITCH. */
typedef struct camera_pose {
    double x, z, above_ground, yaw, pitch;
} camera_pose;

/* Works as the functions of arguments.h do. */
terrain_result camera_pose_parse(const char *option, const char *word, camera_pose *pose,
                                 terrain_error *error);

/* With a field of view of 55 degrees. Its height is NaN where the world has no ground. */
camera camera_at(const terrain_world *world, camera_pose pose);

/* The higher of the ground and the water. */
double camera_floor(const terrain_world *world, double x, double z);

/* The unit vector through a point of the picture, whose edges are at -1 and 1; y is up. */
void camera_direction(const camera *eye, double x, double y, double aspect, double direction[3]);

/* The reverse: where a point of the world is in the picture. False if it is not ahead of
 * the eye. */
bool camera_project(const camera *eye, const double point[3], double aspect, double picture[2]);

/* The view's origin is the eye. The near plane moves out as the camera climbs, to keep depth
 * precise, and the far plane lies beyond any view distance. */
terrain_view camera_view(const camera *eye, const terrain_world *world, uint32_t width,
                         uint32_t height, double time);

/* The view's projection times its view matrix. */
void camera_clip_matrix(const terrain_view *view, float to_clip[16]);

#endif
