#include "world/settings/value.h"

#include "base/memory.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t"

_Static_assert(sizeof(terrain_noise) == sizeof(uint32_t), "choices are stored in 32 bits");

static uint32_t load_uint(const void *field)
{
    uint32_t value;
    memcpy(&value, field, sizeof value);
    return value;
}

static terrain_result store_uint(void *field, uint32_t value)
{
    memcpy(field, &value, sizeof value);
    return TERRAIN_OK;
}

static uint32_t all_members(const terrain_setting *setting)
{
    return (uint32_t)((UINT64_C(1) << (unsigned)setting->maximum) - 1);
}

static uint32_t choice_count(const terrain_setting *setting)
{
    uint32_t count = 0;
    while (setting->choices[count])
        count++;
    return count;
}

static bool is_single(const terrain_setting *setting)
{
    return setting->type == TERRAIN_SETTING_FLOAT || setting->type == TERRAIN_SETTING_COLOR;
}

/* A float is compared as one: the float nearest to 0.4 is within a range that ends at 0.4. */
static terrain_result check_range(const terrain_setting *setting, double value,
                                  terrain_error *error)
{
    const bool single = is_single(setting) && fabs(value) <= FLT_MAX;
    if (single ? (float)value >= (float)setting->minimum && (float)value <= (float)setting->maximum
               : value >= setting->minimum && value <= setting->maximum)
        return TERRAIN_OK;
    char given[TRN_NUMBER_SIZE], low[TRN_NUMBER_SIZE], high[TRN_NUMBER_SIZE];
    trn_number_format(value, single, given);
    trn_number_format(setting->minimum, false, low);
    trn_number_format(setting->maximum, false, high);
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s is out of range (%s to %s%s%s)", given, low,
                    high, *setting->unit ? " " : "", setting->unit);
}

const char *trn_value_skip_separator(const char *text)
{
    text += *text == ',';
    return strchr(BLANKS, *text) ? text + strspn(text, BLANKS) : NULL;
}

/* Reads the next number of a list, and moves `cursor` past it and its separator. A comma separates
 * only before a blank, so that a decimal comma is never taken for two numbers. */
static terrain_result next_number(const terrain_setting *setting, const char **cursor,
                                  double *value, terrain_error *error)
{
    const char *start = *cursor;
    const char *end = trn_number_parse(start, value);
    if (end && end[0] == ',' && end[1] >= '0' && end[1] <= '9')
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "\"%s\" has a comma in a number: write decimals with a point, as in 1.5, "
                        "and separate numbers with spaces",
                        start);
    if (!end || !strchr(BLANKS ",", *end))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "\"%s\" is not a number", start);
    const bool whole =
        setting->type == TERRAIN_SETTING_UINT || setting->type == TERRAIN_SETTING_SET;
    if (whole && *value != floor(*value))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "\"%s\" is not a whole number", start);
    end += *end == ',';
    *cursor = end + strspn(end, BLANKS);
    return check_range(setting, *value, error);
}

static terrain_result parse_numbers(const terrain_setting *setting, const char *text, void *field,
                                    terrain_error *error)
{
    const size_t count = setting->type == TERRAIN_SETTING_COLOR ? 3 : 1;
    double values[3] = {0};
    const char *cursor = text;
    size_t found = 0;
    while (found < count && *cursor)
        TRN_TRY(next_number(setting, &cursor, &values[found++], error));
    if (found < count || *cursor)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "expected %s, not \"%s\"",
                        count == 1 ? "one number" : "three numbers (red, green and blue)", text);

    if (setting->type == TERRAIN_SETTING_UINT)
        return store_uint(field, (uint32_t)values[0]);
    if (setting->type == TERRAIN_SETTING_DOUBLE)
        *(double *)field = values[0];
    for (size_t i = 0; is_single(setting) && i < count; i++)
        ((float *)field)[i] = (float)values[i];
    return TERRAIN_OK;
}

static bool is_word(const char *text, const char *word)
{
    const size_t length = strcspn(text, BLANKS);
    return trn_word_equals(text, length, word) && !text[length + strspn(text + length, BLANKS)];
}

static terrain_result parse_bool(const char *text, bool *field, terrain_error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < TRN_COUNT(words); i++) {
        if (is_word(text, words[i])) {
            *field = i % 2 == 1;
            return TERRAIN_OK;
        }
    }
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "expected true or false, not \"%s\"", text);
}

static terrain_result parse_choice(const terrain_setting *setting, const char *text, void *field,
                                   terrain_error *error)
{
    char list[256] = "";
    for (uint32_t i = 0; setting->choices[i]; i++) {
        if (is_word(text, setting->choices[i]))
            return store_uint(field, i);
        const size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%s", i ? ", " : "", setting->choices[i]);
    }
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "\"%s\" is not one of: %s", text, list);
}

static terrain_result parse_set(const terrain_setting *setting, const char *text, void *field,
                                terrain_error *error)
{
    if (is_word(text, "all") || is_word(text, "none"))
        return store_uint(field, is_word(text, "all") ? all_members(setting) : 0);
    uint32_t members = 0;
    do {
        double member;
        TRN_TRY(next_number(setting, &text, &member, error));
        members |= 1u << ((unsigned)member - 1);
    } while (*text);
    return store_uint(field, members);
}

