#include "world/settings/releases.h"

#include "world/settings/value.h"

uint32_t trn_value_release(const terrain_section *section, const terrain_setting *setting,
                           const void *instance)
{
    const void *field = (const char *)instance + setting->offset;
    if (setting->is_incidental)
        return 0;
    if (setting->widened_in &&
        !trn_value_within(setting, field, setting->former_minimum, setting->former_maximum))
        return setting->widened_in;
    const uint32_t added_in = trn_setting_added_in(section, setting);
    return added_in && !trn_value_is_default(setting, field) ? added_in : 0;
}

uint32_t trn_instance_release(const terrain_section *section, const void *instance)
{
    /* One of a repeated section's structs is in use by being there at all. */
    uint32_t release = section->stride ? section->added_in : 0;
    for (size_t row = 0; row < section->setting_count; row++)
        release = trn_later(release, trn_value_release(section, &section->settings[row], instance));
    return release;
}

uint32_t trn_table_release(trn_table table, const void *config)
{
    uint32_t release = 0;
    for (; *table; table++) {
        for (uint32_t i = 0; i < trn_section_count(*table, config); i++) {
            const char *instance = (const char *)config + trn_instance_offset(*table, i);
            release = trn_later(release, trn_instance_release(*table, instance));
        }
    }
    return release;
}
