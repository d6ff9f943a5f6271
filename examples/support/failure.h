/* Errors of the programs' own, in the library's form. */
#ifndef EXAMPLES_SUPPORT_FAILURE_H
#define EXAMPLES_SUPPORT_FAILURE_H

#include <terrain/common.h>

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const terrain_result tried = (call);                                                       \
        if (tried != TERRAIN_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

/* Fills `error`, which may be NULL, as printf would. Its value is `code`. */
#define FAILURE(error, code, ...) (failure_describe(error, code, __VA_ARGS__), (code))

#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void failure_describe(terrain_error *error, terrain_result code, const char *format, ...);

#endif
