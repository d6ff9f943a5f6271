/* The C runtime's descriptors, which set errno, with paths widened from UTF-8. Only names that
 * Microsoft's own runtime has are used, and none of MinGW's POSIX additions. */
#define _CRT_SECURE_NO_WARNINGS

#include "io/system.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    LARGEST_TRANSFER = 1 << 30 /* counts are 32 bits */
};

static const wchar_t *widen(const char *path, wchar_t wide[TRN_PATH_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, TRN_PATH_SIZE) ? wide : L"";
}

static bool narrow(const wchar_t *wide, char path[TRN_PATH_SIZE])
{
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, TRN_PATH_SIZE, NULL, NULL))
        return false;
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    return true;
}

/* A handle to ask about, on what `path` leads to. Folders need the flag for backups. */
static HANDLE inspect(const char *path)
{
    wchar_t wide[TRN_PATH_SIZE];
    return CreateFileW(widen(path, wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

trn_entry trn_system_describe(const char *path)
{
    HANDLE handle = inspect(path);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return (trn_entry){.kind = TRN_ENTRY_ABSENT};
    }
    trn_entry entry = {.kind = TRN_ENTRY_OTHER};
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts)) {
        const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        entry.kind = is_folder ? TRN_ENTRY_FOLDER : TRN_ENTRY_FILE;
        entry.size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
        entry.read_only = (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
    }
    CloseHandle(handle);
    return entry;
}

static int open_wide(const wchar_t *path, int flags)
{
    return _wopen(path, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

int trn_system_open(const char *path)
{
    wchar_t wide[TRN_PATH_SIZE];
    return open_wide(widen(path, wide), _O_RDONLY);
}

/* Permissions come from the folder. */
int trn_system_create(const char *path, const char *model)
{
    (void)model;
    wchar_t wide[TRN_PATH_SIZE];
    return open_wide(widen(path, wide), _O_WRONLY | _O_CREAT | _O_EXCL);
}

int trn_system_create_scratch(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    errno = EACCES;
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"trn", 0, path))
        return -1;
    return open_wide(path, _O_RDWR | _O_TEMPORARY);
}

bool trn_system_close(int file)
{
    return _close(file) == 0;
}

int64_t trn_system_read(int file, uint64_t offset, void *bytes, size_t count)
{
    OVERLAPPED position = {0};
    position.Offset = (DWORD)offset;
    position.OffsetHigh = (DWORD)(offset >> 32);
    DWORD moved = 0;
    errno = EIO;
    return ReadFile((HANDLE)_get_osfhandle(file), bytes,
                    (DWORD)(count < LARGEST_TRANSFER ? count : LARGEST_TRANSFER), &moved, &position)
               ? (int64_t)moved
               : -1;
}

int64_t trn_system_write(int file, const void *bytes, size_t count)
{
    return _write(file, bytes, (unsigned)(count < LARGEST_TRANSFER ? count : LARGEST_TRANSFER));
}

bool trn_system_flush(int file)
{
    return _commit(file) == 0;
}

bool trn_system_rename(const char *from, const char *to)
{
    wchar_t wide_from[TRN_PATH_SIZE], wide_to[TRN_PATH_SIZE];
    errno = EACCES;
    return MoveFileExW(widen(from, wide_from), widen(to, wide_to),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

void trn_system_delete(const char *path)
{
    wchar_t wide[TRN_PATH_SIZE];
    _wremove(widen(path, wide));
}

long trn_system_process(void)
{
    return (long)GetCurrentProcessId();
}

bool trn_system_absolute(const char *path, char absolute[TRN_PATH_SIZE])
{
    wchar_t wide[TRN_PATH_SIZE], full[TRN_PATH_SIZE];
    return _wfullpath(full, widen(path, wide), TRN_PATH_SIZE) && narrow(full, absolute);
}

/* Gives the end of the whole chain of links. */
bool trn_system_read_link(const char *path, char target[TRN_PATH_SIZE])
{
    wchar_t wide[TRN_PATH_SIZE];
    const DWORD attributes = GetFileAttributesW(widen(path, wide));
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE handle = inspect(path);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(handle, wide, TRN_PATH_SIZE, 0);
    CloseHandle(handle);
    /* A file that a cloud service keeps is a reparse point too, and leads to itself. */
    return length && length < TRN_PATH_SIZE && narrow(wide, target) && strcmp(target, path) != 0;
}

bool trn_system_list(const char *folder, bool (*visit)(const char *name, void *user), void *user)
{
    char name[TRN_PATH_SIZE];
    wchar_t wide[TRN_PATH_SIZE];
    snprintf(name, sizeof name, "%s/*", folder);
    WIN32_FIND_DATAW entry;
    HANDLE entries = FindFirstFileW(widen(name, wide), &entry);
    errno = ENOENT;
    if (entries == INVALID_HANDLE_VALUE)
        return false;
    while ((!narrow(entry.cFileName, name) || visit(name, user)) && FindNextFileW(entries, &entry))
        continue;
    FindClose(entries);
    return true;
}
#endif
