/* Each line is copied, without its indentation, and taken apart in the copy. No line continues
 * another, so a line means the same wherever it stands in its section. */
#include "io/ini.h"

#include <string.h>

#define BLANKS " \t"
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    LONGEST_HEADER = 48
};

typedef struct parser {
    const char *next, *end;
    char line[TRN_INI_LINE_SIZE];
    char section[LONGEST_HEADER];
    terrain_error *error;
} parser;

static void trim_end(char *text)
{
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        text[--length] = '\0';
}

static bool starts_with(const char *text, const char *end, const char *prefix)
{
    return (size_t)(end - text) >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

/* Text pasted from a web page has no-break spaces. Up to the first quote they count as blanks. */
static terrain_result copy_line(const char *start, const char *stop, char *line,
                                terrain_error *error)
{
    for (bool quoted = false; start < stop; start++) {
        if ((unsigned char)*start < ' ' && *start != '\t')
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "this is not text: it holds a control character");
        quoted |= *start == '"' || *start == '\'';
        *line++ = *start;
        if (!quoted && starts_with(start, stop, NO_BREAK_SPACE)) {
            line[-1] = ' ';
            start++;
        }
    }
    *line = '\0';
    return TERRAIN_OK;
}

/* Moves to the next line, and copies it unless it is blank or a comment. */
static terrain_result take_line(parser *state)
{
    const char *start = state->next, *stop = start;
    while (stop < state->end && *stop != '\n' && *stop != '\r')
        stop++;
    state->next = stop + (starts_with(stop, state->end, "\r\n") ? 2 : stop < state->end);
    state->line[0] = '\0';
    if (starts_with(start, stop, TRN_OPTIONAL_MARK))
        start += strlen(TRN_OPTIONAL_MARK);
    while (start < stop && (*start == ' ' || *start == '\t' || *start == '\x1a' ||
                            starts_with(start, stop, NO_BREAK_SPACE)))
        start += *start == NO_BREAK_SPACE[0] ? 2 : 1;
    if (start == stop || *start == ';' || *start == '#')
        return TERRAIN_OK;
    if (stop - start >= TRN_INI_LINE_SIZE)
        return TRN_FAIL(state->error, TERRAIN_ERROR_LIMIT, "the line is longer than %d bytes",
                        TRN_INI_LINE_SIZE - 1);
    return copy_line(start, stop, state->line, state->error);
}

static bool is_comment_or_blank(const char *text)
{
    return strchr(";#", text[strspn(text, BLANKS)]) != NULL;
}

/* Blanks in a section's name are dropped: [layer 1] is [layer1]. */
static terrain_result split_header(parser *state)
{
    const char *line = state->line, *close = line + strcspn(line, "];");
    if (*close != ']' || close - line > LONGEST_HEADER || !is_comment_or_blank(close + 1))
        return TRN_FAIL(state->error, TERRAIN_ERROR_FORMAT,
                        "expected [section] on a line of its own, not \"%.60s\"", line);
    char *name = state->section;
    for (line++; line < close; line++)
        if (!strchr(BLANKS, *line))
            *name++ = *line;
    *name = '\0';
    return TERRAIN_OK;
}

/* Inside quotes, a doubled quote stands for one. There are no other escapes, so that Windows paths
 * can be pasted as they are. */
static terrain_result unquote(char *value, terrain_error *error)
{
    const char quote = *value;
    const char *next = value + 1;
    for (; *next && (*next != quote || next[1] == quote); next += 1 + (*next == quote))
        *value++ = *next;
    if (!*next)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "the closing quote is missing");
    if (!is_comment_or_blank(next + 1))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "\"%.60s\" follows the closing quote",
                        next + 1);
    *value = '\0';
    return TERRAIN_OK;
}

/* `value` follows a separator or a blank. */
static terrain_result clean_value(char *value, terrain_error *error)
{
    if (*value == '"' || *value == '\'')
        return unquote(value, error);
    char *end = value;
    while (*end && !(strchr(";#", *end) && strchr(BLANKS, end[-1])))
        end++;
    *end = '\0';
    trim_end(value);
    return TERRAIN_OK;
}

static terrain_result split_key(parser *state, trn_ini_entry *entry)
{
    char *separator = state->line + strcspn(state->line, "=:;");
    if (!*separator || *separator == ';')
        return TRN_FAIL(state->error, TERRAIN_ERROR_FORMAT,
                        "expected key = value or [section], not \"%.60s\"", state->line);
    entry->key = state->line;
    entry->value = separator + 1 + strspn(separator + 1, BLANKS);
    TRN_TRY(clean_value(entry->value, state->error));
    *separator = '\0';
    trim_end(state->line);
    return TERRAIN_OK;
}

terrain_result trn_ini_read(const char *text, size_t size, trn_ini_handler *handle, void *user,
                            unsigned *line, terrain_error *error)
{
    parser state = {.next = text, .end = text + size, .error = error};
    if (starts_with(text, state.end, TRN_UTF8_MARK))
        state.next += strlen(TRN_UTF8_MARK);
    *line = 0;
    while (state.next < state.end) {
        trn_ini_entry entry = {.line = ++*line, .section = state.section, .start = state.next};
        TRN_TRY(take_line(&state));
        if (!state.line[0])
            continue;
        entry.end = state.next;
        TRN_TRY(state.line[0] == '[' ? split_header(&state) : split_key(&state, &entry));
        TRN_TRY(handle(&entry, user, error));
    }
    return TERRAIN_OK;
}

const char *trn_ini_without_comment(char *value)
{
    value[strcspn(value, ";#")] = '\0';
    return value;
}

void trn_ini_write_value(trn_text *text, const char *value, bool quoted)
{
    trn_text_append(text, "\"", quoted);
    for (const char *quote; quoted && (quote = strchr(value, '"')); value = quote + 1) {
        trn_text_append(text, value, (size_t)(quote - value));
        trn_text_append(text, "\"\"", 2);
    }
    trn_text_append(text, value, strlen(value));
    trn_text_append(text, "\"", quoted);
}

bool trn_is_utf16(const char *bytes, size_t size)
{
    return starts_with(bytes, bytes + size, "\xff\xfe") ||
           starts_with(bytes, bytes + size, "\xfe\xff");
}

static uint32_t unit_at(const char *bytes, size_t offset)
{
    const bool big = bytes[0] == '\xfe';
    return (uint32_t)(unsigned char)bytes[offset + !big] << 8 | (unsigned char)bytes[offset + big];
}

void trn_append_utf16(trn_text *text, const char *bytes, size_t size)
{
    static const uint32_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    for (size_t offset = 2; offset + 1 < size; offset += 2) {
        uint32_t code = unit_at(bytes, offset);
        if (code >> 10 == 0xd800 >> 10 && offset + 3 < size) {
            offset += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(bytes, offset) & 0x3ff));
        }
        const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        char encoded[4] = {(char)(leads[tail] | code >> 6 * tail)};
        for (int i = 1; i <= tail; i++)
            encoded[i] = (char)(0x80 | (code >> 6 * (tail - i) & 0x3f));
        trn_text_append(text, encoded, (size_t)tail + 1);
    }
}
