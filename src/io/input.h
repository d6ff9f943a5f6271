/* Bytes to read: from a file, from memory, or through a game's reader. Errors leave it to the
 * caller to name the file. */
#ifndef TRN_IO_INPUT_H
#define TRN_IO_INPUT_H

#include <terrain/loading.h>

#include "base/error.h"

/* In bytes, of a file that is held in memory: more than the largest heightmap takes as floats. */
#define TRN_LARGEST_CONTENT (UINT64_C(3) << 29)

typedef struct trn_bytes {
    void *data;
    size_t size;
} trn_bytes;

typedef struct trn_input trn_input;

/* A zeroed input is closed. */
struct trn_input {
    uint64_t size;
    terrain_result (*fetch)(const trn_input *input, uint64_t offset, void *bytes, size_t count,
                            terrain_error *error);

    const char *path; /* borrowed */
    int file;
    const unsigned char *data;
    terrain_reader reader;
    const terrain_allocator *owner; /* of `data`, if closing frees that */
};

/* Takes `data` unless it is NULL, and else opens `path`: through `reader`, if that has a function.
 * Refuses an empty input, and all but regular files. */
terrain_result trn_input_open(const char *path, const void *data, size_t size,
                              const terrain_reader *reader, trn_input *input, terrain_error *error);

/* An input that owns a descriptor, and one that owns memory from `allocator`. */
trn_input trn_input_of_file(int file, uint64_t size);
trn_input trn_input_of_memory(const terrain_allocator *allocator, void *data, size_t size);

void trn_input_close(trn_input *input);

/* Fetches all of a reader's file at once, since decoders read in small pieces and a reader may
 * have to open the file for each. Other inputs stay as they are. */
terrain_result trn_input_gather(trn_input *input, const terrain_allocator *allocator,
                                terrain_error *error);

/* Reads exactly `count` bytes from `offset`, on any thread. */
static inline terrain_result trn_input_read(const trn_input *input, uint64_t offset, void *bytes,
                                            size_t count, terrain_error *error)
{
    if (offset > input->size || count > input->size - offset)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "it is truncated: it ends after %llu bytes",
                        (unsigned long long)input->size);
    return input->fetch(input, offset, bytes, count, error);
}

/* Reads as many of those bytes as there are, and returns their number; 0 after a failure. */
static inline size_t trn_input_peek(const trn_input *input, uint64_t offset, void *bytes,
                                    size_t count)
{
    const uint64_t left = offset < input->size ? input->size - offset : 0;
    count = count < left ? count : (size_t)left;
    return count && input->fetch(input, offset, bytes, count, NULL) == TERRAIN_OK ? count : 0;
}

#endif
