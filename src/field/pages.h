/* A fixed number of GPU pages of what stays on the CPU: heightmaps, plates and edits, resampled
 * onto each level's vertices. shaders/field/pages.glsl reads them. */
#ifndef TRN_FIELD_PAGES_H
#define TRN_FIELD_PAGES_H

#include "gpu/gpu.h"
#include "world/world.h"

typedef struct trn_page trn_page;

typedef struct trn_pages {
    trn_gpu *gpu;
    const terrain_world *world;
    uint32_t sources; /* a bit for each layer that is paged, and one for the edits */
    int capacity, table_size;
    trn_page *pages;
    uint32_t (*table)[4];
    bool table_changed;
    uint64_t epoch;
    int filled; /* how many pages have ever been written */
    trn_texture texels, table_texture;
} trn_pages;

/* Sets what is paged, and makes room for `per_source` pages of each. Making room drops
 * all pages. */
terrain_result trn_pages_reserve(trn_pages *pages, uint32_t sources, int per_source,
                                 terrain_error *error);
void trn_pages_destroy(trn_pages *pages);

/* Lets the pages that were required so far be replaced. */
static inline void trn_pages_release(trn_pages *pages)
{
    pages->epoch++;
}

/* Makes the pages under `rect` resident until the next release. Returns false if they do
 * not fit. */
bool trn_pages_require(trn_pages *pages, trn_rect rect, int level);

/* Drops the pages that a change to the world outdates. */
void trn_pages_invalidate(trn_pages *pages, trn_change change);

/* Uploads the table if it changed. */
void trn_pages_upload(trn_pages *pages);

/* Binds the pages on `unit` and their table on the next; or `blank` on both, if there are none. */
void trn_pages_bind(const trn_pages *pages, GLuint unit, const trn_texture *blank);

/* The vertices of level 0 that the samples of `rect` at `level` may depend on. */
trn_rect trn_rect_influence(trn_rect rect, int level);

#endif
