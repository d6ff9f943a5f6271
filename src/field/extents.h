/* How low and high each patch is drawn, for culling. The heights are made on the GPU, and reading
 * them back would take frames, so the CPU works them out again: once for each patch that comes into
 * view, as the budget allows. Until then a patch has the whole world's extent. */
#ifndef TRN_FIELD_EXTENTS_H
#define TRN_FIELD_EXTENTS_H

#include "field/field.h"

/* Measures whatever is unknown of a quarter. Returns false if the budget ran out first. */
bool trn_extent_measure(trn_field *field, int slot, int quarter, trn_budget *budget);

static inline bool trn_extent_has_heights(const trn_field *field, int slot, int quarter)
{
    const trn_chunk *chunk = &field->tree.chunks[slot];
    return chunk->known_heights >> quarter & 1 && !trn_chunk_is_misshapen(chunk);
}

static inline bool trn_extent_has_water(const trn_field *field, int slot, int quarter)
{
    return field->tree.chunks[slot].known_water >> quarter & 1;
}

static inline trn_interval trn_extent_heights(const trn_field *field, int slot, int quarter)
{
    return trn_extent_has_heights(field, slot, quarter) ? field->extents[slot][quarter].heights
                                                        : field->range;
}

/* The same for one of the quarter's own quarters. */
static inline trn_interval trn_extent_block(const trn_field *field, int slot, int quarter,
                                            int block)
{
    return trn_extent_has_heights(field, slot, quarter)
               ? field->extents[slot][quarter].blocks[block]
               : field->range;
}

/* No water in the quarter lies higher. */
static inline float trn_extent_water(const trn_field *field, int slot, int quarter)
{
    return trn_extent_has_water(field, slot, quarter) ? field->extents[slot][quarter].water
                                                      : field->highest_water;
}

/* A bit for each of the quarter's blocks in which water may show. */
static inline unsigned trn_extent_wet_blocks(const trn_field *field, int slot, int quarter)
{
    unsigned wet = 0;
    for (int block = 0; block < 4; block++)
        wet |= (unsigned)(trn_extent_block(field, slot, quarter, block).low <
                          trn_extent_water(field, slot, quarter))
               << block;
    return trn_extent_has_heights(field, slot, quarter) &&
                   trn_extent_has_water(field, slot, quarter)
               ? wet & ~field->extents[slot][quarter].dry
               : wet;
}

#endif
