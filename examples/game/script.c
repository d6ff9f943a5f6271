#include "script.h"

#include "failure.h"
#include "game.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

static bool parse_move(const char *line, script_move *move)
{
    static const char letters[] = GAME_KEY_LETTERS;
    char *next;
    *move = (script_move){.seconds = strtod(line, &next)};
    for (; *next; next++) {
        const char *letter = strchr(letters, *next);
        if (letter)
            move->keys |= 1u << (letter - letters);
        else if (!strchr("-" SPACES, *next))
            return false;
    }
    return move->seconds > 0 && move->seconds <= 3600;
}

static terrain_result read_moves(FILE *file, const char *path, script *loaded, terrain_error *error)
{
    char line[256];
    loaded->count = 0;
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "#")] = '\0';
        if (line[strspn(line, SPACES)] == '\0')
            continue;
        if (loaded->count == MAX_SCRIPT_MOVES)
            return FAILURE(error, TERRAIN_ERROR_LIMIT, "%s: more than %d moves", path,
                           MAX_SCRIPT_MOVES);
        if (!parse_move(line, &loaded->moves[loaded->count++]))
            return FAILURE(error, TERRAIN_ERROR_FORMAT,
                           "%s:%d: expected up to 3600 seconds, then keys from " GAME_KEY_LETTERS,
                           path, number);
    }
    return ferror(file) ? FAILURE(error, TERRAIN_ERROR_FILE, "%s: %s", path, strerror(errno))
                        : TERRAIN_OK;
}

terrain_result script_load(const char *path, script *loaded, terrain_error *error)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return FAILURE(error, TERRAIN_ERROR_FILE, "%s: %s", path, strerror(errno));
    const terrain_result result = read_moves(file, path, loaded, error);
    fclose(file);
    return result;
}
