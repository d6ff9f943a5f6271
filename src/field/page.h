/* One page of a channel: where its texels lie, and filling them block by block. */
#ifndef TRN_FIELD_PAGE_H
#define TRN_FIELD_PAGE_H

#include "gpu/blocks.h"
#include "gpu/gpu.h"
#include "scene/budget.h"
#include "world/edits/distant.h"

enum {
    TRN_PAGE_SIDE = 1 << TRN_PAGE_SHIFT,
    TRN_PAGE_BLOCK_SIDE = 8,
    TRN_PAGE_BLOCKS = TRN_PAGE_SIDE * TRN_PAGE_SIDE / TRN_BLOCK_SIZE,
    TRN_ALL_PAGE_BLOCKS = (1 << TRN_PAGE_BLOCKS) - 1,
    TRN_BOOKMARKS = 4 * TRN_MOST_PIECES /* for three queues of chunks, and the shadows */
};

typedef struct trn_page {
    int32_t x, z; /* in pages */
    int level, channel;
    bool resident, published;
    uint8_t pins;
    unsigned stale;                /* a bit for each block, in rows */
    uint8_t rows[TRN_PAGE_BLOCKS]; /* how many of a stale block's rows are renewed already */
    uint64_t epoch;                /* when it was last required */
} trn_page;

/* Rows of the edits' channel that a deadline cut short. It is free while `notes.next` is 0. */
typedef struct trn_bookmark {
    trn_rect rect;
    int level;
    uint64_t epoch; /* when it was last used */
    trn_distant_notes notes;
} trn_bookmark;

/* What a page is filled from, and into. */
typedef struct trn_page_home {
    const terrain_world *world;
    trn_bookmark *bookmarks; /* TRN_BOOKMARKS of them */
    uint64_t epoch;
    trn_gpu *gpu;
    const trn_texture *texels;
    int slot; /* in that texture */
} trn_page_home;

/* The vertices of `side` x `side` texels, from the corner of one of a page's blocks. */
trn_rect trn_page_rect(const trn_page *page, int block, int side);

/* Renews those of `blocks` that are stale, as far as the budget goes. */
void trn_page_fill(trn_page *page, unsigned blocks, const trn_page_home *home, trn_budget *budget);

#endif
