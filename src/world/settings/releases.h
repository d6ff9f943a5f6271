/* Which release a world needs. A release goes by its minor version, and writes the file format one
 * above that: 1.0 is 0 and writes format 1.
 *
 * A later setting at its default does what the releases before it did, so it counts as unused. A
 * world that uses nothing newer than some release is saved as that release would save it, and has
 * the hash that it has there. */
#ifndef TRN_WORLD_SETTINGS_RELEASES_H
#define TRN_WORLD_SETTINGS_RELEASES_H

#include "world/settings/table.h"

static inline uint32_t trn_later(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t trn_setting_added_in(const terrain_section *section,
                                            const terrain_setting *setting)
{
    return trn_later(section->added_in, setting->added_in);
}

/* The oldest release that can express one setting's value, all of one of a section's structs, or
 * all of a config. */
uint32_t trn_value_release(const terrain_section *section, const terrain_setting *setting,
                           const void *instance);
uint32_t trn_instance_release(const terrain_section *section, const void *instance);
uint32_t trn_table_release(trn_table table, const void *config);

#endif
