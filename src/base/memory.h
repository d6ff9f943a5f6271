/* Memory through the caller's hooks, and immutable objects shared between threads. */
#ifndef TRN_BASE_MEMORY_H
#define TRN_BASE_MEMORY_H

#include <terrain/common.h>

#include <stdatomic.h>

#define TRN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

terrain_result trn_allocator_check(const terrain_allocator *allocator, terrain_error *error);

/* Zeroed memory for `count` items, or NULL with TERRAIN_ERROR_MEMORY in `error`. */
void *trn_allocate(const terrain_allocator *allocator, size_t count, size_t size,
                   terrain_error *error);

/* Accepts NULL. `allocator` may lie inside `memory`. */
void trn_free(const terrain_allocator *allocator, void *memory);

/* The first member of a reference-counted object. */
typedef struct trn_shared {
    atomic_size_t references;
    terrain_allocator allocator;
    void (*dispose)(void *object); /* frees what the object owns; may be NULL */
} trn_shared;

/* A zeroed object of `size` bytes that starts with a trn_shared, holding one reference. */
void *trn_shared_create(const terrain_allocator *allocator, size_t size,
                        void (*dispose)(void *object), terrain_error *error);

/* Both accept NULL. Retaining returns `object`. */
void *trn_shared_retain(void *object);
void trn_shared_release(void *object);

#endif
