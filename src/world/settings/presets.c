/* Each preset is written as the settings that differ from the table's defaults: a word that ends in
 * a colon names a section, and each "key=value" after it ends with a semicolon. */
#include "world/settings/sections.h"

#include "base/text.h"
#include "world/plates/plates.h"

#include <stdio.h>
#include <string.h>

/* Every preset starts with these kinds of grass. */
static const char grasses[] =
    "grass1: name=meadow; dryness_min=0.24; dryness_max=0.62;"
    "grass2: name=lawn; height=0.26; width=0.008; tilt=28; bend=0.45; stiffness=0.6; clumping=0.25;"
    "  root_color=0.05 0.125 0.018; tip_color=0.16 0.28 0.045; dryness_max=0.2;"
    "grass3: name=straw; height=0.95; width=0.007; tilt=15; bend=0.45; stiffness=0.4; clumping=0.7;"
    "  root_color=0.17 0.17 0.04; tip_color=0.46 0.37 0.14; head_size=1.6;"
    "  head_color=0.55 0.44 0.22; dryness_min=0.68;"
    "grass4: name=flowers; density=0.02; height=0.66; width=0.004; tilt=10; bend=0.2;"
    "  stiffness=0.6; clumping=0.9; head_size=7; head_color=0.85 0.8 0.55; dryness_min=0.34;"
    "  dryness_max=0.44;";

static const struct preset {
    const char *name, *settings;
} presets[] = {
    {"default", "layer1: wavelength=9000; amplitude=110; offset=60; octaves=2;"
                "layer2: combine=mask; mask_low=40; mask_high=190; sum=ridged; wavelength=4200;"
                "  amplitude=420; offset=430; octaves=11; persistence=0.46; warp=160;"
                "  warp_wavelength=2100;"
                "layer3: wavelength=620; amplitude=15; octaves=6; persistence=0.4;"},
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
            TRN_TRY(apply(grasses, config, error));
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
