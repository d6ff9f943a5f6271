/* Each preset is written as the settings that differ from the table's defaults: a word that ends in
 * a colon names a section, and each "key=value" after it ends with a semicolon. */
#include "world/settings/sections.h"

#include "base/text.h"
#include "world/plates/plates.h"
#include "world/settings/default_preset.h"

#include <stdio.h>
#include <string.h>

static const struct preset {
    const char *name, *settings;
} presets[] = {
    {"default", TRN_DEFAULT_PRESET},
    {"hills", "layer1: wavelength=50; amplitude=3; octaves=1;"
              "layer2: combine=multiply; wavelength=100; octaves=1;"},
    {"continents", TRN_CONTINENTS_PRESET},
};

static terrain_result apply(const char *settings, terrain_world_config *config,
                            terrain_error *error)
{
    const char *section = "";
    int section_length = 0;
    for (const char *next = settings; *next; next += strspn(next, " :;")) {
        const int length = (int)strcspn(next, ":=");
        if (next[length] == ':') {
            section = next;
            section_length = length;
            next += length;
            continue;
        }
        char key[64], value[64];
        snprintf(key, sizeof key, "%.*s.%.*s", section_length, section, length, next);
        next += length + 1;
        snprintf(value, sizeof value, "%.*s", (int)strcspn(next, ";"), next);
        next += strcspn(next, ";");
        TRN_TRY(terrain_world_config_set(config, key, value, error));
    }
    return TERRAIN_OK;
}

const char *terrain_preset_name(uint32_t index)
{
    return index < TRN_COUNT(presets) ? presets[index].name : NULL;
}

terrain_result terrain_preset_get(const char *name, terrain_world_config *config,
                                  terrain_error *error)
{
    TRN_REQUIRE(name, error);
    TRN_REQUIRE(config, error);
    char names[256] = "";
    for (size_t i = 0; i < TRN_COUNT(presets); i++) {
        if (trn_word_equals(name, strlen(name), presets[i].name)) {
            trn_world_config_reset(config);
            TRN_TRY(apply(TRN_DEFAULT_GRASSES, config, error));
            return apply(presets[i].settings, config, error);
        }
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", presets[i].name);
    }
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "\"%s\" is not one of the presets: %s", name,
                    names);
}

terrain_world_config terrain_world_defaults(void)
{
    terrain_world_config config;
    terrain_preset_get(presets[0].name, &config, NULL);
    return config;
}
