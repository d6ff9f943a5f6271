/* The GL state of a game that leaves everything in the library's way. */
#ifndef TESTS_GL_SUPPORT_HOST_STATE_H
#define TESTS_GL_SUPPORT_HOST_STATE_H

#include "gl/support/context.h"

typedef struct host_state {
    size_t count;
    struct {
        GLenum name;
        GLuint index;
        double value;
    } entries[2048];
} host_state;

void host_state_make_hostile(void);

/* Undoes as much of that as clearing and reading a canvas need. */
void host_state_relent(void);

void host_state_record(host_state *state);

/* Fails, naming `call`, unless the context's state is still `before`. */
void host_state_check(const host_state *before, const char *call);

#endif
