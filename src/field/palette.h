/* Fills the block of shaders/common/palette.h from a world and a game's own pictures. */
#ifndef TRN_FIELD_PALETTE_H
#define TRN_FIELD_PALETTE_H

#include "gpu/blocks.h"
#include "world/world.h"

/* A material's part of the palette, where a game has replaced it by pictures. */
typedef struct trn_own_material {
    bool replaced, has_normals;
    float mean[3]; /* of the albedo's sRGB values, 0 to 1 */
    float size;    /* in metres */
    int side;      /* in texels */
    int layer;     /* of the albedo; any normals follow it */
} trn_own_material;

typedef struct trn_own_materials {
    trn_own_material list[TERRAIN_MAX_MATERIALS];
    bool any_replaced; /* shaders get it as TRN_PICTURES */
    uint64_t edition;  /* grows with each change */
} trn_own_materials;

/* Writes every byte, so that palettes can be compared with memcmp. */
void trn_palette_make(const trn_world_state *world, const trn_own_material *materials,
                      trn_palette *palette);

/* The mean tone of one finish, as the palette has it. */
void trn_finish_tone(const terrain_world_config *config, const trn_own_material *materials,
                     int finish, float tone[3]);

#endif
