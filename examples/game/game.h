/* The game's rules. They need no OpenGL. */
#ifndef EXAMPLES_GAME_GAME_H
#define EXAMPLES_GAME_GAME_H

#include "camera.h"
#include "physics.h"

#define GAME_STEP (1.0 / 120)
#define FOREST_RADIUS 400.0   /* trees are listed this far around the ball, */
#define REPLANT_DISTANCE 20.0 /* and again when it has rolled this far */

enum {
    MAX_TREES = 2048
};

/* Bits, in the order of GAME_KEY_LETTERS. */
#define GAME_KEY_LETTERS "WSADBF"
enum {
    KEY_FORWARD = 1,
    KEY_BACK = 2,
    KEY_LEFT = 4,
    KEY_RIGHT = 8,
    KEY_BLAST = 16,
    KEY_FLOAT = 32
};

typedef struct game {
    terrain_world *world; /* the caller's */
    physics physics;
    double time, yaw;
    unsigned keys; /* during the last step */

    terrain_placement trees[MAX_TREES]; /* the game's own, in a world without objects */
    size_t tree_count;
    double planted_at[2];
    uint64_t planted_revision;

    double rolled, deepest; /* metres; the second is how far the ball has sunk into the ground */
    unsigned craters, floats;
} game;

/* `self` starts zeroed, and must be closed even if this fails. The ball starts at x and z of
 * `place`; for NULL, in a meadow. */
terrain_result game_open(game *self, terrain_world *world, const double *place,
                         terrain_error *error);
void game_close(game *self);

/* Advances by GAME_STEP. */
terrain_result game_step(game *self, unsigned keys, terrain_error *error);

/* The furthest that the water has carried any ball, in metres. */
double game_drift(const game *self);

/* Behind the ball, and never inside a hill or a trunk. */
camera game_camera(const game *self);

#endif
