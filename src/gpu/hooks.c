#include "gpu/hooks.h"

#include <terrain/hooks.h>

#include "gpu/gpu.h"

#include <string.h>

_Static_assert(TRN_TEXTURE_UNITS <= TERRAIN_FIRST_FREE_TEXTURE_UNIT, "those units are the game's");
_Static_assert(TRN_UNIFORM_BINDINGS <= TERRAIN_FIRST_FREE_UNIFORM_BINDING,
               "those bindings are the game's");

static const char *const files[TRN_HOOK_COUNT] = {
    "hooks/shared.glsl", "hooks/ground.glsl",  "hooks/blade.glsl",       "hooks/light.glsl",
    "hooks/fog.glsl",    "hooks/gbuffer.glsl", "hooks/world_height.glsl"};

terrain_result trn_hooks_copy(trn_hooks *hooks, trn_hook hook, const char *text,
                              const terrain_allocator *allocator, terrain_error *error)
{
    hooks->texts[hook] = NULL;
    if (!text)
        return TERRAIN_OK;
    size_t length = 0, lines = 1;
    for (; text[length]; length++)
        lines += text[length] == '\n' && text[length + 1];
    if (lines > TERRAIN_MAX_HOOK_LINES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has %zu lines; the limit is %d",
                        files[hook], lines, TERRAIN_MAX_HOOK_LINES);
    hooks->texts[hook] = trn_allocate(allocator, length + 1, 1, error);
    if (!hooks->texts[hook])
        return TERRAIN_ERROR_MEMORY;
    memcpy(hooks->texts[hook], text, length + 1);
    return TERRAIN_OK;
}

void trn_hooks_free(const trn_hooks *hooks, const trn_hooks *kept,
                    const terrain_allocator *allocator)
{
    for (int hook = 0; hook < TRN_HOOK_COUNT; hook++)
        if (hooks->texts[hook] != kept->texts[hook])
            trn_free(allocator, hooks->texts[hook]);
}

bool trn_hooks_on_surfaces(const trn_hooks *hooks)
{
    for (int hook = 0; hook < TRN_HOOK_HEIGHT; hook++)
        if (hooks->texts[hook])
            return true;
    return false;
}

void trn_hooks_list(const trn_hooks *hooks, trn_override overrides[TRN_HOOK_COUNT + 1])
{
    for (int hook = 0; hook < TRN_HOOK_COUNT; hook++)
        overrides[hook] = (trn_override){files[hook], hooks->texts[hook],
                                         hook == TRN_HOOK_HEIGHT ? NULL : files[TRN_HOOK_SHARED]};
    overrides[TRN_HOOK_COUNT] = (trn_override){0};
}
