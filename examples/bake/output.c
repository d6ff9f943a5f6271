#define _XOPEN_SOURCE 700
#include "output.h"

#include "support/failure.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 /* in a chain, as Linux allows */
};

static terrain_result refuse(const output *out, const char *cause, terrain_error *error)
{
    return FAILURE(error, TERRAIN_ERROR_FILE, "%s: cannot write it: %s", out->name, cause);
}

/* The end of the chain need not exist yet. */
static bool follow_links(char path[FILENAME_MAX])
{
#ifdef _WIN32
    return path != NULL;
#else
    char link[FILENAME_MAX];
    ssize_t length;
    for (int links = 0; (length = readlink(path, link, sizeof link - 1)) > 0; links++) {
        const char *slash = link[0] == '/' ? NULL : strrchr(path, '/');
        const size_t folder = slash ? (size_t)(slash + 1 - path) : 0;
        if (links == MOST_LINKS || folder + (size_t)length >= FILENAME_MAX)
            return false;
        link[length] = '\0';
        memcpy(path + folder, link, (size_t)length + 1);
    }
    return true;
#endif
}

terrain_result output_open(output *out, const char *name, terrain_error *error)
{
    *out = (output){.name = name};
    snprintf(out->target, sizeof out->target, "%s", name);
    if (!follow_links(out->target))
        return refuse(out, "its links lead in a circle", error);
    struct stat old;
    const bool exists = stat(out->target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return refuse(out, "it is a folder, a device or a pipe", error);
    /* The superuser has access to everything, but a file that nobody may write is meant so. */
    if (exists && (!(old.st_mode & 0222) || access(out->target, W_OK) != 0))
        return refuse(out, "it is read-only", error);
    snprintf(out->partial, sizeof out->partial, "%s.%ld.part", out->target, (long)getpid());
    out->file = fopen(out->partial, "w+b");
    if (!out->file)
        return refuse(out, strerror(errno), error);
    if (exists)
        chmod(out->partial, old.st_mode & 0777);
    return TERRAIN_OK;
}

terrain_result output_close(output *out, terrain_result result, terrain_error *error)
{
    bool written = !ferror(out->file);
    written = fclose(out->file) == 0 && written;
#ifdef _WIN32
    if (result == TERRAIN_OK && written)
        remove(out->target);
#endif
    if (!written || (result == TERRAIN_OK && rename(out->partial, out->target) != 0))
        result = refuse(out, strerror(errno), error);
    if (result != TERRAIN_OK)
        remove(out->partial);
    return result;
}
