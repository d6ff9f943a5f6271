#include "arguments.h"

#include "failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static terrain_result refuse(const char *option, const char *word, const char *form,
                             terrain_error *error)
{
    if (!word)
        return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s takes %s", option, form);
    return FAILURE(error, TERRAIN_ERROR_ARGUMENT, "%s takes %s, not \"%s\"", option, form, word);
}

static bool read_numbers(const char *word, char separator, double *numbers, int count)
{
    if (!word)
        return false;
    for (int i = 0; i < count; i++) {
        /* Each number is cut out first, or "0x10" would be read as sixteen. */
        const size_t length = strcspn(word, (char[]){separator, '\0'});
        char text[64], *end;
        snprintf(text, sizeof text, "%.*s", (int)length, word);
        numbers[i] = strtod(text, &end);
        const bool is_last = i == count - 1;
        if (length == 0 || (size_t)(end - text) != length || !isfinite(numbers[i]) ||
            is_last != (word[length] == '\0'))
            return false;
        word += length + 1;
    }
    return true;
}

static bool is_whole_between(double number, double minimum, double maximum)
{
    return number >= minimum && number <= maximum && number == floor(number);
}

terrain_result argument_text(const char *option, const char *word, const char **text,
                             terrain_error *error)
{
    if (!word || !*word)
        return refuse(option, NULL, "a value", error);
    *text = word;
    return TERRAIN_OK;
}

terrain_result argument_numbers(const char *option, const char *word, const char *form,
                                char separator, double *numbers, int count, terrain_error *error)
{
    return read_numbers(word, separator, numbers, count) ? TERRAIN_OK
                                                         : refuse(option, word, form, error);
}

terrain_result argument_whole_number(const char *option, const char *word, uint32_t minimum,
                                     uint32_t maximum, uint32_t *number, terrain_error *error)
{
    double value;
    if (!read_numbers(word, ',', &value, 1) || !is_whole_between(value, minimum, maximum)) {
        char form[64];
        snprintf(form, sizeof form, "a whole number from %u to %u", minimum, maximum);
        return refuse(option, word, form, error);
    }
    *number = (uint32_t)value;
    return TERRAIN_OK;
}

terrain_result argument_choice(const char *option, const char *word, const char *const *names,
                               uint32_t *index, terrain_error *error)
{
    char form[256] = "";
    for (uint32_t i = 0; names[i]; i++) {
        if (word && strcmp(word, names[i]) == 0) {
            *index = i;
            return TERRAIN_OK;
        }
        const char *joint = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        const size_t used = strlen(form);
        snprintf(form + used, sizeof form - used, "%s%s", joint, names[i]);
    }
    return refuse(option, word, form, error);
}

terrain_result argument_size(const char *option, const char *word, uint32_t *width,
                             uint32_t *height, terrain_error *error)
{
    double size[2];
    if (!read_numbers(word, 'x', size, 2) || !is_whole_between(size[0], 1, 16384) ||
        !is_whole_between(size[1], 1, 16384))
        return refuse(option, word, "WxH, each from 1 to 16384", error);
    *width = (uint32_t)size[0];
    *height = (uint32_t)size[1];
    return TERRAIN_OK;
}
