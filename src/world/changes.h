/* A world's revision, and where its latest revisions changed the ground. */
#ifndef TRN_WORLD_CHANGES_H
#define TRN_WORLD_CHANGES_H

#include "world/grid.h"

enum {
    TRN_REMEMBERED_CHANGES = 256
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

typedef struct trn_changes {
    uint64_t revision;
    trn_change ring[TRN_REMEMBERED_CHANGES];
} trn_changes;

/* Starts a new revision. */
void trn_changes_record(trn_changes *changes, trn_change change);

/* As terrain_world_changes, in vertices. `capacity` is at least 1. */
size_t trn_changes_since(const trn_changes *changes, uint64_t since, trn_change *list,
                         size_t capacity);

#endif
