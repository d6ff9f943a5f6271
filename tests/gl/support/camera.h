/* A camera in the world's own coordinates, and the way back from a pixel to the world. */
#ifndef TESTS_GL_SUPPORT_CAMERA_H
#define TESTS_GL_SUPPORT_CAMERA_H

#include "gl/support/picture.h"

#define DEGREE (3.14159265358979323846 / 180)

typedef struct point {
    double x, y, z;
} point;

typedef struct camera {
    point eye;
    double yaw, pitch;    /* yaw 0 looks along -Z and 90 along +X; a negative pitch looks down */
    double field_of_view; /* vertical; 0 for an orthographic camera */
    double extent;        /* the height of an orthographic camera's picture, in metres */
    double near, far;
    double shift[2]; /* moves an orthographic picture right and up, while the eye stays */
    bool reversed_depth;
    bool focuses_on_eye; /* so that its detail is an ordinary camera's there, whatever its lens */
    point focus_shift;   /* from the eye, with that */
} camera;

double point_distance(point a, point b);

/* A perspective camera `above` metres over the ground. */
camera camera_standing(const terrain_world *world, double x, double z, double above, double yaw,
                       double pitch);

/* An orthographic map, with +X to the right and -Z up, that also sees what is above its eye. It
 * shows the detail of a camera at that eye. */
camera camera_overhead(const terrain_world *world, double x, double z, double above, double extent);

/* Sets the origin, matrices and size. The origin is near the eye but not at it, as a game's is. */
void camera_apply(const camera *lens, int width, int height, terrain_view *view);

/* The world position drawn at pixel `index`. Rasterisers snap vertices to as little as 1/256 of a
 * pixel, which moves the surface sideways by that much: keep pixels small on steep ground. */
point camera_unproject(const camera *lens, const picture *image, int index);

#endif
