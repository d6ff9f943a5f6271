/* What every part of libterrain shares: the version, errors, and the memory and log hooks.
 *
 * Conventions of the whole API:
 * - Units. Y is up. Lengths are metres, angles degrees, times seconds and colours linear RGB. A
 *   compass angle is 0 toward -Z and 90 toward +X. World positions are doubles.
 * - Errors. A call that can fail returns a terrain_result and takes a terrain_error last, which may
 *   be NULL. A failed call changes nothing, and a failed _create or _load gives NULL. A question
 *   that cannot fail, but may have no answer, returns false, NULL or NaN for that.
 * - Structs. One that has a _defaults function starts from it. Any other that you fill starts
 *   zeroed, with its fields set by name. Later releases append fields whose default, or zero, keeps
 *   the old behaviour, and append values to enums.
 * - Ownership. The library copies what it needs during a call. What a _create or _load call gives
 *   is the caller's until its _destroy, which accepts NULL. Any other pointer that a call gives is
 *   borrowed, for as long as that call says.
 * - Threads. Calls that take an object as const may run on any number of threads at once. A call
 *   that changes an object needs it alone.
 */
#ifndef TERRAIN_COMMON_H
#define TERRAIN_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TERRAIN_VERSION_MAJOR 1
#define TERRAIN_VERSION_MINOR 1
#define TERRAIN_VERSION_PATCH 0

/* These macros serve the headers, and are not part of the API. */
#ifdef __cplusplus
#define TERRAIN_LINKAGE extern "C"
#else
#define TERRAIN_LINKAGE
#endif

#if defined(_WIN32) && defined(TERRAIN_EXPORTS)
#define TERRAIN_API TERRAIN_LINKAGE __declspec(dllexport)
#elif defined(TERRAIN_EXPORTS)
#define TERRAIN_API TERRAIN_LINKAGE __attribute__((visibility("default")))
#else
#define TERRAIN_API TERRAIN_LINKAGE
#endif

typedef enum terrain_result {
    TERRAIN_OK,
    TERRAIN_ERROR_ARGUMENT,    /* a null pointer, or a value out of range */
    TERRAIN_ERROR_MEMORY,      /* the allocator or the GPU ran out */
    TERRAIN_ERROR_FILE,        /* a file could not be read or written */
    TERRAIN_ERROR_FORMAT,      /* a file's content is malformed */
    TERRAIN_ERROR_LIMIT,       /* the request is beyond a documented limit */
    TERRAIN_ERROR_UNSUPPORTED, /* the context, the format version or the world cannot do this */
    TERRAIN_ERROR_SHADER       /* a shader did not compile or link */
} terrain_result;

/* Written only when a call fails. */
typedef struct terrain_error {
    terrain_result code;
    char message[1024]; /* names the cause */
} terrain_error;

/* Memory hooks: set both or neither. `allocate` aligns as malloc does, or returns NULL. */
typedef struct terrain_allocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} terrain_allocator;

/* Receives remarks that are not errors, one line each. The library itself never prints. */
typedef struct terrain_logger {
    void (*write)(const char *message, void *user);
    void *user;
} terrain_logger;

/* The linked library's version, as "major.minor.patch". */
TERRAIN_API const char *terrain_version(void);

#endif
