#include "world/edits/catalog.h"

#include "base/error.h"

enum {
    DIGIT_BITS = 4,
    BRANCHES = 1 << DIGIT_BITS,
    TOP_SHIFT = 32 - DIGIT_BITS
};

struct trn_catalog {
    trn_shared shared;
    uint64_t hash;            /* the sum of its edits' hashes, which no order of arrival alters */
    void *branches[BRANCHES]; /* catalogs, or stamps at the last digit */
};

static void dispose(void *object)
{
    trn_catalog *catalog = object;
    for (int i = 0; i < BRANCHES; i++)
        trn_shared_release(catalog->branches[i]);
}

static uint64_t branch_hash(const void *branch, int shift)
{
    if (shift > 0 || !branch)
        return trn_catalog_hash(branch);
    return ((const trn_stamp *)branch)->hash;
}

/* Takes over the reference to `branch`, even if it fails. */
static terrain_result with_branch(const trn_catalog *catalog, const terrain_allocator *allocator,
                                  int shift, uint32_t digit, void *branch, trn_catalog **changed,
                                  terrain_error *error)
{
    bool empty = !branch;
    for (uint32_t i = 0; catalog && i < BRANCHES; i++)
        empty &= i == digit || !catalog->branches[i];
    *changed = NULL;
    if (empty)
        return TERRAIN_OK;
    trn_catalog *copy = trn_shared_create(allocator, sizeof *copy, dispose, error);
    if (!copy) {
        trn_shared_release(branch);
        return TERRAIN_ERROR_MEMORY;
    }
    for (uint32_t i = 0; catalog && i < BRANCHES; i++)
        if (i != digit)
            copy->branches[i] = trn_shared_retain(catalog->branches[i]);
    copy->branches[digit] = branch;
    copy->hash = trn_catalog_hash(catalog) + branch_hash(branch, shift) -
                 branch_hash(catalog ? catalog->branches[digit] : NULL, shift);
    *changed = copy;
    return TERRAIN_OK;
}

static terrain_result with_stamp(const trn_catalog *catalog, const terrain_allocator *allocator,
                                 int shift, uint32_t id, trn_stamp *stamp, trn_catalog **changed,
                                 terrain_error *error)
{
    const uint32_t digit = id >> shift & (BRANCHES - 1);
    if (shift == 0)
        return with_branch(catalog, allocator, 0, digit, trn_shared_retain(stamp), changed, error);
    trn_catalog *below;
    TRN_TRY(with_stamp(catalog ? catalog->branches[digit] : NULL, allocator, shift - DIGIT_BITS, id,
                       stamp, &below, error));
    return with_branch(catalog, allocator, shift, digit, below, changed, error);
}

terrain_result trn_catalog_with(const trn_catalog *catalog, const terrain_allocator *allocator,
                                uint32_t id, trn_stamp *stamp, trn_catalog **changed,
                                terrain_error *error)
{
    return with_stamp(catalog, allocator, TOP_SHIFT, id, stamp, changed, error);
}

static trn_stamp *first_from(const trn_catalog *catalog, int shift, uint32_t id)
{
    for (uint32_t digit = id >> shift & (BRANCHES - 1); catalog && digit < BRANCHES; digit++) {
        void *branch = catalog->branches[digit];
        trn_stamp *found = shift == 0 ? branch : first_from(branch, shift - DIGIT_BITS, id);
        if (found)
            return found;
        id = 0;
    }
    return NULL;
}

trn_stamp *trn_catalog_next(const trn_catalog *catalog, uint32_t after)
{
    return after == UINT32_MAX ? NULL : first_from(catalog, TOP_SHIFT, after + 1);
}

uint64_t trn_catalog_hash(const trn_catalog *catalog)
{
    return catalog ? catalog->hash : 0;
}
