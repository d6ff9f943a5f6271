/* The hash by which two machines check that their worlds agree. */
#include "world/hash.h"

#include "world/digest.h"
#include "world/edits/catalog.h"
#include "world/edits/grass_map.h"
#include "world/settings/releases.h"
#include "world/settings/sections.h"
#include "world/world.h"

static uint64_t digest_value(uint64_t digest, const terrain_setting *setting, const void *field)
{
    switch (setting->type) {
    case TERRAIN_SETTING_TEXT:
        return digest;
    case TERRAIN_SETTING_BOOL:
        return trn_digest(digest, *(const bool *)field);
    case TERRAIN_SETTING_DOUBLE:
        return trn_digest_number(digest, *(const double *)field);
    case TERRAIN_SETTING_FLOAT:
    case TERRAIN_SETTING_COLOR:
        for (size_t i = 0; i < setting->size / sizeof(float); i++)
            digest = trn_digest_number(digest, ((const float *)field)[i]);
        return digest;
    default: {
        uint32_t value;
        memcpy(&value, field, sizeof value);
        return trn_digest(digest, value);
    }
    }
}

uint64_t trn_digest_section(uint64_t digest, const terrain_section *section, const void *instance)
{
    for (size_t row = 0; row < section->setting_count; row++) {
        const terrain_setting *setting = &section->settings[row];
        /* A later release's setting counts only once it is used, so that older worlds keep their
         * hashes. Its name tells it from its neighbours, which may be left out. */
        if (trn_setting_added_in(section, setting)) {
            if (setting->type == TERRAIN_SETTING_TEXT ||
                !trn_value_release(section, setting, instance))
                continue;
            digest = trn_digest_text(trn_digest_text(digest, section->name), setting->name);
        }
        digest = digest_value(digest, setting, (const char *)instance + setting->offset);
    }
    return digest;
}

uint64_t terrain_world_hash(const terrain_world *world)
{
    if (!world)
        return 0;
    const terrain_world_config *config = &world->state->config;
    uint64_t digest = 0;
    for (const terrain_section *const *next = trn_world_table; *next; next++) {
        const terrain_section *section = *next;
        /* The weather is each player's own. */
        if (section == &trn_sky_section || section == &trn_wind_section)
            continue;
        const char *first = (const char *)config + section->offset;
        for (uint32_t i = 0; i < trn_section_count(section, config); i++) {
            /* Where settings may be left out, the number says whose the others are. */
            if (section->stride && trn_instance_release(section, first + i * section->stride))
                digest = trn_digest(digest, i);
            digest = trn_digest_section(digest, section, first + i * section->stride);
        }
    }
    for (uint32_t i = 0; i < config->layer_count; i++)
        if (world->state->rasters[i])
            digest = trn_digest(digest, world->state->rasters[i]->hash);
    if (world->state->maps)
        digest = trn_digest(digest, world->state->maps->hash);
    if (trn_has_hook(&config->height_hook)) {
        digest = trn_digest_text(digest, config->height_hook.glsl ? config->height_hook.glsl : "");
        digest = trn_digest_number(digest, config->height_hook.minimum);
        digest = trn_digest_number(digest, config->height_hook.maximum);
    }
    digest = trn_digest(digest, trn_catalog_hash(world->edits.catalog));
    return world->edits.grass_map ? trn_digest(digest, world->edits.grass_map->hash) : digest;
}
