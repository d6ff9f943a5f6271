/* Reporting failures and remarks to the caller. */
#ifndef TRN_BASE_ERROR_H
#define TRN_BASE_ERROR_H

#include <terrain/common.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define TRN_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define TRN_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define TRN_PRINTF(string, first)
#endif

/* Fills `error`, if there is one, and evaluates to `code`. */
#define TRN_FAIL(error, code, ...) (trn_error_set(error, code, __VA_ARGS__), code)

/* Returns from the calling function if `call` fails. */
#define TRN_TRY(call)                                                                              \
    do {                                                                                           \
        const terrain_result tried = (call);                                                       \
        if (tried != TERRAIN_OK)                                                                   \
            return tried;                                                                          \
    } while (0)

/* Returns from the calling function, naming it and `argument`, if that is NULL. */
#define TRN_REQUIRE(argument, error)                                                               \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #argument); \
    } while (0)

void trn_error_set(terrain_error *error, terrain_result code, const char *format, ...)
    TRN_PRINTF(3, 4);

/* Puts context, such as a file and line, in front of an error's message. */
void trn_error_prefix(terrain_error *error, const char *format, ...) TRN_PRINTF(2, 3);

void trn_log(const terrain_logger *logger, const char *format, ...) TRN_PRINTF(2, 3);

#endif
