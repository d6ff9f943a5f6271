/* A path that is being drawn, click by click. It is in the world all the while, and is laid again
 * whenever its points or its settings change. */
#ifndef EXAMPLES_VIEWER_ROUTE_H
#define EXAMPLES_VIEWER_ROUTE_H

#include "history.h"

#define ROUTE_POINTS 256

typedef struct route {
    terrain_path settings; /* its material, width, verge and grade */
    double points[ROUTE_POINTS][2];
    size_t count;
    uint32_t id; /* in the world; 0 until it has two points */
} route;

void route_add_point(route *self, viewer *shown, double x, double z);
void route_remove_point(route *self, viewer *shown);

/* Call it after changing `settings`. If it fails, the world keeps the path as it was. */
bool route_lay(route *self, viewer *shown);

/* Makes the path one step of `steps`. The next click starts another. */
void route_finish(route *self, viewer *shown, history *steps);

#endif