static terrain_result check_text(const terrain_setting *setting, const char *text,
                                 terrain_error *error)
{
    for (size_t i = 0; i < setting->size; i++) {
        if (text[i] == '\0')
            return TERRAIN_OK;
        if ((unsigned char)text[i] < ' ')
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "the text holds a line break or another control character");
    }
    return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "the text is longer than %zu bytes",
                    setting->size - 1);
}

terrain_result trn_value_parse(const terrain_setting *setting, const char *text, void *field,
                               terrain_error *error)
{
    const char *trimmed = text + strspn(text, BLANKS);
    switch (setting->type) {
    case TERRAIN_SETTING_BOOL:
        return parse_bool(trimmed, field, error);
    case TERRAIN_SETTING_CHOICE:
        return parse_choice(setting, trimmed, field, error);
    case TERRAIN_SETTING_SET:
        return parse_set(setting, trimmed, field, error);
    case TERRAIN_SETTING_TEXT:
        TRN_TRY(check_text(setting, text, error));
        strncpy(field, text, setting->size);
        return TERRAIN_OK;
    default:
        return parse_numbers(setting, trimmed, field, error);
    }
}

terrain_result trn_value_check(const terrain_setting *setting, const void *field,
                               terrain_error *error)
{
    switch (setting->type) {
    case TERRAIN_SETTING_UINT:
        return check_range(setting, load_uint(field), error);
    case TERRAIN_SETTING_DOUBLE:
        return check_range(setting, *(const double *)field, error);
    case TERRAIN_SETTING_FLOAT:
    case TERRAIN_SETTING_COLOR:
        for (size_t i = 0; i < setting->size / sizeof(float); i++)
            TRN_TRY(check_range(setting, ((const float *)field)[i], error));
        return TERRAIN_OK;
    case TERRAIN_SETTING_CHOICE:
        if (load_uint(field) >= choice_count(setting))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%d is not one of its enum's values",
                            (int)load_uint(field));
        return TERRAIN_OK;
    case TERRAIN_SETTING_SET:
        if (load_uint(field) & ~all_members(setting))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "only its lowest %d bits may be set",
                            (int)setting->maximum);
        return TERRAIN_OK;
    case TERRAIN_SETTING_TEXT:
        return check_text(setting, field, error);
    default:
        return TERRAIN_OK;
    }
}

bool trn_value_is_default(const terrain_setting *setting, const void *field)
{
    if (setting->type == TERRAIN_SETTING_TEXT)
        return strcmp(field, setting->default_value) == 0;
    union {
        double number;
        float color[3];
        bool flag;
    } initial = {0};
    trn_value_parse(setting, setting->default_value, &initial, NULL);
    if (setting->type == TERRAIN_SETTING_DOUBLE)
        return *(const double *)field == initial.number;
    if (!is_single(setting))
        return memcmp(field, &initial, setting->size) == 0;
    for (size_t i = 0; i < setting->size / sizeof(float); i++)
        if (((const float *)field)[i] != initial.color[i])
            return false;
    return true;
}

bool trn_value_within(const terrain_setting *setting, const void *field, double low, double high)
{
    terrain_setting narrowed = *setting;
    narrowed.minimum = low;
    narrowed.maximum = high;
    if (setting->type == TERRAIN_SETTING_CHOICE)
        narrowed.type = TERRAIN_SETTING_UINT;
    return trn_value_check(&narrowed, field, NULL) == TERRAIN_OK;
}

static void append_number(char *list, double value, bool single)
{
    char *end = list + strlen(list);
    if (end != list)
        *end++ = ' ';
    trn_number_format(value, single, end);
}

/* Returns the text, which may lie in `scratch`. */
static const char *describe(const terrain_setting *setting, const void *field, char *scratch)
{
    switch (setting->type) {
    case TERRAIN_SETTING_BOOL:
        return *(const bool *)field ? "true" : "false";
    case TERRAIN_SETTING_CHOICE:
        return setting->choices[load_uint(field)];
    case TERRAIN_SETTING_TEXT:
        return field;
    case TERRAIN_SETTING_SET:
        if (load_uint(field) == 0 || load_uint(field) == all_members(setting))
            return load_uint(field) ? "all" : "none";
        for (unsigned bit = 0; bit < 32; bit++)
            if (load_uint(field) >> bit & 1)
                append_number(scratch, bit + 1, false);
        return scratch;
    case TERRAIN_SETTING_UINT:
        append_number(scratch, load_uint(field), false);
        return scratch;
    case TERRAIN_SETTING_DOUBLE:
        append_number(scratch, *(const double *)field, false);
        return scratch;
    default:
        for (size_t i = 0; i < setting->size / sizeof(float); i++)
            append_number(scratch, ((const float *)field)[i], true);
        return scratch;
    }
}

terrain_result trn_value_format(const terrain_setting *setting, const void *field, char *text,
                                size_t size, terrain_error *error)
{
    TRN_TRY(trn_value_check(setting, field, error));
    char scratch[5 * TRN_NUMBER_SIZE] = "";
    const char *described = describe(setting, field, scratch);
    const size_t needed = strlen(described) + 1;
    if (needed > size)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "the value needs %zu bytes, not %zu", needed,
                        size);
    memcpy(text, described, needed);
    return TERRAIN_OK;
}
