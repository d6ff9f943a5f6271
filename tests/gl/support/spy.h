/* A loader that counts what the library asks of OpenGL, and can make it fail. */
#ifndef TESTS_GL_SUPPORT_SPY_H
#define TESTS_GL_SUPPORT_SPY_H

#include "gl/support/context.h"

typedef struct gl_spy {
    const char *version;    /* reported in place of the context's, unless NULL */
    const char *renderer;   /* likewise */
    const char *missing;    /* a function that is not found, unless NULL */
    bool compiles_for_ever; /* no program is ever reported complete */

    /* Buffers' and textures' storage, and links. The one numbered `fail_at` (from 1) fails. */
    size_t allocations, fail_at;

    long objects; /* made and not deleted */
    size_t calls; /* of all the functions that are watched, which include every deletion */
    size_t links, draws, dispatches;
    size_t empty_dispatches, staged_bytes, buffer_writes; /* see src/gpu/lazy.h */
    size_t sowings;                                       /* dispatches that place blades */
    size_t first_dispatches;                              /* of a program that has had none */
    bool dispatched[1024];                                /* by its name */
    size_t waits;                                         /* calls that can wait for the GPU */
    size_t intrusions; /* calls that touch the game's framebuffer, error queue or debug callback */
} gl_spy;

extern gl_spy spy;

/* Zeroes `spy`, and returns the loader. */
terrain_gl_loader spy_start(void);

/* A row in a loader's table: gl<name> is replaced by wrap_<name>. */
typedef struct gl_wrapper {
    const char *name;
    terrain_gl_function function;
} gl_wrapper;

#define GL_WRAPPER(name) {"gl" #name, (terrain_gl_function)wrap_##name},

/* The wrapper called `name`, or else the context's own function. */
terrain_gl_function find_wrapper(const gl_wrapper *wrappers, size_t count, const char *name);

#endif
