/* The point that decides detail. Level n of the ground reaches `reach` of its own cells from it.
 *
 * Distances are measured across the map, with one clearance standing in for all height differences.
 * So neighbours differ by one level at most, and morph alike, however steep the land is. */
#ifndef TRN_FIELD_FOCUS_H
#define TRN_FIELD_FOCUS_H

#include "scene/camera.h"
#include "world/world.h"

typedef struct trn_focus {
    double position[3];
    trn_grid_point place;
    float above_ground; /* straight down, in metres; negative underground */
    float clearance;    /* in grid steps: a little less than the distance to the nearest land */
    float reach;
    float view_distance; /* in grid steps */
    float spacing;       /* metres in a grid step */
    float zoom;          /* 1, or more through a lens that magnifies: divide distances by it */
} trn_focus;

#define TRN_LOD_UNIFORMS(ONE, MANY)                                                                \
    ONE(highp, vec3, focus)        /* from the eye */                                              \
    ONE(highp, float, shrink)      /* 1 / the zoom */                                              \
    ONE(highp, ivec2, vertex)      /* the grid vertex at the focus */                              \
    ONE(highp, vec2, in_cell)      /* the focus from that vertex, in grid steps */                 \
    ONE(highp, float, clearance)   /* in grid steps */                                             \
    ONE(highp, float, reach)       /* in a level's own cells */                                    \
    ONE(highp, float, morph_start) /* likewise */                                                  \
    ONE(highp, float, morph_rate)  /* 1 / the cells that a morph takes */                          \
    ONE(highp, float, lowest)      /* a world y below all land: the skirts' lower edge */          \
    ONE(highp, int, top_level)     /* the roots' */                                                \
    ONE(highp, int, table_side)                                                                    \
    ONE(highp, int, chunk_cells) /* these two are for modules: see modules/view.glsl */            \
    ONE(highp, int, normal_shift)

TRN_UNIFORM_STRUCT(trn_lod_values, TRN_LOD_UNIFORMS);
extern const trn_uniform_group trn_lod_uniforms; /* trn_lod_ */

trn_focus trn_focus_make(const terrain_world *world, const trn_camera *camera, float reach,
                         float view_distance);

/* The squared distance across the map to a square of grid cells, in grid steps. */
static inline float trn_focus_gap_squared(const trn_focus *focus, int32_t x, int32_t z,
                                          int32_t size)
{
    const float left = (float)(x - focus->place.x), top = (float)(z - focus->place.z);
    const float gap_x = trn_gap((float)focus->place.u, left, left + (float)size);
    const float gap_z = trn_gap((float)focus->place.v, top, top + (float)size);
    return gap_x * gap_x + gap_z * gap_z;
}

/* Where a level's morph starts, in its own cells: beyond any chunk of the next finer level. */
static inline float trn_morph_start(float reach, int chunk_cells)
{
    return trn_max(0.7f * reach, 0.5f * reach + 0.7072f * (float)chunk_cells + 0.5f);
}

/* And where it ends: see shaders/field/patch.glsl. */
static inline float trn_morph_end(float reach)
{
    return reach - 2.0f;
}

/* The shortest reach that leaves room to morph. */
static inline float trn_least_reach(int chunk_cells)
{
    return 2.0f * (float)chunk_cells;
}

#endif
