#include "objects/forms/forms.h"

#include "kernels/hash.h"
#include "objects/forms/grower.h"
#include "world/objects/rules.h"

static const struct form {
    void (*grow)(trn_grower *self);
    int leaves, bark; /* the same where it has only one of them */
} forms[] = {
    [TERRAIN_FORM_CONIFER] = {trn_grow_conifer, TRN_PAINT_NEEDLES, TRN_PAINT_SCALES},
    [TERRAIN_FORM_BROADLEAF] = {trn_grow_branching, TRN_PAINT_LEAVES, TRN_PAINT_FURROWS},
    [TERRAIN_FORM_BIRCH] = {trn_grow_branching, TRN_PAINT_SMALL_LEAVES, TRN_PAINT_BIRCH_BARK},
    [TERRAIN_FORM_BUSH] = {trn_grow_branching, TRN_PAINT_LEAVES, TRN_PAINT_FURROWS},
    [TERRAIN_FORM_DEAD_TREE] = {trn_grow_branching, TRN_PAINT_FURROWS, TRN_PAINT_FURROWS},
    [TERRAIN_FORM_BOULDER] = {trn_grow_boulder, TRN_PAINT_STONE, TRN_PAINT_STONE},
    [TERRAIN_FORM_PINE] = {trn_grow_branching, TRN_PAINT_TUFTS, TRN_PAINT_SCALES},
    [TERRAIN_FORM_FERN] = {trn_grow_fern, TRN_PAINT_FROND, TRN_PAINT_FROND},
};

uint32_t trn_form_paints(terrain_object_form form)
{
    return 1u << TRN_PAINT_DABS | 1u << forms[form].leaves | 1u << forms[form].bark;
}

int trn_paint_layer(uint32_t paints, int paint)
{
    int layer = 0;
    for (int before = 0; before < paint; before++)
        layer += (int)(paints >> before & 1u);
    return layer;
}

/* Makes it exactly as tall as a list of objects says. */
static void fit_height(const trn_quads *quads)
{
    float top = 0.0f;
    for (int i = 0; i < 4 * quads->count; i++)
        top = trn_max(top, quads->list[i / 4].corners[i % 4].position.y);
    for (int i = 0; i < 4 * quads->count; i++) {
        quads->list[i / 4].corners[i % 4].position.y /= top;
        quads->list[i / 4].corners[i % 4].anchor.y /= top;
    }
}

void trn_form_grow(const terrain_object_kind *kind, int variant, uint32_t paints, trn_quads *quads)
{
    const struct form *form = &forms[kind->form];
    trn_grower self = {
        .kind = kind,
        .variant = variant,
        .spread = trn_object_spread(kind),
        .girth = trn_object_girth(kind),
        .leaf_layer = trn_paint_layer(paints, form->leaves),
        .bark_layer = trn_paint_layer(paints, form->bark),
        .random = trn_hash(trn_hash(kind->seed) + (uint)variant + 4u * kind->form),
        .quads = quads,
    };
    quads->count = 0;
    form->grow(&self);
    fit_height(quads);
}
