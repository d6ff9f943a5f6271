/* One setting's value, to and from text. `field` points at the value itself. Errors say what is
 * wrong and leave it to the caller to say where. */
#ifndef TRN_WORLD_SETTINGS_VALUE_H
#define TRN_WORLD_SETTINGS_VALUE_H

#include <terrain/settings.h>

terrain_result trn_value_parse(const terrain_setting *setting, const char *text, void *field,
                               terrain_error *error);

terrain_result trn_value_check(const terrain_setting *setting, const void *field,
                               terrain_error *error);

/* Fails if the value is invalid or the text does not fit. */
terrain_result trn_value_format(const terrain_setting *setting, const void *field, char *text,
                                size_t size, terrain_error *error);

#endif
