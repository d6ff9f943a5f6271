#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include "io/disk.h"

#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>

static const wchar_t *widen(const char *path, wchar_t wide[TRN_PATH_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, TRN_PATH_SIZE) ? wide : L"";
}

static FILE *open_to_read(const char *path)
{
    wchar_t wide[TRN_PATH_SIZE];
    return _wfopen(widen(path, wide), L"rbN");
}

static FILE *create_new(const char *path, const char *original)
{
    (void)original;
    wchar_t wide[TRN_PATH_SIZE];
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    const int descriptor = _wopen(widen(path, wide), flags, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

static bool flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to)
{
    wchar_t wide_from[TRN_PATH_SIZE], wide_to[TRN_PATH_SIZE];
    errno = EACCES;
    return MoveFileExW(widen(from, wide_from), widen(to, wide_to),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void delete_file(const char *path)
{
    wchar_t wide[TRN_PATH_SIZE];
    _wremove(widen(path, wide));
}

static bool make_absolute(const char *path, char absolute[TRN_PATH_SIZE])
{
    wchar_t wide[TRN_PATH_SIZE], full[TRN_PATH_SIZE];
    if (!_wfullpath(full, widen(path, wide), TRN_PATH_SIZE) ||
        !WideCharToMultiByte(CP_UTF8, 0, full, -1, absolute, TRN_PATH_SIZE, NULL, NULL))
        return false;
    for (char *slash = absolute; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}
#else
#include <limits.h>
#include <unistd.h>

_Static_assert(TRN_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

/* Without O_NONBLOCK, opening a pipe would wait for a writer. */
static FILE *open_to_read(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "rb");
}

/* The new file gets the permissions of `original`, if there is one. */
static FILE *create_new(const char *path, const char *original)
{
    struct stat status;
    const bool replaces = stat(original, &status) == 0;
    if (replaces && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    if (replaces)
        fchmod(descriptor, status.st_mode & 0777);
    return fdopen(descriptor, "wb");
}

static bool flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static void delete_file(const char *path)
{
    unlink(path);
}

static bool make_absolute(const char *path, char absolute[TRN_PATH_SIZE])
{
    return realpath(path, absolute) != NULL;
}
#endif

static terrain_result fail_to(const char *action, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot %s it: %s", action, strerror(errno));
}

static terrain_result measure(trn_input *input, terrain_error *error)
{
    struct stat status;
    if (fstat(fileno(input->file), &status) != 0)
        return fail_to("read", error);
    if (!S_ISREG(status.st_mode))
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "it is a %s, not a file",
                        S_ISDIR(status.st_mode) ? "folder" : "device or pipe");
    input->size = (uint64_t)status.st_size;
    return TERRAIN_OK;
}

terrain_result trn_input_open(const char *path, const void *data, size_t size, trn_input *input,
                              terrain_error *error)
{
    *input = (trn_input){.data = data, .size = size};
    terrain_result result = TERRAIN_OK;
    if (!data) {
        input->file = open_to_read(path);
        result = input->file ? measure(input, error) : fail_to("open", error);
    }
    if (result == TERRAIN_OK && input->size == 0)
        result = TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is empty");
    if (result != TERRAIN_OK)
        trn_input_close(input);
    return result;
}

void trn_input_close(trn_input *input)
{
    if (input->file)
        fclose(input->file);
    input->file = NULL;
}

terrain_result trn_input_read(trn_input *input, uint64_t offset, void *bytes, size_t count,
                              terrain_error *error)
{
    if (offset > input->size || count > input->size - offset)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is truncated: it ends after %llu bytes",
                        (unsigned long long)input->size);
    if (input->data) {
        memcpy(bytes, input->data + offset, count);
        return TERRAIN_OK;
    }
    errno = EIO; /* stands if the file has shrunk */
    if ((offset != input->position && fseeko(input->file, (off_t)offset, SEEK_SET) != 0) ||
        fread(bytes, 1, count, input->file) != count)
        return fail_to("read", error);
    input->position = offset + count;
    return TERRAIN_OK;
}

terrain_result trn_disk_replace(const char *path, const void *bytes, size_t count,
                                terrain_error *error)
{
    char followed[TRN_PATH_SIZE], temporary[TRN_PATH_SIZE + 48];
    const char *target = make_absolute(path, followed) ? followed : path; /* a link stays one */
    FILE *file = NULL;
    errno = EEXIST;
    for (int attempt = 0; !file && errno == EEXIST && attempt < 1000; attempt++) {
        snprintf(temporary, sizeof temporary, "%.*s.terrain-%ld-%d.tmp",
                 (int)(trn_path_name(target) - target), target, (long)getpid(), attempt);
        file = create_new(temporary, target);
    }
    if (!file)
        return fail_to("write", error);

    terrain_result result = TERRAIN_OK;
    if (fwrite(bytes, 1, count, file) != count || !flush_to_disk(file))
        result = fail_to("write", error);
    if (fclose(file) != 0 && result == TERRAIN_OK)
        result = fail_to("write", error);
    if (result == TERRAIN_OK && !move_over(temporary, target))
        result = fail_to("replace", error);
    if (result != TERRAIN_OK)
        delete_file(temporary);
    return result;
}

terrain_result trn_disk_resolve(const char *path, char resolved[TRN_PATH_SIZE],
                                terrain_error *error)
{
    const char *name = trn_path_name(path);
    char folder[TRN_PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= TRN_PATH_SIZE ||
        !make_absolute(folder, resolved))
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "cannot find its folder: %s", strerror(errno));
    const size_t length = strlen(resolved), room = TRN_PATH_SIZE - length;
    const char *slash = resolved[length - 1] == '/' ? "" : "/";
    if ((size_t)snprintf(resolved + length, room, "%s%s", slash, name) >= room)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "its path is longer than %d bytes",
                        TRN_PATH_SIZE - 1);
    return TERRAIN_OK;
}
