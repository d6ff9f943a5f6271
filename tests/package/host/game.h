#ifndef TESTS_PACKAGE_HOST_GAME_H
#define TESTS_PACKAGE_HOST_GAME_H

#include <terrain/terrain.h>

enum {
    GAME_SIZE = 64 /* pixels along the framebuffer's side */
};

/* Draws a frame into the current context's own framebuffer and checks it. Returns the program's
 * exit status. */
int game_run(terrain_gl_loader loader);

#endif
