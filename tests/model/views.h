/* The views that the model measures. Each is found from the world alone, so that it stays true to
 * its name when a preset changes. */
#ifndef TESTS_MODEL_VIEWS_H
#define TESTS_MODEL_VIEWS_H

#include "camera.h"

typedef struct model_view {
    const char *name;
    double speed; /* m/s, at which the camera arrives, moving the way that it looks */
    int seconds;  /* that it travels */

    /* Returns false if the world has no such place. */
    bool (*find)(const terrain_world *world, camera_pose *pose);
} model_view;

/* The last has no name. */
extern const model_view model_views[];

#endif
