/* A world's revision, and where its latest revisions changed the ground. */
#ifndef TRN_WORLD_CHANGES_H
#define TRN_WORLD_CHANGES_H

#include "world/grid.h"

enum {
    TRN_CHANGES_PER_PAGE = 256,
    TRN_CHANGE_PAGES = 64,
    TRN_GATHERED_CHANGES = 61 /* the most that trn_changes_gather writes */
};

typedef enum trn_change_kind {
    TRN_CHANGE_SCENERY, /* nothing on the ground: the sun, say */
    TRN_CHANGE_COVER,   /* materials or grass */
    TRN_CHANGE_HEIGHTS
} trn_change_kind;

typedef struct trn_change {
    trn_change_kind kind;
    trn_rect rect; /* the vertices whose values changed */
} trn_change;

/* The latest changes are in the ring. A world also keeps each lap of it as an immutable page, which
 * its snapshots share. */
typedef struct trn_changes {
    uint64_t revision;
    trn_change ring[TRN_CHANGES_PER_PAGE];
    struct trn_change_page *pages[TRN_CHANGE_PAGES];
} trn_changes;

/* Starts a new revision, in a log that keeps no pages. */
void trn_changes_record(trn_changes *changes, trn_change change);

/* Starts a new revision of a world. It cannot fail: a page that finds no memory is forgotten. */
void trn_world_record_change(terrain_world *world, trn_change change);

void trn_changes_retain(const trn_changes *changes);
void trn_changes_release(const trn_changes *changes);

/* Gives the first change to the ground after revision `*since`, and moves `*since` past it. Changes
 * that have been forgotten come as one of all heights. Returns false when there are no more. */
bool trn_changes_next(const trn_changes *changes, uint64_t *since, trn_change *change);

/* Lists the changes after `since`, and returns their number. If they are too many, it merges those
 * that lie on the same side of `eye` and about as far from it, which brings none of them nearer. */
size_t trn_changes_gather(const trn_changes *changes, uint64_t since, trn_grid_point eye,
                          trn_change list[TRN_GATHERED_CHANGES]);

#endif
