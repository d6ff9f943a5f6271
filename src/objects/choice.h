/* The CPU's half of culling: picks the pages of objects that a view may see, from near to far. */
#ifndef TRN_OBJECTS_CHOICE_H
#define TRN_OBJECTS_CHOICE_H

#include "objects/library.h"
#include "objects/thicket.h"
#include "objects/tiles.h"

/* How much there is room for. Beyond it, meshes become impostors and the furthest of those go. */
typedef struct trn_object_room {
    int meshes, impostors;
    int lists, meshlets; /* the latter in each list */
    int pages;
} trn_object_room;

typedef struct trn_object_choice {
    trn_page_job *jobs; /* for the room's pages, and TRN_THICKET_PAGES more */
    int job_count;      /* 0: there is nothing to draw */
    int hider_count;    /* jobs after those, which repeat the ones that fill the thicket */
    float hider_depth;  /* how far they reach */
    int meshes;         /* the most that the jobs can make */
    float distance, mesh_distance; /* the settings, as height and the governor leave them */
    trn_object_room needed;        /* for all that may be seen: meshes, impostors and pages */
} trn_object_choice;

void trn_objects_choose(trn_object_choice *choice, trn_object_room room, const trn_context *context,
                        const trn_frame *frame, const trn_library *library,
                        const trn_object_tiles *tiles);

#endif
