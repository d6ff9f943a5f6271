/* A fixed number of GPU pages of what stays on the CPU: the world's channels (world/channels.h),
 * 32 x 32 vertices of one level to a page. shaders/field/pages.glsl finds them by a hash table.
 *
 * Filling pages is most of the CPU's streaming work, so it is done in blocks of 8 x 8 under the
 * update's budget, and a change outdates only the blocks that it touches. Shaders never see a page
 * before the blocks that they may read have been filled once. After that it is refilled in place.
 */
#ifndef TRN_FIELD_PAGES_H
#define TRN_FIELD_PAGES_H

#include "gpu/gpu.h"
#include "scene/budget.h"
#include "world/world.h"

typedef struct trn_pages {
    trn_gpu *gpu;
    const terrain_world *world;
    bool only_for_building; /* but for holes, nothing reads what it has not just required */
    uint32_t channels;      /* a bit for each that is paged */
    int capacity, table_size;
    int pinned, most_pinned; /* the rest of the pages stay free for building with */
    struct trn_page *pages;
    struct trn_bookmark *bookmarks;
    uint32_t (*table)[4];
    bool table_changed;
    uint64_t epoch;
    trn_texture texels, table_texture;
} trn_pages;

/* Some channels' vertices at one level. */
typedef struct trn_page_span {
    uint32_t channels;
    trn_rect rect;
    int level;
} trn_page_span;

typedef enum trn_paging {
    TRN_PAGES_READY,
    TRN_PAGES_NO_TIME, /* the budget ran out; what was filled is kept */
    TRN_PAGES_NO_ROOM
} trn_paging;

/* Sets what is paged. Makes room for `working` pages, and for `pinnable` more as far as one texture
 * holds them. Making room drops all pages. */
terrain_result trn_pages_reserve(trn_pages *pages, uint32_t channels, int working, int pinnable,
                                 terrain_error *error);
void trn_pages_destroy(trn_pages *pages);

/* Lets the pages that were required so far be evicted, unless they are pinned. */
static inline void trn_pages_release(trn_pages *pages)
{
    pages->epoch++;
}

/* Brings the span's pages up to date, and keeps them until the next release. */
trn_paging trn_pages_require(trn_pages *pages, trn_page_span span, trn_budget *budget);

/* Keeps those of the span's pages that are resident until `pin`, a view's bit, is taken off again.
 * It is for pages that are read while drawing. Returns false if too many are pinned. */
bool trn_pages_pin(trn_pages *pages, trn_page_span span, uint8_t pin);
void trn_pages_unpin(trn_pages *pages, uint8_t pin);

/* Marks the blocks that a change to the world outdates. */
void trn_pages_invalidate(trn_pages *pages, trn_change change);

/* Uploads the table if it changed. */
void trn_pages_upload(trn_pages *pages);

/* Binds the pages on `unit` and their table on the next; or `blank` on both, if there are none. */
void trn_pages_bind(const trn_pages *pages, GLuint unit, const trn_texture *blank);

/* Asserts that the table and the pages agree. */
void trn_pages_validate(const trn_pages *pages);

/* Does the slow work, such as routing rivers, that must come before the span can be sampled
 * quickly. Returns false if the budget runs out first, or had already. */
bool trn_span_prepare(const terrain_world *world, trn_page_span span, trn_budget *budget);

/* The vertices of level 0 that the samples of `rect` at `level` may depend on. */
trn_rect trn_rect_influence(trn_rect rect, int level);

#endif
