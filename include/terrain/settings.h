/* The table of settings: every field of a config by name, with its unit, range, default and help.
 * A key is "section.setting"; a section that repeats counts from 1, so "layer2.amplitude" is
 * layers[1].amplitude. Later releases add sections and settings anywhere: find them by name. */
#ifndef TERRAIN_SETTINGS_H
#define TERRAIN_SETTINGS_H

#include <terrain/world.h>

typedef enum terrain_setting_type {
    TERRAIN_SETTING_BOOL,   /* bool: "true" or "false" */
    TERRAIN_SETTING_UINT,   /* uint32_t */
    TERRAIN_SETTING_FLOAT,  /* float */
    TERRAIN_SETTING_DOUBLE, /* double */
    TERRAIN_SETTING_COLOR,  /* float[3]: "0.1 0.5 0.2" */
    TERRAIN_SETTING_CHOICE, /* an enum: one of `choices` */
    TERRAIN_SETTING_SET,    /* uint32_t, bit 0 for member 1: "1 3 4", "all" or "none" */
    TERRAIN_SETTING_TEXT    /* char[size] */
} terrain_setting_type;

typedef struct terrain_setting {
    const char *name;
    terrain_setting_type type;
    bool basic;                 /* one of the few to show first */
    bool is_path;               /* text that names a file: in a world file, relative to that file */
    bool is_incidental;         /* counts toward neither a world's hash nor its file's format */
    size_t offset, size;        /* of the field, in its section's struct */
    const char *unit;           /* "" for none */
    double minimum, maximum;    /* of a number, a colour's channels or a set's members */
    const char *const *choices; /* ends with NULL */
    const char *default_value;
    const char *help;

    /* Releases go by their minor version: 0 is 1.0. `widened_in` is 0, or the release that allowed
     * values outside the former range, which for a choice is one of indices. */
    uint32_t added_in, widened_in;
    double former_minimum, former_maximum;
} terrain_setting;

typedef struct terrain_section {
    const char *name;
    const char *help;
    const terrain_setting *settings;
    size_t setting_count;
    size_t offset;       /* of its first struct, in the config */
    size_t stride;       /* between the structs of a section that repeats; otherwise 0 */
    uint32_t capacity;   /* how often it can repeat; otherwise 1 */
    size_t count_offset; /* of the uint32_t in the config that says how often it does */
    uint32_t added_in;   /* as a setting's; its settings are no older */
} terrain_section;

/* Section `index` of terrain_world_config, or NULL past the last. */
TERRAIN_API const terrain_section *terrain_world_section(uint32_t index);

/* Sets one setting from text, whatever the locale. Naming a section that repeats past the last
 * one in use adds it, and any before it, with default values. */
TERRAIN_API terrain_result terrain_world_config_set(terrain_world_config *config, const char *key,
                                                    const char *value, terrain_error *error);

/* Writes one setting as text that terrain_world_config_set reads back exactly. */
TERRAIN_API terrain_result terrain_world_config_get(const terrain_world_config *config,
                                                    const char *key, char *value, size_t size,
                                                    terrain_error *error);

#endif
