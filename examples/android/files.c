#include "files.h"

#include <inttypes.h>
#include <stdio.h>

bool files_write(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool whole = fwrite(data, 1, size, file) == size;
    if (fclose(file) == 0 && whole)
        return true;
    remove(path);
    return false;
}

static void name_program(char path[FILES_PATH_SIZE], const char *folder, uint64_t key)
{
    snprintf(path, FILES_PATH_SIZE, "%s/%016" PRIx64 ".program", folder, key);
}

/* The renderer notices an entry that is damaged or cut short, so this need not. */
static size_t load_program(uint64_t key, void *data, size_t capacity, void *folder)
{
    char path[FILES_PATH_SIZE];
    name_program(path, folder, key);
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    const long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    size_t size = end > 0 ? (size_t)end : 0;
    if (size > 0 && size <= capacity)
        size = fseek(file, 0, SEEK_SET) == 0 ? fread(data, 1, size, file) : 0;
    fclose(file);
    return size;
}

static void store_program(uint64_t key, const void *data, size_t size, void *folder)
{
    char path[FILES_PATH_SIZE];
    name_program(path, folder, key);
    files_write(path, data, size);
}

terrain_program_cache files_program_cache(char *folder)
{
    return (terrain_program_cache){.load = load_program, .store = store_program, .user = folder};
}
