/* The times between recent frames, as bars in the bottom right corner. */
#ifndef EXAMPLES_ANDROID_GRAPH_H
#define EXAMPLES_ANDROID_GRAPH_H

#include "overlay.h"

#include <terrain/renderer.h>

enum {
    GRAPH_FRAMES = 120
};

/* Starts zeroed. */
typedef struct graph {
    double seconds[GRAPH_FRAMES];
    uint64_t count;
} graph;

void graph_add(graph *self, double seconds);
void graph_draw(const graph *self, const terrain_stats *stats, overlay *screen);

#endif
