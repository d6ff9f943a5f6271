#include "io/tiles/members.h"

#include "base/memory.h"
#include "io/disk.h"
#include "io/path.h"
#include "io/recognize.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    DEEPEST_FOLDER = 2, /* ZOOM/X/Y.png */
    DEEPEST_ZOOM = 26,
    MOST_DIGITS = 8
};

bool trn_names_a_set(const char *file)
{
    const trn_entry_kind kind = trn_system_describe(file).kind;
    return kind == TRN_ENTRY_FOLDER ||
           (kind == TRN_ENTRY_ABSENT && strchr(trn_path_name(file), '*'));
}

/* A * stands for any text. After a mismatch, only the last * need take more. */
static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

/* The end of a whole number, or NULL. */
static const char *read_index(const char *text, int *index)
{
    const size_t sign = *text == '-', digits = strspn(text + sign, DIGITS);
    if (digits == 0 || digits > MOST_DIGITS)
        return NULL;
    *index = (int)strtol(text, NULL, 10);
    return text + sign + digits;
}

/* x3_y5 or X3Y5, or the same with y first, as World Machine, Gaea and Unreal write them. */
static bool read_name(const char *name, trn_member *member)
{
    for (const char *next = name; (next = strpbrk(next, "xXyY")) != NULL; next++) {
        const bool x_first = *next == 'x' || *next == 'X';
        const char *second = read_index(next + 1, x_first ? &member->x : &member->y);
        second = second ? second + strspn(second, "_-. ") : "";
        if (*second && strchr(x_first ? "yY" : "xX", *second) &&
            read_index(second + 1, x_first ? &member->y : &member->x))
            return true;
    }
    return false;
}

/* The last three parts of the path are numbers, and the name may go on after its own: 5@2x.png. */
static bool read_folders(const char *path, trn_member *member)
{
    int *const numbers[] = {&member->y, &member->x, &member->zoom};
    const char *part = trn_path_name(path);
    for (size_t i = 0; i < TRN_COUNT(numbers); i++) {
        const char *end = read_index(part, numbers[i]);
        if (!end || *numbers[i] < 0 || !*end || !strchr(i ? "/\\" : ".@", *end) ||
            (part == path && i < 2))
            return false;
        for (part -= part > path; part > path && !strchr("/\\", part[-1]);)
            part--;
    }
    return member->zoom <= DEEPEST_ZOOM && !((member->x | member->y) >> member->zoom);
}

typedef struct search {
    trn_members *members;
    const char *pattern; /* NULL takes every heightmap, and looks in numbered folders */
    char path[TRN_PATH_SIZE];
    int depth;
} search;

static void add(trn_members *members, const char *path)
{
    trn_member member = {0};
    member.indexed = read_folders(path, &member);
    if (!member.indexed) {
        member.zoom = -1;
        member.indexed = read_name(trn_path_name(path), &member);
    }
    trn_text_append(&members->paths, path, strlen(path) + 1);
    trn_text_append(&members->storage, (const char *)&member, sizeof member);
}

static bool visit(const char *name, void *user)
{
    search *state = user;
    const size_t length = strlen(state->path), room = sizeof state->path - length;
    if (name[0] != '.' && (size_t)snprintf(state->path + length, room, "/%s", name) < room) {
        const trn_entry_kind kind = trn_system_describe(state->path).kind;
        if (kind == TRN_ENTRY_FILE && (state->pattern ? matches(state->pattern, name)
                                                      : trn_has_heightmap_ending(name) &&
                                                            !trn_path_ends_with(name, ".tiles"))) {
            add(state->members, state->path);
        } else if (kind == TRN_ENTRY_FOLDER && !state->pattern && state->depth < DEEPEST_FOLDER &&
                   !name[strspn(name, DIGITS)]) {
            state->depth++;
            trn_system_list(state->path, visit, state);
            state->depth--;
        }
    }
    state->path[length] = '\0';
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const trn_member *)a)->path, ((const trn_member *)b)->path);
}

/* Folders list their files in any order, and a set must be the same on every machine. */
static void keep_deepest_in_order(trn_members *members)
{
    trn_member *list = members->list = (void *)members->storage.characters;
    const size_t found = members->storage.length / sizeof *list;
    const char *path = members->paths.characters;
    int zoom = -1;
    for (size_t i = 0; i < found; i++, path += strlen(path) + 1) {
        list[i].path = path;
        zoom = list[i].zoom > zoom ? list[i].zoom : zoom;
    }
    for (size_t i = 0; i < found; i++)
        if (list[i].zoom == zoom)
            list[members->count++] = list[i];
    qsort(list, members->count, sizeof *list, compare_paths);
}

terrain_result trn_members_find(const terrain_allocator *allocator, const char *file,
                                trn_members *members, terrain_error *error)
{
    *members = (trn_members){.paths.allocator = allocator, .storage.allocator = allocator};
    search state = {.members = members};
    size_t length = strlen(file);
    if (trn_system_describe(file).kind != TRN_ENTRY_FOLDER) {
        state.pattern = trn_path_name(file);
        length = (size_t)(state.pattern - file);
    }
    length -= length > 1 && file[length - 1] == '/';
    snprintf(state.path, sizeof state.path, "%.*s", length ? (int)length : 1, length ? file : ".");
    if (!trn_system_list(state.path, visit, &state))
        return trn_disk_failure("list", error);
    if (members->paths.failed || members->storage.failed)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for the list of tiles");
    if (!members->storage.length)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE,
                        state.pattern ? "no file matches it"
                                      : "it is a folder with no heightmap in it");
    keep_deepest_in_order(members);
    return TERRAIN_OK;
}

void trn_members_free(trn_members *members)
{
    trn_text_free(&members->paths);
    trn_text_free(&members->storage);
}
