#include "writers.h"

#include <terrain/renderer.h>

#include <string.h>

static void write_values(const terrain_setting *setting, FILE *file)
{
    switch (setting->type) {
    case TERRAIN_SETTING_BOOL:
        fputs("true, false", file);
        break;
    case TERRAIN_SETTING_CHOICE:
        for (const char *const *choice = setting->choices; *choice; choice++)
            fprintf(file, "%s%s", choice == setting->choices ? "" : ", ", *choice);
        break;
    case TERRAIN_SETTING_TEXT:
        fprintf(file, "text, up to %zu bytes", setting->size - 1);
        break;
    default:
        fputs(setting->type == TERRAIN_SETTING_COLOR ? "red, green and blue, each "
              : setting->type == TERRAIN_SETTING_SET ? "all, none, or a list from "
                                                     : "",
              file);
        fprintf(file, "%.13g to %.13g%s%s", setting->minimum, setting->maximum,
                *setting->unit ? " " : "", setting->unit);
    }
}

typedef void default_writer(const terrain_setting *setting, FILE *file);

static void write_default(const terrain_setting *setting, FILE *file)
{
    fputs(setting->default_value, file);
}

static void write_section(const terrain_section *section, default_writer *write, FILE *file)
{
    if (section->stride)
        fprintf(file, "\n## %s1 to %s%u\n", section->name, section->name, section->capacity);
    else
        fprintf(file, "\n## %s\n", section->name);
    fprintf(file, "\n%s\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n",
            section->help);
    for (size_t row = 0; row < section->setting_count; row++) {
        const terrain_setting *setting = &section->settings[row];
        fprintf(file, "| `%s` | ", setting->name);
        write_values(setting, file);
        fputs(" | ", file);
        write(setting, file);
        fprintf(file, " | %s |\n", setting->help);
    }
}

#ifdef LIST_RENDERER_SETTINGS
/* One value if the qualities agree, and otherwise each one's. */
static void write_qualities(const terrain_setting *setting, FILE *file)
{
    char key[64], values[TERRAIN_QUALITY_ULTRA + 1][64] = {""};
    snprintf(key, sizeof key, "render.%s", setting->name);
    bool differ = false;
    for (int quality = 0; quality <= TERRAIN_QUALITY_ULTRA; quality++) {
        const terrain_renderer_config config = terrain_renderer_defaults((terrain_quality)quality);
        terrain_renderer_config_get(&config, key, values[quality], sizeof *values, NULL);
        differ = differ || strcmp(values[quality], values[0]) != 0;
    }
    fputs(values[0], file);
    for (int quality = 1; differ && quality <= TERRAIN_QUALITY_ULTRA; quality++)
        fprintf(file, ", %s", values[quality]);
}
#endif

static const char introduction[] =
    "# Settings\n\n"
    "In a [world file](world-files.md) a setting is `key = value` under its `[section]`; for\n"
    "`--set` and the `_config_set` functions it is `section.key`. The defaults are what a new\n"
    "section starts with; presets change some of them. Where [render](#render) lists four, they\n"
    "are those of `low`, `medium`, `high` and `ultra`. Colours are linear RGB.\n\n"
    "In C a setting is the field of the same name, and arrays count from 0:\n\n"
    "| Key | Field |\n|---|---|\n"
    "| `world.seed`, `sky.clouds` | `seed`, `sky.clouds` |\n"
    "| `layer1.filter2`, `layer1.file` | `layers[0].filters[1]`, `layers[0].heightmap.file` |\n"
    "| `plate1.x`, `biomes.blend` | `plates.placed[0].x`, `biome_map.blend` |\n"
    "| `biome1.sand`, `grass1.tilt` | `biomes[0].sand`, `grass[0].tilt` |\n"
    "| `render.fog` | `fog`, in `terrain_renderer_config` |\n\n"
    "This page is the output of `terrain-bake --list-settings`. To regenerate it, run\n"
    "`cmake --build build --target settings-page`.\n";

void write_reference(FILE *file)
{
    fputs(introduction, file);
    for (uint32_t i = 0; terrain_world_section(i); i++)
        write_section(terrain_world_section(i), write_default, file);
#ifdef LIST_RENDERER_SETTINGS
    for (uint32_t i = 0; terrain_renderer_section(i); i++)
        write_section(terrain_renderer_section(i), write_qualities, file);
#endif
}
