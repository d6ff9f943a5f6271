/* The arguments that every program shares: WORLD, --seed and --set. */
#ifndef EXAMPLES_SUPPORT_WORLD_OPTIONS_H
#define EXAMPLES_SUPPORT_WORLD_OPTIONS_H

#include <terrain/terrain.h>

#define WORLD_OPTIONS_HELP                                                                         \
    "  WORLD               a world file, a heightmap, a folder of tiles or a preset's name\n"      \
    "  --seed N            choose another of the world's landscapes\n"                             \
    "  --set KEY=VALUE     change a setting, as in --set layer1.amplitude=80\n"

/* Starts zeroed, and points into argv. */
typedef struct world_options {
    const char *name;
    const char *seed;
    const char *settings[64];
    int setting_count;
    bool as_place; /* as in terrain_load_options; the program sets it */
} world_options;

/* If argv[*index] is WORLD, --seed N or --set K=V, takes it, leaves *index on its last word and
 * returns 1; 0 if it is something else; -1 with `error` filled if malformed. */
TERRAIN_LINKAGE int world_options_parse(world_options *options, int argc, char **argv, int *index,
                                        terrain_error *error);

/* WORLD is a world file, heightmap file, preset or NULL. Settings whose key starts with "render."
 * are skipped: they are the renderer's. */
TERRAIN_LINKAGE terrain_result world_options_open(const world_options *options,
                                                  terrain_world **world, terrain_error *error);

#endif
