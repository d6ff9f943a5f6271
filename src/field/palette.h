/* Fills the block of shaders/common/palette.h from a world and a game's own materials. */
#ifndef TRN_FIELD_PALETTE_H
#define TRN_FIELD_PALETTE_H

#include "gpu/blocks.h"
#include "world/world.h"

/* A material's part of the palette, where a game has replaced it. */
typedef struct trn_own_material {
    bool replaced;
    float mean[3];
    float size;
} trn_own_material;

typedef struct trn_own_materials {
    trn_own_material list[TRN_MATERIALS];
    bool any_replaced; /* shaders get it as TRN_PICTURES */
    uint64_t edition;  /* grows with each change */
} trn_own_materials;

/* Writes every byte, so that palettes can be compared with memcmp. */
void trn_palette_make(const trn_world_state *world, const trn_own_material *materials,
                      trn_palette *palette);

#endif
