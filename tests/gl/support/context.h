/* A windowless context for each test. Any GL error fails the test. */
#ifndef TESTS_GL_SUPPORT_CONTEXT_H
#define TESTS_GL_SUPPORT_CONTEXT_H

#include "support/testing.h"

#include <GLES3/gl32.h>

typedef enum context_kind {
    CONTEXT_ES,     /* OpenGL ES 3.1 or later */
    CONTEXT_DESKTOP /* OpenGL 4.3 core or later */
} context_kind;

/* Destroys the current context, with every object in it, and makes a new one current. */
void context_replace(context_kind kind);

bool context_is_desktop(void);

terrain_gl_function context_loader(const char *name);

/* A program of one compute shader. `body` has no #version line. */
GLuint context_compute_program(const char *body);

/* How many errors KHR_debug has reported in this test. They then no longer fail it. */
int context_take_errors(void);

typedef struct gl_case {
    const char *name;
    void (*body)(void);
    bool passed;
} gl_case;

void gl_case_run(void **state);
int gl_case_finish(void **state);

/* An entry in cmocka's list, for a `void function(void)`. It runs in a new ES context. If it fails,
 * the last two pictures that it read are saved in the current folder. */
#define gl_test(function)                                                                          \
    ((struct CMUnitTest){#function, gl_case_run, NULL, gl_case_finish,                             \
                         &(gl_case){#function, function, false}})

/* Runs the tests whose names match $TERRAIN_TEST_FILTER, which may hold * and ?; or else all. */
#define run_gl_tests(tests)                                                                        \
    (cmocka_set_test_filter(getenv("TERRAIN_TEST_FILTER")),                                        \
     cmocka_run_group_tests(tests, NULL, context_shut_down))

int context_shut_down(void **state);

#endif
