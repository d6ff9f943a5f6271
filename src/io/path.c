#include "io/path.h"

#include "base/text.h"

#include <string.h>

#define SEPARATORS (TRN_BACKSLASH_SEPARATES ? "/\\:" : "/")

const char *trn_path_name(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, SEPARATORS));)
        path = separator + 1;
    return path;
}

bool trn_path_ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && trn_word_equals(path + length - wanted, wanted, ending);
}

static terrain_result check_length(size_t length, size_t size, terrain_error *error)
{
    if (length >= size)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "the path would be longer than %zu bytes",
                        size - 1);
    return TERRAIN_OK;
}

terrain_result trn_path_join(const char *base, char *path, size_t size, terrain_error *error)
{
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    if (!path[0] || path[0] == '/' || (path[1] == ':' && path[2] == '/'))
        return TERRAIN_OK;
    const size_t folder = (size_t)(trn_path_name(base) - base), length = strlen(path);
    TRN_TRY(check_length(folder + length, size, error));
    memmove(path + folder, path, length + 1);
    memcpy(path, base, folder);
    return TERRAIN_OK;
}

terrain_result trn_path_relative(const char *base, const char *target, char *path, size_t size,
                                 terrain_error *error)
{
    size_t shared = 0, climbs = 0;
    for (size_t i = 0; base[i] && base[i] == target[i]; i++)
        shared = base[i] == '/' ? i + 1 : shared;
    /* On another drive nothing is shared, and the path stays absolute. */
    for (const char *next = base + shared; shared && *next; next++)
        climbs += *next == '/';
    const size_t rest = strlen(target + shared);
    TRN_TRY(check_length(3 * climbs + rest, size, error));
    for (size_t i = 0; i < 3 * climbs; i++)
        path[i] = i % 3 == 2 ? '/' : '.';
    memcpy(path + 3 * climbs, target + shared, rest + 1);
    return TERRAIN_OK;
}
