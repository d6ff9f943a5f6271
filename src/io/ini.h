/* The syntax of world files: sections, keys, values and comments. */
#ifndef TRN_IO_INI_H
#define TRN_IO_INI_H

#include "base/text.h"

#define TRN_UTF8_MARK "\xef\xbb\xbf"

/* Starts a line that counts, but that 1.0 takes for a comment and can do without. */
#define TRN_OPTIONAL_MARK ";@1.1 "

enum {
    TRN_INI_LINE_SIZE = 4096 /* comment lines may be longer */
};

/* A section's header, or a key in that section. */
typedef struct trn_ini_entry {
    unsigned line;
    const char *section;     /* "" before the first header */
    const char *key;         /* NULL for a header */
    char *value;             /* without its quotes and comment; the handler may change it */
    const char *start, *end; /* of the line in the text, with its line break */
} trn_ini_entry;

typedef terrain_result trn_ini_handler(const trn_ini_entry *entry, void *user,
                                       terrain_error *error);

/* Calls `handle` for each entry, and stops at the first failure, whose line it stores. */
terrain_result trn_ini_read(const char *text, size_t size, trn_ini_handler *handle, void *user,
                            unsigned *line, terrain_error *error);

/* Only text can hold ; and #, so in any other value they start a comment even without a blank. Cuts
 * the value there. */
const char *trn_ini_without_comment(char *value);

/* With `quoted`, any text without control characters survives. */
void trn_ini_write_value(trn_text *text, const char *value, bool quoted);

/* Whether bytes start with UTF-16's byte-order mark. Windows PowerShell writes such files. */
bool trn_is_utf16(const char *bytes, size_t size);

/* Appends the text after that mark as UTF-8. */
void trn_append_utf16(trn_text *text, const char *bytes, size_t size);

#endif
