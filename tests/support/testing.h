/* What every test includes: cmocka, the library, and a few helpers. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <terrain/terrain.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Declares a cmocka test that needs no state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka leaves a failed test by longjmp; abort() tells the static analyser that much. */
#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort())

/* `call` may use `error`, a terrain_error that these two declare. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        terrain_error error = {0};                                                                 \
        if ((call) != TERRAIN_OK)                                                                  \
            FAIL("%s failed: %s", #call, error.message);                                           \
    } while (0)

#define assert_fails(call, expected_code, expected_words)                                          \
    do {                                                                                           \
        terrain_error error = {0};                                                                 \
        const terrain_result returned = (call);                                                    \
        if (returned != (expected_code) || error.code != returned ||                               \
            !strstr(error.message, expected_words))                                                \
            FAIL("%s gave %d \"%s\", not %d \"%s\"", #call, returned, error.message,               \
                 expected_code, expected_words);                                                   \
    } while (0)

/* Both fail for NaN. */
#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double found = (value), wanted = (expected);                                         \
        if (!(fabs(found - wanted) <= (tolerance)))                                                \
            FAIL("%s is %.9g, not %.9g within %g", #value, found, wanted, (double)(tolerance));    \
    } while (0)

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double found = (value);                                                              \
        if (!(found >= (low) && found <= (high)))                                                  \
            FAIL("%s is %.9g, not from %g to %g", #value, found, (double)(low), (double)(high));   \
    } while (0)

/* A preset, changed by `settings`: any number of "key=value;". */
terrain_world_config test_config(const char *preset, const char *settings);
terrain_world *test_world(const char *preset, const char *settings);

terrain_edit test_disc(terrain_edit_kind kind, double x, double z, float radius, float height);

/* Calls `set` for each "key=value;" in `settings`. */
void test_each_setting(const char *settings, void *config,
                       terrain_result (*set)(void *config, const char *key, const char *value,
                                             terrain_error *error));

/* A repeatable random number from `low` up to `high`. */
double test_random(uint32_t *seed, double low, double high);

/* Counts allocations, and fails the one numbered `fail_at` (from 1; 0 for none). */
typedef struct test_heap {
    size_t calls, live, fail_at;
    size_t bytes; /* that were ever asked for */
} test_heap;

terrain_allocator test_allocator(test_heap *heap);
terrain_world *test_world_on(test_heap *heap, const char *preset, const char *settings);

#endif
