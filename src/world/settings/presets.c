/* Each preset is written as the settings that differ from the table's defaults: a word that ends in
 * a colon names a section, and each "key=value" after it ends with a semicolon. Seeds are
 * chosen so that the origin is dry ground that can be stood on. */
#include "world/settings/sections.h"

#include "base/text.h"
#include "world/plates/plates.h"
#include "world/settings/default_preset.h"
#include "world/settings/showcase_presets.h"

#include <stdio.h>
#include <string.h>

static const struct preset {
    const char *name, *settings;
} presets[] = {
    {"default", TRN_DEFAULT_PRESET},
    {"hills", "layer1: wavelength=50; amplitude=3; octaves=1;"
              "layer2: combine=multiply; wavelength=100; octaves=1;"},
    {"perlin", "layer1: noise=value; interpolation=cosine; octaves=8; wavelength=900;"
               "  amplitude=120; offset=120; persistence=0.45;"},

    /* The square root is steep where the noise crosses zero, and those lines become the rivers. */
    {"rivers", "layer1: seed=13;"
               "  wavelength=3000; octaves=5; persistence=0.36; warp=70; warp_wavelength=700;"
               "  filter1=sqrt; filter2=abs; amplitude=50; offset=-13;"
               "layer2: combine=mask; mask_low=0; mask_high=45; sum=damped; wavelength=1100;"
               "  octaves=8; amplitude=30; offset=28;"
               "water: enabled=true; color=0.012 0.04 0.035; clarity=2.5;"
               "biome1: dryness=0.35; beach_height=0.6;"},

    /* Creased noise lays out the valleys; ridges and crags grow with the height above them. */
    {"alps", "layer1: seed=1;"
             "  wavelength=15000; octaves=6; persistence=0.44;"
             "  filter1=abs; filter2=power; exponent=1.15; amplitude=900; offset=20;"
             "layer2: combine=mask; mask_low=0; mask_high=640; sum=ridged; wavelength=4600;"
             "  octaves=11; persistence=0.47; amplitude=520; offset=620; warp=90;"
             "  warp_wavelength=1700;"
             "layer3: wavelength=400; octaves=5; persistence=0.42; amplitude=7;"
             "biome1: snow_height=1150; rock_slope=38; dryness=0.36;"
             "sky: visibility=40000; sun_elevation=30;"},

    /* Gorges follow the zero lines; the root levels the plateau off, and terraces make
     * the strata. */
    {"canyon", "layer1: seed=4;"
               "  wavelength=7000; octaves=10; persistence=0.47; warp=90;"
               "  warp_wavelength=1900; filter1=abs; filter2=sqrt; filter3=terrace;"
               "  terrace_steps=5; terrace_sharpness=0.68; amplitude=420; offset=-50;"
               "layer2: wavelength=260; octaves=6; amplitude=3;"
               "biome1: rock_slope=24; snow_height=5000; sand=0.45; grass=0.35; dryness=0.85;"
               "ground: rock_color=0.36 0.16 0.085; sand_color=0.5 0.29 0.16;"
               "  soil_color=0.3 0.16 0.085;"
               "water: enabled=true; color=0.02 0.05 0.035; clarity=1.5;"
               "sky: visibility=45000; clouds=0.15;"},

    /* Long crests across the wind, swelling and dying away, on broad swells of sand. */
    {"dunes", "layer1: sum=ridged; wavelength=330; octaves=2; persistence=0.25; lacunarity=2.7;"
              "  stretch=3; angle=160; warp=17; warp_wavelength=300; amplitude=13; offset=17;"
              "layer2: combine=multiply; wavelength=1300; octaves=2; amplitude=0.4; offset=0.85;"
              "layer3: wavelength=2600; octaves=2; amplitude=24; offset=30;"
              "biome1: sand=1; grass=0; dryness=1; rock_slope=70; snow_height=5000;"
              "ground: sand_color=0.6 0.39 0.19;"
              "sky: clouds=0.05; sun_elevation=17; visibility=20000;"},

    {"islands", "layer1: seed=48;"
                "  wavelength=3400; octaves=7; persistence=0.5; warp=110;"
                "  warp_wavelength=2000; amplitude=60; offset=-30;"
                "layer2: combine=mask; mask_low=1; mask_high=48; sum=ridged; wavelength=1600;"
                "  octaves=9; persistence=0.45; amplitude=85; offset=120;"
                "water: enabled=true; color=0.004 0.05 0.085; clarity=9;"
                "biome1: beach_height=2.5; dryness=0.3; snow_height=5000; rock_slope=40;"
                "ground: sand_color=0.68 0.6 0.43;"
                "sky: sun_elevation=38; visibility=25000;"},

    {"biomes", "layer1: sum=ridged; wavelength=2600; octaves=11; persistence=0.46; amplitude=130;"
               "  offset=150; warp=100; warp_wavelength=1300;"
               "layer2: follows_biomes=false; wavelength=420; octaves=5; persistence=0.4;"
               "  amplitude=12;"
               "biomes: seed=2; cell_size=3600; blend=0.4; warp=0.12;"
               "biome1: name=meadow; share=1.5; height_scale=0.3; height_offset=8; octaves=4;"
               "  dryness=0.3;"
               "biome2: name=mountains; height_scale=2; height_offset=30; sharpness=0.3;"
               "  snow_height=470; dryness=0.4;"
               "biome3: name=desert; height_scale=0.35; height_offset=15; octaves=5; sand=1;"
               "  grass=0; dryness=1; rock_slope=55;"
               "biome4: name=badlands; height_scale=0.8; height_offset=20; rock_slope=20; sand=0.3;"
               "  grass=0.25; dryness=0.9; ground_tint=1.5 0.85 0.6;"
               "biome5: name=steppe; height_scale=0.2; height_offset=25; octaves=3; dryness=0.85;"
               "biome6: name=lakes; share=0.8; height_scale=0.2; height_offset=-30; octaves=6;"
               "  dryness=0.1; beach_height=0.5;"
               "water: enabled=true;"
               "sky: visibility=25000;"},
    {"continents", TRN_CONTINENTS_PRESET},
    {"highlands", TRN_HIGHLANDS_PRESET},
    {"lakeland", TRN_LAKELAND_PRESET},
    {"mesas", TRN_MESAS_PRESET},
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
