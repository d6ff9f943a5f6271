#include "gpu/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drivers disagree on #line's second number, so the file's index rides in the line number. */
enum {
    LINES_PER_FILE = 10000
};

static int find_file(const char *name, size_t length)
{
    for (int i = 0; trn_sources[i].name && i < TRN_MAX_SOURCES; i++)
        if (trn_word_equals(name, length, trn_sources[i].name))
            return i;
    return -1;
}

static trn_override find_override(const trn_override *overrides, const char *name)
{
    for (; overrides && overrides->name; overrides++)
        if (strcmp(overrides->name, name) == 0)
            return *overrides;
    return (trn_override){0};
}

static terrain_result expand(trn_expansion *state, int file, terrain_error *error)
{
    static const char directive[] = "#include \"";
    if (state->included[file])
        return TERRAIN_OK;
    state->included[file] = true;
    const trn_override override = find_override(state->overrides, trn_sources[file].name);
    if (override.prelude)
        TRN_TRY(trn_source_expand(state, override.prelude, error));

    const char *line = override.text ? override.text : trn_sources[file].text;
    int number = (file + 1) * LINES_PER_FILE + 1;
    trn_text_format(state->text, "#line %d\n", number);
    for (; *line; number++) {
        const size_t length = strcspn(line, "\n");
        const char *start = line + strspn(line, " \t");
        if (strncmp(start, directive, sizeof directive - 1) == 0) {
            const char *name = start + sizeof directive - 1;
            const size_t name_length = strcspn(name, "\"\n");
            const int included = find_file(name, name_length);
            if (included < 0)
                return TRN_FAIL(error, TERRAIN_ERROR_SHADER,
                                "%s:%d: no shader file is named \"%.*s\"", trn_sources[file].name,
                                number % LINES_PER_FILE, (int)name_length, name);
            TRN_TRY(expand(state, included, error));
            trn_text_format(state->text, "#line %d", number + 1);
        } else {
            trn_text_append(state->text, line, length);
        }
        trn_text_append(state->text, "\n", 1);
        line += length + (line[length] == '\n');
    }
    return TERRAIN_OK;
}

terrain_result trn_source_expand(trn_expansion *expansion, const char *name, terrain_error *error)
{
    const int file = find_file(name, strlen(name));
    if (file < 0)
        return TRN_FAIL(error, TERRAIN_ERROR_SHADER, "no shader file is named \"%s\"", name);
    TRN_TRY(expand(expansion, file, error));
    if (expansion->text->failed)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the text of %s", name);
    return TERRAIN_OK;
}

/* Drivers write a location as "0:LINE" or as "0(LINE)". */
void trn_source_explain(const char *log, char *explained, size_t size)
{
    long files = 0;
    while (trn_sources[files].name)
        files++;
    size_t length = 0;
    while (*log && length + 1 < size) {
        char *end = NULL;
        const bool located = log[0] == '0' && (log[1] == ':' || log[1] == '(');
        const long number = located ? strtol(log + 2, &end, 10) : 0;
        const long file = number / LINES_PER_FILE - 1;
        if (file < 0 || file >= files) {
            explained[length++] = *log++;
            continue;
        }
        snprintf(explained + length, size - length, "%s:%ld", trn_sources[file].name,
                 number % LINES_PER_FILE);
        length += strlen(explained + length);
        log = end + (log[1] == '(' && *end == ')');
    }
    explained[length] = '\0';
}
