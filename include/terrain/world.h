/* The world: a recipe, its maps and its edits. It lives on the CPU and knows no OpenGL. */
#ifndef TERRAIN_WORLD_H
#define TERRAIN_WORLD_H

#include <terrain/common.h>
#include <terrain/loading.h>
#include <terrain/object_kinds.h>
#include <terrain/plates.h>
#include <terrain/recipe.h>
#include <terrain/scenery.h>

/* A world reaches this many grid cells from the origin each way: 268,000 km at 0.5 m. */
#define TERRAIN_WORLD_HALF_CELLS 536870912

typedef struct terrain_world terrain_world;

/* A term of the game's own, added to the height after the recipe and before the edits. Set `glsl`
 * for the picture and `function` for everything else. With `glsl` alone, queries, rays and
 * colliders have no answer. World files do not hold it. */
typedef struct terrain_height_hook {
    /* Defines terrain_hook_height, as docs/shaders.md says; or NULL. The world keeps a copy until
     * it is given other text. */
    const char *glsl;
    /* The same term in C, at a world position; or NULL. It must depend on nothing else, and is
     * called from every thread that queries the world or a snapshot of it. */
    float (*function)(double x, double z, void *user);
    void *user;
    float minimum, maximum; /* the term is clamped to these, which lie within 100 km of 0 */
} terrain_height_hook;

/* docs/settings.md gives each field's range and default. */
typedef struct terrain_world_config {
    uint32_t seed;
    float spacing; /* between the vertices of the surface */

    uint32_t layer_count;
    terrain_height_layer layers[TERRAIN_MAX_HEIGHT_LAYERS];
    terrain_plates_config plates;
    terrain_height_hook height_hook;

    terrain_biome_map biome_map;
    uint32_t biome_count;
    terrain_biome biomes[TERRAIN_MAX_BIOMES];

    terrain_ground_config ground;
    uint32_t grass_count;
    terrain_grass_kind grass[TERRAIN_MAX_GRASS_KINDS];
    terrain_wind_config wind;
    terrain_sky_config sky;
    terrain_water_config water;

    terrain_allocator allocator; /* both hooks are fixed when the world is created */
    terrain_logger logger;

    /* A world keeps its importer and its reader until it is given others. It reports to `progress`
     * only during the call that it is given to. */
    const terrain_importer *importer;
    terrain_reader reader;
    terrain_progress progress;

    terrain_erosion_config erosion;
    terrain_rivers_config rivers;

    terrain_woods_config woods;
    uint32_t object_count;
    terrain_object_kind objects[TERRAIN_MAX_OBJECT_KINDS];
    uint32_t material_count;
    terrain_material_config materials[TERRAIN_MAX_OWN_MATERIALS];
    uint32_t map_count;
    terrain_map maps[TERRAIN_MAX_MAPS];
} terrain_world_config;

/* It will never gain a field. */
typedef struct terrain_region {
    double x, z; /* the corner with the lowest coordinates */
    double width, depth;
} terrain_region;

typedef struct terrain_change {
    terrain_region region;
    bool heights; /* false where only materials, grass, water or objects changed */
    bool water;   /* its level or flow */
    bool objects; /* terrain_world_objects may give another list: a path clears trees too */
} terrain_change;

/* Meadows below mountains. */
TERRAIN_API terrain_world_config terrain_world_defaults(void);

/* The name of preset `index`, or NULL past the last. */
TERRAIN_API const char *terrain_preset_name(uint32_t index);

/* Replaces all of `config` by a preset. */
TERRAIN_API terrain_result terrain_preset_get(const char *name, terrain_world_config *config,
                                              terrain_error *error);

TERRAIN_API terrain_result terrain_world_create(const terrain_world_config *config,
                                                terrain_world **world, terrain_error *error);

/* Destroy its renderers first. */
TERRAIN_API void terrain_world_destroy(terrain_world *world);

/* Changes a live world; its renderers follow, rebuilding only what the change affects. */
TERRAIN_API terrain_result terrain_world_configure(terrain_world *world,
                                                   const terrain_world_config *config,
                                                   terrain_error *error);

/* The same at a moment of terrain_view.time: gusts, clouds and waves are then where they were, and
 * go on from there with the new wind. Call it as often as every frame. */
TERRAIN_API terrain_result terrain_world_configure_at(terrain_world *world,
                                                      const terrain_world_config *config,
                                                      double time, terrain_error *error);

/* The current settings, valid until the world next changes. Copy them to change them. */
TERRAIN_API const terrain_world_config *terrain_world_get_config(const terrain_world *world);

/* The world as it is now, for any call that takes a const world, on any thread, whatever happens
 * to the original. It copies no maps or edits. The world's allocator must be safe on the threads
 * that use or release it. */
TERRAIN_API terrain_result terrain_snapshot_create(const terrain_world *world,
                                                   const terrain_world **snapshot,
                                                   terrain_error *error);

TERRAIN_API void terrain_snapshot_destroy(const terrain_world *snapshot);

/* Equal on two machines whose worlds have the same settings, maps and edits, and whose libraries
 * have the same minor version. The sky, the wind, names, files' names and a height hook's C
 * function do not count. */
TERRAIN_API uint64_t terrain_world_hash(const terrain_world *world);

/* Starts at 1 and grows with every change. */
TERRAIN_API uint64_t terrain_world_revision(const terrain_world *world);

/* Lists where the ground changed after revision `since`, and returns how many entries it wrote.
 * Nothing is left out: changes that do not fit are merged into the last entry. */
TERRAIN_API size_t terrain_world_changes(const terrain_world *world, uint64_t since,
                                         terrain_change *changes, size_t capacity);

#endif
