#include "writers.h"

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

void write_reference(FILE *file)
{
    fputs(
        "# Settings\n\n"
        "Every setting of a world. In a [world file](world-files.md) it is `key = value` under "
        "its\n"
        "`[section]`; for `--set` and `terrain_world_config_set` it is `section.key`. The "
        "defaults\n"
        "are what a new section starts with; presets change some of them. Colours are linear RGB.\n"
        "\nThis page is the output of `terrain-bake --list-settings`. To regenerate it, run\n"
        "`cmake --build build --target settings-page`.\n",
        file);
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_world_section(i)); i++) {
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
            fprintf(file, " | %s | %s |\n", setting->default_value, setting->help);
        }
    }
}
