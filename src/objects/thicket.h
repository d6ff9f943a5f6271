/* Lays out the grid in which woods hide what is behind them: see shaders/objects/thicket.glsl. */
#ifndef TRN_OBJECTS_THICKET_H
#define TRN_OBJECTS_THICKET_H

#include "objects/quads.h"
#include "scene/camera.h"

enum {
    /* The nearest pages of trees that fill it. In a wood these reach about 300 m, and behind that
     * little is left to hide. */
    TRN_THICKET_PAGES = 64
};

typedef struct trn_thicket_grid {
    vec2 ahead;         /* x and z along its level axis */
    vec2 columns, rows; /* the scale and the offset from a tangent to a cell */
} trn_thicket_grid;

/* Fits it around a perspective camera's picture. Returns false for one that looks too steeply, or
 * too widely, for a level camera to hold. */
bool trn_thicket_fit(const trn_camera *camera, trn_thicket_grid *grid);

/* Whether a page's objects are worth entering, if the nearest may be `gap` metres from the eye. */
bool trn_thicket_wants(const trn_page_job *job, float tallest, float gap);

#endif
