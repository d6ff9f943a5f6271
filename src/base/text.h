/* Words and numbers as text, independent of the process's locale, and a growing string. */
#ifndef TRN_BASE_TEXT_H
#define TRN_BASE_TEXT_H

#include "base/error.h"

enum {
    TRN_NUMBER_SIZE = 32 /* holds any formatted number */
};

/* Compares `length` characters of `text` with all of `word`, ignoring ASCII case. */
bool trn_word_equals(const char *text, size_t length, const char *word);

/* The number of typing slips between two words, ignoring ASCII case. */
size_t trn_word_distance(const char *a, const char *b);

/* Reads a decimal number such as "-1.5e3". Returns its end, or NULL if there is none. */
const char *trn_number_parse(const char *text, double *value);

/* The shortest text that reads back as `value`; with `single`, as the same float. */
void trn_number_format(double value, bool single, char text[TRN_NUMBER_SIZE]);

/* Starts zeroed but for its allocator. Appending never fails: check `failed` once, at the end. */
typedef struct trn_text {
    const terrain_allocator *allocator;
    char *characters; /* terminated; NULL while empty */
    size_t length, capacity;
    bool failed;
} trn_text;

void trn_text_append(trn_text *text, const char *characters, size_t length);
void trn_text_format(trn_text *text, const char *format, ...) TRN_PRINTF(2, 3);
void trn_text_free(trn_text *text);

#endif
