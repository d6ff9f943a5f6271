/* The library's GLSL in the game's shaders. docs/shaders.md lists each module's functions. */
#ifndef TERRAIN_MODULES_H
#define TERRAIN_MODULES_H

#include <terrain/hooks.h>

/* How many neighbouring texture units and uniform buffer bindings a set of modules takes. */
#define TERRAIN_MODULE_TEXTURE_UNITS 8
#define TERRAIN_MODULE_UNIFORM_BINDINGS 3

enum {
    TERRAIN_MODULE_NOISE = 1,  /* needs no renderer, and binds nothing */
    TERRAIN_MODULE_GROUND = 2, /* height, normal and biome, as they are drawn */
    TERRAIN_MODULE_WIND = 4,
    TERRAIN_MODULE_SKY = 8, /* the sky's colour, sunlight, fog and tone mapping */
    TERRAIN_MODULE_ALL = 15
};

/* A set of modules: one text, and what it reads. */
typedef struct terrain_modules terrain_modules;

typedef struct terrain_modules_config {
    uint32_t modules; /* TERRAIN_MODULE_ bits */
    uint32_t first_texture_unit;
    uint32_t first_uniform_binding;
    terrain_allocator allocator;
} terrain_modules_config;

/* All modules, on the first units and bindings that the renderer leaves free. */
TERRAIN_API terrain_modules_config terrain_modules_defaults(void);

/* For the noise alone, `renderer` may be NULL, and then no context is needed. Once the renderer is
 * gone, the modules may only be destroyed. */
TERRAIN_API terrain_result terrain_modules_create(terrain_renderer *renderer,
                                                  const terrain_modules_config *config,
                                                  terrain_modules **modules, terrain_error *error);

/* Makes no GL call. */
TERRAIN_API void terrain_modules_destroy(terrain_modules *modules);

/* Goes between the #version line and the game's own text, in any stage of GLSL ES 3.10 or GLSL
 * 4.30. It lasts, unchanged, as long as `modules`. */
TERRAIN_API const char *terrain_modules_glsl(const terrain_modules *modules);

/* Whether the text no longer fits the renderer: then create the modules again, and rebuild the
 * programs that hold them. It can turn true in terrain_renderer_configure; and for the ground in
 * the direct height mode, in the first update after the world changed. */
TERRAIN_API bool terrain_modules_outdated(const terrain_modules *modules);

/* Binds what the text reads, as view slot `slot` was last updated, and leaves it bound. Call it
 * after each update and before the game's draw or dispatch. It fails if the text is outdated. */
TERRAIN_API terrain_result terrain_modules_bind(terrain_modules *modules, uint32_t slot,
                                                terrain_error *error);

#endif
