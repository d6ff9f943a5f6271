/* The game's GLSL in the renderer's shaders. docs/shaders.md describes each hook. The height hook
 * belongs to the world: see world.h. */
#ifndef TERRAIN_HOOKS_H
#define TERRAIN_HOOKS_H

#include <terrain/renderer.h>

/* The renderer never touches texture units and uniform buffer bindings from these upward. */
#define TERRAIN_FIRST_FREE_TEXTURE_UNIT 12
#define TERRAIN_FIRST_FREE_UNIFORM_BINDING 6

#define TERRAIN_MAX_HOOK_LINES 9000

/* Each string defines the function named beside it, or is NULL for the library's own. */
typedef struct terrain_hooks {
    const char *shared;  /* declarations that the five below have in common */
    const char *ground;  /* terrain_hook_ground: changes the ground's surface */
    const char *blade;   /* terrain_hook_blade: changes a blade's */
    const char *light;   /* terrain_hook_light: lights ground, grass, objects and water */
    const char *fog;     /* terrain_hook_fog */
    const char *gbuffer; /* terrain_hook_gbuffer: declares and writes the G-buffer's outputs */

    /* Called inside the renderer's calls, each time that it has made current a program that may
     * hold a hook, the world's included. It may set that program's uniforms, and bind to the free
     * units and bindings. It must change nothing else, and not call the renderer. May be NULL. */
    void (*set_uniforms)(uint32_t program, void *user);
    void *user;
} terrain_hooks;

/* No hooks. */
TERRAIN_API terrain_hooks terrain_hooks_defaults(void);

/* Compiles the hooks, and replaces all earlier ones. If one does not compile, the result is
 * TERRAIN_ERROR_SHADER with the driver's message and the hook's own line, and the earlier ones stay
 * in use. They last through terrain_renderer_configure. */
TERRAIN_API terrain_result terrain_renderer_set_hooks(terrain_renderer *renderer,
                                                      const terrain_hooks *hooks,
                                                      terrain_error *error);

/* Has the ground built again, after a uniform or a texture that the height hook reads changed. */
TERRAIN_API void terrain_renderer_refresh_heights(terrain_renderer *renderer);

#endif
