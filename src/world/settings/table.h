/* Machinery for tables of settings: declaring rows, and reading, writing and checking by them. */
#ifndef TRN_WORLD_SETTINGS_TABLE_H
#define TRN_WORLD_SETTINGS_TABLE_H

#include <terrain/settings.h>

#include "base/memory.h"

/* Rows describe fields of the struct that TRN_ROW_STRUCT names where they stand. Defaults are
 * written as they would be in a world file. `tier` is TRN_BASIC or TRN_ADVANCED, inside any of the
 * marks below; each is a list of initializers, in brackets so that it passes as one argument. */
#define TRN_BASIC (.basic = true)
#define TRN_ADVANCED (.basic = false)
#define TRN_UNWRAP(...) __VA_ARGS__

/* A setting that 1.0 lacks. Its default must do what 1.0 did: see releases.h. */
#define TRN_NEW_1_1(tier) (TRN_UNWRAP tier, .added_in = 1)

/* A setting of 1.0, which allowed only `low` to `high`; of a choice, these are its enum's values.
 */
#define TRN_WIDER_1_1(tier, low, high)                                                             \
    (TRN_UNWRAP tier, .widened_in = 1, .former_minimum = (low), .former_maximum = (high))

/* Text that names a file. */
#define TRN_PATH(tier) (TRN_UNWRAP tier, .is_path = true)

/* Says how a world is read or kept, and not what it is: whatever its value, the world has the same
 * hash and needs no newer format. */
#define TRN_INCIDENTAL(tier) (TRN_UNWRAP tier, .is_incidental = true)

#define TRN_ROW(key, field, kind, units, low, high, words, initial, tier, sentence)                \
    {                                                                                              \
        .name = (key), .type = (kind), .offset = offsetof(TRN_ROW_STRUCT, field),                  \
        .size = sizeof(((TRN_ROW_STRUCT *)0)->field), .unit = (units), .minimum = (low),           \
        .maximum = (high), .choices = (words), .default_value = (initial), .help = (sentence),     \
        TRN_UNWRAP tier                                                                            \
    }
#define TRN_FLOAT(field, unit, low, high, initial, tier, help)                                     \
    TRN_ROW(#field, field, TERRAIN_SETTING_FLOAT, unit, low, high, NULL, #initial, tier, help)
#define TRN_DOUBLE(field, unit, low, high, initial, tier, help)                                    \
    TRN_ROW(#field, field, TERRAIN_SETTING_DOUBLE, unit, low, high, NULL, #initial, tier, help)
#define TRN_UINT(field, unit, low, high, initial, tier, help)                                      \
    TRN_ROW(#field, field, TERRAIN_SETTING_UINT, unit, low, high, NULL, #initial, tier, help)
#define TRN_BOOL(field, initial, tier, help)                                                       \
    TRN_ROW(#field, field, TERRAIN_SETTING_BOOL, "", 0, 1, NULL, #initial, tier, help)
#define TRN_COLOR(field, high, initial, tier, help)                                                \
    TRN_ROW(#field, field, TERRAIN_SETTING_COLOR, "", 0, high, NULL, initial, tier, help)
#define TRN_CHOICE(field, choices, initial, tier, help)                                            \
    TRN_ROW(#field, field, TERRAIN_SETTING_CHOICE, "", 0, 0, choices, initial, tier, help)
#define TRN_TEXT(field, initial, tier, help)                                                       \
    TRN_ROW(#field, field, TERRAIN_SETTING_TEXT, "", 0, 0, NULL, initial, tier, help)

/* A section of terrain_world_config that occurs once, and one that repeats. The rows of a section
 * that 1.0 lacks need no mark of their own. */
#define TRN_SECTION(name, member, rows, help) TRN_SECTION_OF(0, name, member, rows, help)
#define TRN_SECTION_1_1(name, member, rows, help) TRN_SECTION_OF(1, name, member, rows, help)
#define TRN_REPEATED_SECTION(name, member, count, rows, help)                                      \
    TRN_REPEATED_SECTION_OF(0, name, member, count, rows, help)
#define TRN_REPEATED_SECTION_1_1(name, member, count, rows, help)                                  \
    TRN_REPEATED_SECTION_OF(1, name, member, count, rows, help)

#define TRN_SECTION_OF(release, name, member, rows, help)                                          \
    {                                                                                              \
        name, help, rows, TRN_COUNT(rows), offsetof(terrain_world_config, member), 0, 1, 0,        \
            release                                                                                \
    }
#define TRN_REPEATED_SECTION_OF(release, name, member, count, rows, help)                          \
    {                                                                                              \
        name, help, rows, TRN_COUNT(rows), offsetof(terrain_world_config, member),                 \
            sizeof(*((terrain_world_config *)0)->member),                                          \
            (uint32_t)TRN_COUNT(((terrain_world_config *)0)->member),                              \
            offsetof(terrain_world_config, count), release                                         \
    }

/* In bytes: a heightmap's path. */
#define TRN_LARGEST_SETTING sizeof(((terrain_heightmap_layer *)0)->file)

/* A config's sections, ending with NULL. */
typedef const terrain_section *const trn_table[];

/* What a key names. */
typedef struct trn_setting_place {
    const terrain_section *section;
    uint32_t instance; /* from 0 */
    const terrain_setting *setting;
} trn_setting_place;

/* Section `index`, or NULL past the last. */
const terrain_section *trn_table_section(trn_table table, uint32_t index);

/* Ignores letter case. For an unknown key, the error suggests the nearest. */
terrain_result trn_table_find(trn_table table, const char *key, trn_setting_place *place,
                              terrain_error *error);

terrain_result trn_table_set(trn_table table, void *config, const char *key, const char *value,
                             terrain_error *error);
terrain_result trn_table_get(trn_table table, const void *config, const char *key, char *value,
                             size_t size, terrain_error *error);

/* Where one of a section's structs, and where a setting, lies in the config, in bytes. */
size_t trn_instance_offset(const terrain_section *section, uint32_t instance);
size_t trn_place_offset(trn_setting_place place);

terrain_result trn_place_set(trn_setting_place place, void *config, const char *value,
                             terrain_error *error);

/* Brings a repeated section's instances into use, up to the one that `place` names. */
void trn_place_extend(trn_setting_place place, void *config);

/* Steps through the settings in use, from a zeroed `place`. False after the last. */
bool trn_table_next(trn_table table, const void *config, trn_setting_place *place);

/* Passes `result` on, naming the setting in front of a failure's message. */
terrain_result trn_place_blame(trn_setting_place place, terrain_result result,
                               terrain_error *error);

/* Checks every setting in use against its range. */
terrain_result trn_table_check(trn_table table, const void *config, terrain_error *error);

/* Gives every setting its default, in unused instances too. */
void trn_table_reset(trn_table table, void *config);

/* Gives one of a section's structs its defaults. */
void trn_section_reset(const terrain_section *section, void *instance);

/* How many instances of a section are in use. */
uint32_t trn_section_count(const terrain_section *section, const void *config);

#endif
