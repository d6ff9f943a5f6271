#include "io/source.h"

#include "io/disk.h"

#include <string.h>

terrain_result trn_source_create(const terrain_allocator *allocator, const terrain_reader *reader,
                                 const terrain_heightmap_layer *settings, trn_source **source,
                                 terrain_error *error)
{
    const size_t copied = settings->data ? settings->data_size : 0;
    trn_source *made = *source = trn_shared_create(allocator, sizeof *made + copied, NULL, error);
    if (!made)
        return TERRAIN_ERROR_MEMORY;
    made->settings = *settings;
    if (settings->data)
        made->settings.data = memcpy(made->copy, settings->data, copied);
    else if (reader->read || trn_disk_resolve(settings->file, made->path, NULL) != TERRAIN_OK)
        made->path[0] = '\0'; /* opening it will say what is wrong */
    return TERRAIN_OK;
}

bool trn_source_is(const trn_source *source, const char *file, const void *data, size_t size)
{
    const terrain_heightmap_layer *known = &source->settings;
    if (strcmp(known->file, file) != 0)
        return false;
    if (!known->data || !data)
        return known->data == data;
    return known->data_size == size &&
           (known->data == data || memcmp(known->data, data, size) == 0);
}
