#include "gpu/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drivers disagree on #line's second number, so the file's index rides in the line number. */
enum {
    LINES_PER_FILE = 10000,
    MAX_FILES = 128
};

typedef struct expansion {
    const trn_source *overrides;
    trn_text *text;
    terrain_error *error;
    bool included[MAX_FILES];
} expansion;

static int find(const trn_source *sources, const char *name, size_t length)
{
    for (int i = 0; sources && sources[i].name && i < MAX_FILES; i++)
        if (trn_word_equals(name, length, sources[i].name))
            return i;
    return -1;
}

static terrain_result expand(expansion *state, const char *name, size_t name_length)
{
    static const char directive[] = "#include \"";
    const int file = find(trn_sources, name, name_length);
    if (file < 0)
        return TRN_FAIL(state->error, TERRAIN_ERROR_SHADER, "no shader file is named \"%.*s\"",
                        (int)name_length, name);
    if (state->included[file])
        return TERRAIN_OK;
    state->included[file] = true;

    const int override = find(state->overrides, name, name_length);
    const char *line = override < 0 ? trn_sources[file].text : state->overrides[override].text;
    int number = (file + 1) * LINES_PER_FILE + 1;
    trn_text_format(state->text, "#line %d\n", number);
    for (; *line; number++) {
        const size_t length = strcspn(line, "\n");
        if (strncmp(line, directive, sizeof directive - 1) == 0) {
            const char *included = line + sizeof directive - 1;
            TRN_TRY(expand(state, included, strcspn(included, "\"\n")));
            trn_text_format(state->text, "#line %d", number + 1);
        } else {
            trn_text_append(state->text, line, length);
        }
        trn_text_append(state->text, "\n", 1);
        line += length + (line[length] == '\n');
    }
    return TERRAIN_OK;
}

terrain_result trn_source_expand(const char *name, const trn_source *overrides, trn_text *text,
                                 terrain_error *error)
{
    expansion state = {.overrides = overrides, .text = text, .error = error};
    TRN_TRY(expand(&state, name, strlen(name)));
    if (text->failed)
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
