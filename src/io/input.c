#include "io/input.h"

#include "base/memory.h"
#include "io/disk.h"

#include <errno.h>
#include <string.h>

static terrain_result fetch_memory(const trn_input *input, uint64_t offset, void *bytes,
                                   size_t count, terrain_error *error)
{
    (void)error;
    memcpy(bytes, input->data + offset, count);
    return TERRAIN_OK;
}

static terrain_result fetch_file(const trn_input *input, uint64_t offset, void *bytes, size_t count,
                                 terrain_error *error)
{
    for (size_t done = 0; done < count;) {
        const int64_t moved =
            trn_system_read(input->file, offset + done, (char *)bytes + done, count - done);
        if (moved == 0)
            return TRN_FAIL(error, TERRAIN_ERROR_FILE, "it has shrunk since it was opened");
        if (moved < 0 && errno != EINTR)
            return trn_disk_failure("read", error);
        done += moved > 0 ? (size_t)moved : 0;
    }
    return TERRAIN_OK;
}

static terrain_result fetch_through_reader(const trn_input *input, uint64_t offset, void *bytes,
                                           size_t count, terrain_error *error)
{
    const int64_t size = input->reader.read(input->path, offset, bytes, count, input->reader.user);
    if (size < 0 || (uint64_t)size < offset + count)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "the game's reader cannot read it");
    return TERRAIN_OK;
}

trn_input trn_input_of_file(int file, uint64_t size)
{
    return (trn_input){.size = size, .fetch = fetch_file, .file = file};
}

trn_input trn_input_of_memory(const terrain_allocator *allocator, void *data, size_t size)
{
    return (trn_input){.size = size, .fetch = fetch_memory, .data = data, .owner = allocator};
}

static terrain_result open_file(const char *path, trn_input *input, terrain_error *error)
{
    const trn_entry entry = trn_system_describe(path);
    if (entry.kind == TRN_ENTRY_FOLDER || entry.kind == TRN_ENTRY_OTHER)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "it is a %s, not a file",
                        entry.kind == TRN_ENTRY_FOLDER ? "folder" : "device or pipe");
    const int file = entry.kind == TRN_ENTRY_FILE ? trn_system_open(path) : -1;
    if (file < 0)
        return trn_disk_failure("open", error);
    *input = trn_input_of_file(file, entry.size);
    return TERRAIN_OK;
}

static terrain_result open_through_reader(const char *path, const terrain_reader *reader,
                                          trn_input *input, terrain_error *error)
{
    char none;
    const int64_t size = reader->read(path, 0, &none, 0, reader->user);
    if (size < 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FILE, "the game's reader cannot open it");
    *input = (trn_input){
        .size = (uint64_t)size, .fetch = fetch_through_reader, .path = path, .reader = *reader};
    return TERRAIN_OK;
}

terrain_result trn_input_open(const char *path, const void *data, size_t size,
                              const terrain_reader *reader, trn_input *input, terrain_error *error)
{
    *input = (trn_input){0};
    if (data)
        *input = (trn_input){.size = size, .fetch = fetch_memory, .data = data};
    else if (reader && reader->read)
        TRN_TRY(open_through_reader(path, reader, input, error));
    else
        TRN_TRY(open_file(path, input, error));
    if (input->size)
        return TERRAIN_OK;
    trn_input_close(input);
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is empty");
}

void trn_input_close(trn_input *input)
{
    if (input->fetch == fetch_file)
        trn_system_close(input->file);
    if (input->owner)
        trn_free(input->owner, (void *)input->data);
    *input = (trn_input){0};
}

terrain_result trn_input_gather(trn_input *input, const terrain_allocator *allocator,
                                terrain_error *error)
{
    if (input->fetch != fetch_through_reader)
        return TERRAIN_OK;
    if (input->size > TRN_LARGEST_CONTENT)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "it is larger than the limit of 1.5 GB");
    const size_t size = (size_t)input->size;
    void *bytes = trn_allocate(allocator, size, 1, error);
    if (!bytes)
        return TERRAIN_ERROR_MEMORY;
    const terrain_result result = trn_input_read(input, 0, bytes, size, error);
    *input = trn_input_of_memory(allocator, bytes, size);
    return result;
}
