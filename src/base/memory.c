#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

terrain_result trn_allocator_check(const terrain_allocator *allocator, terrain_error *error)
{
    if (!allocator->allocate != !allocator->release)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "allocator: set both allocate and release, or neither");
    return TERRAIN_OK;
}

static void *allocate_zeroed(const terrain_allocator *allocator, size_t bytes)
{
    if (!allocator->allocate)
        return calloc(1, bytes);
    void *memory = allocator->allocate(bytes, allocator->user);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *trn_allocate(const terrain_allocator *allocator, size_t count, size_t size,
                   terrain_error *error)
{
    const bool overflows = size != 0 && count > SIZE_MAX / size;
    const size_t bytes = count * size;
    void *memory = overflows ? NULL : allocate_zeroed(allocator, bytes ? bytes : 1);
    if (!memory)
        trn_error_set(error, TERRAIN_ERROR_MEMORY, "out of memory for %zu x %zu bytes", count,
                      size);
    return memory;
}

void trn_free(const terrain_allocator *allocator, void *memory)
{
    if (!memory)
        return;
    if (allocator->release)
        allocator->release(memory, allocator->user);
    else
        free(memory);
}

void *trn_shared_create(const terrain_allocator *allocator, size_t size,
                        void (*dispose)(void *object), terrain_error *error)
{
    trn_shared *shared = trn_allocate(allocator, 1, size, error);
    if (!shared)
        return NULL;
    atomic_init(&shared->references, 1);
    shared->allocator = *allocator;
    shared->dispose = dispose;
    return shared;
}

void *trn_shared_retain(void *object)
{
    trn_shared *shared = object;
    if (shared)
        atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return object;
}

void trn_shared_release(void *object)
{
    trn_shared *shared = object;
    if (!shared || atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) != 1)
        return;
    if (shared->dispose)
        shared->dispose(object);
    trn_free(&shared->allocator, object);
}
