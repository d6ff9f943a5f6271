/* A world that uses nothing new saves as a file that 1.0 opens. One that does says so in its
 * format, which 1.0 refuses. What 1.0 knows is read from its own promises. */
#include "../1.0/promise.h"

enum {
    TEXT_SIZE = 1 << 18
};

static char settings_of_1_0[TEXT_SIZE], edits_of_1_0[TEXT_SIZE], saved[TEXT_SIZE];

static void read_text(const char *path, char *text)
{
    FILE *file = fopen(path, "rb");
    CHECK(file);
    text[fread(text, 1, TEXT_SIZE - 1, file)] = '\0';
    fclose(file);
}

/* Takes over the world, and returns the format that it is saved in. */
static int save(terrain_world *world)
{
    size_t length;
    OK(terrain_world_save_memory(world, saved, sizeof saved, &length, &error));
    terrain_world_destroy(world);
    CHECK(strncmp(saved, "format = ", strlen("format = ")) == 0);
    return saved[strlen("format = ")] - '0';
}

/* `section` has no number. */
static bool known_to_1_0(const char *section, const char *key)
{
    char single[128], repeated[128], line[128];
    snprintf(single, sizeof single, "\"%s.%s\"", section, key);
    snprintf(repeated, sizeof repeated, "\"%s1.%s\"", section, key);
    snprintf(line, sizeof line, "\n%s =", key);
    return strstr(settings_of_1_0, single) || strstr(settings_of_1_0, repeated) ||
           (strcmp(section, "edit") == 0 && strstr(edits_of_1_0, line));
}

static void promise_old_worlds(void)
{
    static const char *const names[] = {"default",    "biomes",        "rivers", "edits",
                                        "heightmaps", "placed_plates", "sparse"};
    for (size_t i = 0; i < COUNT(names); i++) {
        char path[64], section[32] = "", key[64];
        snprintf(path, sizeof path, "../1.0/worlds/%s.ini", names[i]);
        terrain_world *world;
        OK(terrain_world_load(path, &world, &error));
        CHECK(save(world) == 1);
        for (char *line = strtok(strchr(saved, '['), "\n"); line; line = strtok(NULL, "\n")) {
            snprintf(error.message, sizeof error.message, "%s has \"%s\"", names[i], line);
            if (sscanf(line, "[%31[a-z]", section) != 1)
                CHECK(sscanf(line, "%63s =", key) == 1 && known_to_1_0(section, key));
        }
    }
}

/* So a setting that is added without its release is noticed. */
static void promise_releases(void)
{
    const terrain_section *section;
    for (uint32_t i = 0; (section = terrain_world_section(i)); i++) {
        for (size_t row = 0; row < section->setting_count; row++) {
            const terrain_setting *setting = &section->settings[row];
            snprintf(error.message, sizeof error.message, "%s.%s", section->name, setting->name);
            CHECK(known_to_1_0(section->name, setting->name) ==
                  (section->added_in == 0 && setting->added_in == 0));
        }
    }
}

static int format_with(const char *key, const char *value)
{
    terrain_world_config config = plain_config();
    terrain_world *world;
    OK(terrain_world_config_set(&config, key, value, &error));
    OK(terrain_world_create(&config, &world, &error));
    return save(world);
}

static void promise_new_worlds(void)
{
    CHECK(format_with("layer1.noise", "worley") == 1);
    CHECK(format_with("layer1.noise", "facets") == 2);
    CHECK(format_with("erosion.enabled", "false") == 1);
    CHECK(format_with("erosion.enabled", "true") == 2);
    CHECK(format_with("rivers.enabled", "true") == 2);
    CHECK(format_with("object1.density", "100") == 2);
}

int main(void)
{
    read_text("../1.0/settings.c", settings_of_1_0);
    read_text("../1.0/worlds/edits.ini", edits_of_1_0);
    promise_old_worlds();
    promise_releases();
    promise_new_worlds();
    return 0;
}
