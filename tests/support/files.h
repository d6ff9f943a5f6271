/* Files for tests, in a scratch folder that is the working directory while a group of
 * tests runs. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "support/testing.h"

#include <terrain/file.h>

/* A group's setup and teardown. */
int test_enter_scratch(void **state);
int test_leave_scratch(void **state);

void test_write_file(const char *path, const void *bytes, size_t size);
void test_write_text(const char *path, const char *text);

/* The content, terminated, for free(). `size` may be NULL. */
char *test_read_file(const char *path, size_t *size);

/* Loads a world or heightmap file, changed by `settings`: any number of "key=value;". */
terrain_result test_try_load(const char *path, const char *settings, terrain_world **world,
                             terrain_error *error);
terrain_world *test_load(const char *path, const char *settings);

/* The same, and gathers what the load and the world write to the log. */
typedef struct test_log {
    char text[4096];
    int lines;
} test_log;

terrain_logger test_logger(test_log *log);
terrain_world *test_load_with(terrain_load_options options, const char *settings, test_log *log);

/* The height at a sample of the first layer's heightmap. */
double test_sample(const terrain_world *world, int column, int row);

#define assert_contains(text, words)                                                               \
    do {                                                                                           \
        if (!strstr(text, words))                                                                  \
            FAIL("\"%s\" is not in: %s", words, text);                                             \
    } while (0)

/* Fails unless the worlds have the same hash, and the same bits at many places. */
void test_assert_same_world(const terrain_world *a, const terrain_world *b);

#endif
