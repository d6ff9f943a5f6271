/* A context, a framebuffer, and a renderer that looks straight down at the plain. */
#ifndef STAGE_H
#define STAGE_H

#include "promise.h"

#include <GLES3/gl31.h>

enum {
    STAGE_SIZE = 32,
    STAGE_EYE_HEIGHT = 4
};

typedef struct stage {
    terrain_world *world;
    terrain_renderer_config config; /* small, and with no renderer made yet */
    terrain_renderer *renderer;
    terrain_view view; /* the ground lies at y = PLAIN_HEIGHT of the game's space too */
} stage;

typedef struct pixel {
    uint8_t red, green, blue, alpha;
} pixel;

stage stage_open(void);
void stage_close(stage *self);

void stage_settle(stage *self);

/* Settles, clears to 0, draws, and returns the middle of the picture. */
pixel stage_draw(stage *self, uint32_t layers);

#endif
