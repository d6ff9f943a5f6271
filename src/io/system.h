/* The operating system's files, behind one set of calls for POSIX and Windows. Paths are UTF-8. A
 * call that fails leaves its cause in errno. */
#ifndef TRN_IO_SYSTEM_H
#define TRN_IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    TRN_PATH_SIZE = 4096
};

typedef enum trn_entry_kind {
    TRN_ENTRY_ABSENT,
    TRN_ENTRY_FILE,
    TRN_ENTRY_FOLDER,
    TRN_ENTRY_OTHER /* a device or a pipe */
} trn_entry_kind;

typedef struct trn_entry {
    trn_entry_kind kind;
    uint64_t size;
    bool read_only;
} trn_entry;

/* What `path` leads to, through any links. */
trn_entry trn_system_describe(const char *path);

/* These three give a descriptor, or -1. A new file must not exist yet, and gets the permissions of
 * `model` if that does. A scratch file has no name, and is gone once it is closed. */
int trn_system_open(const char *path);
int trn_system_create(const char *path, const char *model);
int trn_system_create_scratch(void);
bool trn_system_close(int file);

/* Both return how many bytes they moved, or -1. Any number of threads may read one file. */
int64_t trn_system_read(int file, uint64_t offset, void *bytes, size_t count);
int64_t trn_system_write(int file, const void *bytes, size_t count);

bool trn_system_flush(int file);
bool trn_system_rename(const char *from, const char *to);
void trn_system_delete(const char *path);
long trn_system_process(void);

/* With forward slashes. On POSIX it must exist, and has its links resolved. */
bool trn_system_absolute(const char *path, char absolute[TRN_PATH_SIZE]);

/* Where a symbolic link points, which may be relative to its folder. False for all else. */
bool trn_system_read_link(const char *path, char target[TRN_PATH_SIZE]);

/* Shows `visit` each name in a folder, in no order, until it returns false. */
bool trn_system_list(const char *folder, bool (*visit)(const char *name, void *user), void *user);

#endif
