#include "io/heightmap/stb.h"

#include "base/memory.h"

#include <string.h>

typedef struct decoding {
    trn_input *input;
    uint64_t offset;
    const terrain_allocator *allocator;
    uint64_t budget;
    bool out_of_memory;
} decoding;

/* stb_image passes its memory hooks no context, so this stands in for that argument. Each thread
 * has its own, and each call leaves it as it was: an allocator may itself decode a PNG. */
static _Thread_local decoding *current;

static void *allocate(size_t size)
{
    if (size > current->budget)
        return NULL;
    void *memory = trn_allocate(current->allocator, size, 1, NULL);
    current->out_of_memory |= !memory;
    return memory;
}

static void *reallocate(void *old, size_t old_size, size_t size)
{
    void *memory = allocate(size);
    if (memory && old) {
        memcpy(memory, old, old_size < size ? old_size : size);
        trn_free(current->allocator, old);
    }
    return memory;
}

#define STBI_MALLOC(size) allocate(size)
#define STBI_REALLOC_SIZED(old, old_size, size) reallocate(old, old_size, size)
#define STBI_FREE(memory) trn_free(current->allocator, memory)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

static int read_bytes(void *user, char *bytes, int size)
{
    decoding *state = user;
    const uint64_t left = state->input->size - state->offset;
    const size_t count = (uint64_t)size < left ? (size_t)size : (size_t)left;
    if (size < 0 || trn_input_read(state->input, state->offset, bytes, count, NULL) != TERRAIN_OK)
        return 0;
    state->offset += count;
    return (int)count;
}

static void skip_bytes(void *user, int count)
{
    decoding *state = user;
    const uint64_t left = state->input->size - state->offset;
    state->offset += (uint64_t)count < left ? (uint64_t)count : left;
}

static int at_end(void *user)
{
    const decoding *state = user;
    return state->offset == state->input->size;
}

terrain_result trn_stb_decode(trn_input *input, const terrain_allocator *allocator, uint64_t budget,
                              trn_image *image, terrain_error *error)
{
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    decoding state = {.input = input, .allocator = allocator, .budget = budget};
    int stored_channels;
    decoding *const outer = current;
    current = &state;
    if (image->deep)
        image->pixels = stbi_load_16_from_callbacks(
            &callbacks, &state, &image->columns, &image->rows, &stored_channels, image->channels);
    else
        image->pixels = stbi_load_from_callbacks(&callbacks, &state, &image->columns, &image->rows,
                                                 &stored_channels, image->channels);
    current = outer;
    if (image->pixels)
        return TERRAIN_OK;
    if (state.out_of_memory)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "out of memory for its pixels");
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "its PNG data is damaged, or over 1 GB unpacked");
}
