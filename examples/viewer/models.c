#include "models.h"

#include "failure.h"
#include "gltf.h"

#include <stdio.h>
#include <string.h>

terrain_result model_options_add(model_options *self, const char *word, terrain_error *error)
{
    if (!word || !strchr(word, '='))
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--model takes KIND=FILE");
    if (self->count == sizeof self->words / sizeof *self->words)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "--model: at most %u can be given",
                       (unsigned)self->count);
    self->words[self->count++] = word;
    return TERRAIN_OK;
}

static bool names(const char *word, const char *name)
{
    return *name && strncmp(word, name, strlen(name)) == 0 && word[strlen(name)] == '=';
}

/* By its name or its section's, such as object2. Returns the count of kinds if there is none. */
static uint32_t find_kind(const terrain_world_config *config, const char *word)
{
    uint32_t kind = 0;
    for (; kind < config->object_count; kind++) {
        char section[32];
        snprintf(section, sizeof section, "object%u", (unsigned)kind + 1);
        if (names(word, section) || names(word, config->objects[kind].name))
            break;
    }
    return kind;
}

terrain_result model_options_apply(const model_options *self, const terrain_world *world,
                                   terrain_renderer *renderer, terrain_error *error)
{
    const terrain_world_config *config = terrain_world_get_config(world);
    const char *paths[TERRAIN_MAX_OBJECT_KINDS][TERRAIN_MAX_MODEL_VARIANTS];
    uint32_t counts[TERRAIN_MAX_OBJECT_KINDS] = {0};
    for (uint32_t i = 0; i < self->count; i++) {
        const char *word = self->words[i];
        const uint32_t kind = find_kind(config, word);
        if (kind == config->object_count)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT,
                           "--model %s: none of the world's %u kinds of object has that name", word,
                           (unsigned)config->object_count);
        if (counts[kind] == TERRAIN_MAX_MODEL_VARIANTS)
            return FAILURE(error, TERRAIN_ERROR_ARGUMENT,
                           "--model %s: a kind has at most %d variants", word,
                           TERRAIN_MAX_MODEL_VARIANTS);
        paths[kind][counts[kind]++] = strchr(word, '=') + 1;
    }
    for (uint32_t kind = 0; kind < config->object_count; kind++)
        if (counts[kind])
            TRY(gltf_set_model(renderer, kind, paths[kind], counts[kind], error));
    return TERRAIN_OK;
}
