/* Descriptors and pread, not stdio: threads can share them, and 32-bit Android has no 64-bit fseeko
 * below API 24. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "io/system.h"

#ifndef _WIN32
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(TRN_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

trn_entry trn_system_describe(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (trn_entry){.kind = TRN_ENTRY_ABSENT};
    return (trn_entry){
        .kind = S_ISREG(status.st_mode)   ? TRN_ENTRY_FILE
                : S_ISDIR(status.st_mode) ? TRN_ENTRY_FOLDER
                                          : TRN_ENTRY_OTHER,
        .size = (uint64_t)status.st_size,
        /* The superuser has access to everything, but a file that nobody may write is meant so. */
        .read_only = !(status.st_mode & 0222) || access(path, W_OK) != 0,
    };
}

/* Without O_NONBLOCK, opening a pipe would wait for a writer. */
int trn_system_open(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

int trn_system_create(const char *path, const char *model)
{
    struct stat status;
    const bool modelled = stat(model, &status) == 0;
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, modelled ? 0600 : 0666);
    if (file >= 0 && modelled)
        fchmod(file, status.st_mode & 0777);
    return file;
}

int trn_system_create_scratch(void)
{
    const char *folder = getenv("TMPDIR");
    char path[TRN_PATH_SIZE];
    snprintf(path, sizeof path, "%s/terrain-XXXXXX", folder && *folder ? folder : "/tmp");
    const int file = mkstemp(path);
    if (file >= 0) {
        unlink(path);
        fcntl(file, F_SETFD, FD_CLOEXEC);
    }
    return file;
}

bool trn_system_close(int file)
{
    return close(file) == 0;
}

int64_t trn_system_read(int file, uint64_t offset, void *bytes, size_t count)
{
    return pread(file, bytes, count, (off_t)offset);
}

int64_t trn_system_write(int file, const void *bytes, size_t count)
{
    return write(file, bytes, count);
}

bool trn_system_flush(int file)
{
    return fsync(file) == 0;
}

bool trn_system_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void trn_system_delete(const char *path)
{
    unlink(path);
}

long trn_system_process(void)
{
    return (long)getpid();
}

bool trn_system_absolute(const char *path, char absolute[TRN_PATH_SIZE])
{
    return realpath(path, absolute) != NULL;
}

bool trn_system_read_link(const char *path, char target[TRN_PATH_SIZE])
{
    const ssize_t length = readlink(path, target, TRN_PATH_SIZE - 1);
    if (length > 0)
        target[length] = '\0';
    return length > 0;
}

bool trn_system_list(const char *folder, bool (*visit)(const char *name, void *user), void *user)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    for (const struct dirent *entry; (entry = readdir(entries)) && visit(entry->d_name, user);)
        continue;
    closedir(entries);
    return true;
}
#endif
