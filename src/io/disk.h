/* Writing files so that nothing is lost. Errors leave it to the caller to name the file. */
#ifndef TRN_IO_DISK_H
#define TRN_IO_DISK_H

#include "base/error.h"
#include "io/system.h"

/* "cannot ACTION it", with errno's cause. */
terrain_result trn_disk_failure(const char *action, terrain_error *error);

terrain_result trn_disk_write(int file, const void *bytes, size_t count, terrain_error *error);

/* Has `fill` write a file beside `path`, flushes it to the disk, and renames it over `path`. A link
 * stays one and a file keeps its mode. A read-only file is refused. */
terrain_result trn_disk_replace(const char *path,
                                terrain_result (*fill)(int file, void *user, terrain_error *error),
                                void *user, terrain_error *error);

/* Makes `path` absolute, resolving links in its folder but keeping the file's own name. */
terrain_result trn_disk_resolve(const char *path, char resolved[TRN_PATH_SIZE],
                                terrain_error *error);

/* Whether two paths lead to one file, through any links. */
bool trn_disk_same(const char *a, const char *b);

#endif
