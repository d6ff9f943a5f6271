/* A world's revision, and what each of its latest revisions touched, and where.
 *
 * Whoever keeps something derived from a world remembers the revision that it was made from, and
 * later asks for the changes since. Nobody subscribes, so a world need not know its followers. The
 * log is bounded: a follower that falls too far behind is told that everything changed. */
#ifndef TRN_WORLD_CHANGES_H
#define TRN_WORLD_CHANGES_H

#include "world/grid.h"

enum {
    TRN_CHANGES_PER_PAGE = 256,
    TRN_CHANGE_PAGES = 64,
    TRN_GATHERED_CHANGES = 61 /* the most that trn_changes_gather writes */
};

/* What a change touched: any set of these bits. They name causes, not consequences, so a cache asks
 * for all that it reads. Materials follow heights, for instance, and a cache of them is stale after
 * TRN_CHANGE_HEIGHTS | TRN_CHANGE_COVER. */
enum {
    TRN_CHANGE_SCENERY = 0,      /* nothing that is kept anywhere: the wind, say */
    TRN_CHANGE_HEIGHTS = 1 << 0, /* the surface, or its holes */
    TRN_CHANGE_COVER = 1 << 1,   /* which materials and grass lie where */
    TRN_CHANGE_COLORS = 1 << 2,  /* only how they look */
    TRN_CHANGE_LIGHT = 1 << 3,   /* the sun, moon or sky */
    TRN_CHANGE_WATER = 1 << 4,   /* its level or flow */
    TRN_CHANGE_OBJECTS = 1 << 5, /* the rules that place them, or one felled or added */
    TRN_CHANGE_EDITS = 1 << 6,   /* beside HEIGHTS or COVER: it was an edit, not a setting */
    TRN_CHANGE_ALL = (1 << 7) - 1
};

typedef unsigned trn_change_kind;

typedef struct trn_change {
    trn_change_kind kind;
    trn_rect rect; /* the vertices whose values changed */
} trn_change;

static inline bool trn_change_touches(trn_change change, trn_change_kind kinds)
{
    return (change.kind & kinds) != 0;
}

/* Widens `into`, which is empty while it touches nothing. */
void trn_change_merge(trn_change *into, trn_change change);

/* The latest changes are in the ring. A world also keeps each lap of it as an immutable page, which
 * its snapshots share. */
typedef struct trn_changes {
    uint64_t revision;
    trn_change ring[TRN_CHANGES_PER_PAGE];
    struct trn_change_page *pages[TRN_CHANGE_PAGES];
} trn_changes;

/* Starts a new revision, in a log that keeps no pages. */
void trn_changes_record(trn_changes *changes, trn_change change);

/* The same in one that does. It cannot fail: a page that finds no memory is forgotten. */
void trn_changes_record_paged(trn_changes *changes, const terrain_allocator *allocator,
                              trn_change change);

/* Starts a new revision of a world. */
void trn_world_record_change(terrain_world *world, trn_change change);

void trn_changes_retain(const trn_changes *changes);
void trn_changes_release(const trn_changes *changes);

/* All that the changes after revision `since` touched, anywhere. */
trn_change_kind trn_changes_since(const trn_changes *changes, uint64_t since);

/* Gives the first change after revision `*since` that touched more than the light, and moves
 * `*since` past it. Changes that have been forgotten come as one of everything, everywhere. Returns
 * false when there are no more. */
bool trn_changes_next(const trn_changes *changes, uint64_t *since, trn_change *change);

/* The same for changes that touch any of `kinds`. */
bool trn_changes_next_of(const trn_changes *changes, trn_change_kind kinds, uint64_t *since,
                         trn_change *change);

/* Lists the changes after `since`, and returns their number. If they are too many, it merges those
 * that lie on the same side of `eye` and about as far from it, which brings none of them nearer.
 * A merged change touches all that its parts did. */
size_t trn_changes_gather(const trn_changes *changes, uint64_t since, trn_grid_point eye,
                          trn_change list[TRN_GATHERED_CHANGES]);

#endif
