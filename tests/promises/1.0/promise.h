/* What the promises of release 1.0 share. They take nothing from the other tests. */
#ifndef PROMISE_H
#define PROMISE_H

#include <terrain/terrain.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

extern terrain_error error;
extern const char *scratch_file; /* a path that may be written */

_Noreturn void broken(const char *file, int line, const char *promise);

#define CHECK(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == TERRAIN_OK)
#define NEAR(value, expected, tolerance) CHECK(fabs((double)(value) - (expected)) <= (tolerance))
#define FAILS(call, expected)                                                                      \
    CHECK((call) == (expected) && error.code == (expected) && error.message[0])

/* Level grassland at this height, in one biome. */
#define PLAIN_HEIGHT 10
terrain_world_config plain_config(void);
terrain_world *plain_world(void);

/* `*live` counts the blocks that are in use. */
terrain_allocator counting_allocator(int *live);
terrain_logger counting_logger(int *lines);

void promise_constants(void);
void promise_settings(void);
void promise_worlds(void);
void promise_files(void);
void promise_physics(void);
void promise_drawing(void);
void promise_shaders(void);

#endif
