/* What the app keeps on disk: compiled programs, and the self-check's reports. */
#ifndef EXAMPLES_ANDROID_FILES_H
#define EXAMPLES_ANDROID_FILES_H

#include <terrain/renderer.h>

enum {
    FILES_PATH_SIZE = 512
};

/* Keeps each program as a file in `folder`, which must outlive the cache. */
terrain_program_cache files_program_cache(char *folder);

/* Returns false, and leaves no file, if it cannot. */
bool files_write(const char *path, const void *data, size_t size);

#endif
