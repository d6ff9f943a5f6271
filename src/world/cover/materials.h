/* The materials' names in settings and world files. */
#ifndef TRN_WORLD_COVER_MATERIALS_H
#define TRN_WORLD_COVER_MATERIALS_H

/* In the order of terrain_material, for a list of choices. A game's own material is named after
 * its section. */
#define TRN_MATERIAL_NAMES                                                                         \
    "grass", "rock", "sand", "snow", "soil", "material1", "material2", "material3", "material4",   \
        "material5", "material6", "material7", "material8", "material9", "material10",             \
        "material11"

#endif
