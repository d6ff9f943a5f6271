#include "field/table.h"

#include "base/assert.h"
#include "base/dialect.h"
#include "kernels/chunk_table.h"
#include "gpu/lazy.h"

terrain_result trn_chunk_table_create(trn_chunk_table *table, trn_gpu *gpu, const trn_tree *tree,
                                      float reach, terrain_error *error)
{
    table->side = 8;
    while ((float)(table->side - 2) < 2.0f * reach / (float)tree->cells)
        table->side *= 2;
    table->size = TRN_CHUNK_TABLE_WIDTH;
    while (table->size < table->side * table->side * (tree->top + 1) ||
           table->size < 2 * tree->capacity)
        table->size *= 2;
    table->entries =
        trn_allocate(&gpu->allocator, 2 * (size_t)table->size, sizeof *table->entries, error);
    if (!table->entries)
        return TERRAIN_ERROR_MEMORY;
    const trn_texture_plan plan = {.purpose = "the chunk table",
                                   .format = GL_RG32UI,
                                   .width = TRN_CHUNK_TABLE_WIDTH,
                                   .height = table->size / TRN_CHUNK_TABLE_WIDTH};
    return trn_texture_create(gpu, plan, &table->texture, error);
}

void trn_chunk_table_destroy(trn_chunk_table *table, trn_gpu *gpu)
{
    trn_free(&gpu->allocator, table->entries);
    trn_texture_destroy(gpu, &table->texture);
}

/* The chunk's entry, or the empty one where it belongs. */
static uint32_t *probe(const trn_chunk_table *table, const trn_tree *tree, int32_t x, int32_t z,
                       int level, uint32_t *key)
{
    const int shift = level + trn_tree_shift(tree), mask = table->size - 1;
    *key = trn_chunk_key(x >> shift, z >> shift, level);
    int index = trn_chunk_home(x >> shift, z >> shift, level, table->side) & mask;
    while (table->entries[index][1] && table->entries[index][0] != *key)
        index = (index + TRN_CHUNK_TABLE_STRIDE) & mask;
    return table->entries[index];
}

static void enter(trn_chunk_table *table, const trn_tree *tree, uint8_t pin, int slot)
{
    const trn_chunk *chunk = &tree->chunks[slot];
    uint32_t key, *entry = probe(table, tree, chunk->x, chunk->z, chunk->level, &key);
    TRN_ASSERT(entry[1] == 0);
    entry[0] = key;
    entry[1] = (uint32_t)(slot + 1) | (uint32_t)chunk->blend << 16;
    for (int quarter = 0; quarter < 4; quarter++) {
        const int child = trn_drawn_child(tree, chunk, quarter, pin);
        if (child != TRN_NO_CHUNK)
            enter(table, tree, pin, child);
    }
}

/* In most updates the same chunks are drawn, and a tiled GPU would copy or wait for a texture that
 * is written while the last frame reads it. */
static void upload(trn_chunk_table *table, trn_gpu *gpu)
{
    const size_t size = (size_t)table->size * sizeof *table->entries;
    void *uploaded = table->entries + table->size;
    if (table->is_uploaded && memcmp(table->entries, uploaded, size) == 0)
        return;
    memcpy(uploaded, table->entries, size);
    table->is_uploaded = true;
    trn_texture_update(gpu, &table->texture, 0, 0, table->texture.width, table->texture.height,
                       table->entries);
}

void trn_chunk_table_fill(trn_chunk_table *table, trn_gpu *gpu, const trn_tree *tree, uint8_t pin,
                          const int *roots, int root_count)
{
    memset(table->entries, 0, (size_t)table->size * sizeof *table->entries);
    for (int i = 0; i < root_count; i++)
        enter(table, tree, pin, roots[i]);
    upload(table, gpu);
}

int trn_chunk_table_find(const trn_chunk_table *table, const trn_tree *tree, int32_t x, int32_t z,
                         int level)
{
    uint32_t key;
    return (int)(probe(table, tree, x, z, level, &key)[1] & 0xffff) - 1;
}
