/* What the forms are made of: limbs, and cards that each show a spray of leaves. */
#ifndef TRN_OBJECTS_FORMS_GROWER_H
#define TRN_OBJECTS_FORMS_GROWER_H

#include <terrain/object_kinds.h>

#include "objects/quads.h"

enum {
    TRN_MOST_LIMB_POINTS = 12
};

typedef struct trn_grower {
    const terrain_object_kind *kind;
    int variant;
    float spread, girth; /* the radii of crown and trunk */
    int leaf_layer, bark_layer;
    uint32_t random;
    trn_quads *quads;
} trn_grower;

typedef struct trn_limb {
    vec3s points[TRN_MOST_LIMB_POINTS];
    float radii[TRN_MOST_LIMB_POINTS];
    int count;
} trn_limb;

/* A kite, folded along the line from its base to its tip. */
typedef struct trn_card {
    vec3s base, direction; /* the latter of length 1 */
    float length, width;
    float roll;   /* in radians around its direction, from facing up */
    float fold;   /* how far its sides hang, as a share of its width */
    float anchor; /* the point along it that stays put as it grows and shrinks, 0 to 1 */
    float growth, until;
    float light; /* scales its colour, and above 1 yellows it */
} trn_card;

float trn_random(trn_grower *self, float low, float high);
vec3s trn_random_vector(trn_grower *self); /* in the cube from -1 to 1 */

/* A reach at which to drop a detail that is not needed from afar. */
float trn_random_until(trn_grower *self);

/* Level, at an angle in radians. */
static inline vec3s trn_outward(float angle)
{
    return trn_vector(cosf(angle), 0.0f, sinf(angle));
}

/* The point of an upright limb at a height. */
vec3s trn_limb_at(const trn_limb *limb, float height, float *radius);

void trn_add_quad(trn_grower *self, const trn_quad *quad);
void trn_add_card(trn_grower *self, trn_card card);

/* It has as many sides, and lasts as long, as its thickness deserves. */
void trn_add_limb(trn_grower *self, const trn_limb *limb);

/* A limb that rises from below the ground, with roots. */
void trn_add_trunk(trn_grower *self, const trn_limb *limb);

/* A dead twig or two, low on a trunk. */
void trn_add_stubs(trn_grower *self, const trn_limb *trunk, float top, int count);

void trn_grow_conifer(trn_grower *self);
void trn_grow_branching(trn_grower *self);
void trn_grow_boulder(trn_grower *self);
void trn_grow_fern(trn_grower *self);

#endif
