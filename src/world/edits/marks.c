#include "world/edits/marks.h"

enum {
    WHOLE = 255,
    MATERIAL_MASK = (1 << TRN_MARK_MATERIAL_BITS) - 1
};

_Static_assert(TERRAIN_MATERIAL_OWN + TERRAIN_MAX_OWN_MATERIALS <= MATERIAL_MASK + 1,
               "a coat can name any material");

static uint byte_of(uint word, int place)
{
    return word >> place & WHOLE;
}

static uint with_byte(uint word, int place, uint value)
{
    return (word & ~((uint)WHOLE << place)) | value << place;
}

static uint blend(uint from, uint to, float weight)
{
    return (uint)(trn_mix((float)from, (float)to, weight) + 0.5f);
}

static uint blend_byte(uint word, int place, uint target, float weight)
{
    return with_byte(word, place, blend(byte_of(word, place), target, weight));
}

static void set_material(trn_edit_texel *texel, int coat, int material)
{
    const int place = TRN_MARK_MATERIALS + TRN_MARK_MATERIAL_BITS * coat;
    texel->marks = (texel->marks & ~((uint)MATERIAL_MASK << place)) | (uint)material << place;
}

/* The coat that holds `material`. If none does, the faintest makes room and leaves its share to the
 * strongest, so that the land does not show through where it was covered. */
static int claim_coat(trn_edit_texel *texel, uint shares[TRN_PAINT_COATS], int material)
{
    int faintest = 0;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++) {
        if (shares[coat] && trn_edit_coat_material(*texel, coat) == material)
            return coat;
        faintest = shares[coat] < shares[faintest] ? coat : faintest;
    }
    int strongest = (faintest + 1) % TRN_PAINT_COATS;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++)
        strongest = shares[coat] > shares[strongest] ? coat : strongest;
    shares[strongest] += shares[faintest];
    shares[faintest] = 0;
    set_material(texel, faintest, material);
    return faintest;
}

void trn_mark_paint(trn_edit_texel *texel, terrain_material material, float weight)
{
    if (blend(0, WHOLE, weight) == 0)
        return; /* too faint to show, so it must not take another's coat */
    uint shares[TRN_PAINT_COATS], total = 0;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++) {
        shares[coat] = byte_of(texel->paint, 8 * coat);
        total += shares[coat];
    }
    /* The new coat takes what the others leave of the new total, so that rounding neither passes
     * the whole nor opens a gap in it. */
    const int own = claim_coat(texel, shares, (int)material);
    uint rest = blend(total, WHOLE, weight);
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++) {
        const uint share = coat == own ? 0 : blend(shares[coat], 0, weight);
        texel->paint = with_byte(texel->paint, 8 * coat, share);
        rest -= share;
    }
    texel->paint = with_byte(texel->paint, 8 * own, rest);
    if (material != TERRAIN_MATERIAL_GRASS)
        return;
    texel->marks = blend_byte(texel->marks, TRN_MARK_CLEARED, 0, weight);
    texel->marks = blend_byte(texel->marks, TRN_MARK_MOWN, 0, weight);
}

void trn_mark_mown(trn_edit_texel *texel, float weight)
{
    const uint cut = blend(0, WHOLE, weight);
    if (cut > byte_of(texel->marks, TRN_MARK_MOWN))
        texel->marks = with_byte(texel->marks, TRN_MARK_MOWN, cut);
}

void trn_mark_cleared(trn_edit_texel *texel, float weight)
{
    texel->marks = blend_byte(texel->marks, TRN_MARK_CLEARED, WHOLE, weight);
}

void trn_mark_mean_add(trn_mark_mean *mean, trn_edit_texel texel, float weight)
{
    mean->weight += weight;
    if (!texel.paint && !texel.marks)
        return;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++)
        mean->paint[trn_edit_coat_material(texel, coat)] +=
            weight * trn_edit_coat_share(texel, coat);
    mean->cleared += weight * trn_edit_cleared(texel);
    mean->mown += weight * trn_edit_share(texel.marks, TRN_MARK_MOWN);
}

void trn_mark_mean_apply(trn_mark_mean mean, trn_edit_texel *texel)
{
    if (mean.weight == 0.0f)
        return;
    trn_mark_mean_add(&mean, *texel, 1.0f - mean.weight);
    texel->marks = with_byte(texel->marks, TRN_MARK_CLEARED, blend(0, WHOLE, mean.cleared));
    texel->marks = with_byte(texel->marks, TRN_MARK_MOWN, blend(0, WHOLE, mean.mown));
    uint left = WHOLE;
    for (int coat = 0; coat < TRN_PAINT_COATS; coat++) {
        int strongest = 0;
        for (int material = 1; material <= MATERIAL_MASK; material++)
            strongest = mean.paint[material] > mean.paint[strongest] ? material : strongest;
        const uint rounded = blend(0, WHOLE, mean.paint[strongest]);
        const uint share = rounded < left ? rounded : left;
        set_material(texel, coat, strongest);
        texel->paint = with_byte(texel->paint, 8 * coat, share);
        mean.paint[strongest] = 0.0f;
        left -= share;
    }
}
