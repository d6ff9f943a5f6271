/* One setting's value, to and from text. `field` points at the value itself. Errors say what is
 * wrong and leave it to the caller to say where. */
#ifndef TRN_WORLD_SETTINGS_VALUE_H
#define TRN_WORLD_SETTINGS_VALUE_H

#include <terrain/settings.h>

terrain_result trn_value_parse(const terrain_setting *setting, const char *text, void *field,
                               terrain_error *error);

terrain_result trn_value_check(const terrain_setting *setting, const void *field,
                               terrain_error *error);

/* Moves past what follows a number in a list: blanks, a comma and blanks, or the end. NULL for
 * anything else, so that a decimal comma is never taken for two numbers. */
const char *trn_value_skip_separator(const char *text);

bool trn_value_is_default(const terrain_setting *setting, const void *field);

/* Whether a number, each of a colour's channels or a set's members, or a choice's index lies from
 * `low` to `high`. */
bool trn_value_within(const terrain_setting *setting, const void *field, double low, double high);

/* Fails if the value is invalid or the text does not fit. */
terrain_result trn_value_format(const terrain_setting *setting, const void *field, char *text,
                                size_t size, terrain_error *error);

#endif
