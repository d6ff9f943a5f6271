/* The world that a heightmap gives when it is loaded alone. */
#ifndef TRN_IO_LONE_MAP_H
#define TRN_IO_LONE_MAP_H

#include <terrain/file.h>

/* The default world's grass and weather over the map that `options` names. */
terrain_result trn_lone_map_describe(const terrain_load_options *options,
                                     terrain_world_config *config, terrain_error *error);

/* The settings that can only be guessed until the map is decoded. */
typedef struct trn_lone_map_choices {
    float water_level, snow_height;
} trn_lone_map_choices;

static inline trn_lone_map_choices trn_lone_map_choices_of(const terrain_world_config *config)
{
    return (trn_lone_map_choices){config->water.level, config->biomes[0].snow_height};
}

/* With `as_place`: chooses what only the decoded map can tell, such as whether it has a sea. It
 * leaves alone each setting that is no longer as it was `described`. */
terrain_result trn_lone_map_refine(trn_lone_map_choices described, terrain_world *world,
                                   terrain_error *error);

#endif
