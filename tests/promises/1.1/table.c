/* What the table of settings says of releases and files, and what a change says that it touched. */
#include "../1.0/promise.h"

static const terrain_setting *find(const char *name)
{
    for (uint32_t i = 0; terrain_world_section(i); i++) {
        const terrain_section *section = terrain_world_section(i);
        for (size_t row = 0; row < section->setting_count; row++)
            if (strcmp(section->name, "layer") == 0 &&
                strcmp(section->settings[row].name, name) == 0)
                return &section->settings[row];
    }
    broken(__FILE__, __LINE__, name);
}

static terrain_change change(terrain_world *world, const char *key, const char *value)
{
    const uint64_t revision = terrain_world_revision(world);
    terrain_world_config config = *terrain_world_get_config(world);
    OK(terrain_world_config_set(&config, key, value, &error));
    OK(terrain_world_configure(world, &config, &error));
    terrain_change found;
    CHECK(terrain_world_changes(world, revision, &found, 1) == 1);
    return found;
}

int main(void)
{
    const terrain_setting *noise = find("noise");
    CHECK(noise->widened_in >= 1 && !noise->is_path && !noise->is_incidental);
    CHECK(noise->former_minimum == 0 && noise->former_maximum >= TERRAIN_NOISE_WORLEY);
    CHECK(find("file")->is_path && find("tile_memory")->is_incidental);

    terrain_world *world = plain_world();
    CHECK(change(world, "water.enabled", "true").water);
    const terrain_change wooded = change(world, "object1.density", "100");
    CHECK(wooded.objects && !wooded.heights);

    terrain_world_config config = plain_config();
    OK(terrain_world_config_set(&config, "material1.name", "tar", &error));
    OK(terrain_world_config_set(&config, "material1.color", "0 0 0.25", &error));
    OK(terrain_world_config_set(&config, "material1.roughness", "0.5", &error));
    char pattern[32];
    OK(terrain_world_config_get(&config, "material1.pattern", pattern, sizeof pattern, &error));
    CHECK(config.material_count == 1 && config.materials[0].color[2] == 0.25f && pattern[0]);
    terrain_world_destroy(world);
    return 0;
}
