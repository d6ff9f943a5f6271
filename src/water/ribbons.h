/* One view's distant rivers, as one strip of triangles: see shaders/water/ribbon.vert.
 *
 * The strip is made anew in each update, straight from the world's reaches, with about one point in
 * every few pixels. So nothing here can be stale. */
#ifndef TRN_WATER_RIBBONS_H
#define TRN_WATER_RIBBONS_H

#include "scene/feature.h"

typedef struct trn_ribbon_vertex trn_ribbon_vertex;

/* Starts zeroed. */
typedef struct trn_ribbons {
    trn_ribbon_vertex *vertices;
    int count;
    trn_stream stream;
    GLuint vertex_array;
} trn_ribbons;

/* Allocates or frees, as the world now needs. */
terrain_result trn_ribbons_prepare(trn_ribbons *ribbons, const trn_context *context,
                                   terrain_error *error);
void trn_ribbons_destroy(trn_ribbons *ribbons, trn_gpu *gpu);

/* Routes what is missing while the budget lasts. */
void trn_ribbons_update(trn_ribbons *ribbons, const trn_context *context, const trn_frame *frame);

/* With the current program. Returns the number of triangles. */
uint32_t trn_ribbons_draw(const trn_ribbons *ribbons, trn_gpu *gpu);

#endif
