/* The point that decides detail. Level n of the ground reaches `reach` of its own cells from it.
 *
 * Distances are measured across the map, with one clearance standing in for all height differences.
 * So neighbours differ by one level at most, and morph alike, however steep the land is.
 *
 * The focus is the eye, unless the view names another or is orthographic. A lens that magnifies
 * lengthens the reach of every level alike, which keeps that guarantee, but only in its frustum. */
#ifndef TRN_FIELD_FOCUS_H
#define TRN_FIELD_FOCUS_H

#include "scene/budget.h"
#include "scene/camera.h"
#include "world/world.h"

typedef struct trn_focus {
    double position[3];
    double viewer[3]; /* where it is seen from: the eye, or far back along an orthographic view */
    trn_grid_point place;
    float above_ground; /* straight down, in metres; negative underground */
    float clearance;    /* in grid steps: a little less than the distance to the nearest land */
    float reach, outer_reach; /* the latter, outside the frustum, is shorter in a magnified view */
    float view_distance;      /* in grid steps */
    float spacing;            /* metres in a grid step */
    float zoom;               /* 1, or more through a lens that magnifies: divide distances by it */
    bool eye_is_surveyed;     /* the world can be asked about the eye's place without slow work */
    bool eye_is_above_ground; /* for certain */
    uint64_t surveyed; /* the field's edition for which `clearance` was found; 0 if it was not */
} trn_focus;

#define TRN_LOD_UNIFORMS(ONE, MANY)                                                                \
    ONE(highp, vec3, focus)        /* from the eye */                                              \
    ONE(highp, vec3, viewer)       /* likewise; a borrowing view has its source's */               \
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
    ONE(highp, int, table_mask)                                                                    \
    ONE(highp, int, chunk_cells) /* these two are for modules: see modules/view.glsl */            \
    ONE(highp, int, normal_shift)

TRN_UNIFORM_STRUCT(trn_lod_values, TRN_LOD_UNIFORMS);
extern const trn_uniform_group trn_lod_uniforms; /* trn_lod_ */

struct trn_field;

/* Sets all but the reaches. `focus` holds the view's previous one, whose findings stand in where
 * the land cannot be asked within the budget. Then it returns false. */
bool trn_focus_follow(trn_focus *focus, const struct trn_field *field, const terrain_view *view,
                      const trn_camera *camera, trn_budget *budget);

/* The squared distance across the map from the focus's grid cell to `rect`, in grid steps. */
static inline float trn_focus_gap_squared(const trn_focus *focus, trn_rect rect)
{
    const float x = trn_gap(0.0f, (float)(rect.min_x - 1 - focus->place.x),
                            (float)(rect.max_x - focus->place.x));
    const float z = trn_gap(0.0f, (float)(rect.min_z - 1 - focus->place.z),
                            (float)(rect.max_z - focus->place.z));
    return x * x + z * z;
}

/* Where a level's morph starts, in its own cells: beyond any chunk of the next finer level. Such a
 * chunk may begin a little past its reach, since streaming rounds the focus to whole grid steps. */
static inline float trn_morph_start(float reach, int chunk_cells)
{
    return trn_max(0.7f * reach, 0.5f * reach + 0.7072f * (float)chunk_cells + 1.0f);
}

/* And where it ends: see shaders/field/patch.glsl. */
static inline float trn_morph_end(float reach)
{
    return reach - 2.0f;
}

#endif
