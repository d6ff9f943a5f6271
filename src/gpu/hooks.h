/* A game's GLSL, as a renderer holds it. */
#ifndef TRN_GPU_HOOKS_H
#define TRN_GPU_HOOKS_H

#include "gpu/sources.h"

typedef enum trn_hook {
    TRN_HOOK_SHARED,
    TRN_HOOK_GROUND,
    TRN_HOOK_BLADE,
    TRN_HOOK_LIGHT,
    TRN_HOOK_FOG,
    TRN_HOOK_GBUFFER,
    TRN_HOOK_HEIGHT, /* the world's; those before it are the renderer's */
    TRN_HOOK_COUNT
} trn_hook;

typedef struct trn_hooks {
    char *texts[TRN_HOOK_COUNT]; /* NULL for the default */
    float height_range[2];
    int surface_edition, height_edition; /* each grows when its hooks change */
    void (*set_uniforms)(uint32_t program, void *user);
    void *user;
} trn_hooks;

/* Points a hook at a copy of `text`, or at NULL, without freeing what it held. */
terrain_result trn_hooks_copy(trn_hooks *hooks, trn_hook hook, const char *text,
                              const terrain_allocator *allocator, terrain_error *error);

/* Frees the texts that `hooks` does not have in common with `kept`. */
void trn_hooks_free(const trn_hooks *hooks, const trn_hooks *kept,
                    const terrain_allocator *allocator);

/* Whether any but the height hook is set. */
bool trn_hooks_on_surfaces(const trn_hooks *hooks);

void trn_hooks_list(const trn_hooks *hooks, trn_override overrides[TRN_HOOK_COUNT + 1]);

#endif
