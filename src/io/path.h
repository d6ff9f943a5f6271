/* Paths as text; nothing here touches the disk. */
#ifndef TRN_IO_PATH_H
#define TRN_IO_PATH_H

#include "base/error.h"

#ifdef _WIN32
#define TRN_BACKSLASH_SEPARATES true
#else
#define TRN_BACKSLASH_SEPARATES false
#endif

/* The part after the last separator. */
const char *trn_path_name(const char *path);

/* `ending` includes its dot. Ignores letter case. */
bool trn_path_ends_with(const char *path, const char *ending);

/* Rewrites `path`, which is relative to the folder of the file `base` unless it is absolute, to be
 * relative to whatever `base` is. Backslashes count as separators, as files from Windows have them.
 */
terrain_result trn_path_join(const char *base, char *path, size_t size, terrain_error *error);

/* The way from the folder of the file `base` to `target`. Both come from trn_disk_resolve. */
terrain_result trn_path_relative(const char *base, const char *target, char *path, size_t size,
                                 terrain_error *error);

#endif
