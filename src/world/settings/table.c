#include "world/settings/table.h"

#include "base/text.h"
#include "world/settings/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEY_SIZE = 64
};

size_t trn_instance_offset(const terrain_section *section, uint32_t instance)
{
    return section->offset + instance * section->stride;
}

size_t trn_place_offset(trn_setting_place place)
{
    return trn_instance_offset(place.section, place.instance) + place.setting->offset;
}

static void spell_key(trn_setting_place place, char key[KEY_SIZE])
{
    if (place.section->stride)
        snprintf(key, KEY_SIZE, "%s%u.%s", place.section->name, (unsigned)place.instance + 1,
                 place.setting->name);
    else
        snprintf(key, KEY_SIZE, "%s.%s", place.section->name, place.setting->name);
}

terrain_result trn_place_blame(trn_setting_place place, terrain_result result, terrain_error *error)
{
    if (result != TERRAIN_OK) {
        char key[KEY_SIZE];
        spell_key(place, key);
        trn_error_prefix(error, "%s: ", key);
    }
    return result;
}

static void describe_unknown(trn_table table, const char *key, uint32_t instance,
                             terrain_error *error)
{
    char nearest[KEY_SIZE] = "";
    size_t least = SIZE_MAX;
    for (const terrain_section *const *section = table; *section; section++) {
        for (size_t row = 0; row < (*section)->setting_count; row++) {
            const trn_setting_place place = {*section,
                                             instance < (*section)->capacity ? instance : 0,
                                             &(*section)->settings[row]};
            char candidate[KEY_SIZE];
            spell_key(place, candidate);
            const size_t distance =
                trn_word_distance(key, strchr(key, '.') ? candidate : place.setting->name);
            if (distance < least) {
                least = distance;
                memcpy(nearest, candidate, sizeof nearest);
            }
        }
    }
    trn_error_set(error, TERRAIN_ERROR_ARGUMENT, "unknown setting \"%s\"; the nearest is \"%s\"",
                  key, nearest);
}

const terrain_section *trn_table_section(trn_table table, uint32_t index)
{
    while (*table && index--)
        table++;
    return *table;
}

terrain_result trn_table_find(trn_table table, const char *key, trn_setting_place *place,
                              terrain_error *error)
{
    if (strlen(key) >= KEY_SIZE)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "unknown setting \"%.*s...\"", KEY_SIZE,
                        key);
    const size_t name_length = strcspn(key, "0123456789.");
    const size_t digits = strspn(key + name_length, "0123456789");
    const unsigned long number = digits ? strtoul(key + name_length, NULL, 10) : 1;
    const char *rest = key + name_length + digits;

    for (const terrain_section *const *next = table; *next && *rest == '.'; next++) {
        const terrain_section *section = *next;
        if (!trn_word_equals(key, name_length, section->name) || !section->stride != !digits)
            continue;
        if (number < 1 || number > section->capacity)
            return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "\"%s\": sections run from %s1 to %s%u",
                            key, section->name, section->name, (unsigned)section->capacity);
        for (size_t row = 0; row < section->setting_count; row++) {
            if (trn_word_equals(rest + 1, strlen(rest + 1), section->settings[row].name)) {
                *place =
                    (trn_setting_place){section, (uint32_t)number - 1, &section->settings[row]};
                return TERRAIN_OK;
            }
        }
    }
    if (error)
        describe_unknown(table, key, (uint32_t)number - 1, error);
    return TERRAIN_ERROR_ARGUMENT;
}

uint32_t trn_section_count(const terrain_section *section, const void *config)
{
    if (!section->stride)
        return 1;
    uint32_t count;
    memcpy(&count, (const char *)config + section->count_offset, sizeof count);
    return count;
}

void trn_section_reset(const terrain_section *section, void *instance)
{
    memset(instance, 0, section->stride);
    for (size_t row = 0; row < section->setting_count; row++) {
        const terrain_setting *setting = &section->settings[row];
        trn_value_parse(setting, setting->default_value, (char *)instance + setting->offset, NULL);
    }
}

void trn_table_reset(trn_table table, void *config)
{
    for (; *table; table++) {
        char *first = (char *)config + (*table)->offset;
        trn_section_reset(*table, first);
        for (uint32_t instance = 1; instance < (*table)->capacity; instance++)
            memcpy(first + instance * (*table)->stride, first, (*table)->stride);
    }
}

void trn_place_extend(trn_setting_place place, void *config)
{
    const uint32_t needed = place.instance + 1;
    for (uint32_t count = trn_section_count(place.section, config); count < needed; count++) {
        trn_section_reset(place.section,
                          (char *)config + trn_instance_offset(place.section, count));
        memcpy((char *)config + place.section->count_offset, &needed, sizeof needed);
    }
}

terrain_result trn_table_set(trn_table table, void *config, const char *key, const char *value,
                             terrain_error *error)
{
    trn_setting_place place;
    TRN_TRY(trn_table_find(table, key, &place, error));
    return trn_place_set(place, config, value, error);
}

terrain_result trn_place_set(trn_setting_place place, void *config, const char *value,
                             terrain_error *error)
{
    /* Parsed aside: a bad value must add no instance, and the text may lie in the config. */
    union {
        double number;
        float color[3];
        bool flag;
        char text[TRN_LARGEST_SETTING];
    } parsed;
    TRN_TRY(trn_place_blame(place, trn_value_parse(place.setting, value, &parsed, error), error));
    trn_place_extend(place, config);
    memcpy((char *)config + trn_place_offset(place), &parsed, place.setting->size);
    return TERRAIN_OK;
}

terrain_result trn_table_get(trn_table table, const void *config, const char *key, char *value,
                             size_t size, terrain_error *error)
{
    trn_setting_place place;
    TRN_TRY(trn_table_find(table, key, &place, error));
    const void *field = (const char *)config + trn_place_offset(place);
    return trn_place_blame(place, trn_value_format(place.setting, field, value, size, error),
                           error);
}

bool trn_table_next(trn_table table, const void *config, trn_setting_place *place)
{
    if (place->section) {
        if (++place->setting < place->section->settings + place->section->setting_count)
            return true;
        place->setting = place->section->settings;
        if (++place->instance < trn_section_count(place->section, config))
            return true;
        while (*table++ != place->section)
            continue;
    }
    while (*table && !trn_section_count(*table, config))
        table++;
    if (*table)
        *place = (trn_setting_place){*table, 0, (*table)->settings};
    return *table != NULL;
}

terrain_result trn_table_check(trn_table table, const void *config, terrain_error *error)
{
    for (; *table; table++) {
        const terrain_section *section = *table;
        const uint32_t count = trn_section_count(section, config);
        if (count > section->capacity)
            return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "%s count: %u is more than the limit of %u",
                            section->name, (unsigned)count, (unsigned)section->capacity);
        for (uint32_t instance = 0; instance < count; instance++) {
            for (size_t row = 0; row < section->setting_count; row++) {
                const trn_setting_place place = {section, instance, &section->settings[row]};
                const void *field = (const char *)config + trn_place_offset(place);
                TRN_TRY(
                    trn_place_blame(place, trn_value_check(place.setting, field, error), error));
            }
        }
    }
    return TERRAIN_OK;
}
