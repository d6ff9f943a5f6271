#ifndef TRN_FIELD_PALETTE_H
#define TRN_FIELD_PALETTE_H

#include "field/field.h"

/* Writes every byte, so that palettes can be compared with memcmp. */
void trn_palette_make(const trn_world_state *world, const trn_own_material *materials,
                      trn_palette *palette);

#endif
