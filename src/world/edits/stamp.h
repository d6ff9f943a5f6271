/* One edit, ready to be applied to vertices. Immutable once it is in a world. */
#ifndef TRN_WORLD_EDITS_STAMP_H
#define TRN_WORLD_EDITS_STAMP_H

#include "world/edits/ribbon.h"

/* Every shape is a turned rectangle with a rounded margin: a disc's has no size, and a line's no
 * width. A path's only holds its ribbon. Lengths are metres. */
typedef struct trn_stamp {
    trn_shared shared;
    unsigned kinds; /* TRN_EDITED_ bits */
    double center_x, center_z;
    double axis_x, axis_z; /* a unit vector along the length */
    double half_length, half_width;
    double margin;      /* the edit is whole this far from the rectangle */
    double reach;       /* and absent beyond this */
    trn_ribbon *ribbon; /* or NULL */
    terrain_edit edit;
    uint64_t hash;
} trn_stamp;

/* Neighbouring entries of a block, and their texels. */
typedef struct trn_vertices {
    const int32_t *x, *z;
    trn_edit_texel *texels;
    int count; /* 1 to TRN_BLOCK_SIZE */
} trn_vertices;

/* False if it lays a material that a world with `own_count` of its own lacks. */
static inline bool trn_edit_has_material(const terrain_edit *edit, uint32_t own_count)
{
    return (edit->kind != TERRAIN_EDIT_PAINT && edit->kind != TERRAIN_EDIT_PATH) ||
           (uint32_t)edit->material < TERRAIN_MATERIAL_OWN + own_count;
}

/* Retains `ribbon`, which only a path has. NULL if memory ran out. */
trn_stamp *trn_stamp_create(const terrain_allocator *allocator, const terrain_edit *edit,
                            trn_ribbon *ribbon, terrain_error *error);

/* The longer side of all that it touches. */
double trn_stamp_extent(const trn_stamp *stamp);

/* Holds every vertex that it changes. */
trn_rect trn_stamp_rect(const trn_stamp *stamp, double spacing);

/* False only if it changes no vertex in `rect`. */
bool trn_stamp_touches(const trn_stamp *stamp, double spacing, trn_rect rect);

/* Applies those of `count` stamps that are of `kinds`, in order. */
void trn_stamps_apply(trn_stamp *const *stamps, size_t count, unsigned kinds, double spacing,
                      trn_vertices vertices);

/* `effect`, and then what the stamp does within `rect`. */
trn_effect trn_effect_then(trn_effect effect, const trn_stamp *stamp, double spacing,
                           trn_rect rect);

#endif
