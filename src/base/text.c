#include "base/text.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

bool trn_word_equals(const char *text, size_t length, const char *word)
{
    if (strlen(word) != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (lower(text[i]) != lower(word[i]))
            return false;
    return true;
}

/* Levenshtein's distance, keeping one row of its matrix. */
size_t trn_word_distance(const char *a, const char *b)
{
    size_t row[64];
    const size_t length = strlen(b);
    if (length >= TRN_COUNT(row))
        return SIZE_MAX;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (lower(*a) != lower(b[j - 1]));
            const size_t skipped = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[length];
}

/* Adds a suffix such as "e-3" to `exponent`, and returns its end. */
static const char *parse_exponent(const char *text, long *exponent)
{
    if (lower(*text) != 'e' || !is_digit(text[1 + (text[1] == '-' || text[1] == '+')]))
        return text;
    char *end;
    const long written = strtol(text + 1, &end, 10);
    *exponent += written > 9999 ? 9999 : written < -9999 ? -9999 : written;
    return end;
}

/* strtod reads the locale's decimal point, so it is handed "15e-1" in place of "1.5". */
const char *trn_number_parse(const char *text, double *value)
{
    enum {
        MAX_DIGITS = 80
    };
    char plain[MAX_DIGITS + TRN_NUMBER_SIZE];
    const bool negative = *text == '-';
    text += negative || *text == '+';

    size_t digits = 0;
    long exponent = 0;
    for (bool fraction = false; is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        if (digits == MAX_DIGITS)
            return NULL;
        plain[digits++] = *text;
        exponent -= fraction;
    }
    if (digits == 0)
        return NULL;
    text = parse_exponent(text, &exponent);
    snprintf(plain + digits, sizeof plain - digits, "e%ld", exponent);
    *value = negative ? -strtod(plain, NULL) : strtod(plain, NULL);
    return text;
}

static void format_digits(double value, int digits, char text[TRN_NUMBER_SIZE])
{
    char local[TRN_NUMBER_SIZE];
    snprintf(local, sizeof local, "%.*g", digits, value);
    size_t length = 0;
    for (const char *next = local; *next; next++) {
        if (!isfinite(value) || strchr("0123456789e+-", *next))
            text[length++] = *next;
        else if (length == 0 || text[length - 1] != '.') /* a point may take several bytes */
            text[length++] = '.';
    }
    text[length] = '\0';
}

void trn_number_format(double value, bool single, char text[TRN_NUMBER_SIZE])
{
    const int whole_digits = fabs(value) >= 1e6 ? 12 : 6; /* keeps 5000000 from being 5e+06 */
    for (int digits = whole_digits; digits <= 17; digits++) {
        /* A double that fewer than DBL_DIG digits hold comes out the same with that many. */
        digits = !single && digits > whole_digits && digits < DBL_DIG ? DBL_DIG : digits;
        double read;
        format_digits(value, digits, text);
        if (!trn_number_parse(text, &read) ||
            (single ? (float)read == (float)value : read == value))
            return;
    }
}

static bool reserve(trn_text *text, size_t extra)
{
    if (text->failed || text->length + extra < text->capacity)
        return !text->failed;
    const size_t capacity = 2 * (text->length + extra) + 256;
    char *characters = trn_allocate(text->allocator, capacity, 1, NULL);
    text->failed = !characters;
    if (!characters)
        return false;
    if (text->characters)
        memcpy(characters, text->characters, text->length);
    trn_free(text->allocator, text->characters);
    text->characters = characters;
    text->capacity = capacity;
    return true;
}

void trn_text_append(trn_text *text, const char *characters, size_t length)
{
    if (!reserve(text, length))
        return;
    memcpy(text->characters + text->length, characters, length);
    text->length += length;
    text->characters[text->length] = '\0';
}

void trn_text_format(trn_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !reserve(text, (size_t)length))
        return;
    va_start(arguments, format);
    vsnprintf(text->characters + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void trn_text_free(trn_text *text)
{
    trn_free(text->allocator, text->characters);
    *text = (trn_text){.allocator = text->allocator};
}
