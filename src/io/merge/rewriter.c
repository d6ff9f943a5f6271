#include "io/merge/rewriter.h"

#include "world/settings/value.h"

#include <string.h>

trn_rewriter trn_rewriter_begin(trn_text *text)
{
    return (trn_rewriter){.text = text,
                          .out.allocator = text->allocator,
                          .copied = text->characters,
                          .crlf = strstr(text->characters, "\r\n") != NULL};
}

terrain_result trn_rewriter_end(trn_rewriter *writer, terrain_result result, terrain_error *error)
{
    trn_rewriter_keep(writer, writer->text->characters + writer->text->length);
    if (result == TERRAIN_OK && writer->out.failed)
        result = TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the world file's text");
    trn_text_free(result == TERRAIN_OK ? writer->text : &writer->out);
    if (result == TERRAIN_OK)
        *writer->text = writer->out;
    return result;
}

void trn_rewriter_keep(trn_rewriter *writer, const char *until)
{
    trn_text_append(&writer->out, writer->copied, (size_t)(until - writer->copied));
    writer->copied = until;
}

static void end_line(trn_rewriter *writer)
{
    trn_text_append(&writer->out, writer->crlf ? "\r\n" : "\n", writer->crlf ? 2 : 1);
}

void trn_rewriter_add(trn_rewriter *writer, const char *lines, size_t length)
{
    const trn_text *out = &writer->out;
    const bool at_start = out->length == 0 || strcmp(out->characters, TRN_UTF8_MARK) == 0;
    if (!at_start && !strchr("\r\n", out->characters[out->length - 1]))
        end_line(writer);
    for (const char *end = lines + length; lines < end;) {
        const size_t count = strcspn(lines, "\n");
        trn_text_append(&writer->out, lines, count);
        end_line(writer);
        lines += count + 1;
    }
}

void trn_rewriter_add_setting(trn_rewriter *writer, const terrain_setting *setting,
                              const void *field)
{
    char value[TRN_LARGEST_SETTING] = "";
    trn_value_format(setting, field, value, sizeof value, NULL);
    trn_rewriter_add(writer, "", 0);
    trn_text_format(&writer->out, "%s = ", setting->name);
    trn_ini_write_value(&writer->out, value, setting->type == TERRAIN_SETTING_TEXT);
    end_line(writer);
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

/* Where the value, or else all of a header, lies in an entry's line. */
typedef struct span {
    const char *start, *end;
} span;

static span value_of(const trn_ini_entry *entry, bool is_text)
{
    const char *start = entry->start + strcspn(entry->start, entry->key ? "=:" : "]") + 1;
    start += entry->key ? strspn(start, " \t") : 0;
    const char *end = start, *stop = start + strcspn(start, "\r\n");
    if (*start == '"' || *start == '\'') {
        for (end++; end < stop && (*end != *start || end[1] == *start);)
            end += 1 + (*end == *start);
        return (span){start, end + (end < stop)};
    }
    while (end < stop && !(strchr(";#", *end) && (!is_text || is_blank(end[-1]))))
        end++;
    while (end > start && is_blank(end[-1]))
        end--;
    return (span){start, end};
}

void trn_rewriter_drop(trn_rewriter *writer, const trn_ini_entry *entry, bool as_comment)
{
    trn_rewriter_keep(writer, entry->start);
    if (as_comment) {
        trn_text_append(&writer->out, "; ", 2);
        return;
    }
    const char *rest = value_of(entry, false).end;
    rest += strspn(rest, " \t");
    writer->copied = *rest == ';' || *rest == '#' ? rest : entry->end;
}

void trn_rewriter_replace(trn_rewriter *writer, const trn_ini_entry *entry, const char *value,
                          bool is_text)
{
    const span old = value_of(entry, is_text);
    trn_rewriter_keep(writer, old.start);
    trn_ini_write_value(&writer->out, value, is_text);
    if (*old.end == ';' || *old.end == '#')
        trn_text_append(&writer->out, " ", 1);
    writer->copied = old.end;
}

bool trn_same_value(const terrain_setting *setting, const void *a, const void *b)
{
    return setting->type == TERRAIN_SETTING_TEXT ? strcmp(a, b) == 0
                                                 : memcmp(a, b, setting->size) == 0;
}

void trn_rewriter_update(trn_rewriter *writer, const trn_ini_entry *entry,
                         const terrain_setting *setting, const void *field)
{
    union {
        double aligned;
        char text[TRN_LARGEST_SETTING];
    } value;
    const bool is_text = setting->type == TERRAIN_SETTING_TEXT;
    const char *written = is_text ? entry->value : trn_ini_without_comment(entry->value);
    if (trn_value_parse(setting, written, &value, NULL) == TERRAIN_OK &&
        trn_same_value(setting, &value, field))
        return;
    trn_value_format(setting, field, value.text, sizeof value.text, NULL);
    trn_rewriter_replace(writer, entry, value.text, is_text);
}
