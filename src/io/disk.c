#include "io/disk.h"

#include "io/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LINKS = 40,     /* in a chain, as Linux allows */
    MOST_ATTEMPTS = 1000 /* at a temporary name that no other thread has taken */
};

terrain_result trn_disk_failure(const char *action, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot %s it: %s", action, strerror(errno));
}

terrain_result trn_disk_write(int file, const void *bytes, size_t count, terrain_error *error)
{
    for (size_t done = 0; done < count;) {
        const int64_t moved = trn_system_write(file, (const char *)bytes + done, count - done);
        if (moved < 0 && errno != EINTR)
            return trn_disk_failure("write", error);
        done += moved > 0 ? (size_t)moved : 0;
    }
    return TERRAIN_OK;
}

/* The end of a chain of links, which need not exist yet. */
static terrain_result follow_links(const char *path, char end[TRN_PATH_SIZE], terrain_error *error)
{
    char next[TRN_PATH_SIZE];
    snprintf(end, TRN_PATH_SIZE, "%s", path);
    for (int links = 0; trn_system_read_link(end, next); links++) {
        if (links == MOST_LINKS)
            return TRN_FAIL(error, TERRAIN_ERROR_FILE, "its links lead in a circle");
        TRN_TRY(trn_path_join(end, next, sizeof next, error));
        memcpy(end, next, sizeof next);
    }
    return TERRAIN_OK;
}

static terrain_result check_replaceable(const char *path, terrain_error *error)
{
    const trn_entry entry = trn_system_describe(path);
    if (entry.kind == TRN_ENTRY_FOLDER || entry.kind == TRN_ENTRY_OTHER)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot write it: it is a %s",
                        entry.kind == TRN_ENTRY_FOLDER ? "folder" : "device or pipe");
    if (entry.read_only)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot write it: it is read-only");
    return TERRAIN_OK;
}

terrain_result trn_disk_replace(const char *path,
                                terrain_result (*fill)(int file, void *user, terrain_error *error),
                                void *user, terrain_error *error)
{
    char target[TRN_PATH_SIZE], temporary[TRN_PATH_SIZE + 48];
    TRN_TRY(follow_links(path, target, error));
    TRN_TRY(check_replaceable(target, error));
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        snprintf(temporary, sizeof temporary, "%.*s.terrain-%ld-%d.tmp",
                 (int)(trn_path_name(target) - target), target, trn_system_process(), attempt);
        file = trn_system_create(temporary, target);
    }
    if (file < 0)
        return trn_disk_failure("write", error);

    terrain_result result = fill(file, user, error);
    if (result == TERRAIN_OK && !trn_system_flush(file))
        result = trn_disk_failure("write", error);
    if (!trn_system_close(file) && result == TERRAIN_OK)
        result = trn_disk_failure("write", error);
    if (result == TERRAIN_OK && !trn_system_rename(temporary, target))
        result = trn_disk_failure("replace", error);
    if (result != TERRAIN_OK)
        trn_system_delete(temporary);
    return result;
}

terrain_result trn_disk_resolve(const char *path, char resolved[TRN_PATH_SIZE],
                                terrain_error *error)
{
    const char *name = trn_path_name(path);
    char folder[TRN_PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= TRN_PATH_SIZE ||
        !trn_system_absolute(folder, resolved))
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot find its folder: %s", strerror(errno));
    const size_t length = strlen(resolved), room = TRN_PATH_SIZE - length;
    const char *slash = resolved[length - 1] == '/' ? "" : "/";
    if ((size_t)snprintf(resolved + length, room, "%s%s", slash, name) >= room)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "its path is longer than %d bytes",
                        TRN_PATH_SIZE - 1);
    return TERRAIN_OK;
}

bool trn_disk_same(const char *a, const char *b)
{
    char first[TRN_PATH_SIZE], second[TRN_PATH_SIZE];
    return trn_system_absolute(a, first) && trn_system_absolute(b, second) &&
           strcmp(first, second) == 0;
}
