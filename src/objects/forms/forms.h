/* The generated forms: trees, bushes and boulders, from a kind's few settings and a seed. */
#ifndef TRN_OBJECTS_FORMS_FORMS_H
#define TRN_OBJECTS_FORMS_FORMS_H

#include <terrain/object_kinds.h>

#include "objects/quads.h"

enum {
    TRN_MOST_FORM_QUADS = 3000 /* in one shape, with `foliage` at the top of its range */
};

/* A bit for each TRN_PAINT_ that a form uses. */
uint32_t trn_form_paints(terrain_object_form form);

/* The layer of a paint in a texture that holds the set `paints`. */
int trn_paint_layer(uint32_t paints, int paint);

/* Replaces `quads` by one variant of a resolved kind. */
void trn_form_grow(const terrain_object_kind *kind, int variant, uint32_t paints, trn_quads *quads);

#endif
