/* Input from a file, in place of the keyboard. demo.txt shows the form. */
#ifndef EXAMPLES_GAME_SCRIPT_H
#define EXAMPLES_GAME_SCRIPT_H

#include <terrain/common.h>

enum {
    MAX_SCRIPT_MOVES = 1024
};

typedef struct script_move {
    double seconds;
    unsigned keys; /* the KEY_ bits of game.h */
} script_move;

typedef struct script {
    script_move moves[MAX_SCRIPT_MOVES];
    size_t count;
} script;

terrain_result script_load(const char *path, script *loaded, terrain_error *error);

#endif
