/* The file system. Paths are UTF-8 everywhere. Errors leave it to the caller to name the file. */
#ifndef TRN_IO_DISK_H
#define TRN_IO_DISK_H

#include "base/error.h"

#include <stdio.h>

enum {
    TRN_PATH_SIZE = 4096
};

/* Bytes to read, in a file or in memory. */
typedef struct trn_input {
    FILE *file;
    const unsigned char *data;
    uint64_t size, position;
} trn_input;

/* Opens `path` if `data` is NULL. Refuses an empty input, and all but regular files. */
terrain_result trn_input_open(const char *path, const void *data, size_t size, trn_input *input,
                              terrain_error *error);
void trn_input_close(trn_input *input);

/* Reads exactly `count` bytes from `offset`. */
terrain_result trn_input_read(trn_input *input, uint64_t offset, void *bytes, size_t count,
                              terrain_error *error);

/* Writes a file beside `path`, flushes it to the disk, and renames it over `path`. */
terrain_result trn_disk_replace(const char *path, const void *bytes, size_t count,
                                terrain_error *error);

/* Makes `path` absolute, resolving links in its folder but keeping the file's own name. */
terrain_result trn_disk_resolve(const char *path, char resolved[TRN_PATH_SIZE],
                                terrain_error *error);

#endif
