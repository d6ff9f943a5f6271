#include "field/palette.h"

/* A game's picture's repeats a metre; 1 / the squared distance at which bumps are halved, for
 * ripples that would look wrong at the larger sizes; their strength; and roughness. */
static const vec4 procedural_textures[TRN_MATERIALS] = {
    [TRN_GRASS] = {0.0f, 0.0f, 0.35f, 1.0f}, [TRN_ROCK] = {0.0f, 0.0f, 0.9f, 0.8f},
    [TRN_SAND] = {0.0f, 4e-4f, 0.9f, 0.9f},  [TRN_SNOW] = {0.0f, 0.0f, 0.6f, 0.55f},
    [TRN_SOIL] = {0.0f, 0.0f, 0.6f, 1.0f},
};

static void set_materials(const terrain_world_config *config, const trn_own_material *materials,
                          trn_palette *palette)
{
    static const float typical_field[3] = {0.11f, 0.165f, 0.03f};
    const float *colors[TRN_MATERIALS] = {typical_field, config->ground.rock_color,
                                          config->ground.sand_color, config->ground.snow_color,
                                          config->ground.soil_color};
    for (int i = 0; i < TRN_MATERIALS; i++) {
        const trn_own_material *own = &materials[i];
        trn_vec4_color(palette->material_colors[i], own->replaced ? own->mean : colors[i],
                       own->replaced);
        memcpy(palette->material_textures[i], procedural_textures[i], sizeof(vec4));
        if (own->replaced)
            trn_vec4_set(palette->material_textures[i],
                         roundf(TRN_ANCHOR_PERIOD / own->size) / TRN_ANCHOR_PERIOD, 0.0f, 1.0f,
                         procedural_textures[i][3]);
    }
}

void trn_palette_make(const trn_world_state *world, const trn_own_material *materials,
                      trn_palette *palette)
{
    const terrain_world_config *config = &world->config;
    memset(palette, 0, sizeof *palette);
    palette->rules = world->cover;
    set_materials(config, materials, palette);
    for (uint32_t i = 0; i < config->biome_count; i++) {
        trn_vec4_color(palette->ground_tints[i], config->biomes[i].ground_tint, 0.0f);
        trn_vec4_color(palette->grass_tints[i], config->biomes[i].grass_tint, 0.0f);
    }
    for (uint32_t i = 0; i < config->grass_count; i++) {
        const terrain_grass_kind *kind = &config->grass[i];
        trn_grass_look *look = &palette->grass[i];
        trn_vec4_set(look->size, kind->height, kind->width, kind->clumping, kind->head_size);
        trn_vec4_set(look->pose, glm_rad(kind->tilt), kind->bend, kind->clumping,
                     1.0f - kind->stiffness);
        trn_vec4_color(look->root_color, kind->root_color, 0.0f);
        trn_vec4_color(look->tip_color, kind->tip_color, 0.0f);
        trn_vec4_color(look->head_color, kind->head_color, kind->head_size);
    }
}
