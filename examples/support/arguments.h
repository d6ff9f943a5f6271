/* The values of command-line options. Each function takes the option's name, for its error, and
 * the word after it, which is NULL where the command line ended: argv[++i] will do. */
#ifndef EXAMPLES_SUPPORT_ARGUMENTS_H
#define EXAMPLES_SUPPORT_ARGUMENTS_H

#include <terrain/common.h>

terrain_result argument_text(const char *option, const char *word, const char **text,
                             terrain_error *error);

/* `count` finite numbers with `separator` between them. `form` shows the user what is expected. */
terrain_result argument_numbers(const char *option, const char *word, const char *form,
                                char separator, double *numbers, int count, terrain_error *error);

terrain_result argument_whole_number(const char *option, const char *word, uint32_t minimum,
                                     uint32_t maximum, uint32_t *number, terrain_error *error);

/* One of `names`, which ends with NULL. */
terrain_result argument_choice(const char *option, const char *word, const char *const *names,
                               uint32_t *index, terrain_error *error);

/* WxH, each from 1 to 16384. */
terrain_result argument_size(const char *option, const char *word, uint32_t *width,
                             uint32_t *height, terrain_error *error);

#endif
